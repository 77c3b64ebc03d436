"""A table's edge, what its rules do to it, and what a chart's mistakes cost."""

from collections.abc import Iterable, Sequence

from blackjack.analysis.charts.best import TableValue
from blackjack.analysis.charts.chart import PAIRS, Cell
from blackjack.analysis.charts.mistakes import Mistake
from blackjack.analysis.solver.valuation import TIE
from blackjack.analysis.solver.variations import Variation
from blackjack.engine.cards import Card
from blackjack.engine.rule_words import heading, phrase
from blackjack.engine.rules import Rules
from blackjack.report.figures import percent
from blackjack.report.parts import Part, Table


def edges(rules: Rules, value: TableValue, users_ev: float | None = None) -> list[Part]:
    values = {"By the best chart": value.chart_ev, "Best for the cards held": value.player_ev}
    if users_ev is not None:
        values = {"By your chart": users_ev} | values
    rows = [[play, percent(-ev, 3, sign=False)] for play, ev in values.items()]
    note = "Exact, for the first round of a shoe. Below zero, the edge is the player's."
    if rules.switch:
        note += "\nIt is for each of the two boxes. With a rule changed, it is a close estimate."
    return [f"{heading(rules)}.", Table(["Play", ">House edge"], rows), note]


def changes(variations: Iterable[Variation], player_ev: float) -> Table:
    rows = [
        [phrase(rules, key), percent(-changed, 3, sign=False), percent(player_ev - changed, 3)]
        for key, rules, changed in variations
        if abs(changed - player_ev) > TIE
    ]
    return Table(["With one rule changed", ">House edge", ">Change"], rows)


def mistakes(wrong_cells: Sequence[Mistake]) -> Part:
    if not wrong_cells:
        return "No cell of your chart costs anything at this table."
    rows = []
    for wrong in wrong_cells:
        number = Card.parse(wrong.hand).card_value if wrong.table == PAIRS else int(wrong.hand)
        hand = Cell(wrong.table, number, 0, wrong.cards or 0, wrong.towards or "").row_name
        cost = percent(wrong.cost, 5, sign=False) if wrong.cost >= 5e-8 else "<0.00001%"
        rows.append([hand, wrong.upcard, wrong.chart, wrong.best, cost])
    return Table(["Wrong cell", "Against", "Yours", "Best", ">Cost a round"], rows)
