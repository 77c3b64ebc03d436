"""A sitting."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from fractions import Fraction
from typing import TypeVar

from blackjack.activities.coaching import Coaching
from blackjack.activities.notebook import Notebook, Played
from blackjack.coach.advice import Verdict
from blackjack.counting.systems import System
from blackjack.engine.actions import Action
from blackjack.engine.dealer import Dealer
from blackjack.engine.deck import Counts, full_shoe
from blackjack.engine.events import Event, Settled
from blackjack.engine.players import Player
from blackjack.engine.results import Result
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import MOST_TOKENS, Tokens, in_tokens
from blackjack.errors import BlackjackError, IllegalMoveError, StorageError
from blackjack.store.database import FIRST_BANKROLL
from blackjack.store.log import RoundLog
from blackjack.store.seat import OpenRound, Seat

_T = TypeVar("_T")
_HOUSE_BANK = 100 * MOST_TOKENS


class Session:
    """Each step is saved before its events are returned, so nothing seen can be undone.

    Without a `seat` it is practice. If saving fails, the seat is given up and `trouble` says why:
    the front end then offers practice before it shows the events.
    """

    def __init__(
        self,
        rules: Rules,
        system: System,
        seat: Seat | None = None,
        *,
        bankroll: int = FIRST_BANKROLL,
        seed: int | None = None,
        cards: str = "",
        log: RoundLog | None = None,
        silent: bool = False,
    ) -> None:
        self.system, self.silent = system, silent
        self.coaching = Coaching(system)
        self.trouble: StorageError | None = None
        self.remarks: deque[Future[Verdict]] = deque()
        """Verdicts that the front end has yet to tell, oldest first."""
        self.last_bet = seat.last_bet if seat else None
        self._seat, self._log = seat, log
        self._table = self.dealer = Dealer(rules, Player("You"), seed=seed, cards=cards)
        self.dealer.player.tokens = seat.bankroll if seat else bankroll
        self.round_rules = rules
        """Those of the latest round. A resumed round keeps the rules that it was bet under."""
        self._playing: Played | None = None
        self._unlogged: tuple[Result, list[Action], Tokens] | None = None
        self.notebook = Notebook(self._save_review)
        self.resumed = self._resume(seat, seat.open_round) if seat and seat.open_round else []
        """The events of a round that was left unfinished last time."""

    @property
    def practice(self) -> bool:
        return self._seat is None

    @property
    def bankroll(self) -> Tokens:
        return self.dealer.player.tokens

    @property
    def in_round(self) -> bool:
        return self._playing is not None

    @property
    def top_bet(self) -> int:
        return min(int(self.bankroll), MOST_TOKENS)

    @property
    def broke(self) -> bool:
        return self.top_bet < 1

    def count(self) -> tuple[Fraction, int, int]:
        """The running count, the count to bet and play by, and the cards unseen."""
        unseen, decks = self._unseen(), self.dealer.rules.decks
        return self.system.running(unseen, decks), self.system.count(unseen, decks), sum(unseen)

    def bet(self, tokens: int) -> list[Event]:
        """Bet and deal."""
        if self.in_round:
            raise IllegalMoveError("The round is not over.")
        if not 1 <= tokens <= self.top_bet:
            raise IllegalMoveError(f"You can bet from 1 to {in_tokens(self.top_bet)}.")
        return self._keep(self._deal(tokens))

    def act(self, action: Action) -> list[Event]:
        return self._keep(self._act(action))

    def top_up(self) -> None:
        """Give a broke player a new bankroll. The history stays."""
        amount = FIRST_BANKROLL - self.bankroll
        self.dealer.player.did_win(amount)
        self.last_bet = None  # the bet that broke the player is no good default
        self._save(lambda seat: seat.save_top_up(amount, FIRST_BANKROLL))

    def carry_on(self) -> None:
        """Go on, in practice if there was `trouble`. Only now is an unsaved round logged."""
        self.trouble, unlogged, self._unlogged = None, self._unlogged, None
        if self._log and unlogged:
            self._log.write(*unlogged)

    def close(self) -> None:
        self.notebook.collect()
        self.coaching.stop()

    def _unseen(self) -> Counts:
        fresh = not self.in_round and self.dealer.shuffle_due
        return full_shoe(self.dealer.rules.decks) if fresh else self.dealer.unseen

    def _deal(self, bet: int) -> list[Event]:
        self.dealer.house.tokens = _HOUSE_BANK
        self.dealer.place_bet(bet)
        shoe = self._unseen()
        events = self.dealer.deal()
        self._playing, self.last_bet = Played(bet, shoe), bet
        self.round_rules = self.dealer.rules
        return events

    def _act(self, action: Action) -> list[Event]:
        if not self._playing:
            raise IllegalMoveError("No round is in play.")
        view = self.dealer.view
        events = self.dealer.act(action)
        verdict = self.coaching.judge(view, action, self._playing.bet)
        self._playing.moves.append(action)
        self._playing.verdicts.append(verdict)
        if not self.silent:
            self.remarks.append(verdict)
        return events

    def _keep(self, events: list[Event]) -> list[Event]:
        """Finish the round if the player is done, and save it either way."""
        dealer, played = self.dealer, self._playing
        assert played
        if dealer.legal_actions:
            self._save(lambda seat: seat.save_open_round(self._open_round(played)))
            return events
        events += dealer.settle()
        assert isinstance(events[-1], Settled)
        result, bankroll = events[-1].result, self.bankroll
        self._playing, played.net = None, result.net
        played.saved_as = self._save(
            lambda seat: seat.save_round(dealer.rules, result, played.moves, bankroll)
        )
        self.notebook.add(played, self.coaching.expect(dealer.rules, played.shoe, played.bet))
        self.dealer, self._table.player.tokens = self._table, bankroll
        self._unlogged = result, played.moves, bankroll
        if not self.trouble:
            self.carry_on()
        self.notebook.collect()
        return events

    def _open_round(self, played: Played) -> OpenRound:
        dealer = self.dealer
        remaining, dealt = dealer.deck.order()
        start = len(dealt) - sum(
            len(hand.cards) for hand in (*dealer.player.hands, dealer.house.hand)
        )
        return OpenRound(
            dealer.rules, played.bet, dealt[:start], dealt[start:] + remaining, played.moves
        )

    def _resume(self, seat: Seat, left: OpenRound) -> list[Event]:
        """Deal the round again, under the rules that it was bet under, and replay its moves."""
        if left.rules != self.dealer.rules:
            self.dealer = Dealer(left.rules, Player("You"))
            self.dealer.player.tokens = seat.bankroll
        self.dealer.deck.arrange(left.shoe, left.discards)
        try:
            events = self._deal(left.bet)
            for move in left.moves:
                events += self._act(move)
            if not self.dealer.legal_actions:
                raise IllegalMoveError("It is already over.")
        except BlackjackError:
            raise seat.database.damaged("its unfinished round cannot be played") from None
        self.remarks.clear()
        return events

    def _save_review(self, number: int, expected: float, verdicts: list[Verdict]) -> None:
        self._save(lambda seat: seat.save_review(number, expected, verdicts))

    def _save(self, write: Callable[[Seat], _T]) -> _T | None:
        if not self._seat:
            return None
        try:
            return write(self._seat)
        except StorageError as trouble:
            self._seat.leave()
            self._seat, self.trouble = None, trouble
            return None
