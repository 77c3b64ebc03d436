"""All of a count's indices at one table, and what each is worth at any bets."""

from dataclasses import dataclass, replace

from blackjack.counting.deviations import Indices, Play
from blackjack.counting.ramps import Ramp, Step

_USUAL_BETS = ((0.16, 2), (0.09, 4), (0.05, 6), (0.025, 8))
"""The units that counters usually bet, in this share of the rounds with the highest counts."""


@dataclass(frozen=True)
class Ranking:
    """Each list of numbers is by the count before the deal, as `counts` has them.

    `shares` are of the rounds. `worths` is for each of the plays, in their order.
    """

    indices: Indices
    counts: list[int]
    shares: list[float]
    insurance_worths: list[float]
    worths: list[list[float]]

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

    def usual_ramp(self) -> Ramp:
        """A spread of 1 to 8, for ranking the plays of a counter whose bets are not known."""
        steps = {}
        for share, units in _USUAL_BETS:
            place = next(n for n in range(len(self.shares) + 1) if sum(self.shares[n:]) <= share)
            steps[self.counts[0] + place] = Step(1, units)
        return Ramp(tuple(sorted(steps.items())))


def most_valuable(indices: Indices, number: int) -> Indices:
    """The best so many, of which insurance may be one."""
    better = sum(play.worth > indices.insurance_worth for play in indices.plays)
    if indices.insurance is not None and better < number:
        return replace(indices, plays=indices.plays[: number - 1])
    return replace(indices, insurance=None, insurance_worth=0.0, plays=indices.plays[:number])
