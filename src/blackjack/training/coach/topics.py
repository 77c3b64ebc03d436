"""Picks the chart cells worth learning, and sorts them into study topics such as soft hands."""

from collections.abc import Sequence

from blackjack.analysis.charts.chart import (
    DOUBLED_HARD,
    FREE_HARD,
    FREE_SOFT,
    HARD,
    PAIRS,
    SOFT,
    SWITCHES,
    Cell,
)
from blackjack.engine.actions import DOUBLE, SURRENDER, Action, has_choice_after_double, table_moves
from blackjack.engine.cards import ACE
from blackjack.engine.columns import UPCARDS, columns_of
from blackjack.engine.rules import Rules

LEVELS = NEW, PLAYS, COUNTS = "new", "plays", "counts"
"""The skill levels that a person can claim."""
INSURANCE = Cell("insurance", 0, ACE)
"""The stand-in chart cell under which insurance decisions are recorded."""
DOUBLES, SURRENDERS, DIFFERENCES = "doubles", "surrender", "differences"
TOPICS = (HARD, SOFT, PAIRS, DOUBLES, SURRENDERS, DIFFERENCES)
_ROWS_THAT_MATTER: dict[str, Sequence[int]] = {
    HARD: range(8, 18),
    SOFT: range(13, 21),
    PAIRS: UPCARDS,
}
"""Below hard 8 a hand hits, and above hard 17 or soft 20 it stands, at any usual table."""


def cells_that_matter(rules: Rules) -> list[Cell]:
    tables: dict[str, Sequence[int]] = dict(_ROWS_THAT_MATTER)
    if rules.house_shows == 2:  # against a made hand, even a 20 may have to hit
        tables[HARD] = range(8, 21)
    if rules.split_hands == 1:
        del tables[PAIRS]
    elif rules.free_splits:
        tables |= {FREE_HARD: tables[HARD], FREE_SOFT: tables[SOFT]}
    if DOUBLE in table_moves(rules) and has_choice_after_double(rules, 1):
        tables[DOUBLED_HARD] = range(12, 18)
    if rules.switch:
        tables[SWITCHES] = [2]
    rows = [(table, hand) for table, hands in tables.items() for hand in hands]
    return [Cell(*row, column) for row in rows for column in columns_of(rules)]


def is_in_topic(cell: Cell, topic: str) -> bool:
    """Whether a chart cell belongs to a study topic.

    The doubling and surrender topics include nearby cells where that move is wrong, so that the
    answer is not always the same.
    """
    cell = cell.paid
    if topic == DOUBLES:
        return cell.is_doubled or cell.hand in {HARD: range(8, 12), SOFT: range(13, 20)}.get(
            cell.table, ()
        )
    if topic == SURRENDERS:
        total = cell.as_total
        return total.table == HARD and 14 <= total.hand <= 17 and cell.upcard in UPCARDS[-4:]
    return cell.table == topic


def topic_of(cell: Cell, right: Action, taken: Action) -> str:
    """Return the topic to study after a mistake in a cell."""
    cell = cell.paid
    if cell.table == SWITCHES:
        return DIFFERENCES
    if cell.table == PAIRS:
        return PAIRS
    if cell.is_doubled:
        return DOUBLES
    if SURRENDER in (right, taken):
        return SURRENDERS
    return DOUBLES if DOUBLE in (right, taken) and cell.table == HARD else cell.table
