"""The table, as an activity."""

from blackjack.activities.activity import GLOSSARY, LEAVE, Activity
from blackjack.activities.moments import Moment
from blackjack.activities.state import Choice, State, Tone
from blackjack.activities.table import looks
from blackjack.activities.table.asides import NO_HAND, Asides, rules_page
from blackjack.activities.table.bets import Bet
from blackjack.activities.table.betting import Betting
from blackjack.activities.table.books import Books
from blackjack.activities.table.changing import CANCEL, ONCE, SAVE, Changing
from blackjack.activities.table.coaching import Coaching
from blackjack.activities.table.count_checks import CountChecks
from blackjack.activities.table.game import Game
from blackjack.activities.table.journal import Journal
from blackjack.activities.table.people import Person
from blackjack.activities.table.setup import Setup
from blackjack.counting.learner import COUNT
from blackjack.engine.round import Phase
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import in_tokens
from blackjack.errors import IllegalMoveError, InputError
from blackjack.wording.figures import counted
from blackjack.wording.keys import read_action, read_count, yes_or_no
from blackjack.wording.rules import heading

_HELP = """\
At any question: ? advice, c chart, k count, m mute coach, i rules, q leave,
l the last rounds, g the words. Between rounds: t change the table, b buy in."""
_WARMING_UP = "The coach is warming up. A first run takes a few seconds."


class Table(Activity):
    """People bet in turn, the boxes are played in turn, and the house pays."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup = setup
        self._coaching = Coaching(setup.learner, self._background, setup.make_coach)
        self._books = Books(setup, self._save)
        self._asides = Asides(setup.learner.system, self._coaching)
        self._journal = Journal()
        self._checks = CountChecks(setup.seed)
        self._changing: Changing | None = None
        self._announced: Rules | None = None
        # Until everyone has sat down, the table has a stand-in.
        self._own_game = self._new_game(setup.rules, [Person.guest("", 0)], setup.others)
        self._game = self._own_game
        """Another game takes over for a round that was left under other rules, or with others."""
        self._betting = Betting(self._game)
        self._save(self._books.sit_down)
        self._save(self._seat_everyone)
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    @property
    def people(self) -> list[Person]:
        return self._books.people

    @property
    def is_practice(self) -> bool:
        return self._books.is_practice

    @property
    def in_round(self) -> bool:
        return self._game.in_round

    def finish_reviews(self) -> bool:
        """After leaving: take in what the coach has finished, and say whether that is all."""
        self._journal.catch_up()
        self._books.collect_reviews()
        self._flush()
        is_reviewed = self._books.is_reviewed and self._journal.is_done
        return is_reviewed and (not self._unsaved or self._trouble is not None)

    def close(self) -> None:
        try:
            if not self._unsaved:
                self.finish_reviews()
        finally:
            super().close()
            self._books.close()

    # Sitting down

    def _new_game(
        self, rules: Rules, people: list[Person], others: int, *, scripted: bool = False
    ) -> Game:
        setup = self._setup
        seats = [*[None] * others, *people]
        if scripted:
            return Game(
                rules, seats, self._coaching, setup.pace, seed=setup.seed, cards=setup.cards
            )
        return Game(rules, seats, self._coaching, setup.pace)

    def _seat_everyone(self) -> None:
        setup = self._setup
        for person in self.people:
            person.is_muted = setup.is_muted
        self._own_game = self._new_game(setup.rules, self.people, setup.others, scripted=True)
        resumed = self._next_game()
        if setup.greeting:
            self._notify(setup.greeting, Tone.FAINT)
        if self.is_practice:
            self._tell(Moment(looks.PRACTICE))
        self._tell(Moment(_HELP))
        self._take_up(resumed)

    def _next_game(self) -> list[Moment]:
        """Go to a round that was left unfinished, and return its moments, or else to the bets."""
        game, moments = self._own_game, []
        if found := self._books.next_open_round():
            seats, left = found
            try:
                if (left.record.rules, seats) != (game.rules, game.seats):
                    game = Game(left.record.rules, seats, self._coaching, self._setup.pace)
                moments = game.resume(left.record)
            except (InputError, IllegalMoveError, IndexError):
                raise self._books.damaged("its unfinished round cannot be played") from None
        self._game = game
        self._betting = Betting(self._own_game)
        self._coaching.coach(game.rules)
        if game.rules != self._announced:
            self._announced = game.rules
            self._tell(Moment(f"{heading(game.rules)}."))
        return moments

    def _take_up(self, resumed: list[Moment]) -> None:
        if resumed:
            self._journal.begin_round(by_name=len(self._game.people) > 1)
            self._tell(Moment(""))
            self._notify(looks.resumed(self._game, self.people))
            self._tell(*(Moment(moment.said) for moment in resumed))
            self._go_on()

    def _start_practice(self, unsaved: list[Moment]) -> None:
        """What was not saved is never shown, and practice has a shoe of its own. Or a player could
        look at the next card here, and then go back to the saved round."""
        was_seated = bool(self.people)
        self._books.practise()
        self._notices = []
        self._journal = Journal()
        self._checks.asked = None
        self._asides.move_on()
        self._changing = None
        if not was_seated:
            self._seat_everyone()
            return
        game = self._own_game
        self._game = self._own_game = self._new_game(
            game.rules, self.people, game.seats.count(None)
        )
        self._betting = Betting(self._game)
        self._notify(f"{looks.PRACTICE} Your saved game waits as it was, and this is a new shoe.")

    # Commands

    def _answer(self, answer: str) -> None:
        if self._changing:
            self._change_table(self._changing, answer)
        elif not self._answer_aside(answer):
            if self._game.in_round:
                self._play(answer)
            elif self._checks.asked:
                self._check_count(self._checks.asked, answer)
            elif person := self._betting.person:
                self._bet(person, answer)

    def _answer_aside(self, answer: str) -> bool:
        if answer in ("?", "advice"):
            self._asides.ask_advice(self._game)
        elif answer in ("c", "chart"):
            self._asides.ask_chart()
        elif answer in ("k", "count"):
            self._tell(self._asides.toggle_count(self._game))
        elif answer in ("i", "rules"):
            self._tell(rules_page(self._game.rules if self.in_round else self._own_game.rules))
        elif answer in ("m", "mute"):
            self._toggle_mute(self._person)
        elif answer in ("l", "last"):
            self._tell(self._journal.page())
        elif answer in ("t", "table"):
            self._start_changing()
        elif answer in ("b", "buy"):
            self._buy_in(self._person)
        elif answer == "help":
            self._tell(Moment(f"{_HELP}\n{self._betting.entry(self._person).hint}"))
        else:
            return False
        return True

    def _bet(self, person: Person, answer: str) -> None:
        betting = self._betting
        if not betting.is_broke(person):
            betting.place(person, answer)
        elif yes_or_no(answer):
            self._buy_in(person)
            self._game = self._own_game
            self._game.clear_felt()
        elif len(self.people) > 1:
            betting.sit_out()
        else:
            self._is_over = True
        self._notices = []
        if betting.person:
            return
        self._betting = Betting(self._own_game)
        if not betting.bets:
            raise IllegalMoveError("Nobody has a bet. To leave, type q.")
        self._deal(betting.bets)

    def _deal(self, bets: dict[Person, Bet]) -> None:
        game = self._game = self._own_game
        self._asides.move_on()
        self._journal.begin_round(by_name=len(game.people) > 1)
        for person, bet in bets.items() if self._is_counting else ():
            placed = bet.boxes * bet.amount
            verdict = self._coaching.judge_bet(game.rules, game.unseen, placed, person.tokens)
            self._journal.on_bet(person, verdict)
        self._tell(*game.deal(bets))
        self._go_on()

    def _check_count(self, person: Person, answer: str) -> None:
        game, typed = self._own_game, read_count(answer)
        running = self._setup.learner.system.running(game.unseen, game.rules.decks)
        self._checks.asked = None
        self._books.save_count_check(person, typed == running)
        self._notices = []
        if typed == running:
            self._notify("That is the running count.", Tone.GOOD)
        else:
            misled = self._coaching.judge_count(game.rules, game.unseen, typed)
            self._journal.on_miscount(person, running, misled)

    def _play(self, answer: str) -> None:
        game = self._game
        if not (person := game.person_to_act):
            raise IllegalMoveError("It is a computer player's turn.")
        self._tell(*game.act(read_action(answer, game.dealer.legal_actions)))
        self._notices = []
        self._asides.move_on()
        self._journal.on_move(person, game.last_verdict(person))
        self._go_on()

    def _go_on(self) -> None:
        """After a deal or a move: save it, and play on until it is a person's turn."""
        game = self._game
        self._tell(*game.play_computers())
        self._books.save_moves(game)
        if game.dealer.phase is Phase.HOUSE:
            self._tell(*game.settle())
            self._books.save_round(game)
            self._notices += looks.results(game)
            self._journal.end_round(f"{game.narrator.peoples_hands()}\n{game.narrator.results()}")
            if self._is_counting and game is self._own_game and not self._asides.keeps_count:
                self._checks.after_round(game)
            self._save(self._after_round)

    def _after_round(self) -> None:
        finished = self._game
        resumed = self._next_game()
        if not resumed and finished.rules != self._game.rules:
            self._notify("That round was at another table. The next is at this one.")
        if not resumed:
            self._game = finished  # its cards stay in sight until the next deal
        self._take_up(resumed)

    def _toggle_mute(self, person: Person) -> None:
        person.is_muted = not person.is_muted
        self._notices = []
        self._tell(
            Moment("The coach is silent." if person.is_muted else "The coach will speak up.")
        )

    def _buy_in(self, person: Person) -> None:
        if reason := self._why_not_buy_in(person):
            raise IllegalMoveError(reason)
        self._books.top_up(person, person.fresh_bankroll(self._own_game.rules))
        self._notify(f"Bought in: the bankroll is {in_tokens(person.tokens)}.", Tone.PLAIN)
        person.last_bet = None  # the bet that lost so much is no good default

    def _why_not_buy_in(self, person: Person) -> str:
        fresh = person.fresh_bankroll(self._own_game.rules)
        if self.in_round:
            return "You can buy in between rounds."
        return (
            f"You have your buy-in of {in_tokens(fresh)} already." if person.tokens >= fresh else ""
        )

    def _start_changing(self) -> None:
        if self.in_round:
            raise IllegalMoveError("The table can be changed between rounds.")
        self._checks.asked = None
        game = self._own_game
        self._changing = Changing(
            game.rules, game.seats.count(None), len(self.people), self._coaching
        )
        self._notices = []

    def _change_table(self, changing: Changing, answer: str) -> None:
        self._notices = []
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
            self._notify(f"Saved as your table, with {others}.", Tone.GOOD)

    # What has become ready

    def _catch_up(self) -> None:
        game = self._game
        self._tell(*self._journal.catch_up())
        self._tell(*self._asides.catch_up(game if self.in_round else self._own_game))
        if self._changing and (news := self._changing.news()):
            self._tell(Moment(news))
        if self._computers_wait and self._coaching.coach(game.rules).done():
            self._go_on()
        self._books.collect_reviews()

    # How it looks

    @property
    def _person(self) -> Person:
        """Whose turn it is, to play or to bet."""
        return self._game.person_to_act or self._betting.person or self.people[0]

    @property
    def _is_counting(self) -> bool:
        return self._setup.learner.judge == COUNT

    @property
    def _computers_wait(self) -> bool:
        return self._game.dealer.to_act is not None and not self._game.person_to_act

    def _describe(self) -> State:
        person = self._person
        game = self._game if self.in_round else self._own_game
        state = State(
            status=looks.status(game, person, is_practice=self.is_practice),
            about=looks.about(game.rules, self._coaching.coach(game.rules)),
            shoe=looks.gauge(game),
            notices=self._asides.over([*self._journal.notices(), *self._notices], game),
            asides=self._aside_choices(person),
        )
        if self._changing:
            return self._changing.describe(state, can_save=not self.is_practice)
        if self._computers_wait:
            waiting = "The computer players are learning the table's best chart."
        else:
            waiting = _WARMING_UP if self._journal.is_waiting or self._asides.is_waiting else ""
        state = state._replace(waiting=waiting)
        if self.in_round:
            return looks.playing(state, game)
        if self._checks.asked:
            return looks.checking(state, self._checks.asked, game)
        return looks.betting(state, self._betting, person, game, self._game)

    def _aside_choices(self, person: Person) -> tuple[Choice, ...]:
        mute = "Unmute" if person.is_muted else "Mute"
        choices = [Choice("chart", "Chart", "c"), Choice("count", "Count", "k")]
        choices += [Choice("mute", mute, "m"), Choice("rules", "Rules", "i")]
        choices += [Choice("last", "Last", "l"), GLOSSARY]
        if self.in_round:
            choices.insert(
                0, Choice("advice", "Advice", "?", "" if self._game.person_to_act else NO_HAND)
            )
        else:
            choices.append(Choice("table", "Table", "t"))
            if not self._why_not_buy_in(person):
                choices.append(Choice("buy", "Buy", "b"))
        return (*choices, Choice(LEAVE, "Leave", "q"))
