"""What can be asked for at the table without playing: advice, the chart, the count, the rules."""

from concurrent.futures import Future

from blackjack.activities.moments import ChartPage, Moment, TextPage
from blackjack.activities.state import Notice, Tone
from blackjack.activities.table.coaching import Coaching
from blackjack.activities.table.game import Game
from blackjack.charts.chart import Spot
from blackjack.coach.advice import Advice
from blackjack.counting.systems import System
from blackjack.engine.rules import Rules
from blackjack.engine.side_bets import read_side_bet
from blackjack.engine.tokens import Tokens
from blackjack.errors import IllegalMoveError
from blackjack.wording.coach import advice_lines, count_line
from blackjack.wording.rules import heading, sentences
from blackjack.wording.side_bets import pay_table

NO_HAND = "Advice is for a hand, so bet first."
_GOAL = "Get closer to 21 than the house without going over. An ace is 1 or 11."


class Asides:
    """Advice and the chart need the coach, so they are asked for now and told when it is ready."""

    def __init__(self, system: System, coaching: Coaching) -> None:
        self._system = system
        self._coaching = coaching
        self._advice: Future[Advice] | None = None
        self._advice_lines: list[str] = []
        self._bet: Tokens = 0
        self._wants_chart = False
        self.keeps_count = False

    @property
    def is_waiting(self) -> bool:
        return self._wants_chart or self._advice is not None

    def ask_advice(self, game: Game) -> None:
        if not game.person_to_act or not game.view:
            raise IllegalMoveError(NO_HAND)
        self._advice = self._coaching.advise(game.view)
        self._bet = game.view.hand.stake

    def ask_chart(self) -> None:
        self._wants_chart = True

    def toggle_count(self, game: Game) -> Moment:
        """The count is told each time that it is asked for, and stays in sight every other time."""
        self.keeps_count = not self.keeps_count
        return Moment(f"{self._count(game)}.")

    def move_on(self) -> None:
        """What was asked for one choice is of no use at the next."""
        self._advice = None
        self._advice_lines = []
        self._wants_chart = False

    def catch_up(self, game: Game) -> list[Moment]:
        moments = []
        if self._advice and self._advice.done():
            self._advice_lines = advice_lines(self._advice.result(), float(self._bet))
            self._advice = None
            moments.append(Moment("\n".join(self._advice_lines)))
        coach = self._coaching.coach(game.rules)
        if self._wants_chart and coach.done():
            self._wants_chart = False
            chart = coach.result().chart
            view = game.view if game.person_to_act else None  # never a computer player's hand
            cell = chart.cell(Spot.of(view)) if view and view.moves else None
            title = (
                f"> marks {cell}: {chart.code(cell)}." if cell else "The best chart for this table."
            )
            moments.append(Moment(page=ChartPage(title, chart, cell)))
        return moments

    def over(self, notices: list[Notice], game: Game) -> tuple[Notice, ...]:
        """The notices to show: advice takes the place of the others, and the count comes last."""
        if self._advice_lines:
            best, *more = self._advice_lines
            refusals = [notice for notice in notices if notice.tone is Tone.CALL]
            notices = [Notice(best, Tone.CALL), *map(Notice, more), *refusals]
        if self.keeps_count:
            return (*notices, Notice(self._count(game), Tone.CALL))
        return tuple(notices)

    def _count(self, game: Game) -> str:
        decks = game.rules.decks
        unseen = game.unseen
        system = self._system
        return count_line(
            system, system.running(unseen, decks), system.count(unseen, decks), sum(unseen)
        )


def rules_page(rules: Rules) -> Moment:
    pays = [pay_table(read_side_bet(name)) for name in rules.side_bets]
    return Moment(page=TextPage(heading(rules), (_GOAL, *sentences(rules), *pays)))
