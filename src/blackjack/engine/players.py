"""`Player`, and `House`, the player who holds the dealer's hand and the bank."""

from collections.abc import Iterator
from contextlib import contextmanager

from blackjack.engine.actions import DECLINE, HIT, STAND, Action
from blackjack.engine.cards import TEN, Card
from blackjack.engine.events import View
from blackjack.engine.hand import TWENTY_ONE, Hand, in_play
from blackjack.engine.rules import PRESETS, Rules, house_hits
from blackjack.engine.state import is_blackjack
from blackjack.engine.tokens import Tokens, as_amount, exact, show_tokens
from blackjack.errors import IllegalMoveError, printable


class Player:
    """Someone at the table: a name, a bankroll in `tokens`, and a playing strategy.

    The cards belong to a round. The dealer sets `hands` to those of the player's current box, and
    `cards`, `handscore` and the like refer to the hand in play. To give a subclass a strategy,
    override `will_hit` (hit or stand only) or `decide` (any action).
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self._tokens: Tokens = 100
        self.has_credit = False
        """Whether their tokens may go below 0."""
        self.rules: Rules = PRESETS["charlie"]  # until a dealer seats the player
        self.hands = [Hand()]

    @property
    def tokens(self) -> Tokens:
        return self._tokens

    @tokens.setter
    def tokens(self, tokens: Tokens) -> None:
        self._tokens = as_amount(tokens)

    @property
    def hand(self) -> Hand:
        return self.hands[in_play(self.hands)]

    @property
    def cards(self) -> list[Card]:
        return self.hand.cards

    @cards.setter
    def cards(self, cards: list[Card]) -> None:
        self.hand.cards = list(cards)

    @property
    def stayed(self) -> bool:
        return self.hand.stayed

    @stayed.setter
    def stayed(self, stayed: bool) -> None:
        self.hand.stayed = stayed

    @property
    def handscore(self) -> int:
        return self.hand.score

    @property
    def blackjack(self) -> bool:
        return is_blackjack(self.rules, self.hand)

    @property
    def busted(self) -> bool:
        return self.hand.busted

    @property
    def may_hit(self) -> bool:
        return not (self.busted or self.blackjack or self.stayed)

    @property
    def description(self) -> str:
        return "\n".join(f"{name}: {value}" for name, value in self._description_fields().items())

    def __str__(self) -> str:
        return self.description

    def can_place_bet(self, bet: Tokens) -> bool:
        return 0 <= exact(bet) <= self.tokens

    def can_pay(self, amount: Tokens) -> bool:
        return self.has_credit or amount <= self._tokens

    def did_win(self, bet: Tokens) -> None:
        self._tokens = exact(self._tokens + as_amount(bet))

    def did_lose(self, bet: Tokens) -> None:
        if not self.can_pay(as_amount(bet)):
            has, owes = show_tokens(self.tokens), show_tokens(bet)
            raise IllegalMoveError(f"{self.name} has {has} and cannot pay {owes}.")
        self._tokens = exact(self._tokens - bet)

    def will_hit(self, upcard: Card | None = None) -> bool:
        """A beginner's play: take a card while not even a ten could bust the hand."""
        return self.handscore + TEN <= TWENTY_ONE

    def decide(self, view: View) -> Action:
        """Choose one of `view.legal_actions`. This declines all offers, and hits or stands."""
        if DECLINE in view.legal_actions:
            return DECLINE
        with self._holding(view):
            return HIT if HIT in view.legal_actions and self.will_hit(view.upcard) else STAND

    @contextmanager
    def _holding(self, view: View) -> Iterator[None]:
        """A context in which the player's `cards`, `handscore` and so on describe `view.hand`."""
        hands, rules = self.hands, self.rules
        if view.hand != self.hand or view.hand_count != len(hands):
            self.hands = [view.hand] * view.hand_count
        self.rules = view.rules
        try:
            yield
        finally:
            self.hands, self.rules = hands, rules

    def _description_fields(self) -> dict[str, object]:
        return {
            "name": printable(self.name),
            "cards": " ".join(map(str, self.cards)) or "none",
            "handscore": self.handscore,
            "blackjack": self.blackjack,
            "busted": self.busted,
            "stayed": self.stayed,
            "may_hit": self.may_hit,
            "tokens": show_tokens(self.tokens),
        }


class House(Player):
    """The dealer as a `Player`. Override `must_hit` or `will_hit` to change the drawing rule."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.tokens = 1000

    @property
    def must_hit(self) -> bool:
        hand = self.hand
        score, soft = hand.total
        return house_hits(self.rules, score, soft, len(hand.cards))

    @property
    def upcard(self) -> Card | None:
        """The dealer's second card, or None before it is dealt. The first is the hole card."""
        cards = self.hand.cards
        return cards[1] if len(cards) > 1 else None

    def will_hit(self, upcard: Card | None = None) -> bool:
        return self.must_hit

    def would_hit(self, hand: Hand) -> bool:
        """Whether the dealer would hit `hand`, which need not be their own. Calls `will_hit`."""
        hands, self.hands = self.hands, [hand]
        try:
            return self.will_hit()
        finally:
            self.hands = hands

    def _description_fields(self) -> dict[str, object]:
        shown = super()._description_fields() | {"must_hit": self.must_hit}
        if self.hand.face_down:
            shown |= dict.fromkeys(("handscore", "blackjack", "busted", "may_hit", "must_hit"), "?")
            shown["cards"] = " ".join(["??", *map(str, self.cards[1:])])
        return shown
