"""The text of the coach's advice, and of its feedback on moves, bets and counts."""

from dataclasses import replace
from fractions import Fraction

from blackjack.analysis.charts.chart import Cell
from blackjack.analysis.counting.systems import System, signed
from blackjack.engine.rules import Rules, deck_size
from blackjack.report.figures import as_sentence, percent
from blackjack.training.coach.counter_words import index_text
from blackjack.training.coach.reasons import DOING, index_reason, reason, values_text
from blackjack.training.coach.thumb_words import rule_for
from blackjack.training.coach.verdicts import BetVerdict, Grade, Recommendation, Verdict
from blackjack.training.money import in_money, show_money


def advice_lines(advice: Recommendation, bet: float) -> list[str]:
    verdict = advice.verdict
    best, right = verdict.taken, verdict.better
    shoe = "the cards unseen" if advice.exact else "a full shoe (too few cards are left)"
    chart = "agrees" if best is right else f"says {right}"
    first_bets = advice.why.view.hand.bets  # `bet` is the whole stake, and values are by the first
    values = {move: value / first_bets for move, value in advice.values.items()}
    lines = [f"Best for {shoe}: {best}. The chart {chart}.", values_text(values, bet)]
    if verdict.count is not None:
        also = "That is also best" if best is right else f"{DOING[best].capitalize()} is best"
        lines[0] = f"{as_sentence(as_required(verdict))}. {also} for {shoe}."
    lines = [with_rescue_wording(line, verdict.cell) for line in lines]
    return [*lines, *explanation(replace(verdict, why=advice.why))]


def with_rescue_wording(line: str, cell: Cell | None) -> str:
    """Return `line`, with "surrender" replaced by "rescue" if `cell` is for a doubled hand."""
    if cell and cell.is_doubled:
        for word, rescue in (("surrendering", "rescuing"), ("surrender", "rescue")):
            line = line.replace(word, rescue).replace(word.capitalize(), rescue.capitalize())
    return line


def correction(verdict: Verdict) -> str:
    """Name the right move and the one taken, such as "stand, not hit"."""
    return with_rescue_wording(f"{verdict.better}, not {verdict.taken}", verdict.cell)


def explanation(verdict: Verdict) -> list[str]:
    """Return lines on why a graded move was right or wrong, with its index or rule of thumb."""
    if verdict.index and verdict.count is not None:
        return [index_reason(verdict.index, verdict.count), f"{index_text(verdict.index)}."]
    if not verdict.why:
        return []
    return [line for line in (reason(verdict.why), rule_for(verdict.why)) if line]


def remark(verdict: Verdict) -> list[str]:
    """Return the coach's feedback on a graded move. A correct basic strategy move gets none."""
    return [with_rescue_wording(line, verdict.cell) for line in _remark(verdict)]


def _remark(verdict: Verdict) -> list[str]:
    spot, taken = spot_name(verdict), DOING[verdict.taken]
    if verdict.grade is Grade.BY_THE_CHART:
        return []
    if verdict.is_mistake:
        right = as_required(verdict) if verdict.index else f"{DOING[verdict.better]} was better"
        cost = f"{taken.capitalize()} cost {_amount(verdict.cost)}."
        if not verdict.cost:
            cost = "With just these cards, it happened to cost nothing."
        return [f"{spot}: {right}. {cost}", *explanation(verdict)]
    if verdict.grade is Grade.BY_THE_CARDS:
        return [f"{spot}: {as_required(verdict)}, but {taken} is right for the cards left."]
    if verdict.count is None:
        return [f"{spot}: {as_required(verdict)}, but {taken} is right by the count's index."]
    return [f"{spot}: {as_required(verdict)}, so it was right to leave the chart."]


def as_required(verdict: Verdict) -> str:
    if verdict.index and verdict.count is not None:
        return f"at a count of {signed(verdict.count)}, your index says {verdict.better}"
    return f"the chart says {verdict.better}"


def bet_remark(verdict: BetVerdict) -> str:
    planned = f"bets {show_money(verdict.planned)}" if verdict.planned else "only watches"
    placed = show_money(verdict.placed)
    said = f"At a count of {signed(verdict.at)} your ramp {planned}, not {placed}."
    if verdict.cost:
        return f"{said} With {_edge(verdict.edge)}, that cost {_amount(verdict.cost)}."
    if verdict.placed > verdict.planned:
        return f"{said} That costs nothing on average, but it is more risk than you planned."
    return f"{said} Just these cards were no better than even, so it cost nothing."


def miscount_remark(running: Fraction, misled: BetVerdict) -> str:
    """Return feedback on a miscount.

    `running` is the right running count. `misled` grades the bet that the wrong count calls for.
    """
    said = f"The running count is {signed(running)}."
    if misled.placed == misled.planned:
        return f"{said} This time your count would have led to the same bet."
    bets = f"Yours would bet {show_money(misled.placed)}, not {show_money(misled.planned)}"
    price = f"costs {_amount(misled.cost)}" if misled.cost else "is more risk than you planned"
    return f"{said} {bets}, which {price}."


def _edge(edge: float) -> str:
    return f"{'you' if edge > 0 else 'the casino'} ahead by {percent(abs(edge), 1, sign=False)}"


def _amount(cost: float) -> str:
    return in_money(cost) if cost >= 0.005 else f"under {in_money(0.01)}"


def count_line(system: System, running: Fraction, count: int, unseen: int, rules: Rules) -> str:
    true = f", true count {signed(count)}" if system.is_balanced(rules) else ""
    decks = f"{unseen / deck_size(rules):.1f} decks unseen"
    return f"Running count {signed(running)}{true} ({system.title}, {decks})"


def spot_name(verdict: Verdict) -> str:
    return as_sentence(verdict.cell or "insurance")
