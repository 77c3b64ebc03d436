"""Deals, advances and saves a table's rounds, and times out players who do not respond.

A stalled round is set aside in its own `Game`, where its bettors can finish it while the others
play on. A round resumed from a save also gets its own `Game`, unless the table is idle. A hand is
therefore played automatically only when another person in the same round is waiting.
"""

import math
from functools import partial
from operator import methodcaller
from random import Random

from blackjack.engine.actions import Action
from blackjack.engine.events import Event
from blackjack.engine.round import Phase
from blackjack.engine.rule_words import heading
from blackjack.engine.rules import Rules
from blackjack.errors import IllegalMoveError, InputError
from blackjack.training.activity import Scheduler
from blackjack.training.coach.verdicts import COUNT
from blackjack.training.money import in_money
from blackjack.training.state import Moment, Tone
from blackjack.training.store.open_rounds import OpenRound
from blackjack.training.store.settings import Settings
from blackjack.training.table.coaching import Coaching
from blackjack.training.table.game import Game
from blackjack.training.table.recorder import Recorder
from blackjack.training.table.screen import Screen
from blackjack.training.table.seating import Person, Seating

_SECONDS_PER_COMPUTER = 3
"""The time allowed for each computer player, at a pace of 1, before a person's clock starts."""
_ROUNDS_BETWEEN_CHECKS = (4, 8)


class Rounds:
    """Deals and advances a table's rounds.

    `game` is the `Game` that deals new rounds. A round stalled by absent players gets a separate
    one. `checked` is the person who is now being asked the running count, if any.
    """

    def __init__(
        self,
        settings: Settings,
        seating: Seating,
        screens: list[Screen],
        recorder: Recorder,
        coaching: Coaching,
        scheduler: Scheduler,
        *,
        seed: int | None = None,
        cards: str = "",
    ) -> None:
        self.settings = settings
        self.checked: Person | None = None
        self._seating = seating
        self._screens = screens
        self._recorder = recorder
        self._coaching = coaching
        self._scheduler = scheduler
        self._apart: list[Game] = []
        self._last_news = ""
        self._first_bet_at: float | None = None
        self._rng = Random(seed)
        self._rounds_to_a_check = self._rng.randint(*_ROUNDS_BETWEEN_CHECKS)
        self.game = Game(settings.table, [None], coaching, self._show, seed=seed, cards=cards)
        self._reseat()

    @property
    def playing(self) -> list[Person]:
        return [person for game in (self.game, *self._apart) for person in game.bettors]

    @property
    def at_stake(self) -> list[Person]:
        """The people whose bankrolls may change: those present, and anyone in their rounds."""
        people = [person for person in self._seating.everyone if person.is_here]
        return people + [other for person in people for other in self.company_of(person)]

    @property
    def awaited(self) -> list[Person]:
        """The people whose bets the next round waits for."""
        busy = [*self.playing, *self._seating.bets]
        return [
            person for person in self._seating.seated if person.is_awaited and person not in busy
        ]

    def game_of(self, *people: Person) -> Game:
        return next((game for game in self._apart if set(people) & set(game.bettors)), self.game)

    def company_of(self, person: Person) -> list[Person]:
        """Everyone with a bet in the person's round, or [] if the person has no bet."""
        bettors = self.game_of(person).bettors
        return bettors if person in bettors else []

    def seconds_left(self, screen: Screen) -> int | None:
        """Return the seconds left to bet or move, or None if no time limit applies to `screen`."""
        game = self.game_of(*screen.people)
        deadline = self._deadline(game) if game.in_round else self._bets_close()
        if deadline is None or (
            set(screen.people) & set(game.bettors) and not self._waiting_in(game)
        ):
            return None
        return max(math.ceil(deadline - self._scheduler.now()), 0)

    def act(self, screen: Screen, person: Person, action: Action) -> None:
        game = self.game_of(person)
        game.act(action)
        screen.move_on()
        screen.on_move(person, game.played[person].verdicts[-1])
        self._play_on(game)

    def resume(self, left: OpenRound, seats: list[Person | None], screen: Screen) -> None:
        """Resume a saved round. If the table is unused and has the same rules, keep that shoe."""
        rules = left.record.rules
        bets: dict[Person, int] = {}
        for wager in left.record.wagers:
            if wager.seat < len(seats) and (person := seats[wager.seat]):
                bets[person] = bets.get(person, 0) + int(wager.total)
        screen.tell(Moment("" if rules == self.game.rules else f"\n{heading(rules)}."))
        if len(bets) == 1 and list(bets) == screen.people:
            screen.notify(f"Your last round is not over. You bet {in_money(sum(bets.values()))}.")
        else:
            each = ", ".join(f"{person.player.name} bet {bet:,}" for person, bet in bets.items())
            screen.notify(f"The last round is not over, and is played out first: {each}.")
        apart = self._apart[:]
        try:
            self._apart.append(game := Game(rules, seats, self._coaching, self._show))
            game.resume(left)
        except (InputError, IllegalMoveError, IndexError):
            self._apart = apart
            fault = "its unfinished round cannot be played"
            raise self._recorder.ledger.database.damaged(fault) from None
        for person in set(screen.people) & set(game.played):
            if len(game.played[person].verdicts) < len(game.played[person].moves):
                whom = screen.name_of(person) or "you"
                screen.notify(
                    f"The table played for {whom} while others waited, as the dealer would."
                )
        if rules == self.game.rules and not (
            self.game.dealer.deck.cards_dealt or self._seating.bets
        ):
            self.game = self._apart.pop()

    def forget(self, person: Person) -> None:
        """Discard a person's round in play, because they have continued it at another table."""
        game = self.game_of(person)
        for screen in self._screens:
            if set(screen.people) & set(game.bettors) and person in game.bettors:
                screen.move_on()
        if game in self._apart:
            self._apart.remove(game)
        elif person in game.bettors:
            self._new_shoe(game.rules)

    def advance(self) -> None:
        """Do whatever needs no command, such as a deal or a timeout. Call it after saves finish."""
        now = self._scheduler.now()
        for game in (self.game, *self._apart):
            if game.in_round:
                self._keep_going(game, now)
        if not self.game.in_round and not self._recorder.saves:
            self._between_rounds(now)
        is_timed = any(game.kept_waiting_since is not None for game in (self.game, *self._apart))
        is_seat_kept = any(one.is_friend and not one.is_here for one in self._seating.seated)
        if is_timed or is_seat_kept or self._first_bet_at is not None:
            self._scheduler.wake_in(1)

    # A round

    def _show(self, game: Game, event: Event) -> None:
        for screen in self._audience(game):
            moment = screen.narrator(game.scene, self.settings.seconds_a_move).tell(event)
            screen.tell(Moment(moment.said) if game.is_resuming else moment)

    def _audience(self, game: Game) -> list[Screen]:
        """Return the displays that are watching `game`, after updating each to its latest round."""
        screens = []
        for screen in self._screens:
            is_in_it = not game.played.keys().isdisjoint(screen.people)
            if is_in_it or (screen.is_open and self.game_of(*screen.people) is game):
                screens.append(screen)
                if screen.scene is not game.scene:
                    screen.scene = game.scene
                    screen.journal.begin_round()
        return screens

    def deal(self) -> None:
        """Deal a round to the bets that are placed, and to the computer players."""
        game, bets, unseen = self.game, dict(self._seating.bets), self.game.unseen
        self._seating.bets.clear()
        self._first_bet_at = self.checked = None
        game.deal(bets)
        for screen in self._audience(game):
            screen.move_on()
            for person in screen.people:
                if person in bets and person.judge == COUNT:
                    placed = bets[person].boxes * bets[person].amount
                    judge = methodcaller("judge_bet", unseen, placed, person.tokens)
                    save = partial(self._recorder.save_exercise, person, "ramp")
                    screen.on_bet(person, self._coaching.ask(game.rules, person, judge), save)
                if len(screen.people) > 1:  # at one keyboard, everyone is asked for each round
                    person.is_sitting_out = False
        self._play_on(game)

    def _play_on(self, game: Game) -> None:
        """Play the computers' turns and save the round. Settle it if all players have finished."""
        game.play_computers()
        self._recorder.save_moves(game)
        if game.dealer.phase is not Phase.HOUSE:
            return
        game.settle()
        self._recorder.save_round(game)
        for screen in self._audience(game):
            narrator = screen.narrator(game.scene)
            screen.notices += narrator.notices()
            screen.journal.end_round(f"{narrator.peoples_hands()}\n{narrator.results()}")
            if game.rules != self.game.rules:
                screen.notify(f"The next round is at another table. {heading(self.game.rules)}.")
        if game is self.game:
            self._check_a_count()
        else:
            self._apart.remove(game)

    def _check_a_count(self) -> None:
        """Every few rounds, ask one counter for the running count, unless a shuffle is due."""
        counters = [one for one in self.game.played if one.judge == COUNT and one.is_awaited]
        if counters and not self._screens[0].keeps_count:
            self._rounds_to_a_check -= 1
            if self._rounds_to_a_check <= 0 and not self.game.dealer.shuffle_due:
                self.checked = self._rng.choice(counters)
                self._rounds_to_a_check = self._rng.randint(*_ROUNDS_BETWEEN_CHECKS)

    # When someone does not answer

    def _waiting_in(self, game: Game) -> list[Person]:
        return self._kept_waiting(game, game.bettors) if game.person_to_act else []

    def _kept_waiting(self, game: Game, people: list[Person]) -> list[Person]:
        """Return those `people` who are kept waiting by a turn being taken on another device."""
        to_act = game.person_to_act
        beside = [
            one for screen in self._screens if to_act in screen.people for one in screen.people
        ]
        return [person for person in people if person.is_awaited and person not in beside]

    def _keep_going(self, game: Game, now: float) -> None:
        to_act, playing = game.person_to_act, self.playing
        if not to_act and any(person.is_here for person in game.bettors):
            if not game.dealer.to_act or self._coaching.coach(game.rules).done():
                self._play_on(game)
            return
        outsiders = [person for person in self._seating.everyone if person not in playing]
        is_in_the_way = game is self.game and self._kept_waiting(game, outsiders)
        if not self._waiting_in(game) and not is_in_the_way:
            game.kept_waiting_since = None
            return
        if game.kept_waiting_since is None:
            game.kept_waiting_since = now
        if now < (self._deadline(game) or 0):
            return
        if to_act and self._waiting_in(game):
            self._play_for(game, to_act)
        else:
            self._apart.append(game)
            game.kept_waiting_since = None
            self._new_shoe(game.rules)
            self._notify("The last round is not moving, so it waits apart. This is a new shoe.")

    def _deadline(self, game: Game) -> float | None:
        since, person = game.kept_waiting_since, game.person_to_act
        patience = self._seating.patience
        if since is None:
            return None
        if person and not person.is_here:
            return min(since + patience.move, max(since, person.away_since) + patience.absent)
        since += _SECONDS_PER_COMPUTER * game.seats.count(None) * self.settings.seconds_a_move
        return since + (patience.move if person and person.is_awaited else patience.absent)

    def _play_for(self, game: Game, person: Person) -> None:
        game.play_for(person)
        person.is_sitting_out = True
        for screen in self._audience(game):
            if person in screen.people:
                screen.move_on()
                screen.notify("Time ran out, so the table played for you, as the dealer would.")
            else:
                screen.notify(f"The table played for {person.player.name}.", Tone.FAINT)
        self._play_on(game)

    # Between rounds

    def _between_rounds(self, now: float) -> None:
        bets = self._seating.bets
        if self.settings.table != self.game.rules and not bets:
            self._new_shoe(self.settings.table)
            self._notify(f"{heading(self.game.rules)}. This is a new shoe.")
        self._reseat()
        beside = [
            one for screen in self._screens if bets.keys() & screen.people for one in screen.people
        ]
        if not bets or set(self.awaited) <= set(beside):
            self._first_bet_at = None
        elif self._first_bet_at is None:
            self._first_bet_at = now
        if now >= (self._bets_close() or math.inf):
            for person in self.awaited:
                person.is_sitting_out = True
        if bets and not self.awaited:
            self.deal()

    def _bets_close(self) -> float | None:
        if self._first_bet_at is None:
            return None
        return self._first_bet_at + self._seating.patience.bet

    def _reseat(self) -> None:
        """Seat the next round's players, leaving out anyone who is still in an unfinished round."""
        playing = self.playing
        seats = self._seating.reseat(
            self.game.rules, self.settings.others or 0, playing, self._scheduler.now()
        )
        self.game.reseat([seat for seat in seats if seat not in playing] or [None])

    def _new_shoe(self, rules: Rules) -> None:
        self.game = Game(rules, [None], self._coaching, self._show)
        self.checked = None
        self._reseat()

    def _notify(self, news: str) -> None:
        """Show the table's players a message about a new shoe, replacing the last such message."""
        for screen in self._screens:
            if self.game_of(*screen.people) is self.game:
                screen.notices = [old for old in screen.notices if old.text != self._last_news]
                screen.notify(news)
        self._last_news = news
