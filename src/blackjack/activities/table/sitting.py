"""A sitting at the table: its rounds, one after another, whoever's screens they are shown on."""

from abc import abstractmethod

from blackjack.activities.activity import GLOSSARY, LEAVE, Activity
from blackjack.activities.moments import Moment
from blackjack.activities.state import Choice, State, Tone
from blackjack.activities.table import looks
from blackjack.activities.table.asides import NO_HAND, Asides, rules_page
from blackjack.activities.table.bets import Bet
from blackjack.activities.table.betting import Betting
from blackjack.activities.table.books import Books
from blackjack.activities.table.coaching import Coaching
from blackjack.activities.table.count_checks import CountChecks
from blackjack.activities.table.game import Game
from blackjack.activities.table.journal import Journal
from blackjack.activities.table.people import Person
from blackjack.activities.table.screen import Screen
from blackjack.activities.table.setup import Setup
from blackjack.counting.learner import COUNT
from blackjack.engine.round import Phase
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import in_tokens
from blackjack.errors import IllegalMoveError, InputError
from blackjack.wording.keys import read_action, read_count
from blackjack.wording.rules import heading, printed

_WARMING_UP = "The coach is warming up. A first run takes a few seconds."


class Sitting(Activity):
    """The boxes are played in turn, and the house pays. A subclass takes the bets, says who sees
    which screen, and ends its constructor with `_open`."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup = setup
        self._coaching = Coaching(setup.learner, self._background, setup.make_coach)
        self._books = Books(setup, self._save)
        self._screens = [Screen(Asides(setup.learner.system, self._coaching), self._tell)]
        self._checks = CountChecks(setup.seed)
        self._announced: Rules | None = None
        # Until everyone has sat down, the table has a stand-in.
        self._own_game = self._new_game(setup.rules, [Person.guest("", 0)], setup.others)
        self._game = self._own_game
        """Another game takes over for a round that was left under other rules, or with others."""
        self._betting = Betting(self._game)
        self._save(self._books.sit_down)
        self._save(self._seat_everyone)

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
        for screen in self._screens:
            screen.journal.catch_up()
        self._books.collect_reviews()
        self._flush()
        is_reviewed = self._books.is_reviewed and all(s.journal.is_done for s in self._screens)
        return is_reviewed and (not self._unsaved or self._trouble is not None)

    def close(self) -> None:
        try:
            if not self._unsaved:
                self.finish_reviews()
        finally:
            super().close()
            self._books.close()

    @abstractmethod
    def _screen_of(self, person: Person) -> Screen | None: ...

    @abstractmethod
    def _welcome(self) -> None:
        """Everyone has their profile, and no card is shown yet."""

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
            self._screens[0].notify(setup.greeting, Tone.FAINT)
        if self.is_practice:
            self._tell(Moment(looks.PRACTICE))
        self._welcome()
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
            self._begin_round()
            self._tell(Moment(""))
            self._notify_all(looks.resumed(self._game, self.people))
            self._tell(*(Moment(moment.said) for moment in resumed))
            self._go_on()

    def _start_practice(self, unsaved: list[Moment]) -> None:
        """What was not saved is never shown, and practice has a shoe of its own. Or a player could
        look at the next card here, and then go back to the saved round."""
        was_seated = bool(self.people)
        self._books.practise()
        for screen in self._screens:
            screen.move_on()
            screen.journal = Journal()
        self._checks.asked = None
        if not was_seated:
            self._seat_everyone()
            return
        game = self._own_game
        self._game = self._own_game = self._new_game(
            game.rules, game.people, game.seats.count(None)
        )
        self._betting = Betting(self._game)
        self._notify_all(
            f"{looks.PRACTICE} Your saved game waits as it was, and this is a new shoe."
        )

    def _notify_all(self, text: str) -> None:
        for screen in self._screens:
            screen.notify(text)

    # Asides

    def _answer_aside(self, screen: Screen, person: Person, answer: str) -> bool:
        if answer in ("?", "advice"):
            if self._game.person_to_act is not person:
                raise IllegalMoveError(self._why_no_advice)
            screen.asides.ask_advice(self._game)
        elif answer in ("c", "chart"):
            screen.asides.ask_chart()
        elif answer in ("k", "count"):
            screen.tell(screen.asides.toggle_count(self._game))
        elif answer in ("i", "rules"):
            screen.tell(rules_page(self._game_in_sight.rules))
        elif answer in ("m", "mute"):
            person.is_muted = not person.is_muted
            screen.notices = []
            said = "The coach is silent." if person.is_muted else "The coach will speak up."
            screen.tell(Moment(said))
        elif answer in ("l", "last"):
            screen.tell(screen.journal.page())
        elif answer in ("b", "buy"):
            self._buy_in(screen, person)
        else:
            return False
        return True

    def _buy_in(self, screen: Screen, person: Person) -> None:
        if reason := self._why_not_buy_in(person):
            raise IllegalMoveError(reason)
        self._books.top_up(person, person.fresh_bankroll(self._own_game.rules))
        screen.notify(f"Bought in: the bankroll is {in_tokens(person.tokens)}.", Tone.PLAIN)
        person.last_bet = None  # the bet that lost so much is no good default

    def _why_not_buy_in(self, person: Person) -> str:
        fresh = person.fresh_bankroll(self._own_game.rules)
        if self.in_round:
            return "You can buy in between rounds."
        return (
            f"You have your buy-in of {in_tokens(fresh)} already." if person.tokens >= fresh else ""
        )

    # A round

    def _begin_round(self) -> None:
        is_crowded = len(self._screens) == 1 and len(self._game.people) > 1
        for screen in self._screens:
            screen.journal.begin_round(by_name=is_crowded)

    def _deal(self, bets: dict[Person, Bet]) -> None:
        game = self._game = self._own_game
        self._betting = Betting(game)
        self._checks.asked = None
        for screen in self._screens:
            screen.move_on()
        self._begin_round()
        for person, bet in bets.items():
            if person in self._counters and (own := self._screen_of(person)):
                placed = bet.boxes * bet.amount
                verdict = self._coaching.judge_bet(game.rules, game.unseen, placed, person.tokens)
                own.journal.on_bet(person, verdict)
        self._tell(*game.deal(bets))
        self._go_on()

    def _play(self, screen: Screen, person: Person, answer: str) -> None:
        game = self._game
        if not game.person_to_act:
            raise IllegalMoveError("It is a computer player's turn.")
        if game.person_to_act is not person:
            raise IllegalMoveError(f"It is {game.person_to_act.player.name}'s turn.")
        self._tell(*game.act(read_action(answer, game.dealer.legal_actions)))
        screen.move_on()
        screen.journal.on_move(person, game.last_verdict(person))
        self._go_on()

    def _go_on(self) -> None:
        """After a deal or a move: save it, and play on until it is a person's turn."""
        game = self._game
        self._tell(*game.play_computers())
        self._books.save_moves(game)
        if game.dealer.phase is not Phase.HOUSE:
            return
        self._tell(*game.settle())
        self._books.save_round(game)
        results = looks.results(game)
        record = f"{game.narrator.peoples_hands()}\n{game.narrator.results()}"
        for screen in self._screens:
            screen.notices += results
            screen.journal.end_round(record)
        if self._counters and game is self._own_game and not self._screens[0].asides.keeps_count:
            self._checks.after_round(game, self._counters)
        self._save(self._after_round)

    def _after_round(self) -> None:
        finished = self._game
        resumed = self._next_game()
        if not resumed and finished.rules != self._game.rules:
            self._notify_all("That round was at another table. The next is at this one.")
        if not resumed:
            self._game = finished  # its cards stay in sight until the next deal
        self._take_up(resumed)

    def _check_count(self, screen: Screen, person: Person, answer: str) -> None:
        game, typed = self._own_game, read_count(answer)
        running = self._setup.learner.system.running(game.unseen, game.rules.decks)
        self._checks.asked = None
        self._books.save_count_check(person, typed == running)
        screen.notices = []
        if typed == running:
            screen.notify("That is the running count.", Tone.GOOD)
        else:
            misled = self._coaching.judge_count(game.rules, game.unseen, typed)
            screen.journal.on_miscount(person, running, misled)

    def _catch_up(self) -> None:
        for screen in self._screens:
            screen.catch_up(self._game_in_sight)
        if self._computers_wait and self._coaching.coach(self._game.rules).done():
            self._go_on()
        self._books.collect_reviews()

    # How it looks

    @property
    def _game_in_sight(self) -> Game:
        return self._game if self.in_round else self._own_game

    @property
    def _counters(self) -> list[Person]:
        """Those whom the coach judges by the count."""
        if self._setup.learner.judge != COUNT:
            return []
        return [person for person in self._own_game.people if not person.is_friend]

    @property
    def _computers_wait(self) -> bool:
        return self._game.dealer.to_act is not None and not self._game.person_to_act

    @property
    def _why_no_advice(self) -> str:
        return "Advice is for your own turn." if self._game.person_to_act else NO_HAND

    def _frame(self, screen: Screen, person: Person, *between_rounds: Choice) -> State:
        """All of the state but the status, the felt and the question."""
        game = self._game_in_sight
        waiting = _WARMING_UP if screen.is_waiting else ""
        if self._computers_wait:
            waiting = "The computer players are learning the table's best chart."
        return State(
            about=looks.about(game.rules, self._coaching.coach(game.rules)),
            printed=printed(game.rules),
            shoe=looks.gauge(game),
            notices=screen.shown(game),
            asides=self._aside_choices(person, between_rounds),
            waiting=waiting,
        )

    def _aside_choices(
        self, person: Person, between_rounds: tuple[Choice, ...]
    ) -> tuple[Choice, ...]:
        mute = "Unmute" if person.is_muted else "Mute"
        choices = [Choice("chart", "Chart", "c"), Choice("count", "Count", "k")]
        choices += [Choice("mute", mute, "m"), Choice("rules", "Rules", "i")]
        choices += [Choice("last", "Last", "l"), GLOSSARY]
        if self.in_round:
            why_not = "" if self._game.person_to_act is person else self._why_no_advice
            choices.insert(0, Choice("advice", "Advice", "?", why_not))
        else:
            choices += between_rounds
            if not self._why_not_buy_in(person):
                choices.append(Choice("buy", "Buy", "b"))
        return (*choices, Choice(LEAVE, "Leave", "q"))
