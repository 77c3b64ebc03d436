"""One round: its cards, its phase, whose turn it is, and what each action does.

Call `Round.deal`, `act` for each choice, `play_house`, then `close`. `_turn` works out what is due.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from blackjack.engine.actions import (
    ACTIONS,
    DECLINE,
    DOUBLE,
    FINISHED,
    HIT,
    INSURE,
    MOVES,
    SPLIT,
    STAND,
    SURRENDER,
    SWITCH,
    Action,
    has_choice_after_double,
    house_peeks,
    is_free,
    offers,
    refusals,
)
from blackjack.engine.box import Box
from blackjack.engine.cards import Card
from blackjack.engine.deck import Counts, Unseen
from blackjack.engine.events import Acted, Dealt, Event, Peeked, Switched, Turned, View
from blackjack.engine.hand import Hand, copy_of, double_stake, in_play, switch_cards
from blackjack.engine.payout import HALF, most_paid
from blackjack.engine.players import House, Player
from blackjack.engine.results import Result
from blackjack.engine.rules import Rules
from blackjack.engine.shoe import Shoe
from blackjack.engine.state import HandState, is_blackjack, lies_face_down
from blackjack.engine.tokens import Tokens
from blackjack.errors import IllegalMoveError

_Refused = Mapping[Action, str]
_NO_ROUND: _Refused = dict.fromkeys(ACTIONS, "no round is in play")
_PLAYED_OUT: _Refused = dict.fromkeys(ACTIONS, FINISHED)
_NO_OFFER = dict.fromkeys((INSURE, DECLINE, SWITCH), "nothing is on offer")


class Phase(StrEnum):
    """The phases of a round, listed in order, except that `SWITCH` comes just before `PLAY`.

    A phase in which players choose, such as `INSURANCE`, is skipped if nobody has a choice.
    """

    BETS = "bets"
    EARLY_SURRENDER = "early surrender"
    INSURANCE = "insurance"
    PLAY = "play"
    HOUSE = "house"
    SETTLED = "settled"
    SWITCH = "switch"


BETS, EARLY_SURRENDER, INSURANCE, PLAY, HOUSE, SETTLED, SWITCHING = Phase
_OFFER_IN = {EARLY_SURRENDER: SURRENDER, INSURANCE: INSURE, SWITCHING: SWITCH}
_REFUSED_IN = {
    phase: {action: f"{phase} is on offer" for action in ACTIONS if action not in (offer, DECLINE)}
    for phase, offer in _OFFER_IN.items()
}
_ANOTHER_BET = (DOUBLE, SPLIT)
_NEEDS_SECOND_CARD: _Refused = {
    action: "the next split hand needs its second card" for action in ACTIONS if action is not HIT
}
"""The refusals while a split hand has one card. A hit deals its second, and is no move."""


class _Turn(NamedTuple):
    """A round's current phase, the betting box to act, and the illegal actions with reasons."""

    phase: Phase
    box: Box | None = None
    refused: _Refused = _NO_ROUND


class Round:
    """One round of play: the boxes and the dealer's hand, from the deal to the results.

    The phase and the turn are not stored. They are worked out from the cards each time, so they
    cannot go stale. A step that is out of phase raises an error and changes nothing.

    `house` is the dealer's hand, and `bank` is the `House` that plays it and pays. A round moves no
    tokens. It only checks that both sides can cover a double, a split or insurance.
    """

    def __init__(
        self, rules: Rules, shoe: Shoe, boxes: list[Box], house: Hand, bank: House
    ) -> None:
        self.rules = rules
        self.boxes = boxes
        self.house = house
        self.moves: list[Action] = []
        """Every action so far, at all the boxes."""
        self.results: list[Result] = []
        """The result of each box. Empty until the round is settled."""
        self.events_carry_hands = True
        """Whether events carry copies of the hands. Copying takes a fifth of a round's time."""
        self._shoe = shoe
        self._bank = bank
        self._has_peeked = False

    # What can be seen

    @property
    def phase(self) -> Phase:
        return self._turn().phase

    @property
    def box_to_act(self) -> Box | None:
        return self._turn().box

    @property
    def upcard(self) -> Card | None:
        return self.house.cards[1] if len(self.house.cards) > 1 else None

    def unseen_by(self, player: Player) -> Counts:
        """Counts by value, ace to ten, of the shoe and the face-down cards hidden from `player`."""
        unseen, _ = self._shoe.deck.order()
        if self.house.face_down:
            unseen += self.house.cards[:1]
        if self.rules.face_down and not self.results:
            for hand in (box.hands[0] for box in self.boxes if box.player is not player):
                if lies_face_down(self.rules, HandState.of(self.rules, hand)):
                    unseen += hand.cards[:2]
        return Unseen.of(unseen)

    def why_not(self, action: Action) -> str | None:
        """Why an action is illegal now, or None. `legal_actions` and `act` use the same check."""
        return self._why_not(self._turn(), action)

    def legal_actions(self) -> tuple[Action, ...]:
        return self._legal_actions(self._turn())

    def view(self, box: Box) -> View:
        """What the player at a box can see."""
        if self.upcard is None:
            raise IllegalMoveError("There is nothing to see before the deal.")
        turn = self._turn()
        legal = self._legal_actions(turn) if box is turn.box else ()
        moves = self._moves_after_offers(box) if DECLINE in legal else legal
        return View(
            self.rules,
            copy_of(box.hand),
            self.upcard,
            legal,
            moves,
            len(box.hands),
            self.unseen_by(box.player),
            exposed=self.house.cards[0] if self.rules.house_shows == 2 else None,
            other_hand=copy_of(self.boxes[box.number + 1].hand) if SWITCH in legal else None,
        )

    # The steps

    def deal(self) -> list[Event]:
        """Deal two cards, one at a time, to each box and the dealer (hole card first)."""
        self._expect(BETS)
        self.house.face_down = self.rules.house_shows == 1
        events: list[Event] = []
        for _ in range(2):
            for box in self.boxes:
                events += self._deal_to(box, 0)
            events += self.deal_to_house()
        for box in self.boxes:
            box.first_cards = box.hand.cards[:]
            hand = HandState.of(self.rules, box.hand)
            box.offers = offers(self.rules, hand, self.house.cards[1].card_value)
        if self.rules.switch:
            for box in self.boxes[:-1:2]:  # the first box of each pair answers for both
                box.offers.append(SWITCH)
        return events + self.move_on()

    def act(self, action: Action) -> list[Event]:
        """Take an action at the box whose turn it is."""
        turn = self._turn()
        box, reason = turn.box, self._why_not(turn, action)
        if reason or not box:
            raise IllegalMoveError(f"You cannot {action}: {reason}.")
        if turn.refused is _NEEDS_SECOND_CARD:
            return self.move_on()
        number = in_play(box.hands)
        self.moves.append(action)
        if turn.phase is PLAY:
            self._play(box.hands, number, action)
        else:
            self._answer(box, _OFFER_IN[turn.phase], action)
        events: list[Event] = [Acted(action, number, box=box.number, hands=self._copy_hands(box))]
        if action in (HIT, DOUBLE, SPLIT):
            events += self._deal_to(box, number)
        elif action is SWITCH:
            events.append(self._switch(box, self.boxes[box.number + 1]))
        return events + self.move_on()

    def move_on(self) -> list[Event]:
        """Take the automatic steps: the peek, and the second card of the next split hand."""
        events: list[Event] = []
        turn = self._turn()
        if not self._has_peeked and turn.phase not in (BETS, EARLY_SURRENDER, INSURANCE):
            events += self._peek()
        while turn.box and turn.refused is _NEEDS_SECOND_CARD:
            events += self._deal_to(turn.box, in_play(turn.box.hands) + 1)
            turn = self._turn()
        return events

    def play_house(self) -> list[Event]:
        """Turn the hole card, and draw the dealer's cards."""
        self._expect(HOUSE)
        events = self.turn_card()
        must_hit = self.house_must_draw()
        while must_hit:
            events += self.deal_to_house()
            must_hit = self._house_hits()
        return events

    def turn_card(self) -> list[Event]:
        was_hidden, self.house.face_down = self.house.face_down, False
        if not was_hidden or not self.house.cards:
            return []
        return [Turned(self.house.cards[0], hands=self._copy_house_hand())]

    def deal_to_house(self) -> list[Event]:
        card, events = self._shoe.draw()
        is_hidden = self.house.face_down and not self.house.cards
        self.house.take(card)
        events.append(Dealt(None if is_hidden else card, None, hands=self._copy_house_hand()))
        return events

    def house_must_draw(self) -> bool:
        """Whether the dealer's rule says to hit, and some hand or side bet is still undecided."""
        return self._house_hits() and any(box.needs_the_house(self.rules) for box in self.boxes)

    def score(self) -> list[Result]:
        """Each box's result against the dealer's hand as it is now."""
        return [box.result(self.rules, self.house) for box in self.boxes]

    def close(self) -> list[Result]:
        """Score the round and end it. A second call raises, so no hand is paid twice."""
        self._expect(HOUSE)
        self.results = self.score()
        return self.results

    def _expect(self, phase: Phase) -> None:
        if self.phase is not phase:
            raise IllegalMoveError(f'The round is in the phase "{self.phase}", not "{phase}".')

    # What an action does

    def _play(self, hands: list[Hand], number: int, move: Action) -> None:
        """Apply a move to a hand. The caller deals any card that it takes."""
        hand = hands[number]
        if move is STAND:
            hand.stand()
        elif move is SURRENDER:
            hand.surrender()
        elif move is SPLIT:
            free_bets = int(self._is_free(hand, move))
            hands.insert(number + 1, hand.split())
            hands[number + 1].free_bets = free_bets
        elif move is DOUBLE:
            hand.free_bets += self._is_free(hand, move)
            double_stake(hand)
            if not has_choice_after_double(self.rules, hand.doubled + hand.redoubles):
                hand.stand()

    def _answer(self, box: Box, offer: Action, action: Action) -> None:
        box.offers.remove(offer)
        if action is INSURE:
            box.insured = True
        elif action is SURRENDER:
            box.hand.surrender()
            box.offers.clear()
        elif offer is SURRENDER:
            box.declined_surrender = True

    def _peek(self) -> list[Event]:
        """Close the insurance and early surrender offers. Peek for blackjack if it is due."""
        self._has_peeked = True
        for box in self.boxes:
            box.offers = [SWITCH] if SWITCH in box.offers else []
        has_anyone_to_tell = not all(box.hand.surrendered for box in self.boxes)
        return [Peeked()] if self._house_peeks() and has_anyone_to_tell else []

    def _switch(self, box: Box, other: Box) -> Switched:
        switch_cards(box.hand, other.hand)
        return Switched(box=box.number, hands=self._copy_hands(box) + self._copy_hands(other))

    def _is_free(self, hand: Hand, move: Action) -> bool:
        return is_free(self.rules, HandState.of(self.rules, hand), move)

    def _deal_to(self, box: Box, number: int) -> list[Event]:
        card, events = self._shoe.draw()
        box.hands[number].take(card)
        events.append(Dealt(card, number, box=box.number, hands=self._copy_hands(box)))
        return events

    def _copy_hands(self, box: Box) -> tuple[Hand, ...]:
        return tuple(map(copy_of, box.hands)) if self.events_carry_hands else ()

    def _copy_house_hand(self) -> tuple[Hand, ...]:
        if not self.events_carry_hands:
            return ()
        return (Hand(self.house.cards[1:] if self.house.face_down else self.house.cards[:]),)

    # Whose turn it is

    def _turn(self) -> _Turn:
        """Work out from the cards the current phase, the box to act and the illegal actions."""
        if self.results:
            return _Turn(SETTLED)
        why_no_play = self._why_no_play()
        if not why_no_play and not all(box.hands[0].cards for box in self.boxes):
            return _Turn(BETS)
        if any(box.offers for box in self.boxes):
            # A switch comes after the peek, so a dealer blackjack cancels it.
            phases = (EARLY_SURRENDER, INSURANCE) if why_no_play else _OFFER_IN
            if turn := self._next_offer(phases):
                return turn
        if why_no_play:
            return _Turn(HOUSE, refused=dict.fromkeys(ACTIONS, why_no_play))
        return self._next_hand() or _Turn(HOUSE, refused=_PLAYED_OUT)

    def _next_offer(self, phases: Iterable[Phase]) -> _Turn | None:
        """Find the next box to be asked about an offer, such as insurance, one phase at a time."""
        for phase in phases:
            for box in self.boxes:
                if self._is_offered(box, _OFFER_IN[phase]):
                    return _Turn(phase, box, _REFUSED_IN[phase])
        return None

    def _next_hand(self) -> _Turn | None:
        """Find the next box with a hand that can do more than stand, or needs its second card."""
        if self._shoe.is_empty:  # with every card on the table, each hand stands as it is
            return None
        for box in self.boxes:
            if not box.hand.stayed:
                turn = _Turn(PLAY, box, self._refused_moves(box) | _NO_OFFER)
                if any(not self._why_not(turn, move) for move in (HIT, SURRENDER, *_ANOTHER_BET)):
                    return turn
            if in_play(box.hands) + 1 < len(box.hands):
                return _Turn(PLAY, box, _NEEDS_SECOND_CARD)
        return None

    def _why_no_play(self) -> str | None:
        """Why the players get no turn: the dealer is known to have a blackjack, or to be bust."""
        is_face_up = not self.house.face_down
        if is_blackjack(self.rules, self.house) and (is_face_up or self._house_peeks()):
            return "the dealer has a blackjack"
        if is_face_up and self.house.busted:
            return "the dealer is bust"
        return None

    def _house_peeks(self) -> bool:
        if not self.house.face_down or self.upcard is None:
            return False
        return house_peeks(self.rules, self.upcard.card_value)

    def _is_offered(self, box: Box, offer: Action) -> bool:
        """Whether a box can still take an offer such as insurance.

        Its two cards must be unplayed, and the hole card still hidden.
        """
        if offer not in box.offers or box.hand.stayed or not self.house.face_down:
            return False
        boxes = self.boxes if offer is SWITCH else [box]
        if any(len(other.hand.cards) != 2 for other in boxes):
            return False
        return offer is not INSURE or self._player_covers(box.player, box.bet * HALF)

    # What is allowed

    def _why_not(self, turn: _Turn, action: Action) -> str | None:
        if action in turn.refused:
            return turn.refused[action]
        if turn.box and action in _ANOTHER_BET:
            return self._why_not_covered(turn.box, action)
        return None

    def _legal_actions(self, turn: _Turn) -> tuple[Action, ...]:
        return tuple([action for action in ACTIONS if not self._why_not(turn, action)])

    def _moves_after_offers(self, box: Box) -> tuple[Action, ...]:
        turn = _Turn(PLAY, box, self._refused_moves(box))
        return tuple(move for move in MOVES if not self._why_not(turn, move))

    def _refused_moves(self, box: Box) -> dict[Action, str]:
        """The illegal moves for the box's current hand in ordinary play, each with its reason."""
        upcard = self.upcard
        hand = HandState.of(self.rules, box.hand)
        refused = refusals(self.rules, hand, upcard.card_value if upcard else None, len(box.hands))
        if box.declined_surrender and not hand.doubles:
            refused[SURRENDER] = "early surrender was declined"
        return refused

    def _why_not_covered(self, box: Box, move: Action) -> str | None:
        """Why the player or the house cannot afford a double or a split, or None."""
        added = box.bet * box.hand.bets
        if not self._player_covers(box.player, added) and not self._is_free(box.hand, move):
            return "there are not enough tokens to cover another bet"
        most_won = added * most_paid(self.rules) if move is SPLIT else added
        for other in self.boxes:
            most_won += other.most_won(self.rules)
        if not self._bank.can_pay(most_won):
            return "the house has not enough tokens to cover another bet"
        return None

    def _player_covers(self, player: Player, more: Tokens) -> bool:
        """Whether a player can stake `more`, on top of what is at risk at all their boxes."""
        at_risk = more
        for box in self.boxes:
            if box.player is player:
                at_risk += box.at_risk
        return at_risk <= player.tokens

    def _house_hits(self) -> bool:
        if self.house.stayed or self.house.busted or self._shoe.is_empty:
            return False
        return self._bank.would_hit(self.house)
