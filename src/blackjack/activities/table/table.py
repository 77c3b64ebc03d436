"""The table for people at one keyboard, as an activity."""

from blackjack.activities.moments import Moment
from blackjack.activities.state import Choice, State, Tone
from blackjack.activities.table import looks
from blackjack.activities.table.betting import Betting
from blackjack.activities.table.changing import CANCEL, ONCE, SAVE, Changing
from blackjack.activities.table.people import Person
from blackjack.activities.table.screen import Screen
from blackjack.activities.table.setup import Setup
from blackjack.activities.table.sitting import Sitting
from blackjack.errors import IllegalMoveError
from blackjack.wording.figures import counted
from blackjack.wording.keys import yes_or_no

_HELP = """\
At any question: ? advice, c chart, k count, m mute coach, i rules, q leave,
l the last rounds, g the words. Between rounds: t change the table, b buy in."""


class Table(Sitting):
    """People bet in turn, and a command is that of whoever's turn it is."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._screen = self._screens[0]
        self._changing: Changing | None = None
        self._open()

    def _screen_of(self, person: Person) -> Screen:
        return self._screen

    def _welcome(self) -> None:
        self._tell(Moment(_HELP))

    def _start_practice(self, unsaved: list[Moment]) -> None:
        self._changing = None
        super()._start_practice(unsaved)

    @property
    def _person(self) -> Person:
        """Whose turn it is, to play or to bet."""
        return self._game.person_to_act or self._betting.person or self.people[0]

    def _answer(self, answer: str) -> None:
        if self._changing:
            self._change_table(self._changing, answer)
        elif answer in ("t", "table"):
            self._start_changing()
        elif answer == "help":
            self._tell(Moment(f"{_HELP}\n{self._betting.entry(self._person).hint}"))
        elif self._answer_aside(self._screen, self._person, answer):
            return
        elif self.in_round:
            self._play(self._screen, self._person, answer)
        elif self._checks.asked:
            self._check_count(self._screen, self._checks.asked, answer)
        else:
            self._bet(self._person, answer)

    def _refuse(self, reason: str) -> None:
        self._screen.refuse(reason)

    def _bet(self, person: Person, answer: str) -> None:
        betting = self._betting
        if not betting.is_broke(person):
            betting.place(person, answer)
        elif yes_or_no(answer):
            self._buy_in(self._screen, person)
            self._game = self._own_game
            self._game.clear_felt()
        elif len(self.people) > 1:
            betting.sit_out(person)
        else:
            self._is_over = True
        self._screen.notices = []
        if betting.person:
            return
        if not betting.bets:
            self._betting = Betting(self._own_game)
            raise IllegalMoveError("Nobody has a bet. To leave, type q.")
        self._deal(betting.bets)

    def _start_changing(self) -> None:
        if self.in_round:
            raise IllegalMoveError("The table can be changed between rounds.")
        self._checks.asked = None
        game = self._own_game
        self._changing = Changing(
            game.rules, game.seats.count(None), len(self.people), self._coaching
        )
        self._screen.notices = []

    def _change_table(self, changing: Changing, answer: str) -> None:
        self._screen.notices = []
        if answer not in (SAVE, ONCE, CANCEL, ""):
            changing.change(answer)
            return
        self._changing = None
        if answer == CANCEL:
            return
        game = self._own_game
        if (changing.rules, changing.others) != (game.rules, game.seats.count(None)):
            self._own_game = self._new_game(changing.rules, self.people, changing.others)
            self._next_game()
        if answer == SAVE and not self.is_practice:
            self._books.save_table(changing.rules, changing.others)
            others = counted(changing.others, "other player")
            self._screen.notify(f"Saved as your table, with {others}.", Tone.GOOD)

    def _catch_up(self) -> None:
        super()._catch_up()
        if self._changing and (news := self._changing.news()):
            self._tell(Moment(news))

    def _describe(self) -> State:
        person, game = self._person, self._game_in_sight
        by_name = len(game.people) > 1
        state = self._frame(self._screen, person, Choice("table", "Table", "t"))
        state = state._replace(status=looks.status(game, person, is_practice=self.is_practice))
        if self._changing:
            return self._changing.describe(state, can_save=not self.is_practice)
        if self.in_round:
            return looks.playing(state, game, by_name=by_name)
        if self._checks.asked:
            return looks.checking(state, self._checks.asked, game)
        return looks.betting(state, self._betting, person, game, self._game)
