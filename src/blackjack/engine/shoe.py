"""The shoe: a deck as a table uses it, with a cut card and a discard tray."""

from blackjack.engine.cards import Card
from blackjack.engine.deck import Deck
from blackjack.engine.events import Event, Shuffled
from blackjack.errors import ShoeTooSmallError


class Shoe:
    """A dealing shoe: a `Deck` with a cut card.

    The deck's list of dealt cards holds the discards first, then the cards now on the table.
    """

    def __init__(self, deck: Deck, cut_card: int) -> None:
        self.deck = deck
        self.ran_out = False
        """Whether the discards had to be shuffled in since the last whole shuffle."""
        self._cut_card = cut_card
        self._on_table = 0

    @property
    def shuffle_due(self) -> bool:
        return self.ran_out or self.deck.cards_dealt >= self._cut_card

    @property
    def is_empty(self) -> bool:
        """Whether every card is on the table, so that there are no discards to shuffle in."""
        return not self.deck.cards_remaining and self.deck.cards_dealt <= self._on_table

    @property
    def on_table(self) -> list[Card]:
        """The cards that this round has taken."""
        _, dealt = self.deck.order()
        return dealt[len(dealt) - self._on_table :]

    def start_round(self) -> list[Event]:
        """Clear the table, and shuffle if the cut card is out."""
        self._on_table = 0
        if not self.shuffle_due:
            return []
        self.deck.shuffle()
        self.ran_out = False
        return [Shuffled()]

    def draw(self) -> tuple[Card, list[Event]]:
        """The next card, with a `Shuffled` event if the shoe had run out."""
        events: list[Event] = []
        try:
            card = self.deck.draw_card()
        except ShoeTooSmallError:
            self._shuffle_discards()
            events.append(Shuffled(mid_round=True))
            card = self.deck.draw_card()
        self._on_table += 1
        return card, events

    def before_the_round(self) -> tuple[list[Card], list[Card]]:
        """The remaining cards and the discards, as if this round's cards were put back on top."""
        remaining, dealt = self.deck.order()
        discards = len(dealt) - self._on_table
        return dealt[discards:] + remaining, dealt[:discards]

    def _shuffle_discards(self) -> None:
        on_table, discards = self.before_the_round()
        self.deck.arrange([], discards)
        self.deck.shuffle()
        shuffled, _ = self.deck.order()
        self.deck.arrange(shuffled, on_table)
        self.ran_out = True
