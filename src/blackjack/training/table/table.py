"""`Table`, the playable game: it admits people, runs their commands and updates their displays."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from blackjack.engine.rule_words import heading
from blackjack.engine.seats import least_stake, most_bets
from blackjack.errors import IllegalMoveError, InputError, StorageError, with_tip
from blackjack.report.figures import counted
from blackjack.training.activity import (
    CATCH_UP,
    LEAVE,
    SaveQueue,
    Scheduler,
    as_answer,
    standing_still,
)
from blackjack.training.coach.counter_words import grading_note
from blackjack.training.coach.verdicts import COUNT, BetVerdict
from blackjack.training.keys import read_action, read_count, yes_or_no
from blackjack.training.money import in_money
from blackjack.training.state import Choice, Moment, State, Tone
from blackjack.training.store.database import DiskError, Store
from blackjack.training.store.log import RoundLog
from blackjack.training.store.profiles import DEFAULT_PROFILE, Profile, key_of
from blackjack.training.store.settings import FIRST_BANKROLL, Settings
from blackjack.training.table import view
from blackjack.training.table.accounts import Accounts
from blackjack.training.table.bets import Bet, read_bet
from blackjack.training.table.changing import CANCEL, ONCE, SAVE, RuleEditor
from blackjack.training.table.coaching import Coaching
from blackjack.training.table.game import Game
from blackjack.training.table.grading import grade_left_over
from blackjack.training.table.recorder import Recorder
from blackjack.training.table.rounds import Rounds
from blackjack.training.table.screen import Screen
from blackjack.training.table.seating import Patience, Person, Seating

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach

MOST_FRIENDS = 30
"""The most friends that one table admits, counting those who have left."""
_BETS_IN_A_BUY_IN = 20
_HELD_UP = "The table is waiting for the host's saved progress."
_HELP = """\
At any question: ? advice, c chart, k count, m mute coach, i rules, q leave,
l the last rounds, g the glossary. Between rounds: t change the table, b buy in."""
_ALONE = Patience(absent=0)
"""The timeouts of a table that is not shared. It waits for no one who is away."""


class Setup(NamedTuple):
    """The options that a table is opened with.

    `profile` is the host's. `names` lists the people who share the host's device, if several do.
    Giving `patience`, the time limits, lets friends join from their own devices.
    """

    profile: Profile
    settings: Settings
    names: tuple[str, ...] = ()
    patience: Patience | None = None
    seed: int | None = None
    cards: str = ""
    log: RoundLog | None = None
    is_muted: bool = False
    greeting: str = ""


class Table:
    """A blackjack table, played from one device or several.

    A front end talks to its device's `Screen`: `host`, or one that `join` returns for a friend. It
    calls `enter` when the player arrives, and `step_away` when they go. A person's profile is
    locked against other games only while their bankroll may change.
    """

    _recorder: Recorder
    _accounts: Accounts
    _rounds: Rounds

    def __init__(self, setup: Setup, scheduler: Scheduler) -> None:
        self._setup = setup
        self._settings = setup.settings
        self._scheduler = scheduler
        self._store = setup.profile.store
        self._is_shared = setup.patience is not None
        self._saves = SaveQueue(scheduler)
        self._coaching = Coaching(scheduler)
        self._seating = Seating(setup.patience or _ALONE)
        self._has_news = self._is_open = False
        self._left_over: list[Future[None]] = []
        for name in setup.names or [setup.profile.name]:
            called = "Host" if self._is_shared and key_of(name) == DEFAULT_PROFILE else name
            self._seating.add(
                name, called, setup.settings.buy_in or FIRST_BANKROLL, is_friend=False
            )
        self.host = Screen(self._seating.everyone[:], self._coaching, self._take)
        for person in self.host.people:
            person.is_muted = setup.is_muted
        self._screens = [self.host]
        self._seating.seated = self.host.people[:]
        self._follow_settings()
        scheduler.listen(self._wake)
        self._saves.add(partial(self._open, setup.seed, setup.cards))
        self._saves.flush(is_opening=True)

    @property
    def is_practice(self) -> bool:
        return self._store.is_practice

    @property
    def game(self) -> Game:
        """The `Game` that deals this table's new rounds: its dealer, shoe and seats."""
        return self._rounds.game

    @property
    def friends_here(self) -> list[Person]:
        return [person for person in self._seating.everyone if person.is_friend and person.is_here]

    def has_open_round(self, screen: Screen) -> bool:
        playing = self._rounds.playing if self._is_open else []
        return any(person in playing or person.open_deals for person in screen.people)

    def join(self, profile: str, name: str) -> Screen:
        """Add a friend and return their `Screen`. They sit down between rounds if a box is free."""
        buy_in = max(FIRST_BANKROLL, _BETS_IN_A_BUY_IN * least_stake(self._settings.table))
        if not (person := self._seating.find(profile)):
            if len(self._seating.everyone) > MOST_FRIENDS:
                raise IllegalMoveError(f"This table has had its {MOST_FRIENDS} friends.")
            person = self._seating.add(profile, name, buy_in, is_friend=True)
        person.buy_in = buy_in
        if not (screen := next((other for other in self._screens if person in other.people), None)):
            screen = Screen([person], self._coaching, self._take)
            self._screens.append(screen)
        return screen

    def enter(self, screen: Screen) -> None:
        """Admit the players at `screen`. Raise `StorageError` if a profile is in use or damaged."""
        screen.shut_out = None
        if not screen.is_open:
            for person in screen.people:
                person.has_left = False
            self._saves.add(partial(self._let_in, screen))
            self._update()
        if screen.shut_out:
            raise screen.shut_out

    def keep_out(self, screen: Screen) -> None:
        """Mark the players at `screen` as having left, though they never entered this table.

        This is for people who left before a server restart, so that they are not seated again.
        """
        self._let_out(screen, for_good=True)
        for person in screen.people:
            if self._is_open and not person.profile:
                self._saves.add(partial(self._accounts.open, person))
        self._update()

    def step_away(self, screen: Screen) -> None:
        self._let_out(screen, for_good=False)
        self._update()

    def turn_friends_out(self) -> None:
        for person in self._seating.everyone:
            if person.is_friend:
                self._let_out(self.join(person.name, ""), for_good=True)
        self._update()

    def change(self, settings: Settings) -> None:
        """Apply new settings. New rules start with the next round that nobody has bet on."""
        if settings == self._settings:
            return
        is_new_table = settings.table != self._settings.table
        self._settings = settings
        self._follow_settings()
        if self._is_open:
            self._rounds.settings = settings
            if is_new_table and (self._seating.bets or self._rounds.game.in_round):
                for screen in self._screens:
                    screen.notify("The rules change after this round.")
        self._update()

    def deal_to_the_others(self) -> None:
        """Deal a round that the people only watch."""
        self._rounds.deal()
        self._update()

    def finish_reviews(self) -> bool:
        """Save the coach's finished grades of past rounds, and return whether none is pending."""
        if not self._is_open:
            return True
        for screen in self._screens:
            screen.journal.catch_up()
        self._recorder.collect_reviews()
        is_saved = self._saves.flush() or self._saves.trouble is not None
        is_told = all(screen.journal.is_done for screen in self._screens)
        is_graded = self._recorder.is_reviewed and all(saved.done() for saved in self._left_over)
        return is_graded and is_told and is_saved

    def close(self) -> None:
        try:
            if not self._saves:
                self.finish_reviews()
        finally:
            self._scheduler.stop()
            if self._is_open:
                self._recorder.ledger.close()

    # Coming and going

    def _follow_settings(self) -> None:
        self.host.hides_totals = bool(self._settings.hide_totals)
        for person in self.host.people:
            person.counter, person.judge = self._settings.counter, self._settings.judged_by
            person.usual_bet = self._settings.usual_bet
            if key_of(person.name) == key_of(self._setup.profile.name) or self.is_practice:
                person.buy_in = self._settings.buy_in

    def _open(self, seed: int | None = None, cards: str = "") -> None:
        self._recorder = Recorder(self._store, self._saves, self._setup.log)
        self._accounts = Accounts(self._seating, self._recorder, self._scheduler)
        for person in self._seating.everyone:
            self._accounts.open(person)
        if self._is_shared:
            self._accounts.restore_seats(self.host.people[0])
        parts = self._seating, self._screens, self._recorder, self._coaching, self._scheduler
        self._rounds = Rounds(self._settings, *parts, seed=seed, cards=cards)
        self._left_over = grade_left_over(self._store, self._scheduler)
        self._is_open = True

    def _let_in(self, screen: Screen) -> None:
        if screen.is_open or screen.people[0].has_left:
            return
        with self._shutting_out(screen):
            for person in screen.people:
                self._accounts.hold(person, self._rounds)
            for person in screen.people:
                person.is_here = True
                person.is_sitting_out &= person in self._rounds.playing
            if not screen.is_welcomed:
                self._welcome(screen)
        self._resume(screen)

    def _next_deal(self, screen: Screen) -> int | None:
        """Return the id of a saved round that a player at `screen` can resume now, or None."""
        free = [one for one in screen.people if one.open_deals and one not in self._rounds.playing]
        return free[0].open_deals[0] if free and screen.is_open else None

    def _resume(self, screen: Screen) -> None:
        with self._shutting_out(screen):
            while (deal := self._next_deal(screen)) is not None:
                self._accounts.resume(deal, self._rounds, screen)

    @contextmanager
    def _shutting_out(self, screen: Screen) -> Iterator[None]:
        """Catch a locked or damaged save file: mark `screen`'s players away, and keep the error."""
        try:
            yield
        except StorageError as error:
            self._let_out(screen, for_good=False)
            if isinstance(error, DiskError):
                raise
            screen.shut_out = error

    def _let_out(self, screen: Screen, *, for_good: bool) -> None:
        """Mark the players at `screen` as away, and cancel their bets on the next round."""
        for person in screen.people:
            if person.is_here:
                person.is_here, person.away_since = False, self._scheduler.now()
            person.has_left |= for_good
            if self._seating.bets.pop(person, None):
                screen.notify("You were away, so your bet was not dealt.")

    def _welcome(self, screen: Screen) -> None:
        screen.is_welcomed = True
        person, rules = screen.people[0], self._rounds.game.rules
        screen.tell(Moment(f"{heading(rules)}."))
        if screen is self.host and self._setup.greeting:
            screen.notify(self._setup.greeting, Tone.FAINT)
        greeting = [grading_note(person.judge, person.counter, rules)]
        if person.judge == COUNT and (ramp := person.counter.ramp):
            top = max(step.total for step in ramp.used)
            if person.tokens < min(top, person.fresh_bankroll(rules)):
                greeting.append("Your bankroll is under your top bet, but you can buy in.")
        if screen is self.host and (self._settings.others or 0) >= most_bets(rules):
            greeting.append(f"Each bet takes two boxes, so only {most_bets(rules)} can play.")
        is_fresh = not (person.open_deals or self._rounds.game.dealer.deck.cards_dealt)
        if self._is_shared and person.last_bet and is_fresh:
            greeting.append("This is a new shoe.")
        if any(greeting):
            screen.notify(" ".join(filter(None, greeting)), Tone.FAINT)
        if self.is_practice:
            screen.tell(Moment(view.PRACTICE))
        screen.tell(Moment(tip=_HELP))

    def _use(self, store: Store, news: str) -> None:
        """Switch to `store`, the saved game or unsaved practice, and drop any pending writes.

        Every switch starts a new shoe. Otherwise a player could see the next card in practice, and
        then go back to the saved game.
        """
        here = [screen for screen in self._screens if screen.is_open or screen is self.host]
        was_seated = self.host.is_welcomed
        if self._is_open:
            self._recorder.ledger.close()
        self._store, self._is_open = store, False
        self._saves.clear()
        for screen in self._screens:
            self._let_out(screen, for_good=False)
            screen.start_afresh()
        self._saves.add(self._open)
        for screen in here:
            self._saves.add(partial(self._let_in, screen))
            if was_seated:
                self._saves.add(partial(screen.notify, news))

    # Commands

    def _wake(self) -> None:
        """Tell every connected front end to refresh. This may be called from any thread."""
        self._has_news = True
        for screen in tuple(self._screens):
            screen.wake()

    def _take(self, screen: Screen, command: str) -> None:
        self._scheduler.start()
        if command == CATCH_UP:
            if self._has_news:
                self._update(screen)
            return
        answer = as_answer(command)
        trouble = self._saves.trouble if screen is self.host else None
        try:
            if trouble and answer != LEAVE and yes_or_no(answer):
                news = f"{view.PRACTICE} Your saved game waits as it was, and this is a new shoe."
                self._use(Store(), news)
            elif trouble and not self._is_shared:
                raise trouble
            elif trouble or answer == LEAVE:
                self._let_out(screen, for_good=True)
            elif screen.is_open and not self._saves:
                self._answer(screen, self._whose_turn(screen), answer)
        except (InputError, IllegalMoveError) as error:
            screen.refuse(error)
        self._update(screen)

    def _whose_turn(self, screen: Screen) -> Person:
        rounds = self._rounds
        candidates = [rounds.game_of(*screen.people).person_to_act, rounds.checked, *rounds.awaited]
        return next((one for one in candidates if one and one in screen.people), screen.people[0])

    def _answer(self, screen: Screen, person: Person, answer: str) -> None:
        game = self._rounds.game_of(*screen.people)
        if screen.editor:
            self._change_table(screen, screen.editor, answer)
        elif screen.answer_aside(answer, person, game):
            return
        elif answer == "help":
            screen.tell(Moment(tip=f"{_HELP}\n{self._view(screen).entry().hint}"))
        elif answer in (view.CHANGE.key, view.CHANGE.command) and not self._is_shared:
            if game.in_round:
                raise IllegalMoveError("The table can be changed between rounds.")
            self._rounds.checked, screen.notices = None, []
            others, people = game.seats.count(None), len(screen.people)
            screen.editor = RuleEditor(game.rules, others, people, self._coaching)
        elif answer in (view.BUY_IN.key, view.BUY_IN.command):
            self._buy_in(screen, person)
        elif answer == view.TO_SAVED.command and view.TO_SAVED in self._asides(screen, person):
            self._use(self._setup.profile.store, "This is the saved game again.")
        elif answer == view.DEAL_IN.command:
            person.is_sitting_out = False
        elif game.person_to_act is person:
            self._rounds.act(screen, person, read_action(answer, game.dealer.legal_actions))
            person.is_sitting_out = False
        elif game.in_round:
            whose = game.person_to_act.player.name if game.person_to_act else "a computer player"
            raise IllegalMoveError(f"It is {whose}'s turn.")
        elif person not in self._seating.seated:
            raise IllegalMoveError(view.TABLE_FULL)
        elif self._rounds.checked is person:
            self._check_count(screen, person, answer)
        else:
            self._bet(screen, person, answer)

    def _bet(self, screen: Screen, person: Person, answer: str) -> None:
        game, bets = self._rounds.game, self._seating.bets
        has_company = len(self._seating.seated) > 1
        if answer == view.TAKE_BACK.command:
            bets.pop(person, None)
        elif answer == view.SIT_OUT.command and has_company:
            self._sit_out(screen, person)
        elif person in bets:
            raise IllegalMoveError("Your bet is placed.")
        elif person.tokens >= least_stake(game.rules):
            bet = read_bet(answer)
            if bet == Bet(0) and has_company:
                self._sit_out(screen, person)
                return
            limits = self._seating.limits_of(person, game.rules, game.seats.count(None))
            if reason := limits.why_not(bet):
                raise IllegalMoveError(reason)
            bets[person], person.is_sitting_out, screen.notices = bet, False, []
        elif yes_or_no(answer):
            screen.notices, screen.scene = [], None
            self._buy_in(screen, person)
        elif has_company:
            self._sit_out(screen, person)
        else:
            self._let_out(screen, for_good=True)

    def _sit_out(self, screen: Screen, person: Person) -> None:
        self._seating.bets.pop(person, None)
        person.is_sitting_out, screen.notices = True, []
        if len(screen.people) > 1 and all(one.is_sitting_out for one in screen.people):
            for one in screen.people:
                one.is_sitting_out = False
            raise with_tip(IllegalMoveError("Nobody has a bet."), "To leave, type q.")

    def _buy_in(self, screen: Screen, person: Person) -> None:
        fresh = person.fresh_bankroll(self._rounds.game.rules)
        if self._rounds.game_of(*screen.people).in_round:
            raise IllegalMoveError("You can buy in between rounds.")
        if person.tokens >= fresh:
            raise IllegalMoveError(f"You have your buy-in of {in_money(fresh)} already.")
        self._recorder.top_up(person, fresh)
        screen.notify(f"Bought in: the bankroll is {in_money(person.tokens)}.", Tone.PLAIN)
        person.last_bet = None  # the bet that lost so much is no good default

    def _change_table(self, screen: Screen, editor: RuleEditor, answer: str) -> None:
        screen.notices = []
        if answer not in (SAVE, ONCE, CANCEL, ""):
            editor.change(answer)
            return
        rules, others = editor.rules, editor.others
        if answer == SAVE and not self.is_practice:
            replace(self._settings, rules=rules).to_save()
            said = others if others or self._settings.others else None  # a 0 would set the speed
            self._saves.add(partial(self._setup.profile.change, rules=rules, others=said))
            screen.notify(
                f"Saved as your table, with {counted(others, 'other player')}.", Tone.GOOD
            )
        screen.editor = None
        if answer != CANCEL:
            self._seating.bets.clear()
            screen.scene = None
            self.change(replace(self._settings, rules=rules, others=others))

    def _check_count(self, screen: Screen, person: Person, answer: str) -> None:
        rules, unseen, typed = self._rounds.game.rules, self._rounds.game.unseen, read_count(answer)
        running, tokens = person.counter.system.running(unseen, rules), person.tokens
        self._rounds.checked, screen.notices = None, []
        self._recorder.save_exercise(person, "table", typed == running)
        if typed == running:
            screen.notify("That is the running count.", Tone.GOOD)
            return

        def misled(coach: "Coach") -> BetVerdict:
            """Grade the bet that the wrong count would lead to."""
            return coach.judge_bet(
                unseen, coach.judge_bet(unseen, 0, tokens, typed).planned, tokens
            )

        screen.on_miscount(person, running, self._coaching.ask(rules, person, misled))

    # What each screen is shown

    def _update(self, speaker: Screen | None = None) -> None:
        self._has_news = False
        while self._saves.flush():
            self._rounds.advance()
            for screen in self._screens:
                screen.catch_up()
                if self._next_deal(screen) is not None:  # after a merge, they resume in turn
                    self._saves.add(partial(self._resume, screen))
            self._recorder.collect_reviews()
            if self._is_shared:
                self._recorder.save_seats(self.host.people[0], self._seating.seated)
            if not self._saves:
                self._recorder.ledger.release(but=[one.profile for one in self._rounds.at_stake])
                break
        for screen in self._screens:
            screen.show(self._state_of(screen), is_saved=not self._saves)
            if screen is not speaker:
                screen.wake()

    def _state_of(self, screen: Screen) -> State:
        if self._saves and screen is self.host:
            return self._saves.held_up(screen.state())
        if self._saves:  # the trouble names the host's files
            return standing_still(screen.state(), _HELD_UP)
        if not screen.is_open:
            return standing_still(screen.state(), "")._replace(status=self._view(screen).status())
        return self._view(screen).state()._replace(seconds_left=self._rounds.seconds_left(screen))

    def _view(self, screen: Screen) -> view.TableView:
        rounds, person = self._rounds, self._whose_turn(screen)
        return view.TableView(
            screen=screen,
            person=person,
            game=rounds.game_of(*screen.people),
            seating=self._seating,
            coaching=self._coaching,
            awaited=rounds.awaited,
            checked=rounds.checked,
            asides=self._asides(screen, person),
            is_practice=self.is_practice,
        )

    def _asides(self, screen: Screen, person: Person) -> list[Choice]:
        choices = [view.REVIEW] if self._is_shared else []
        if self._rounds.game_of(*screen.people).in_round:
            return choices
        if not self._is_shared:
            choices.append(view.CHANGE)
        elif len(self._seating.seated) > 1 and person in self._rounds.awaited:
            choices.append(view.SIT_OUT)
        if person.tokens < person.fresh_bankroll(self._rounds.game.rules):
            choices.append(view.BUY_IN)
        if self._is_shared and screen is self.host and self._store is not self._setup.profile.store:
            choices.append(view.TO_SAVED)
        return choices
