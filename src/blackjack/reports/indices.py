"""A list of indices: in the terminal, as CSV, and as a card to print."""

from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import NamedTuple

from rich.console import RenderableType

from blackjack.counting.deviations import Indices, Play, cell_of
from blackjack.counting.systems import signed
from blackjack.engine.actions import DECLINE, INSURE
from blackjack.reports.console import table
from blackjack.wording.figures import percent

IN_TURN = "Where a hand has several rows, they go in turn: surrender, split, double, stand."
_ANY = "any"
_HEADS = ("Hand", "Against", "Play", "From", "Below it")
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


class Card(NamedTuple):
    """Some indices, and the sentences that say what they are for."""

    indices: Indices
    about: list[str]


def listing(indices: Indices, *, in_per_cent: bool) -> RenderableType:
    plays = table(*_HEADS[:3], ">From", _HEADS[4], ">Worth")
    for play in _by_worth(indices):
        worth = percent(play.worth, 4, sign=False) if in_per_cent else f"{100 * play.worth:,.3f}"
        plays.add_row(*_cells(play), worth)
    return plays


def measures(indices: Indices) -> Iterator[RenderableType]:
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


def _by_worth(indices: Indices) -> list[Play]:
    plays = list(indices.plays)
    if (index := indices.insurance) is not None:
        plays.append(Play(_ANY, _ANY, "A", INSURE, index, DECLINE, indices.insurance_worth))
    return sorted(plays, key=lambda play: -play.worth)


def _cells(play: Play) -> list[str]:
    hand = "any hand" if play.action is INSURE else cell_of(play).row_name
    return [hand, play.upcard, play.action, signed(play.index), play.below]


def _csv(card: Card) -> str:
    lines = ["table,hand,upcard,action,index,below,worth"]
    for play in _by_worth(card.indices):
        what = f"{play.table},{play.hand},{play.upcard},{play.action}"
        lines.append(f"{what},{play.index},{play.below},{play.worth:.8f}")
    return "\n".join(lines) + "\n"


def _html(card: Card) -> str:
    plays = _by_worth(card.indices)
    columns = 3 if len(plays) >= _FEWEST_FOR_COLUMNS else 1
    rows = max(-(-len(plays) // columns), 1)
    page = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>Indices</title>',
        f"<style>{_STYLE}</style>\n<h1>Indices</h1>",
        f"<p>{escape(' '.join(card.about))}</p>",
        '<main class="long">' if columns > 1 else "<main>",
    ]
    for start in range(0, len(plays), rows):
        page.append("<table>\n<tr>" + "".join(f"<th>{head}</th>" for head in _HEADS))
        for play in plays[start : start + rows]:
            page.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in _cells(play)))
        page.append("</table>")
    return "\n".join([*page, f"</main>\n<p>{IN_TURN}</p>\n</html>\n"])


WRITERS: Mapping[str, Callable[[Card], str]] = {".csv": _csv, ".html": _html}
