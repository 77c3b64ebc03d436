"""A list of indices: in the terminal, as CSV, and as a card to print."""

from collections.abc import Callable, Iterator, Mapping
from html import escape

from blackjack.analysis.counting.deviations import Index, Indices
from blackjack.analysis.counting.systems import signed
from blackjack.engine.cards import value_name
from blackjack.report.figures import percent
from blackjack.report.parts import Part, Table

IN_TURN = (
    'A move under "But first" comes before the play, if the hand may make it, and its own row '
    "or else the chart calls for it."
)
_HEADS = ("Hand", "Against", "Play", "From", "Below it", "But first")
_FEWEST_FOR_COLUMNS = 40
_STYLE = """
@page { margin: 12mm }
body { font: 11pt/1.3 system-ui, sans-serif; max-width: 180mm; margin: auto }
h1 { font-size: 16pt; margin: 0 }
main { display: flex; gap: 3mm; align-items: start }
main.long { font-size: 6.5pt; line-height: 1.15 }
table { border-collapse: collapse; flex: 1 }
th, td { border: 1px solid #888; text-align: center; padding: 0.1em 0.3em; white-space: nowrap }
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
    columns = 3 if len(plays) >= _FEWEST_FOR_COLUMNS else 1
    rows = max(-(-len(plays) // columns), 1)
    page = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>Indices</title>',
        f"<style>{_STYLE}</style>\n<h1>Indices</h1>",
        f"<p>{escape(' '.join(about))}</p>",
        '<main class="long">' if columns > 1 else "<main>",
    ]
    for start in range(0, len(plays), rows):
        page.append("<table>\n<tr>" + "".join(f"<th>{head}</th>" for head in _HEADS))
        for play in plays[start : start + rows]:
            page.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in _cells(play)))
        page.append("</table>")
    return "\n".join([*page, f"</main>\n<p>{IN_TURN}</p>\n</html>\n"])


WRITERS: Mapping[str, Callable[[list[Index], list[str]], str]] = {".csv": _csv, ".html": _html}
