"""One round: whose choice it is, what each action does, and when it is decided."""

from collections.abc import Mapping

from blackjack.engine.actions import (
    ACTIONS,
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    MOVES,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    house_peeks,
    offers,
    refusals,
)
from blackjack.engine.deck import Deck
from blackjack.engine.events import Acted, Dealt, Event, Peeked, Shuffled, Turned
from blackjack.engine.hand import Hand
from blackjack.engine.players import House, Player
from blackjack.engine.rules import Rules, is_blackjack
from blackjack.engine.showdown import HALF, Result, decided, showdown
from blackjack.engine.tokens import Tokens
from blackjack.errors import IllegalMoveError

_FINISHED = dict.fromkeys(ACTIONS, "the hand is finished")


class Round:
    """The steps of a round, which a `Dealer` runs. It reads the hands afresh at each step."""

    def __init__(self, rules: Rules, deck: Deck, house: House, player: Player) -> None:
        self.rules = rules
        self.deck = deck
        self.house = house
        self.player = player
        self.bet: Tokens = 0
        self.staked = False
        self.insured = False
        self.ran_out = False
        self.paid: Result | None = None
        self._discards = deck.cards_dealt
        self._offers: list[Action] = []
        self._waived_surrender = False

    def deal(self) -> list[Event]:
        events: list[Event] = []
        player, house = self.player, self.house
        player._clear()
        house._clear()
        house._face_down, self.staked = True, self.bet > 0
        for _ in range(2):
            self.draw(player, events)
            self.draw(house, events)
        self._offers = offers(self.rules, player.hand, house.cards[1])
        if INSURE in self._offers and self.bet * (1 + HALF) > player.tokens:
            self._offers.remove(INSURE)
        return events + self._peek()

    def _why_not_move(self) -> dict[Action, str]:
        """Why the hand in play may not make each move, once no offer is open."""
        player, raised = self.player, self.bet
        for hand in player.hands:
            raised += self.bet * hand.bets
        insurance = self.bet * HALF if self.insured else 0
        covered = raised + insurance <= player._tokens and raised <= self.house._tokens
        refused = refusals(self.rules, player.hand, len(player.hands), covered=covered)
        if self._waived_surrender:
            refused[SURRENDER] = "early surrender was declined"
        return refused

    def why_not(self) -> Mapping[Action, str]:
        """Why each action is not legal now: the one check behind asking and doing."""
        hand = self.player.hand
        if self.paid or not hand.cards:
            return dict.fromkeys(ACTIONS, "no round is in play")
        if hand.stayed:
            return _FINISHED
        if self._offers and len(hand.cards) == 2:
            offer = self._offers[0]
            reason = f"{'insurance' if offer is INSURE else 'early surrender'} is on offer"
            return {action: reason for action in ACTIONS if action not in (offer, DECLINE)}
        house = self.house
        if is_blackjack(self.rules, house.hand) and (self.rules.peek or not house._face_down):
            return dict.fromkeys(ACTIONS, "the house has a blackjack")
        if not house._face_down and house.busted:
            return dict.fromkeys(ACTIONS, "the house is bust")
        refused = self._why_not_move()
        refused[INSURE] = refused[DECLINE] = "nothing is on offer"
        return refused

    def legal_actions(self) -> tuple[Action, ...]:
        refused = self.why_not()
        if len(refused) == len(ACTIONS):
            return ()
        return tuple([action for action in ACTIONS if action not in refused])

    def moves(self) -> tuple[Action, ...]:
        """What the hand in play may do, once no offer is open."""
        refused = self._why_not_move()
        return tuple(move for move in MOVES if move not in refused)

    def act(self, action: Action) -> list[Event]:
        if reason := self.why_not().get(action):
            raise IllegalMoveError(f"You cannot {action}: {reason}.")
        player = self.player
        hand = player.hand
        events: list[Event] = [Acted(action, player._in_play)]
        if action is INSURE or action is DECLINE:
            self.insured = action is INSURE
            self._waived_surrender |= self._offers.pop(0) is SURRENDER
            return events + self._peek()
        if action is SPLIT:
            hand.from_split = True
            player.hands.insert(player._in_play + 1, Hand([hand.cards.pop()], from_split=True))
        hand.doubled = action is DOUBLE
        hand.surrendered = action is SURRENDER
        hand.stayed = action in (STAND, DOUBLE, SURRENDER)
        if action in (HIT, DOUBLE, SPLIT):
            self.draw(player, events)
        return events + self.next_hand() if hand.from_split else events

    def next_hand(self) -> list[Event]:
        """Move on from each finished split hand, and give the next its second card."""
        events: list[Event] = []
        player = self.player
        while self._hands_wait() and not self.moves():
            player._in_play += 1
            self.draw(player, events)
        return events

    def draw(self, who: Player, events: list[Event]) -> None:
        if not self.deck.cards_remaining:
            self.deck._shuffle_in(self._discards)
            self._discards, self.ran_out = 0, True
            events.append(Shuffled(mid_round=True))
        card = self.deck.draw_card()
        cards = who.hand.cards
        cards.append(card)
        if who is self.player:
            events.append(Dealt(card, who._in_play))
        else:
            events.append(Dealt(None if len(cards) == 1 and self.house._face_down else card, None))

    def turn_card(self) -> list[Event]:
        """Turn the face-down card, if it is still down. That ends any offer."""
        was_down, self.house._face_down = self.house._face_down, False
        self._offers = []
        return [Turned(card) for card in self.house.cards[:1] if was_down]

    def player_is_done(self) -> bool:
        if self.legal_actions() or not self.player.hand.cards:
            return False
        return not self._hands_wait() or self.house.blackjack

    def house_must_draw(self) -> bool:
        """It draws by its rule, but only while some hand is still to be decided."""
        if self.house.hand.stayed or not self.house.must_hit:
            return False
        return not all(decided(self.rules, hand, False) for hand in self.player.hands)

    def is_decided(self) -> bool:
        if self.house.busted or (self.house.blackjack and not self.house._face_down):
            return True
        return self.player_is_done() and not self.house_must_draw()

    def score(self) -> Result:
        return showdown(self.rules, self.player.hands, self.house.hand, self.bet, self.insured)

    def _hands_wait(self) -> bool:
        return self.player._in_play + 1 < len(self.player.hands)

    def _peek(self) -> list[Event]:
        upcard = self.house.upcard
        return [Peeked()] if upcard and not self._offers and house_peeks(self.rules, upcard) else []
