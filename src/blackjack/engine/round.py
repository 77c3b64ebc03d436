"""One round: its cards, its phase, whose turn it is, and what each action does."""

from collections.abc import Mapping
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
    """The parts of a round, in order, but that a switch comes just before play. Those in which
    nobody has a choice pass at once."""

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
_WAITING: _Refused = {
    action: "the next split hand needs its second card" for action in ACTIONS if action is not HIT
}


class _Turn(NamedTuple):
    """Where a round stands: its phase, the box that has a choice, and why actions are refused."""

    phase: Phase
    box: Box | None = None
    refused: _Refused = _NO_ROUND


class Round:
    """The boxes and the house's hand, from the deal to the results.

    Its phase, and whose turn it is, are worked out from the cards as they lie, each time that they
    are asked. So reading changes nothing, and nothing can go stale.

    It is strict: each step is refused outside its phase, and a refusal changes nothing. It moves
    no tokens. It asks whether the players and the `bank` have enough for a further bet, and
    whether the bank takes another card.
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
        """By box, once it is settled."""
        self.is_watched = True
        """Whether its events carry their hands, which takes a fifth of a round's time."""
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
        remaining, _ = self._shoe.deck.order()
        hidden = self.house.cards[:1] if self.house.face_down else []
        for box in self.boxes if self.rules.face_down and not self.results else ():
            hand = box.hands[0]
            if box.player is not player and lies_face_down(
                self.rules, HandState.of(self.rules, hand)
            ):
                hidden += hand.cards[:2]
        return Unseen.of(remaining + hidden)

    def why_not(self, action: Action) -> str | None:
        """Why an action is not legal now: the one check behind asking and doing."""
        return self._why_not(self._turn(), action)

    def legal_actions(self) -> tuple[Action, ...]:
        return self._legal_actions(self._turn())

    def view(self, box: Box) -> View:
        """What the player at a box knows."""
        if self.upcard is None:
            raise IllegalMoveError("There is nothing to see before the deal.")
        turn = self._turn()
        legal = moves = self._legal_actions(turn) if box is turn.box else ()
        if DECLINE in legal:
            refused = [
                *self._refused_moves(box),
                *(move for move in _ANOTHER_BET if self._why_not_covered(box, move)),
            ]
            moves = tuple(move for move in MOVES if move not in refused)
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
        """Twice round the boxes and the house, whose first card is face down at most tables."""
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
        for box in self.boxes[:-1:2] if self.rules.switch else ():
            box.offers.append(SWITCH)
        return events + self.move_on()

    def act(self, action: Action) -> list[Event]:
        """Take an action at the box whose turn it is."""
        phase, box, refused = turn = self._turn()
        if (reason := self._why_not(turn, action)) or not box:
            raise IllegalMoveError(f"You cannot {action}: {reason}.")
        if refused is _WAITING:
            return self.move_on()
        number = in_play(box.hands)
        self.moves.append(action)
        if phase is PLAY:
            self._play(box.hands, number, action)
        else:
            self._answer(box, _OFFER_IN[phase], action)
        events: list[Event] = [Acted(action, number, box=box.number, hands=self._copies(box))]
        if action in (HIT, DOUBLE, SPLIT):
            events += self._deal_to(box, number)
        elif action is SWITCH:
            events.append(self._switch(box, self.boxes[box.number + 1]))
        return events + self.move_on()

    def move_on(self) -> list[Event]:
        """Do what is nobody's choice: the peek, and the second card of a split hand that waits."""
        events: list[Event] = []
        turn = self._turn()
        if not self._has_peeked and turn.phase not in (BETS, EARLY_SURRENDER, INSURANCE):
            events += self._peek()
        while turn.box and turn.refused is _WAITING:
            events += self._deal_to(turn.box, in_play(turn.box.hands) + 1)
            turn = self._turn()
        return events

    def play_house(self) -> list[Event]:
        """Turn the face-down card, and draw what the house must."""
        self._expect(HOUSE)
        events = self.turn_card()
        goes_on = self.house_must_draw()
        while goes_on:
            events += self.deal_to_house()
            goes_on = self._house_hits()
        return events

    def turn_card(self) -> list[Event]:
        was_hidden, self.house.face_down = self.house.face_down, False
        if not was_hidden or not self.house.cards:
            return []
        return [Turned(self.house.cards[0], hands=self._face_up())]

    def deal_to_house(self) -> list[Event]:
        card, events = self._shoe.draw()
        is_hidden = self.house.face_down and not self.house.cards
        self.house.take(card)
        events.append(Dealt(None if is_hidden else card, None, hands=self._face_up()))
        return events

    def house_must_draw(self) -> bool:
        """It draws by its rule, but only if some hand or side bet is still to be decided."""
        return self._house_hits() and any(box.needs_the_house(self.rules) for box in self.boxes)

    def score(self) -> list[Result]:
        """Each box's result against the house's hand as it is."""
        return [box.result(self.rules, self.house) for box in self.boxes]

    def close(self) -> list[Result]:
        """Fix the results. That can be done only once, so a hand is paid only once."""
        self._expect(HOUSE)
        self.results = self.score()
        return self.results

    def _expect(self, phase: Phase) -> None:
        if self.phase is not phase:
            raise IllegalMoveError(f'The round is in the phase "{self.phase}", not "{phase}".')

    # What an action does

    def _play(self, hands: list[Hand], number: int, move: Action) -> None:
        """All that a move does, but for the card that it takes."""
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
        """The offers that come before it are gone, even one that a player could not afford."""
        self._has_peeked = True
        for box in self.boxes:
            box.offers = [SWITCH] if SWITCH in box.offers else []
        has_anyone_to_tell = not all(box.hand.surrendered for box in self.boxes)
        return [Peeked()] if self._house_peeks() and has_anyone_to_tell else []

    def _switch(self, box: Box, other: Box) -> Switched:
        switch_cards(box.hand, other.hand)
        return Switched(box=box.number, hands=self._copies(box) + self._copies(other))

    def _is_free(self, hand: Hand, move: Action) -> bool:
        return is_free(self.rules, HandState.of(self.rules, hand), move)

    def _deal_to(self, box: Box, number: int) -> list[Event]:
        card, events = self._shoe.draw()
        box.hands[number].take(card)
        events.append(Dealt(card, number, box=box.number, hands=self._copies(box)))
        return events

    def _copies(self, box: Box) -> tuple[Hand, ...]:
        return tuple(map(copy_of, box.hands)) if self.is_watched else ()

    def _face_up(self) -> tuple[Hand, ...]:
        if not self.is_watched:
            return ()
        return (Hand(self.house.cards[1:] if self.house.face_down else self.house.cards[:]),)

    # Whose turn it is

    def _turn(self) -> _Turn:
        if self.results:
            return _Turn(SETTLED)
        house_is_done = self._why_house_is_done()
        if not house_is_done and not all(box.hands[0].cards for box in self.boxes):
            return _Turn(BETS)
        if any(box.offers for box in self.boxes):
            # A switch comes after the peek, so a blackjack of the house's does away with it.
            for phase in (EARLY_SURRENDER, INSURANCE) if house_is_done else _OFFER_IN:
                for box in self.boxes:
                    if self._is_offered(box, _OFFER_IN[phase]):
                        return _Turn(phase, box, _REFUSED_IN[phase])
        if house_is_done:
            return _Turn(HOUSE, refused=dict.fromkeys(ACTIONS, house_is_done))
        # With every card on the table, each hand stands as it is.
        for box in () if self._shoe.is_empty else self.boxes:
            if not box.hand.stayed:
                turn = _Turn(PLAY, box, self._refused_moves(box) | _NO_OFFER)
                if any(not self._why_not(turn, move) for move in (HIT, SURRENDER, *_ANOTHER_BET)):
                    return turn
            if in_play(box.hands) + 1 < len(box.hands):
                return _Turn(PLAY, box, _WAITING)
        return _Turn(HOUSE, refused=_PLAYED_OUT)

    def _why_house_is_done(self) -> str | None:
        """Why there is no play: the house is known to have a blackjack, or to be bust."""
        if is_blackjack(self.rules, self.house) and (
            not self.house.face_down or self._house_peeks()
        ):
            return "the dealer has a blackjack"
        return "the dealer is bust" if not self.house.face_down and self.house.busted else None

    def _house_peeks(self) -> bool:
        upcard = self.upcard
        return (
            self.house.face_down
            and upcard is not None
            and house_peeks(self.rules, upcard.card_value)
        )

    def _is_offered(self, box: Box, offer: Action) -> bool:
        """An offer is for two cards that are still to be played, before the house's is turned."""
        if offer not in box.offers or box.hand.stayed or not self.house.face_down:
            return False
        if any(len(each.hand.cards) != 2 for each in (self.boxes if offer is SWITCH else [box])):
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

    def _refused_moves(self, box: Box) -> dict[Action, str]:
        """Why the box's hand in play may not make each move, once no offer is open."""
        upcard = self.upcard
        hand = HandState.of(self.rules, box.hand)
        refused = refusals(self.rules, hand, upcard.card_value if upcard else None, len(box.hands))
        if box.declined_surrender and not hand.doubles:
            refused[SURRENDER] = "early surrender was declined"
        return refused

    def _why_not_covered(self, box: Box, move: Action) -> str | None:
        """The player and the house must each be able to pay for what a double or a split adds."""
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
        """All of one player's boxes draw on the same tokens."""
        at_risk = more
        for box in self.boxes:
            if box.player is player:
                at_risk += box.at_risk
        return at_risk <= player.tokens

    def _house_hits(self) -> bool:
        if self.house.stayed or self.house.busted or self._shoe.is_empty:
            return False
        return self._bank.would_hit(self.house)
