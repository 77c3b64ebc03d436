"""The dealer that programs use: the strict one, with a looser way to play laid over it."""

from collections.abc import Sequence
from typing import NamedTuple

from blackjack.engine.actions import HIT, STAND
from blackjack.engine.bank import check_payable
from blackjack.engine.box import Box
from blackjack.engine.cards import Card, Cards
from blackjack.engine.events import Dealt, Event, Peeked, Turned
from blackjack.engine.hand import Hand
from blackjack.engine.payout import HALF
from blackjack.engine.players import Player
from blackjack.engine.record import Record
from blackjack.engine.results import Result
from blackjack.engine.round import Phase, Round
from blackjack.engine.rules import Rules, is_blackjack
from blackjack.engine.seat import Seat
from blackjack.engine.strict_dealer import StrictDealer
from blackjack.engine.tokens import Tokens, as_amount, in_tokens
from blackjack.engine.wager import Wager
from blackjack.errors import IllegalMoveError, expect


class _Position(NamedTuple):
    """All that a program can change behind the dealer's back, for each hand on the table."""

    cards: list[list[Card]]
    choices: list[tuple[bool, bool, bool]]


class Dealer(StrictDealer):
    """Runs a table.

    Step by step, a round is `place_bet`, `deal`, `act` while there are `legal_actions`, and
    `settle`. `play_round` does it all, asking the players. `cards` go on top of the shoe.

    A round can also be run loosely, with `turn`, `winner` and `award`, and with `cards`, `stayed`
    or `bet` set by hand. The round itself knows nothing of that: whenever something was changed
    by hand, this class begins a new one from the cards as they lie.
    """

    def __init__(
        self,
        rules: Rules | str = "charlie",
        player: Player | None = None,
        *,
        seed: int | None = None,
        cards: Cards = "",
    ) -> None:
        super().__init__(rules, player, seed=seed, cards=cards)
        self._unreported: list[Event] = []
        self._clear_table()

    @property
    def player(self) -> Player:
        return self._seats[0].player

    @player.setter
    def player(self, player: Player) -> None:
        if self._is_riding():
            raise IllegalMoveError("Nobody can sit down while a bet is riding.")
        if player is self.player:
            return
        if self._is_seated(expect(player, Player, "the player")) or player is self.house:
            raise IllegalMoveError(f"{player.name} is already at this table.")
        seat = Seat(player, self.rules)
        seat.bet = self.bet
        self._seats[0] = seat
        if self._was_dealt or self._round.phase is Phase.SETTLED:
            self.house.hands = [Hand()]
        self._clear_table()

    @property
    def bet(self) -> Tokens:
        """The first player's. Unlike `place_bet`, setting it also changes a round in play."""
        return self._seats[0].bet

    @bet.setter
    def bet(self, bet: Tokens) -> None:
        bet = as_amount(bet)
        if self._current().phase is not Phase.SETTLED:
            self._restake(bet)
        self._seats[0].bet = bet

    @property
    def description(self) -> str:
        sides = [str(side) for side in (*self.players, self.house)]
        return "\n\n".join([f"Bet: {in_tokens(self.bet)}", *sides])

    def __str__(self) -> str:
        return self.description

    def place_bet(
        self,
        bet: Tokens,
        player: Player | None = None,
        *,
        boxes: int = 1,
        side: Sequence[Tokens] = (),
    ) -> bool:
        self._current()
        is_placed = super().place_bet(bet, player, boxes=boxes, side=side)
        if is_placed and not self._was_dealt and self._round.phase is not Phase.SETTLED:
            self._restake(self.bet)
        return is_placed

    def result_for(self, player: Player) -> Result | None:
        """What all of a player's boxes came to, once that is decided and the card is turned."""
        if self._current().house.face_down:
            return None
        return self._share_of(player, self._decided())

    def record(self) -> Record:
        self._current()
        if self._was_changed:
            raise IllegalMoveError("A round that was changed by hand cannot be recorded.")
        return super().record()

    def turn(self, who: Player) -> list[Event]:
        """Give a player or the house one turn: ask, then deal a card or record the stay."""
        boxes = [] if who is self.house else self._boxes_of(expect(who, Player, "who"))
        self._current()
        events, self._unreported = self._unreported, []
        if who is self.house:
            return events + self._house_turn()
        if who is self.to_act and self._round.upcard:
            return events + self.act(self._decision(who))
        if who is self.to_act:
            return events + self.act(HIT if who.will_hit() else STAND)
        if to_act := self.to_act:
            raise IllegalMoveError(f"It is {to_act.name}'s turn.")
        for box in boxes:
            for hand in box.hands:
                self._record_stay(hand)
        return self._stepped(events)

    def winner(self) -> str:
        """Who has won: "player", "house", "push", or "no" while the round is undecided."""
        result = self._share_of(self.player, self._decided())
        return result.winner if result else "no"

    def award(self) -> str:
        """Pay the winners, once a round, and say how the first player did."""
        results = self._decided()
        if results and self._round.phase not in (Phase.HOUSE, Phase.SETTLED):
            self._house_turn()
        if results:
            self.settle()
        result = self._share_of(self.player, results)
        return result.description if result else "There is no winner yet."

    def _decided(self) -> list[Result]:
        playing = self._current()
        if playing.house.busted and playing.phase is not Phase.SETTLED:  # even if set face down
            return [box.result(self.rules, playing.house) for box in playing.boxes]
        return super()._decided()

    def _house_turn(self) -> list[Event]:
        """The house may be given its turn at any time. That turns its card and ends the offers."""
        house = self._round.house
        events: list[Event] = []
        if house.face_down:
            house.face_down = False
            events += [Turned(card) for card in house.cards[:1]]
        if self._round.phase is not Phase.SETTLED and self._round.house_must_draw():
            card, shuffled = self._shoe.draw()
            house.take(card)
            events += [*shuffled, Dealt(card, None)]
        else:
            self._record_stay(house)
        if self._round.phase is not Phase.SETTLED:
            self._begin_again()
        return events

    def _record_stay(self, hand: Hand) -> None:
        if not hand.busted and not is_blackjack(self.rules, hand):
            hand.stand()

    def _restake(self, bet: Tokens) -> None:
        boxes = self._boxes_of(self.player)
        if self._was_dealt:
            at_risk = sum(_at_risk_for(bet, box) for box in boxes)
            check_payable(self.house, [(self.player, -at_risk)])
            check_payable(self.house, [(self.player, at_risk)])
        for box in boxes:
            box.bet = bet
        self._begin_again()

    def _clear_table(self) -> None:
        """Before any deal, the first player's own hand lies in the only box."""
        self._round = self._new_round([Wager(0, self.bet)], self._shoe)
        self._round.boxes[0].hands = self.player.hands
        self._is_staked = False
        self._was_dealt = False
        self._begin_again()

    def _start(self, wagers: Sequence[Wager]) -> None:
        super()._start(wagers)
        self._was_dealt = True
        self._was_changed = False
        self._unreported = []

    def _stepped(self, events: list[Event]) -> list[Event]:
        super()._stepped(events)
        self._left_as = self._position()
        return events

    def _current(self) -> Round:
        if self._round.phase is not Phase.SETTLED:
            position = self._position()
            if position != self._left_as:
                # Cards that were set by hand, with no bet on them, are as good as never dealt.
                if position.cards != self._left_as.cards and not self._is_staked:
                    self._was_dealt = False
                self._begin_again()
        return self._round

    def _position(self) -> _Position:
        position = _Position([], [])
        for hand in [self.house.hand, *(h for box in self._round.boxes for h in _hands_of(box))]:
            position.cards.append(hand.cards[:])
            position.choices.append((hand.stayed, hand.doubled, hand.surrendered))
        return position

    def _begin_again(self) -> None:
        """Begin a new round with the same boxes, from the cards as they lie."""
        boxes, house = self._round.boxes, self.house.hand
        for box in boxes:
            box.hands = _hands_of(box)
            for hand in box.hands:
                hand.box = box.number
                hand.stake = box.bet * hand.bets
            if box.hand.stayed or len(box.hand.cards) != 2 or not house.face_down:
                box.offers.clear()
        self._round = Round(self.rules, self._shoe, boxes, house, self.house)
        house_is_done = not house.face_down and (house.busted or self.house.blackjack)
        if house_is_done or all(box.hand.cards for box in boxes):
            self._unreported += [event for event in self._round.begin() if event != Peeked()]
        self._was_changed = True
        self._left_as = self._position()


def _hands_of(box: Box) -> list[Hand]:
    """The box's hands, or those that were given to its player by hand."""
    return box.player.hands if box.player.hand.box is None else box.hands


def _at_risk_for(bet: Tokens, box: Box) -> Tokens:
    stakes = sum(box.side) + sum(bet * hand.bets for hand in box.hands)
    return stakes + bet * HALF if box.insured else stakes
