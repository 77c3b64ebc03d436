"""The cached form of a counting system's indices, from which they are ranked for any bet ramp."""

import json
from dataclasses import dataclass, replace
from typing import Any

from blackjack.analysis.charts.chart import Cell, CellChart
from blackjack.analysis.counting.deviations import Indices, Play
from blackjack.analysis.counting.ramps import Ramp
from blackjack.analysis.counting.systems import System
from blackjack.engine.actions import Action
from blackjack.engine.rules import Rules, without_stakes
from blackjack.files.cache import cache_entry


@dataclass(frozen=True)
class Ranking:
    """A counting system's index plays, with the gains needed to rank them for any bet ramp.

    `worths[p][i]` is the gain of play number p in rounds that start at `counts[i]`. The basic
    strategy chart is stored too, so that a cached ranking needs no solver: `codes` has each cell's
    move code, and `long_doubles` is whether hands of three or more cards may double.
    """

    indices: Indices
    counts: list[int]
    insurance_worths: list[float]
    worths: list[list[float]]
    codes: list[tuple[Cell, str]]
    long_doubles: bool

    @property
    def chart(self) -> CellChart:
        return CellChart({Cell(*cell): code for cell, code in self.codes}, self.long_doubles)

    def at(self, ramp: Ramp) -> Indices:
        """The index plays, each with its gain under this bet ramp, the most valuable first."""
        bets = [ramp.at(count).total for count in self.counts]

        def worth(by_count: list[float]) -> float:
            return max(sum(bet * gain for bet, gain in zip(bets, by_count, strict=True)), 0.0)

        plays: list[Play] = []
        for play, by_count in zip(self.indices.plays, self.worths, strict=True):
            plays.append(replace(play, worth=worth(by_count)))
        plays.sort(key=lambda play: -play.worth)
        insurance = worth(self.insurance_worths)
        return replace(self.indices, insurance_worth=insurance, plays=tuple(plays))


def load_ranking(rules: Rules, system: System) -> Ranking | None:
    """A counting system's indices and their gains from the disk cache, or None if not cached."""
    saved = cache_entry("indices", cache_key(rules, system)).load()
    return ranking_from(json.loads(saved)) if saved else None


def cache_key(rules: Rules, system: System) -> object:
    return without_stakes(rules), system.identity(rules)


def ranking_from(saved: dict[str, Any]) -> Ranking:
    indices = saved.pop("indices")
    for play in indices["plays"]:
        play["action"] = Action(play["action"])
        play["below"] = Action(play["below"])
    indices["plays"] = tuple(Play(**play) for play in indices["plays"])
    return Ranking(Indices(**indices), **saved)
