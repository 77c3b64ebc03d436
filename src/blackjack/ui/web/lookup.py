"""The hand lookup page's logic: entering cards one by one, and each move's expected value."""

from itertools import cycle
from typing import Any, NamedTuple
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from blackjack.engine.actions import Action, has_choice_after_double
from blackjack.engine.bonuses import read_bonus
from blackjack.engine.cards import Card, cards_text, read_cards
from blackjack.engine.rules import Rules, one_deck
from blackjack.errors import InputError
from blackjack.training.coach.reasons import on_average

RANKS = ("A", *map(str, range(2, 10)), "T")
SUITS = {"mixed": "SHCD", "suited": "H", "spades": "S"}
_MOST_CARDS = 21
_BET = 10


class Place(NamedTuple):
    """A slot on the hand lookup page for the player's or dealer's cards, `least` to `most` of them.

    `field` names the attribute of `Tapped` (the page's input so far) that holds the cards.
    """

    field: str
    label: str
    least: int
    most: int


class Tapped(NamedTuple):
    """The cards and options entered so far on the page that looks up a hand's best move.

    `to` is the hand chosen to get the next card: "you", "other" (at Switch), "house" or "".
    `played` is "doubled", "free" (from a free split) or "".
    """

    rules: Rules
    cards: tuple[str, ...] = ()
    other: tuple[str, ...] = ()
    upcard: tuple[str, ...] = ()
    to: str = ""
    suits: str = "mixed"
    played: str = ""

    @classmethod
    def of(cls, asked: QueryParams, rules: Rules) -> "Tapped":
        cards, other, upcard = (
            _ranks(asked.get(name, "")) for name in ("cards", "other", "upcard")
        )
        choices = asked.get("to", ""), asked.get("suits", "mixed"), asked.get("played", "")
        tapped = cls(rules, cards, other, upcard, *choices)
        if len(cards) > _MOST_CARDS or len(upcard) > rules.house_shows or tapped.suits not in SUITS:
            against = "one card" if rules.house_shows == 1 else "two cards"
            raise InputError(f"that address names no hand against {against}.")
        if len(other) > 2 * rules.switch or tapped.played not in ("", *tapped.ways_played):
            raise InputError("that address names a hand of another game than your table's.")
        return tapped

    @property
    def places(self) -> dict[str, Place]:
        places = {"you": Place("cards", "Your hand", 2, _MOST_CARDS)}
        if self.rules.switch:
            places["other"] = Place("other", "Other hand", 2, 2)
        shown = self.rules.house_shows
        return places | {"house": Place("upcard", "Dealer shows", shown, shown)}

    @property
    def ways_played(self) -> dict[str, str]:
        ways = {}
        if has_choice_after_double(self.rules, 1):
            ways["doubled"] = "Doubled"
        if self.rules.free_splits:
            ways["free"] = "Free hand"
        return ways

    @property
    def address(self) -> str:
        chosen = {
            name: " ".join(value) if isinstance(value, tuple) else value
            for name, value in self._asdict().items()
            if value != self._field_defaults.get(name, value)
        }
        return f"/hand?{urlencode(chosen)}".rstrip("?")

    @property
    def next_place(self) -> str:
        if self.to in self.places:
            return self.to
        short = (name for name, it in self.places.items() if len(self._at(it)) < it.least)
        return next(short, "you" if self.other else "house")

    @property
    def is_whole(self) -> bool:
        """Whether there are enough cards to look up. One hand is enough, even at Switch."""
        has_house = len(self.upcard) == self.rules.house_shows
        return len(self.cards) >= 2 and len(self.other) != 1 and has_house

    def taking(self, rank: str) -> "Tapped":
        """Return a copy with a card added to the hand that `to` names, or the first short of cards.

        If no hand is named or short, the card becomes the upcard, and the old upcard joins the
        player's hand. With two hands at Switch, the card goes to the player's main hand instead.
        A full dealer's hand or second Switch hand is cleared before it takes the card.
        """
        if self.is_whole and not self.to and not self.other:
            cards = (*self.cards, self.upcard[0])[: self.places["you"].most]
            return self.changed(cards=cards, upcard=(*self.upcard[1:], rank))
        place = self.places[self.next_place]
        held = self._at(place)
        if len(held) == place.most and place.field != "cards":
            held = ()
        held = (*held, rank)[: place.most]
        stays = self.to if len(held) < place.least or (self.to == "you" and self.is_whole) else ""
        return self.changed(**{place.field: held, "to": stays})

    def changed(self, **changes: Any) -> "Tapped":
        return self._replace(**changes)

    def undone(self) -> "Tapped":
        filled = [place for place in self.places.values() if self._at(place)]
        if not filled:
            return self
        if self.is_whole and len(self.cards) > 2 and not self.to and not self.other:
            return self.changed(cards=self.cards[:-1], upcard=(self.cards[-1], *self.upcard[:-1]))
        last = filled[0] if len(self.cards) > 2 else filled[-1]
        return self.changed(**{last.field: self._at(last)[:-1], "to": ""})

    def cards_at(self, name: str) -> list[Card]:
        suits = cycle(SUITS[self.suits] if name == "you" else "DC")
        ranks = self._at(self.places[name]) if name in self.places else ()
        return [_card(self.rules, rank, next(suits)) for rank in ranks]

    def _at(self, place: Place) -> tuple[str, ...]:
        held: tuple[str, ...] = getattr(self, place.field)
        return held


class Answer(NamedTuple):
    """The result of a hand lookup. `moves` are (move, value, value in words), best first."""

    moves: list[tuple[Action, float, str]]
    reason: str
    rule_of_thumb: str
    house: dict[str, float]


def suits_count(rules: Rules) -> bool:
    return any(read_bonus(text).run for text in rules.bonuses)


def look_up(tapped: Tapped, rules: Rules) -> Answer:
    from blackjack.analysis.solver.typed import typed_view  # no other page need wait for the solver
    from blackjack.training.coach.advice import advise_on_moves

    cards = ", ".join(filter(None, [cards_text(tapped.cards_at("you")), " ".join(tapped.other)]))
    doubles, is_free = int(tapped.played == "doubled"), tapped.played == "free"
    view = typed_view(cards, tapped.upcard, rules, "", doubles, free=is_free)
    value = advise_on_moves(view)
    ranked = sorted(value.ev.items(), key=lambda item: (item[0] is not value.best, -item[1]))
    moves = [(move, worth, on_average(worth, _BET)) for move, worth in ranked]
    return Answer(moves, value.why, value.rule_of_thumb, value.house_chances)


def _ranks(text: str) -> tuple[str, ...]:
    return tuple(RANKS[Card("S", typed.ranks[0]).card_value - 1] for typed in read_cards(text))


def _card(rules: Rules, rank: str, suit: str) -> Card:
    """Return the card of a rank and suit, with a king for the 10 that a Spanish deck lacks."""
    card = Card(suit, rank)
    return card if card in one_deck(rules) else Card(suit, "K")
