"""A hand: its cards, its stake, and what can be done with it."""

from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction

from blackjack.engine.cards import ACE, Card
from blackjack.engine.tokens import Tokens, exact

TWENTY_ONE = 21
ACE_BONUS = 10


def best_score(pips: int, has_ace: bool) -> tuple[int, bool]:
    """The score of cards that add up to `pips` with aces as 1, and whether it is soft."""
    if has_ace and pips + ACE_BONUS <= TWENTY_ONE:
        return pips + ACE_BONUS, True
    return pips, False


@dataclass(slots=True)
class Hand:
    """A player's or dealer's hand: its cards, its stake, and the choices made so far.

    Its methods do not check the rules: `Round` does that.

    - `box`: the number of its betting box, or None if it is on no table.
    - `face_down`: whether its first card is hidden. Only the dealer's can be.
    - `redoubles`: how many times it has doubled after the first.
    - `is_added`: whether it is the new hand of a split.
    - `free_bets`: how much of its stake the house put up (Free Bet), in initial bets.
    - `is_switched`: whether it has swapped a card with another box (Blackjack Switch).
    """

    cards: list[Card] = field(default_factory=list)
    stayed: bool = False
    doubled: bool = False
    surrendered: bool = False
    from_split: bool = False
    _: KW_ONLY
    stake: Tokens = field(default=0, compare=False)
    box: int | None = field(default=None, compare=False)
    face_down: bool = field(default=False, compare=False)
    redoubles: int = field(default=0, repr=False)
    is_added: bool = field(default=False, compare=False, repr=False)
    free_bets: int = field(default=0, repr=False)
    is_switched: bool = field(default=False, repr=False)

    @property
    def total(self) -> tuple[int, bool]:
        """The score, and whether an ace counts 11 in it."""
        pips = 0
        has_ace = False
        for card in self.cards:
            pips += card.card_value
            if card.card_value == ACE:
                has_ace = True
        return best_score(pips, has_ace)

    @property
    def score(self) -> int:
        return self.total[0]

    @property
    def soft(self) -> bool:
        return self.total[1]

    @property
    def busted(self) -> bool:
        return self.score > TWENTY_ONE

    @property
    def pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].card_value == self.cards[1].card_value

    @property
    def bets(self) -> int:
        """The hand's stake as a multiple of the initial bet: 1, or 2 after a double, and so on."""
        return 1 << (self.doubled + self.redoubles)

    def take(self, card: Card) -> None:
        self.cards.append(card)

    def stand(self) -> None:
        self.stayed = True

    def double(self, card: Card) -> None:
        """Double the stake, take one card and stand."""
        double_stake(self)
        self.take(card)
        self.stand()

    def split(self) -> "Hand":
        """Move the second card to a new hand with the same stake, and return the new hand."""
        self.from_split = True
        card = self.cards.pop()
        return Hand([card], from_split=True, stake=self.stake, box=self.box, is_added=True)

    def surrender(self) -> None:
        self.surrendered = True
        self.stand()


def double_stake(hand: Hand) -> None:
    hand.stake *= 2
    hand.redoubles += hand.doubled
    hand.doubled = True


def free_stake(hand: Hand) -> Tokens:
    """The part of a hand's stake that the house has put up as free bets."""
    return exact(Fraction(hand.stake) * hand.free_bets / hand.bets) if hand.free_bets else 0


def switch_cards(one: Hand, other: Hand) -> None:
    one.cards[1], other.cards[1] = other.cards[1], one.cards[1]
    one.is_switched = other.is_switched = True


def copy_of(hand: Hand) -> Hand:
    """A copy that is safe to give to a player: changing it does not change the table."""
    return Hand(
        hand.cards[:],
        hand.stayed,
        hand.doubled,
        hand.surrendered,
        hand.from_split,
        stake=hand.stake,
        box=hand.box,
        redoubles=hand.redoubles,
        is_added=hand.is_added,
        free_bets=hand.free_bets,
        is_switched=hand.is_switched,
    )


def in_play(hands: list[Hand]) -> int:
    """The index of the hand being played among split `hands`. Later ones await a second card."""
    number = len(hands) - 1
    while number > 0 and len(hands[number].cards) == 1:
        number -= 1
    return number
