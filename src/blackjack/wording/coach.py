"""The coach's words."""

from fractions import Fraction

from blackjack.coach.advice import Advice, BetVerdict, Grade, Verdict, Why
from blackjack.counting.systems import System, signed
from blackjack.engine.cards import DECK_SIZE
from blackjack.engine.tokens import in_tokens, show_tokens
from blackjack.wording.figures import percent
from blackjack.wording.keys import as_sentence
from blackjack.wording.reasons import DOING, reason, values_text
from blackjack.wording.thumbs import rule_for


def advice_lines(advice: Advice, bet: float) -> list[str]:
    shoe = "the cards unseen" if advice.exact else "a full shoe (too few cards are left)"
    chart = "agrees" if advice.best is advice.charted else f"says {advice.charted}"
    verdict = f"Best for {shoe}: {advice.best}. The chart {chart}."
    return [verdict, values_text(advice.values, bet), *explanation(advice.why)]


def explanation(why: Why) -> list[str]:
    """The reason, and then the rule of thumb if there is one."""
    return [line for line in (reason(why), rule_for(why)) if line]


def remark(verdict: Verdict) -> list[str]:
    """What the coach says of a move: its verdict, and for a mistake why. By the chart, nothing."""
    spot, taken, better = spot_name(verdict), DOING[verdict.taken], DOING[verdict.better]
    if verdict.grade is Grade.BY_THE_CHART:
        return []
    if not verdict.is_mistake:
        why = (
            "for the cards left" if verdict.grade is Grade.BY_THE_CARDS else "by the count's index"
        )
        return [f"{spot}: the chart says {verdict.better}, but {taken} is right {why}."]
    cost = f"{taken.capitalize()} cost {_amount(verdict.cost)}."
    if not verdict.cost:
        cost = f"With just these cards, {taken} happened to cost nothing."
    if verdict.count is not None:
        said = f"{spot}: at a count of {signed(verdict.count)}, your index says {verdict.better}."
    else:
        said = f"{spot}: {better} was better."
    if not verdict.why or (verdict.count is not None and not verdict.cost):
        return [f"{said} {cost}"]
    return [
        f"{said} {cost}",
        *(explanation(verdict.why) if verdict.tests_chart else [reason(verdict.why)]),
    ]


def bet_remark(verdict: BetVerdict) -> str:
    planned = f"bets {show_tokens(verdict.planned)}" if verdict.planned else "only watches"
    placed = show_tokens(verdict.placed)
    said = f"At a count of {signed(verdict.at)} your ramp {planned}, not {placed}."
    if verdict.cost:
        return f"{said} With {_edge(verdict.edge)}, that cost {_amount(verdict.cost)}."
    if verdict.placed > verdict.planned:
        return f"{said} That costs nothing on average, but it is more risk than you planned."
    return f"{said} Just these cards were no better than even, so it cost nothing."


def miscount_remark(running: Fraction, misled: BetVerdict) -> str:
    """`misled` has the bet that the wrong count leads to, as if it were placed."""
    said = f"The running count is {signed(running)}."
    if misled.placed == misled.planned:
        return f"{said} This time your count would have led to the same bet."
    bets = f"Yours would bet {show_tokens(misled.placed)}, not {show_tokens(misled.planned)}"
    price = f"costs {_amount(misled.cost)}" if misled.cost else "is more risk than you planned"
    return f"{said} {bets}, which {price}."


def _edge(edge: float) -> str:
    return f"{'you' if edge > 0 else 'the house'} ahead by {percent(abs(edge), 1, sign=False)}"


def _amount(cost: float) -> str:
    return in_tokens(cost) if cost >= 0.005 else "under 0.01 tokens"


def count_line(system: System, running: Fraction, count: int, unseen: int) -> str:
    true = f", true count {signed(count)}" if system.balanced else ""
    decks = f"{unseen / DECK_SIZE:.1f} decks unseen"
    return f"Running count {signed(running)}{true} ({system.name}, {decks})"


def spot_name(verdict: Verdict) -> str:
    return as_sentence(verdict.cell or "insurance")
