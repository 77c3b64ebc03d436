"""`Screen`: one device's connection to a table, used by one person or shared by several.

It implements `Activity` for a front end, and holds that device's messages and coaching. It handles
look-up commands, such as "chart". The table handles bets and moves.
"""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from blackjack.analysis.charts.chart import Spot
from blackjack.analysis.charts.words import chart_notes
from blackjack.analysis.counting.counter import aces_seen
from blackjack.analysis.counting.systems import signed
from blackjack.engine.events import View
from blackjack.engine.rule_words import heading, pay_table, sentences
from blackjack.engine.seats import side_bet_of
from blackjack.errors import IllegalMoveError, StorageError
from blackjack.report.figures import counted
from blackjack.training.activity import GLOSSARY, WORDS, refusal
from blackjack.training.coach import words
from blackjack.training.coach.counter_words import counters_notes
from blackjack.training.coach.verdicts import COUNT, BetVerdict, Verdict
from blackjack.training.hidden_totals import moment_without_totals, without_totals
from blackjack.training.money import show_money
from blackjack.training.progress.words import counters_slips, no_habits, review_rows
from blackjack.training.state import ChartPage, Moment, Notice, State, TextPage, Tone
from blackjack.training.table.changing import RuleEditor
from blackjack.training.table.coaching import Coaching, Journal, Remark
from blackjack.training.table.game import Game
from blackjack.training.table.narrator import Narrator
from blackjack.training.table.scene import Scene
from blackjack.training.table.seating import Person

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach

_GOAL = "Get closer to 21 than the dealer without going over. An ace is 1 or 11."


class Screen:
    def __init__(
        self, people: list[Person], coaching: Coaching, pass_on: Callable[["Screen", str], None]
    ) -> None:
        self.people = people
        self.is_welcomed = False
        self.keeps_count = self.hides_totals = False
        self.journal = Journal()
        self.notices: list[Notice] = []
        self.scene: Scene | None = None
        """The last round that this screen was shown, which stays in sight until the next."""
        self.editor: RuleEditor | None = None
        self.shut_out: StorageError | None = None
        """Why this screen's saved progress cannot be opened. The next command raises it."""
        self._coaching = coaching
        self._pass_on = pass_on
        self._state = State()
        self._unsaved: list[Moment] = []
        self._told: list[Moment] = []
        self._listener: Callable[[], object] = lambda: None
        self._asked: Future[Moment] | None = None
        self._advice: tuple[Notice, ...] = ()

    # For a front end

    def state(self) -> State:
        return self._state

    def send(self, command: str) -> list[Moment]:
        self._pass_on(self, command)
        if self.shut_out:
            raise self.shut_out
        told, self._told = self._told, []
        return told

    def listen(self, listener: Callable[[], object]) -> None:
        self._listener = listener

    # For the table

    @property
    def is_open(self) -> bool:
        return self.people[0].is_here

    @property
    def is_waiting(self) -> bool:
        return self.journal.is_waiting or self._asked is not None

    def narrator(self, scene: Scene, pace: float = 0) -> Narrator:
        return Narrator(scene, [person.player for person in self.people], pace)

    def tell(self, *moments: Moment) -> None:
        """Queue output to show once all writes are saved. It is dropped if the players are away."""
        if self.is_open:
            self._unsaved += map(moment_without_totals, moments) if self.hides_totals else moments

    def notify(self, text: str, tone: Tone = Tone.CALL) -> None:
        """Show a message, and keep it on display until the messages are next cleared."""
        self.notices = [*(old for old in self.notices if old.text != text), Notice(text, tone)]
        self.tell(Moment(text))

    def refuse(self, error: Exception) -> None:
        moment = refusal(error)
        self.notices = [notice for notice in self.notices if notice.tone is not Tone.CALL]
        self.notices.append(Notice(moment.said or "", Tone.CALL))
        self._told.append(moment)

    def show(self, state: State, *, is_saved: bool) -> None:
        if self.hides_totals:
            state = without_totals(state)
        self._state = state._replace(is_over=self.people[0].has_left)
        if is_saved:
            self._told += self._unsaved
            self._unsaved = []

    def wake(self) -> None:
        self._listener()

    def move_on(self) -> None:
        """Clear the messages and the coach's advice left from the previous decision."""
        self.notices = []
        self._asked = None
        self._advice = ()

    def start_afresh(self) -> None:
        """Reset this display's messages, history and cards, and drop output that awaits a save."""
        self.move_on()
        self.journal = Journal()
        self.scene = self.editor = None
        self._unsaved = []

    def catch_up(self) -> None:
        self.tell(*self.journal.catch_up())
        if self._asked and self._asked.done():
            moment, self._asked = self._asked.result(), None
            self._advice = moment.notices or self._advice
            self.tell(moment)
        if self.editor and (news := self.editor.news()):
            self.tell(Moment(news))

    def shown(self) -> tuple[Notice, ...]:
        """Return the messages to display. The coach's advice hides all but the urgent ones."""
        notices = (*self.journal.notices(), *self.notices)
        if not self._advice:
            return notices
        return (*self._advice, *(notice for notice in notices if notice.tone is Tone.CALL))

    def count(self, game: Game, person: Person) -> str:
        counter, unseen, rules = person.counter, game.unseen_by(person), game.rules
        running, count = counter.system.running(unseen, rules), counter.playing_count(unseen, rules)
        cards = counter.judged(sum(unseen), rules)
        line = words.count_line(counter.system, running, count, cards, rules)
        if not counter.ace_side_count:
            return line
        aces = counted(aces_seen(unseen, rules), "ace")
        for_bets = signed(counter.betting_count(unseen, running, rules))
        return f"{line}. With {aces} seen, bet as at {for_bets}"

    # What can be asked for without playing

    def answer_aside(self, answer: str, person: Person, game: Game) -> bool:
        """Run `answer` if it is a non-playing command, such as "chart". Return whether it was."""
        view = game.view if game.person_to_act is person else None  # never another's hand
        if answer in ("?", "advice"):
            if not view:
                raise IllegalMoveError(why_no_advice(game))
            self._asked = self._coaching.ask(game.rules, person, partial(_advice, view))
        elif answer in ("c", "chart"):
            self._asked = self._coaching.ask(
                game.rules, person, partial(_chart, view, person.judge)
            )
        elif answer in ("k", "count"):  # it is told each time, and stays in sight every other time
            self.keeps_count = not self.keeps_count
            self.tell(Moment(f"{self.count(game, person)}."))
        elif answer in ("i", "rules"):
            pays = [pay_table(side_bet_of(game.rules, name)) for name in game.rules.side_bets]
            lines = (f"{heading(game.rules)}.", _GOAL, *sentences(game.rules), *pays)
            self.tell(Moment(page=TextPage("The rules", tuple(("", line) for line in lines))))
        elif answer in ("m", "mute"):
            person.is_muted = not person.is_muted
            self.notices = []
            self.tell(
                Moment("The coach is silent." if person.is_muted else "The coach will speak up.")
            )
        elif answer in ("l", "last"):
            self.tell(Moment(page=self.journal.page()))
        elif answer in ("v", "review"):
            self.tell(Moment(page=_review(person)))
        elif answer in (GLOSSARY.key, GLOSSARY.command):
            self.tell(WORDS)
        else:
            return False
        return True

    # The coach's remarks

    def on_move(self, person: Person, verdict: Future[Verdict]) -> None:
        self.journal.expect(self.name_of(person), verdict, _of_a_move, is_muted=person.is_muted)

    def on_bet(
        self, person: Person, verdict: Future[BetVerdict], save: Callable[[bool], None]
    ) -> None:
        in_words = partial(_of_a_bet, person, save)
        self.journal.expect(self.name_of(person), verdict, in_words, is_muted=person.is_muted)

    def on_miscount(self, person: Person, running: Fraction, misled: Future[BetVerdict]) -> None:
        in_words = partial(_of_a_miscount, person, running)
        self.journal.expect(self.name_of(person), misled, in_words, is_muted=False)

    def name_of(self, person: Person) -> str:
        """Return the person's name if several people share this display, or else ""."""
        return person.player.name if len(self.people) > 1 else ""


def why_no_advice(game: Game) -> str:
    return (
        "Advice is for your own turn." if game.in_round else "Advice is for a hand, so bet first."
    )


def _advice(view: View, coach: "Coach") -> Moment:
    stake = view.hand.stake + (view.other_hand.stake if view.other_hand else 0)
    best, *more = words.advice_lines(coach.advise(view), float(stake))
    return Moment("\n".join([best, *more]), notices=(Notice(best, Tone.CALL), *map(Notice, more)))


def _chart(view: View | None, judge: str, coach: "Coach") -> Moment:
    page = ChartPage(coach.chart, notes=counters_notes(coach) if judge == COUNT else ())
    page = page._replace(how_to_read=tuple(chart_notes(coach.rules)))
    if view and (view.moves or view.other_hand):
        page = page._replace(marked=coach.chart.cell(Spot.of(view)))
        verdict = coach.judge(view, coach.chart.decide(view), 1)
        if verdict.cell and verdict.index and verdict.better is not verdict.taken:
            page = page._replace(instead=words.as_required(verdict))
    return Moment(page=page)


def _review(person: Person) -> TextPage:
    review = person.review
    if not review.rounds:
        return TextPage("Your review", (("", "No round is finished yet."),))
    entries = review_rows(review)
    for verdict, times in review.habits:
        mistake = f"{words.correction(verdict)} ({times}×, which cost {show_money(verdict.cost)})"
        entries.append((words.spot_name(verdict), mistake))
    lines = [*([] if review.habits else [no_habits(review)]), *counters_slips(review)]
    return TextPage("Your review", (*entries, *(("", line) for line in lines)))


def _of_a_move(verdict: Verdict) -> Remark:
    return Remark(words.remark(verdict), Tone.BAD if verdict.is_mistake else Tone.GOOD)


def _of_a_bet(person: Person, save: Callable[[bool], None], verdict: BetVerdict) -> Remark:
    """Return the coach's comment on a bet, and record whether the bet matched the ramp."""
    save(verdict.placed == verdict.planned)
    if verdict.placed == verdict.planned:
        return Remark([], Tone.GOOD)
    person.review = replace(person.review, bets_off=person.review.bets_off.and_one(verdict.cost))
    return Remark([words.bet_remark(verdict)], Tone.BAD)


def _of_a_miscount(person: Person, running: Fraction, misled: BetVerdict) -> Remark:
    """Return the coach's comment on a wrong running count, and tally the person's error."""
    slips = person.review.counts_off.and_one(misled.cost)
    person.review = replace(person.review, counts_off=slips)
    return Remark([words.miscount_remark(running, misled)], Tone.BAD)
