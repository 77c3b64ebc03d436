"""Works out the hourly cost of each type of mistake made in a checkout (a timed counting test).

The test's few, selected shoes give only how often each is made. Simulation gives what it costs.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from statistics import fmean

from blackjack.analysis.counting.index_sets import NONE
from blackjack.analysis.counting.ramps import Ramp
from blackjack.analysis.counting.slips import NINE_IN_TEN, MissRate
from blackjack.analysis.sessions.expectation import game_text, seeded_run
from blackjack.analysis.sessions.session import Expectation
from blackjack.analysis.simulator.result import Simulation
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.engine.rules import boxes_a_bet
from blackjack.training.store.checkouts import Evidence, Findings, Price

ROUNDS_AN_ERROR = 300
"""It is assumed that a dealer costs a player one bet in so many rounds, unless they call it."""
_LEAST_RATE_SIMULATED = 0.1
"""A lower miss rate costs in proportion, and its own run would be mostly noise."""
_WITHIN_A_COUNT = (0.125, 0.375, 0.625, 0.875)


def findings(scenario: Scenario, evidence: Evidence) -> Findings:
    """Return the hourly win with and without the mistakes in `evidence`, and their costs. Slow."""
    long_run = _LongRun(scenario)
    rate = MissRate.of(evidence.miscounts, scenario.counter.system)
    count, with_misses = long_run.of_the_count(rate)
    changes = [each.change for each in evidence.miscounts]
    prices = {
        "count": Price(
            sum(map(bool, changes)), len(changes), count * rate.likely, count * rate.least
        ),
        "decks": _price(
            evidence.decks, lambda: _either_way(long_run.of_misjudging, evidence.decks)
        ),
        "division": _price(
            evidence.division, lambda: _either_way(long_run.of_shifts, evidence.division)
        ),
        "aces": _price(evidence.aces, lambda: _either_way(long_run.of_aces, evidence.aces)),
        "bets": _price(evidence.bets, lambda: long_run.of_bets(evidence)),
        "chart": _price(evidence.chart, lambda: long_run.of_the_chart(evidence)),
        "indices": _price(
            evidence.indices, lambda: fmean(evidence.indices) * long_run.of_indices()
        ),
        "errors": _price_errors(evidence, long_run.wagered / ROUNDS_AN_ERROR),
    }
    game, hour = game_text(scenario.rules, scenario.ramp), long_run.flawless.rounds_per_hour
    win, cost = long_run.win_in(long_run.flawless), sum(price.cost for price in prices.values())
    sd = (with_misses.sd or 0) * long_run.swing_as_bet(evidence)
    return Findings(
        Expectation(game, win, (long_run.flawless.sd or 0) * math.sqrt(hour)),
        Expectation(game, win - cost, sd * math.sqrt(hour)),
        (with_misses.mean_bet or 0) * hour,  # a plan with this miss rate charges its slips on that
        prices,
    )


def _price(slips: Sequence[float], cost: Callable[[], float]) -> Price:
    """Return the `Price` of one kind of mistake. `cost` is called only if any was made."""
    missed, asked = sum(map(bool, slips)), len(slips)
    if not missed:
        return Price(0, asked, 0, 0)
    likely = max(cost(), 0)
    return Price(missed, asked, likely, likely * _least_share(missed, asked) * asked / missed)


def _either_way(cost: Callable[[Sequence[float]], float], errors: Sequence[float]) -> float:
    """Return the cost of `errors` as made, or with each also made in reverse, whichever is more.

    Always counting too high can improve a timid bet ramp, but that luck should earn no credit.
    """
    return max(cost(errors), cost([*errors, *(-error for error in errors)]))


def _price_errors(evidence: Evidence, value: float) -> Price:
    """Return the hourly cost of missed dealer errors. `value` is the cost of missing them all.

    Challenging a correct payout is charged too, so that nobody gains by challenging every round.
    """
    let_go = _price(evidence.errors, lambda: value * fmean(evidence.errors))
    false = _price(evidence.false_calls, lambda: value * fmean(evidence.false_calls))
    return Price(
        let_go.missed + false.missed,
        let_go.asked + false.missed,
        min(let_go.cost + false.cost, value),
        min(let_go.least + false.least, value),
    )


def _least_share(missed: int, asked: int) -> float:
    """The lower end of Wilson's interval for the proportion `missed / asked`."""
    z = NINE_IN_TEN
    reach = z * math.sqrt(missed * (asked - missed) / asked + z**2 / 4)
    return (missed + z**2 / 2 - reach) / (asked + z**2)


class _LongRun:
    """Prices each kind of mistake in money per hour, simulating only when asked."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.flawless = seeded_run(scenario)
        self.wagered = (self.flawless.mean_bet or 0) * self.flawless.rounds_per_hour

    @staticmethod
    def win_in(result: Simulation) -> float:
        return (result.ev or 0) * result.rounds_per_hour

    def of_the_count(self, rate: MissRate) -> tuple[float, Simulation]:
        """Return (hourly cost of missing cards in the count, the simulation that measured it).

        Multiply the cost by the share of cards missed, such as `rate.likely`, to get money an hour.
        """
        if not rate.likely:
            return 0, self.flawless
        tried = max(round(rate.likely, 2), _LEAST_RATE_SIMULATED)
        result = seeded_run(replace(self._scenario, miss_rate=tried))
        return max(self.win_in(self.flawless) - self.win_in(result), 0) / tried, result

    def of_indices(self) -> float:
        counter = replace(self._scenario.counter, indices=NONE)
        by_the_chart = seeded_run(replace(self._scenario, counter=counter))
        return self.win_in(self.flawless) - self.win_in(by_the_chart)

    def of_the_chart(self, evidence: Evidence) -> float:
        """Return the hourly cost of basic strategy mistakes.

        The test's average loss per round played is applied to all the money bet in an hour.
        """
        played = sum(a + b > 0 for a, b in zip(evidence.planned, evidence.bets, strict=True))
        boxes = boxes_a_bet(self._scenario.rules)
        return sum(evidence.chart) / max(played, 1) * self.wagered / boxes

    def of_misjudging(self, shares: Sequence[float]) -> float:
        return self._of_wrong_counts(lambda count: [count * (1 + share) for share in shares])

    def of_shifts(self, shifts: Sequence[float]) -> float:
        return self._of_wrong_counts(lambda count: [count + shift for shift in shifts])

    def of_aces(self, errors: Sequence[float]) -> float:
        """Return the hourly cost of errors in the ace side count.

        Each error is the aces counted minus the aces seen. Counting too many lowers the count used
        for betting. In a balanced system, that shift is divided by the average decks left.
        """
        rules, counter = self._scenario.rules, self._scenario.counter
        left = rules.decks * (1 - rules.penetration / 2) if counter.system.is_balanced(rules) else 1
        return self.of_shifts([-error * counter.ace_side_count / left for error in errors])

    def of_bets(self, evidence: Evidence) -> float:
        return self._of_other_bets(partial(self._as_bet, evidence))

    def swing_as_bet(self, evidence: Evidence) -> float:
        """Return the factor, at most 1, by which wrong bets scale the win's standard deviation."""
        if not any(evidence.bets):
            return 1
        _, variance = self._at(self._as_planned)
        return min(math.sqrt(self._at(partial(self._as_bet, evidence))[1] / variance), 1)

    def _as_planned(self, count: int) -> list[float]:
        return [self._scenario.ramp.at(count).total]

    def _as_bet(self, evidence: Evidence, count: int) -> list[float]:
        """Return the bets that the person may make at `count`, given their betting errors."""
        (bet,) = self._as_planned(count)
        nearest = min(evidence.planned, key=lambda meant: abs(meant - bet))
        pairs = zip(evidence.planned, evidence.bets, strict=True)
        scale = bet / nearest if nearest else 1
        return [max(bet + scale * off, 0) for meant, off in pairs if meant == nearest]

    def _of_wrong_counts(self, taken_for: Callable[[float], list[float]]) -> float:
        """The hourly cost of betting by wrong true counts.

        `taken_for(count)` lists the counts that the person may mistake the real `count` for.
        """

        def bets_at(count: int) -> list[float]:
            counts = [taken for part in _WITHIN_A_COUNT for taken in taken_for(count + part)]
            return [self._scenario.ramp.at(math.floor(taken)).total for taken in counts]

        return self._of_other_bets(bets_at)

    def _of_other_bets(self, bets_at: Callable[[int], list[float]]) -> float:
        """The hourly cost of betting one of `bets_at(count)` at random, instead of the ramp's bet.

        Overbetting a good shoe wins more, but at more risk, so any extra variance is charged too.
        Each unit of it costs the ramp's win / (2 * the ramp's variance): a certainty equivalent.
        """
        win, variance = self._at(self._as_planned)
        other_win, other_variance = self._at(bets_at)
        risk = max(other_variance - variance, 0) * max(win, 0) / (2 * variance)
        return (win - other_win + risk) * self.flawless.rounds_per_hour

    def _at(self, bets_at: Callable[[int], list[float]]) -> tuple[float, float]:
        """The mean win and variance of a round, betting one of `bets_at(count)` at random."""
        win = variance = 0.0
        for at in self._at_flat_bets.by_count:
            bets = bets_at(at.count)
            win += at.frequency * (at.ev or 0) * boxes_a_bet(self._scenario.rules) * fmean(bets)
            variance += at.frequency * (at.variance or 0) * fmean(bet**2 for bet in bets)
        return win, variance

    @cached_property
    def _at_flat_bets(self) -> Simulation:
        """A flat-bet simulation, which gives the edge even at counts that the ramp sits out."""
        return seeded_run(replace(self._scenario, bets=Ramp(lowest=self._scenario.rules.min_bet)))
