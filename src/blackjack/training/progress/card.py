"""A counter's printable strategy card: the chart with their indices, insurance index and bets."""

from typing import NamedTuple

from blackjack.analysis.charts.chart import Cell, CellChart
from blackjack.analysis.charts.writing import page_of
from blackjack.analysis.counting.card import Span, departures
from blackjack.analysis.counting.systems import signed, tags_text
from blackjack.analysis.counting.words import habits
from blackjack.engine.rules import Rules, has_insurance
from blackjack.training.coach.counter_words import bets_line
from blackjack.training.store.plans import plan_line
from blackjack.training.store.settings import Settings


class CountersCard(NamedTuple):
    rules: Rules
    chart: CellChart
    departures: dict[Cell, list[Span]]
    notes: list[str]

    @classmethod
    def of(cls, settings: Settings) -> "CountersCard":
        """Build a printable strategy card for the rules and count in `settings`. This is slow."""
        rules, counter = settings.table, settings.counter
        strategy = counter.strategy(rules)
        found = departures(strategy, rules)
        notes = [" ".join([f"{tags_text(counter.system, rules)}.", *habits(counter)])]
        notes.append(f"{bets_line(counter, rules)} {plan_line(settings)}".strip())
        if has_insurance(rules):
            index = strategy.indices.insurance
            notes.append("Never insure." if index is None else f"Insure from {signed(index)}.")
        return cls(
            rules,
            strategy.chart,
            found,
            [*notes, *filter(None, [counter.indices.warning_at(rules)])],
        )

    def as_html(self) -> str:
        how = ["At the counts in a cell's small print, play that in its place."] * bool(
            self.departures
        )
        return page_of("My card", self.chart, self.rules, self.departures, self.notes + how)
