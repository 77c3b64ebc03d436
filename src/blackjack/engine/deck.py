"""The cards that a table deals from: one deck, or a shoe of several."""

from collections.abc import Iterable, Sequence
from random import Random

from blackjack.engine.cards import RED_SUITS, TEN, Card, Cards, TypedCard, read_cards
from blackjack.errors import InputError, ShoeTooSmallError, expect, shown, whole

Counts = tuple[int, ...]
"""How many cards there are of each value: aces first, ten-valued cards last."""

_MOST_DECKS = 100_000
ONE_DECK = tuple(Card(suit, rank) for suit in Card.valid_suits() for rank in Card.valid_ranks())
SPANISH_DECK = tuple(card for card in ONE_DECK if card.rank != "10")


class Deck:
    """A shoe of `decks` decks, in order until shuffled. `one_deck` replaces the usual 52 cards."""

    def __init__(
        self, decks: int = 1, *, rng: Random | None = None, one_deck: Iterable[Card] | None = None
    ) -> None:
        given = ONE_DECK if one_deck is None else one_deck
        if not isinstance(given, Iterable):
            raise InputError(f"one_deck must be some cards, not {shown(given)}.")
        self._one_deck = tuple(expect(card, Card, "a card of one_deck") for card in given)
        self._decks = whole(decks, "decks", 1, _MOST_DECKS)
        self._rng = Random() if rng is None else expect(rng, Random, "rng")
        self._remaining: list[Card] = []
        self._dealt: list[Card] = []
        self._stacked = 0
        self.arrange(self._one_deck * self._decks)

    @property
    def cards_remaining(self) -> int:
        return len(self._remaining)

    @property
    def cards_dealt(self) -> int:
        return len(self._dealt)

    @property
    def description(self) -> str:
        return f"Cards Remaining: {self.cards_remaining}\nCards Dealt: {self.cards_dealt}"

    def __str__(self) -> str:
        return self.description

    def __len__(self) -> int:
        return self.cards_remaining

    def draw_card(self) -> Card:
        if not self._remaining:
            raise ShoeTooSmallError("the deck is out of cards. Shuffle it first.")
        card = self._remaining.pop()
        self._dealt.append(card)
        if self._stacked:
            self._stacked -= 1
        return card

    def shuffle(self) -> None:
        """Gather the dealt cards and shuffle. Undrawn cards that `stack` put on top stay there."""
        loose = len(self._remaining) - self._stacked
        cards = self._remaining[:loose] + self._dealt
        self._rng.shuffle(cards)
        self._remaining[:loose] = cards
        self._dealt = []

    def stack(self, cards: Cards) -> None:
        """Move the given cards, such as "A 9 K 7", to the top of the deck, to be dealt in order."""
        rest, dealt = self.order()
        top = take(rest, read_cards(cards), self._decks, self._one_deck)
        self.arrange(top + rest, dealt)
        self._stacked = len(top)

    def order(self) -> tuple[list[Card], list[Card]]:
        """The remaining cards, top first, and the dealt cards. Never show these to a player."""
        return self._remaining[::-1], self._dealt[:]

    def arrange(self, remaining: Iterable[Card], dealt: Iterable[Card] = ()) -> None:
        """Set the cards that are still to be drawn, top first, and those that count as dealt."""
        self._remaining = list(remaining)[::-1]  # the top card is last, where drawing is cheap
        self._dealt = list(dealt)
        self._stacked = 0


class Unseen(Counts):
    """Counts of unseen cards by value, ace to ten. `red` counts only the red ones, for Red 7."""

    red: Counts

    @classmethod
    def of(cls, cards: Sequence[Card]) -> "Unseen":
        unseen = cls(count_values(cards))
        unseen.red = count_values(card for card in cards if card.suit in RED_SUITS)
        return unseen


def count_values(cards: Iterable[Card]) -> Counts:
    counts = [0] * TEN
    for card in cards:
        counts[card.card_value - 1] += 1
    return tuple(counts)


def take(
    cards: list[Card], typed: list[TypedCard], decks: int, one_deck: Sequence[Card]
) -> list[Card]:
    """Remove from `cards` a match for each card that a user typed. Return the matches in order."""
    copies = {wanted: sum(map(wanted.could_be, one_deck)) for wanted in set(typed)}
    taken: dict[int, Card] = {}
    # The most exact go first, so that a bare "T" does not use up a king that is asked for later.
    for place in sorted(range(len(typed)), key=lambda place: copies[typed[place]]):
        wanted = typed[place]
        if not copies[wanted]:
            raise InputError(f'the decks at this table have no "{wanted}".')
        found = _first_match(cards, wanted)
        if found is None:
            shoe = "one deck holds" if decks == 1 else f"{decks} decks hold"
            most = decks * copies[wanted]
            raise InputError(f'too many of the card "{wanted}": {shoe} only {most}.')
        taken[place] = cards.pop(found)
    return [taken[place] for place in range(len(typed))]


def _first_match(cards: list[Card], typed: TypedCard) -> int | None:
    for rank in typed.ranks:
        for place, card in enumerate(cards):
            if card.rank == rank and typed.could_be(card):
                return place
    return None
