"""Decides whether a checkout (a timed counting test) is passed, and writes its report."""

from collections.abc import Iterator

from blackjack.analysis.counting.slips import FEWEST_CARDS
from blackjack.analysis.simulator.risk import risk_of_ruin
from blackjack.report.figures import chance, counted, money
from blackjack.report.parts import Aside, Curve, Part, Table
from blackjack.training.drills.checkout.pricing import ROUNDS_AN_ERROR
from blackjack.training.drills.script import Summary
from blackjack.training.progress.words import Link
from blackjack.training.store.checkouts import (
    FAIL,
    NOT_YET,
    PASS,
    SHOES_THAT_COUNT,
    Debrief,
    Evidence,
    Findings,
)

TO_THE_REPLAY = Link("Replay a round", "train replay", "/drill/replay")
_STANDARD = 0.1
"""The share of the plan's win that slips must cost less than."""
_MOST_LATE = 0.1
_FEWEST_CHANCES = 3
"""The index plays, and the dealer's errors, that must have come up for a pass."""
_MOST_NOTES = 20
_SLIPS = {
    "count": ("The running count", "count"),
    "decks": ("The decks left", "decks"),
    "division": ("The division", "true"),
    "aces": ("The side count of aces", "aces"),
    "bets": ("Bets", "bets"),
    "chart": ("The chart", "strategy"),
    "indices": ("Indices", "deviations"),
    "errors": ("The dealer's errors", "payouts"),
}
"""Each kind of slip's name, and the drill for it."""


def verdict_on(findings: Findings, evidence: Evidence, shoes: int, *, has_indices: bool) -> str:
    """Return the result of a counting test: `PASS`, `FAIL` or `NOT_YET` (inconclusive).

    It is a fail only if even the lower bound on the cost of the mistakes is too much.
    """
    prices, allowed = findings.prices.values(), _allowed(findings)
    if sum(price.least for price in prices) > allowed:
        return FAIL
    is_enough = shoes >= SHOES_THAT_COUNT or (
        sum(each.cards for each in evidence.miscounts) >= FEWEST_CARDS
        and len(evidence.errors) >= _FEWEST_CHANCES
        and (len(evidence.indices) >= _FEWEST_CHANCES or not has_indices)
    )
    is_in_time = sum(evidence.late) <= _MOST_LATE * len(evidence.late)
    return PASS if is_enough and is_in_time and _cost(findings) <= allowed else NOT_YET


def costliest(debrief: Debrief) -> str | None:
    """Return a counting test's costliest type of mistake, such as "bets", or None if all cost 0."""
    prices = debrief.findings.prices
    kind = max(prices, key=lambda kind: prices[kind].cost)
    return kind if prices[kind].cost else None


def best_drill(debrief: Debrief) -> str | None:
    """Return the name of the drill that would help most after a counting test, or None."""
    is_slow = debrief.late > _MOST_LATE
    kind = costliest(debrief)
    if is_slow and _cost(debrief.findings) <= _allowed(debrief.findings):
        return "countdown"
    return _SLIPS[kind][1] if kind else None


def summary_of(debrief: Debrief, titles: dict[str, str]) -> Summary:
    """Return the closing report of a counting test. `titles` maps drill names to their titles."""
    links = [TO_THE_REPLAY]
    report = list(_report(debrief))
    if drill := best_drill(debrief):
        report.append(f"The drill that would gain most: {titles[drill]}. Today takes it up.")
        links.insert(0, Link("Start that drill", f"train {drill}", f"/drill/{drill}"))
    return Summary(debrief.verdict, (_headline(debrief),), links=tuple(links), report=report)


def _allowed(findings: Findings) -> float:
    return _STANDARD * max(findings.flawless.win_per_hour, 0)


def _cost(findings: Findings) -> float:
    return sum(price.cost for price in findings.prices.values())


def _headline(debrief: Debrief) -> str:
    flawless, as_played, *_ = debrief.findings
    perfect = f"Played perfectly, this plan {_wins(flawless.win_per_hour)} an hour."
    if not (kind := costliest(debrief)):
        return f"{perfect} You made no slip that would cost any of that."
    yours = f"As you played it, it {_wins(as_played.win_per_hour)}"
    if debrief.bankroll and flawless.win_per_hour > 0 and as_played.sd_per_hour:
        ours, least = (
            chance(risk_of_ruin(each.win_per_hour, each.sd_per_hour, debrief.bankroll))
            for each in (as_played, flawless)
        )
        yours += f", and your risk is {ours} and not {least}" * (ours != least)
    is_most = 2 * debrief.findings.prices[kind].cost > _cost(debrief.findings)
    part = "Most of the loss" if is_most else "The largest part of the loss"
    return f"{perfect} {yours}. {part} is in {_SLIPS[kind][0].lower()}."


def _wins(amount: float) -> str:
    return f"{'loses' if amount < 0 else 'wins'} {money(abs(amount))}"


def _report(debrief: Debrief) -> Iterator[Part]:
    findings = debrief.findings
    yield _by_the_standard(debrief)
    rows = [
        [_SLIPS[kind][0], f"{price.missed:.0f} of {price.asked:.0f}", money(price.cost)]
        for kind, price in findings.prices.items()
        if price.asked
    ]
    yield Table(["Slips in", ">Wrong", ">Cost an hour"], rows)
    yield debrief.miss_rate
    for number, points in enumerate(debrief.counts, start=1):
        if points:
            rounds, yours, right = zip(*points, strict=True)
            title = f"Shoe {number}, by round: your running count, and in blue the right one"
            yield Curve(title, rounds, yours, [right], is_small=True)
    if debrief.notes:
        more = len(debrief.notes) - _MOST_NOTES
        rest = [f"The replay has {more} more."] * (more > 0)
        yield "\n".join([*debrief.notes[:_MOST_NOTES], *rest])
    yield Aside(
        f"{findings.flawless.game}. It assumes that a dealer's errors cost one bet in "
        f"{ROUNDS_AN_ERROR} rounds, if they are not called."
    )


def _by_the_standard(debrief: Debrief) -> str:
    findings, shoes = debrief.findings, counted(debrief.shoes, "shoe")
    cost, allowed = _cost(findings), _allowed(findings)
    standard = f"To pass, slips must cost under a tenth of that win, or {money(allowed)} an hour."
    if not allowed:
        standard = "These bets do not win, so they have no room for any slip. Make a plan."
    yours = f"Over {shoes}, yours cost {money(cost)}." if cost else ""
    why = ""
    if debrief.late > _MOST_LATE:
        why = f"Nine in ten choices must be in time, and {debrief.late:.0%} of yours were late."
    elif debrief.verdict == NOT_YET and cost > allowed:
        why = "That may be chance, so take another."
    elif debrief.verdict == NOT_YET:
        why = f"Too little came up in {shoes} to be sure, so take another."
    return " ".join(filter(None, [standard, yours, why]))
