"""Which indices a counter plays: a published set, the best few, all of them, or their own."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from blackjack.charts.chart import CellChart
from blackjack.counting.deviations import NO_INDICES, Deviations, Indices
from blackjack.counting.index_cache import ranking_for
from blackjack.counting.index_rows import FAB_4, ILLUSTRIOUS_18, Row, indices_of, row_from_json
from blackjack.counting.ramps import Ramp
from blackjack.counting.ranking import most_valuable
from blackjack.counting.systems import System, as_system
from blackjack.engine.rules import Rules
from blackjack.errors import InputError, did_you_mean, printable, quoted, shown
from blackjack.files.paths import as_path
from blackjack.files.text import naming, read_bytes

_PUBLISHED = {"i18": ILLUSTRIOUS_18, "fab4": FAB_4, "i18+fab4": ILLUSTRIOUS_18 + FAB_4}
_TITLES = {"i18": "Illustrious 18", "fab4": "Fab 4"}
NAMES = (*_PUBLISHED, "all", "none", "top:N")
_EVERY_PLAY = 10**6


@dataclass(frozen=True)
class IndexSet:
    """Some `rows`, or the `top` so many of the count's own indices, or some already `found`.

    `notes` say how a file was read.
    """

    name: str
    rows: tuple[Row, ...] = ()
    top: int = 0
    found: Indices | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)

    def __bool__(self) -> bool:
        return bool(self.rows or self.top or self.found)

    @property
    def is_published(self) -> bool:
        return self.rows == _PUBLISHED.get(self.name)

    def __str__(self) -> str:
        if self.is_published:
            titles = " and ".join(_TITLES[part] for part in self.name.split("+"))
            return f"Don Schlesinger's {titles}"
        if self.top:
            number = "all of the count's" if self == ALL else f"the count's best {self.top}"
            return f"{number} indices"
        return f"your {len(self.rows)} indices" if self.rows else "no indices"

    def as_json(self) -> object:
        """Its name, or a file's name and rows, since the file may be gone by the next time."""
        if self == named_index_set(self.name):
            return self.name
        return {"file": self.name, "rows": self.rows}

    @classmethod
    def from_json(cls, saved: Any) -> "IndexSet":
        if not isinstance(saved, str):
            return cls(printable(saved["file"]), tuple(map(row_from_json, saved["rows"])))
        if (named := named_index_set(saved)) is None:
            raise InputError(f"unknown indices {quoted(saved)}.")
        return named

    def check_count(self, system: System) -> None:
        if self.is_published and system.tags != as_system("hi-lo").tags:
            raise InputError(
                f"{self.name} is for hi-lo, not {system.name}. "
                f"Use top:{len(self.rows)} for that count's own best indices."
            )

    def indices(self, rules: Rules, system: System, ramp: Ramp | None = None) -> Indices:
        """The best few are those for the `ramp`, or else for a usual one."""
        from blackjack.charts.best import solve  # Numba is slow to import

        self.check_count(system)
        if self.top:
            ranking = ranking_for(rules, system)
            return most_valuable(ranking.at(ramp or ranking.usual_ramp()), self.top)
        return self.found or indices_of(self.rows, solve(rules).chart)


ALL = IndexSet("all", top=_EVERY_PLAY)
IndexSetLike = str | os.PathLike[str] | Indices | IndexSet


def as_index_set(given: IndexSetLike) -> IndexSet:
    """From one of the `NAMES`, a file, or what `find_indices` gave."""
    if isinstance(given, IndexSet):
        return given
    if isinstance(given, Indices):
        return IndexSet("found", found=given)
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"indices are a name, a file or an Indices, not {shown(given)}.")
    if isinstance(given, str) and (named := named_index_set(given)) is not None:
        return named
    path = as_path(given)
    if not os.path.exists(path) and not path.suffix:  # noqa: PTH110 (never raises)
        guess = did_you_mean(str(given), NAMES)
        raise InputError(
            f"unknown indices {quoted(given)}.{guess} Give {', '.join(NAMES)} or a file."
        )
    return _read(path)


def named_index_set(text: str) -> IndexSet | None:
    name = (
        re.sub(r"[ _-]", "", text.lower())
        .replace("illustrious", "i")
        .replace("fab4+i18", "i18+fab4")
    )
    if name in _PUBLISHED:
        return IndexSet(name, _PUBLISHED[name])
    if top := re.fullmatch(r"top:?(\d{1,4})", name):
        return IndexSet(f"top:{int(top[1])}", top=int(top[1]))
    return {"all": ALL, "none": IndexSet("none")}.get(name)


def usual_indices(system: System) -> IndexSet:
    """What most counters learn: the published 22 for Hi-Lo, and else as many of the count's own."""
    is_hi_lo = system.tags == as_system("hi-lo").tags
    return as_index_set("i18+fab4" if is_hi_lo else "top:22")


def strategy_for(
    rules: Rules,
    system: System | None,
    played: IndexSet | None,
    ramp: Ramp | None = None,
    chart: CellChart | None = None,
) -> Deviations:
    """A chart, or the best one, with some indices.

    The count's own indices were found for the best chart, so they leave a user's wrong cells alone.
    """
    from blackjack.charts.best import solve
    from blackjack.charts.mistakes import wrong_cells

    indices = played.indices(rules, system, ramp) if played and system else NO_INDICES
    if chart and played and played.top:
        return Deviations(chart, indices, frozenset(wrong_cells(chart, rules)))
    return Deviations(chart or solve(rules).chart, indices)


def _read(path: Path) -> IndexSet:
    from blackjack.counting.index_files import read_indices  # its parsers are slow to import

    with naming(path):
        rows, notes = read_indices(read_bytes(path))
    told = f"Read {len(rows)} {'index' if len(rows) == 1 else 'indices'} from {printable(path)}."
    return IndexSet(printable(path.name), rows, notes=(told, *notes))
