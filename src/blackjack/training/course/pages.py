"""A page of a lesson: one idea, with the cards, chart rows or picture that show it."""

from collections.abc import Sequence
from typing import NamedTuple

from blackjack.engine.cards import Card
from blackjack.engine.rules import Rules
from blackjack.training.drills.hands import coach_for
from blackjack.training.drills.script import Ask, Steps, in_lines, pause
from blackjack.training.state import ChartRows, Felt, ShownHand


class Page(NamedTuple):
    """One page of a lesson: its `text`, and any illustrations.

    `cards` has labelled hands, as in "7h 5s: 12 | ? Kd: Dealer". `rows` is (section of the strategy
    chart, hands in it), such as ("hard", (15, 16)). `picture` names a drawing.
    """

    text: str
    cards: str = ""
    rows: tuple[str, Sequence[int]] | None = None
    picture: str = ""


Pages = tuple[Page, ...]


def read(pages: Pages, rules: Rules | None = None) -> Steps:
    """Show each lesson page in turn. Any strategy chart rows on them are solved for `rules`."""
    for page in pages:
        felt = Felt(paragraphs=(page.text,), examples=examples(page.cards), picture=page.picture)
        if page.rows and rules:
            felt = felt._replace(rows=ChartRows.of((yield coach_for(rules)).chart, *page.rows))
        yield shown(felt)._replace(rules=rules)


def shown(felt: Felt) -> Ask:
    return pause(felt, in_lines(felt))


def examples(cards: str) -> tuple[ShownHand, ...]:
    """Parse labelled hands, such as "7h 5s: 12 | ? Kd: Dealer". A "?" is a face-down card."""
    hands = []
    for hand in filter(None, cards.split(" | ")):
        words, _, label = hand.partition(": ")
        held = tuple(None if word == "?" else Card.parse(word) for word in words.split())
        hands.append(ShownHand(held, label))
    return tuple(hands)
