"""A hand of cards and its score."""

from dataclasses import dataclass, field

from blackjack.engine.cards import ACE, Card

TWENTY_ONE = 21
_ACE_BONUS = 10


def best_score(pips: int, has_ace: bool) -> tuple[int, bool]:
    """The score of cards that add up to `pips` with aces as 1, and whether it is soft."""
    if has_ace and pips + _ACE_BONUS <= TWENTY_ONE:
        return pips + _ACE_BONUS, True
    return pips, False


@dataclass(slots=True)
class Hand:
    """The cards, and the choices made with them. All else is worked out from these."""

    cards: list[Card] = field(default_factory=list)
    stayed: bool = False
    doubled: bool = False
    surrendered: bool = False
    from_split: bool = False

    @property
    def total(self) -> tuple[int, bool]:
        """The score, and whether an ace counts 11 in it."""
        pips, has_ace = 0, False
        for card in self.cards:
            pips += card.card_value
            if card.card_value == ACE:
                has_ace = True
        return best_score(pips, has_ace) if has_ace else (pips, False)

    @property
    def score(self) -> int:
        return self.total[0]

    @property
    def soft(self) -> bool:
        return self.total[1]

    @property
    def busted(self) -> bool:
        # Two cards cannot bust, and most hands that are asked have two.
        return len(self.cards) > 2 and self.total[0] > TWENTY_ONE

    @property
    def pair(self) -> bool:
        return len(self.cards) == 2 and self.cards[0].card_value == self.cards[1].card_value

    @property
    def bets(self) -> int:
        """How many times the first bet is riding on this hand."""
        return 2 if self.doubled else 1
