"""A list of indices: in the terminal, as CSV, and as a card to print."""

import math
from collections.abc import Callable, Iterator, Mapping

from blackjack.analysis.counting.deviations import Index, Indices
from blackjack.analysis.counting.systems import signed
from blackjack.engine.cards import value_name
from blackjack.report.figures import percent
from blackjack.report.html import as_html, printed_page
from blackjack.report.parts import Part, Table

IN_TURN = (
    'A move under "But first" comes before the play, if the hand may make it, and its own row '
    "or else the chart calls for it."
)
_HEADS = ("Hand", "Against", "Play", "From", "Below it", "But first")
_FEWEST_FOR_COLUMNS = 40
_STYLE = """
main { display: flex; gap: 3mm; align-items: start }
main.long { font-size: 6.5pt; line-height: 1.15 }
table { flex: 1 }
th[scope=row] { font-weight: normal }
td:nth-child(3), td:nth-child(4) { font-weight: bold }
"""


def listing(indices: list[Index], *, has_gains: bool) -> Part:
    heads = [*_HEADS[:3], ">From", *_HEADS[4:], *([">Worth"] if has_gains else [])]
    rows = [[*_cells(index), f"{100 * index.worth:,.3f}"] for index in indices]
    return Table(heads, [row[: len(heads)] for row in rows])


def measures(indices: Indices) -> Iterator[Part]:
    yield (
        f"Betting correlation: {indices.betting_correlation:.2f}. "
        f"Playing efficiency: {indices.playing_efficiency:.2f}. "
        f"Insurance correlation: {indices.insurance_correlation:.2f}."
    )
    effects = indices.effects_of_removal
    yield (
        "What taking a card out of one deck adds to the player's edge, in per cent:\n"
        + "".join(f"{card:>7}" for card in effects)
        + "\n"
        + "".join(f"{percent(effect)[:-1]:>7}" for effect in effects.values())
    )


def _cells(index: Index) -> list[str]:
    cell = index.cell
    place = [cell.row_name, value_name(cell.upcard)] if cell else ["any hand", "A"]
    return [*place, index.action, signed(index.at), index.below, " or ".join(index.first)]


def _csv(indices: list[Index], _about: list[str]) -> str:
    lines = ["table,hand,upcard,action,index,below,worth"]
    for cell, action, at, below, _, worth in indices:
        place = f"{cell.table},{cell.hand_name},{value_name(cell.upcard)}" if cell else "any,any,A"
        lines.append(f"{place},{action},{at},{below},{worth:.8f}")
    return "\n".join(lines) + "\n"


def _html(plays: list[Index], about: list[str]) -> str:
    is_long = len(plays) >= _FEWEST_FOR_COLUMNS
    rows, height = list(map(_cells, plays)), math.ceil(len(plays) / (3 if is_long else 1)) or 1
    tables = as_html([Table(_HEADS, rows[at : at + height]) for at in range(0, len(rows), height)])
    main = f'<main class="{"long" if is_long else ""}">{tables}</main>'
    return printed_page("Indices", _STYLE, as_html([" ".join(about)]), main, as_html([IN_TURN]))


WRITERS: Mapping[str, Callable[[list[Index], list[str]], str]] = {".csv": _csv, ".html": _html}
