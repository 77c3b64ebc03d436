"""All of a count's indices at one table, and what each is worth at any bets.

They take seconds to work out, so they are kept in the user's cache folder.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from blackjack.charts.chart import Cell, CellChart
from blackjack.counting.deviations import Indices, Play
from blackjack.counting.index_sets import why_no_indices
from blackjack.counting.ramps import FLAT, Ramp, RampLike, as_ramp
from blackjack.counting.systems import FLOOR, System, as_system
from blackjack.engine.actions import Action
from blackjack.engine.rules import Rules, without_stakes
from blackjack.engine.sign import as_rules
from blackjack.errors import InputError
from blackjack.files.cache import CacheEntry, cache_entry


@dataclass(frozen=True)
class Ranking:
    """Each list of numbers is by the count before the deal, as `counts` has them.

    `worths` is for each of the plays, in their order. The last two are the best chart's, so that
    what is cached needs no solver.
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
        """The indices with their worths at these bets, the most valuable first."""
        bets = [ramp.at(count).total for count in self.counts]

        def worth(by_count: list[float]) -> float:
            return max(sum(bet * gain for bet, gain in zip(bets, by_count, strict=True)), 0.0)

        plays: list[Play] = []
        for play, by_count in zip(self.indices.plays, self.worths, strict=True):
            plays.append(replace(play, worth=worth(by_count)))
        plays.sort(key=lambda play: -play.worth)
        insurance = worth(self.insurance_worths)
        return replace(self.indices, insurance_worth=insurance, plays=tuple(plays))


def most_valuable(indices: Indices, number: int) -> Indices:
    """The best so many, of which insurance may be one."""
    better = sum(play.worth > indices.insurance_worth for play in indices.plays)
    if indices.insurance is not None and better < number:
        return replace(indices, plays=indices.plays[: number - 1])
    return replace(indices, insurance=None, insurance_worth=0.0, plays=indices.plays[:number])


def find_indices(
    rules: Rules | str = "standard",
    count: str | Sequence[float] = "hi-lo",
    *,
    ramp: RampLike | None = None,
    rounding: str = FLOOR,
    start: int | None = None,
) -> Indices:
    """The count at which each play changes, for a named system or ten tags.

    The plays are ranked by their worth at flat bets, or at those of a `ramp`.
    """
    table = as_rules(rules)
    bets = FLAT if ramp is None else as_ramp(ramp, table.min_bet)
    return measured_indices(table, as_system(count, rounding, start), bets)


def measured_indices(rules: Rules, system: System, ramp: Ramp) -> Indices:
    """With the count's correlations and efficiency, which are slow, and which no move goes by."""
    indices = ranking_for(rules, system).at(ramp)
    entry = _entry("measures", rules, system)
    if not (saved := entry.load()):
        from blackjack.counting.efficiency import measures  # NumPy is slow to import

        saved = json.dumps(measures(without_stakes(rules), system)).encode()
        entry.save(saved)
    return replace(indices, **json.loads(saved))


def kept_ranking(rules: Rules, system: System) -> Ranking | None:
    saved = _entry("indices", rules, system).load()
    return _from_json(saved) if saved else None


def ranking_for(rules: Rules, system: System) -> Ranking:
    if reason := why_no_indices(rules):
        raise InputError(reason)
    if kept := kept_ranking(rules, system):
        return kept

    from blackjack.counting.indices import work_out_indices  # NumPy is slow to import

    ranking = work_out_indices(without_stakes(rules), system)
    _entry("indices", rules, system).save(json.dumps(asdict(ranking)).encode())
    return ranking


def _entry(kind: str, rules: Rules, system: System) -> CacheEntry:
    return cache_entry(kind, (without_stakes(rules), system.identity(rules)))


def _from_json(saved: bytes) -> Ranking:
    keys = json.loads(saved)
    indices = keys.pop("indices")
    for play in indices["plays"]:
        play["action"] = Action(play["action"])
        play["below"] = Action(play["below"])
    indices["plays"] = tuple(Play(**play) for play in indices["plays"])
    return Ranking(Indices(**indices), **keys)
