"""Finding a counting system's indices, ranked by gain. They take seconds, so are cached on disk."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from blackjack.analysis.counting.deviations import Indices
from blackjack.analysis.counting.index_sets import why_no_indices
from blackjack.analysis.counting.ramps import FLAT, Ramp, RampLike, as_ramp
from blackjack.analysis.counting.ranked import Ranking, cache_key, ranking_from
from blackjack.analysis.counting.systems import FLOOR, System, as_system
from blackjack.engine.rules import Rules, without_stakes
from blackjack.engine.sign import as_rules
from blackjack.errors import InputError
from blackjack.files.cache import cached


def most_valuable(indices: Indices, number: int) -> Indices:
    """The best `number` indices, counting insurance as one."""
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
    """Compute the index plays for a counting system, given as a name or ten tags (`count`).

    The plays are ranked by their gain at flat bets, or with the bet ramp `ramp`.
    """
    table = as_rules(rules)
    bets = FLAT if ramp is None else as_ramp(ramp, table.min_bet)
    return measured_indices(table, as_system(count, rounding, start), bets)


def measured_indices(rules: Rules, system: System, ramp: Ramp) -> Indices:
    """The indices, plus the count's correlations and efficiency, which are slow to compute."""

    def compute() -> object:
        from blackjack.analysis.counting.efficiency import measures  # NumPy is slow to import

        return measures(without_stakes(rules), system)

    indices = ranking_for(rules, system).at(ramp)
    return replace(indices, **cached("measures", cache_key(rules, system), compute))


def ranking_for(rules: Rules, system: System) -> Ranking:
    if reason := why_no_indices(rules):
        raise InputError(reason)

    def compute() -> object:
        from blackjack.analysis.counting.indices import compute_indices  # NumPy is slow to import

        return asdict(compute_indices(without_stakes(rules), system))

    return ranking_from(cached("indices", cache_key(rules, system), compute))
