"""What a trip will cost, and its report."""

from collections.abc import Iterator
from dataclasses import dataclass

from blackjack.report.figures import chance, exact_money, money, percent_as_given
from blackjack.report.html import Reported
from blackjack.report.parts import Aside, Bars, Curve, Part, Report

_FEWEST_RUINED = 10
_PLOTTED = "The chance of each result"


@dataclass(frozen=True)
class Trip(Reported):
    """The forecast for a casino trip. `expected` and `sd` are the mean and standard deviation of
    its result over all `rounds`, as if the bankroll never ran out.

    With a progression or a goal, those two cover only the rounds played before the trip stops. Only
    then are `wagered` (the mean total bet) and `mean_result` (the simulated mean result) set.

    Eight in ten of the simulated `trips` end between `low` and `high`. `results` and `shares` are a
    histogram's bin centres and heights. With a progression, `flat` is the same trip with flat bets.
    `game` and `assumed` are text on the rules and the assumptions.
    """

    expected: float
    sd: float
    chance_of_ruin: float | None
    chance_ahead: float
    bankroll_needed: float
    rounds: int
    seed: int
    wagered: float | None
    mean_result: float | None
    chance_of_goal: float | None
    hours: float
    rounds_per_hour: float
    bankroll: float | None
    risk: float
    trips: int
    low: float
    high: float
    results: tuple[float, ...]
    shares: tuple[float, ...]
    game: tuple[str, ...]
    assumed: str
    flat: "Trip | None" = None

    def report(self) -> Report:
        about = Aside("\n".join([*self.game, self.assumed]))
        return [about, _cost(self), _what_to_bring(self), *_endings(self)]


def _cost(trip: Trip) -> str:
    verb, amount = "win" if trip.expected > 0 else "lose", abs(trip.expected)
    mean = f"If you play all {trip.rounds:,} rounds, you {verb} {money(amount)} on average, "
    mean += f"or {money(amount / trip.hours)} an hour."
    if trip.wagered:
        mean = f"You wager {money(trip.wagered)} in all, and {verb} {money(amount)}, on average."
    if trip.chance_of_goal is not None:
        mean = f"You reach your goal {chance(trip.chance_of_goal)} of the time. {mean}"
    return (
        f"{mean} Eight trips in ten end between {_up_or_down(trip.low)} and "
        f"{_up_or_down(trip.high)}. You go home ahead {chance(trip.chance_ahead)} of the time."
    )


def _what_to_bring(trip: Trip) -> str:
    risk = percent_as_given(trip.risk)
    bring = (
        f"To hold the chance of running out to {risk}, bring {exact_money(trip.bankroll_needed)}."
    )
    if trip.risk * trip.trips < _FEWEST_RUINED:
        bring += f" That may be too little: {trip.trips:,} trips cannot show so small a risk."
    if trip.chance_of_ruin is None:
        return bring
    ruin = chance(trip.chance_of_ruin)
    brought = exact_money(trip.bankroll or 0)
    return f"With {brought}, you run out before the end {ruin} of the time. {bring}"


def _endings(trip: Trip) -> Iterator[Part]:
    if trip.flat:
        yield _against_flat(trip, trip.flat)
    if len(trip.results) < 2:
        return
    per_cent = [100 * share for share in trip.shares]
    if trip.flat:
        title = f"{_PLOTTED}: gold by the progression, and blue with flat bets"
        flat = [100 * share for share in trip.flat.shares]
        yield Curve(title, trip.results, per_cent, [flat], "%")
    else:
        title, losses = _PLOTTED, [result < 0 for result in trip.results]
        if trip.chance_of_ruin:
            title += f", beside the {chance(trip.chance_of_ruin)} of running out"
        yield Bars(title, trip.results, per_cent, unit="%", red=losses)


def _against_flat(trip: Trip, flat: Trip) -> str:
    edge = trip.expected / (trip.wagered or 1)
    verb = "win" if edge > 0 else "lose"
    ruin = "" if flat.chance_of_ruin is None else f" run out {chance(flat.chance_of_ruin)},"
    return (
        f"With flat bets you would go home ahead {chance(flat.chance_ahead)} of the time,{ruin} "
        f"and {verb} {money(abs(flat.expected))} on average. A progression changes how you {verb}, "
        f"and not the edge: either way you {verb} {abs(100 * edge):.2f} of every 100 that "
        "you wager."
    )


def _up_or_down(result: float) -> str:
    return f"{money(abs(result))} {'down' if result < 0 else 'up'}"
