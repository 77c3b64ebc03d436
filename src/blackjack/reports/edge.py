"""A table's edge, what its rules do to it, and what a chart's mistakes cost."""

from collections.abc import Iterable, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from blackjack.charts.best import TableValue
from blackjack.charts.chart import PAIRS, Cell
from blackjack.charts.mistakes import Mistake
from blackjack.engine.cards import Card
from blackjack.engine.rule_words import heading, phrase
from blackjack.engine.rules import Rules
from blackjack.report.figures import percent
from blackjack.report.terminal import table
from blackjack.solver.valuation import TIE
from blackjack.solver.variations import Variation


def edges(rules: Rules, value: TableValue, users_ev: float | None = None) -> RenderableType:
    shown = table("Play", ">House edge")
    if users_ev is not None:
        shown.add_row("By your chart", percent(-users_ev, 3, sign=False), style="bold")
    shown.add_row("By the best chart", percent(-value.chart_ev, 3, sign=False))
    shown.add_row("Best for the cards held", percent(-value.player_ev, 3, sign=False))
    note = "\nExact, for the first round of a shoe. Below zero, the edge is the player's."
    if rules.switch:
        note += "\nIt is for each of the two boxes. With a rule changed, it is a close estimate."
    return Group(heading(rules) + ".\n", shown, note)


def changes(variations: Iterable[Variation], player_ev: float) -> RenderableType:
    shown = table("With one rule changed", ">House edge", ">Change")
    for key, rules, changed in variations:
        if abs(changed - player_ev) > TIE:
            change = Text(
                percent(player_ev - changed, 3), "green" if changed > player_ev else "red"
            )
            shown.add_row(phrase(rules, key), percent(-changed, 3, sign=False), change)
    return shown


def mistakes(found: Sequence[Mistake]) -> RenderableType:
    if not found:
        return "No cell of your chart costs anything at this table."
    shown = table("Wrong cell", "Against", "Yours", "Best", ">Cost a round")
    for wrong in found:
        number = Card.parse(wrong.hand).card_value if wrong.table == PAIRS else int(wrong.hand)
        hand = Cell(wrong.table, number, 0, wrong.cards or 0, wrong.towards or "").row_name
        cost = percent(wrong.cost, 5, sign=False) if wrong.cost >= 5e-8 else "<0.00001%"
        shown.add_row(hand, wrong.upcard, wrong.chart, wrong.best, cost)
    return shown
