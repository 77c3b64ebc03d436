"""The coach's words."""

from fractions import Fraction

from blackjack.coach.advice import Advice, Grade, Verdict
from blackjack.counting.systems import System, signed
from blackjack.engine.actions import DECLINE, DOUBLE, HIT, INSURE, SPLIT, STAND, SURRENDER
from blackjack.engine.cards import DECK_SIZE
from blackjack.engine.tokens import in_tokens
from blackjack.wording.figures import percent
from blackjack.wording.keys import as_sentence

_ROOM_FOR_UNITS = 66
_DOING = {
    STAND: "standing",
    HIT: "hitting",
    DOUBLE: "doubling",
    SPLIT: "splitting",
    SURRENDER: "surrendering",
    INSURE: "insuring",
    DECLINE: "declining",
}


def advice_lines(advice: Advice) -> tuple[str, str]:
    ranked = sorted(advice.values.items(), key=lambda item: -item[1])
    values = ", ".join(f"{action} {percent(value, 1)}" for action, value in ranked)
    if len(values) < _ROOM_FOR_UNITS:
        values += " of the bet"
    shoe = "the cards unseen" if advice.exact else "a full shoe (too few cards are left)"
    chart = "agrees" if advice.best is advice.charted else f"says {advice.charted}"
    return f"Best for {shoe}: {advice.best}. The chart {chart}.", values


def remark(verdict: Verdict) -> str | None:
    """What the coach says of a move. It says nothing of a move by the chart."""
    spot, taken = spot_name(verdict), _DOING[verdict.taken]
    if verdict.is_mistake:
        cost = in_tokens(verdict.cost) if verdict.cost >= 0.005 else "under 0.01 tokens"
        return f"{spot}: {_DOING[verdict.better]} was better. {taken.capitalize()} cost {cost}."
    if verdict.grade is Grade.BY_THE_CHART:
        return None
    why = "for the cards left" if verdict.grade is Grade.BY_THE_CARDS else "by the count's index"
    return f"{spot}: the chart says {verdict.better}, but {taken} is right {why}."


def count_line(system: System, running: Fraction, count: int, unseen: int) -> str:
    true = f", true count {signed(count)}" if system.balanced else ""
    decks = f"{unseen / DECK_SIZE:.1f} decks unseen"
    return f"Running count {signed(running)}{true} ({system.name}, {decks})"


def spot_name(verdict: Verdict) -> str:
    return as_sentence(verdict.cell or "insurance")
