"""Checks on saved values. SQLite lets any column hold anything."""

import json
import math

from blackjack.analysis.charts.chart import PAIRS, TABLES, Cell
from blackjack.engine.cards import TEN
from blackjack.engine.columns import EVERY_COLUMN
from blackjack.engine.games import game_of, usual_table
from blackjack.engine.hand import TWENTY_ONE
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import Tokens, as_amount, read_tokens
from blackjack.errors import whole
from blackjack.training.coach.topics import INSURANCE

_LARGEST = 1e120  # its square must still be a float


def saved_count(value: object) -> int:
    return whole(value, "a count", 0, 2**63 - 1)


def saved_number(value: object) -> float:
    if not isinstance(value, int | float) or not math.isfinite(value) or abs(value) > _LARGEST:
        raise ValueError(value)
    return float(value)


def saved_bankroll(value: object) -> Tokens:
    return as_amount(read_tokens(value))


def saved_cell(kind: object, hand: object, upcard: object) -> Cell:
    if (kind, hand, upcard) == INSURANCE[:3]:
        return INSURANCE
    if kind not in TABLES or upcard not in EVERY_COLUMN:
        raise ValueError(kind, upcard)
    highest = TEN if kind == PAIRS else TWENTY_ONE
    return Cell(str(kind), whole(hand, "a hand", 1, highest), saved_count(upcard))


def saved_game(value: object) -> str:
    if not isinstance(value, str) or game_of(usual_table(value)) != value:
        raise ValueError(value)
    return value


def saved_rules(text: str) -> Rules:
    """Parse saved rules. A key that an older release did not have keeps its default."""
    return Rules().replace(**json.loads(text))
