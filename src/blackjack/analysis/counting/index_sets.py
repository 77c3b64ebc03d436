"""Which indices a counter plays: a published set, the best few, all of them, or their own."""

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from blackjack.analysis.counting.deviations import Indices
from blackjack.analysis.counting.index_rows import (
    FAB_4,
    ILLUSTRIOUS_18,
    IndexRow,
    row_as_json,
    row_from_json,
)
from blackjack.analysis.counting.systems import HI_LO, System
from blackjack.engine.rules import Rules, is_usual_in
from blackjack.errors import InputError, did_you_mean, printable, quoted, shown, with_tip
from blackjack.files.paths import as_path
from blackjack.files.text import naming, read_bytes
from blackjack.report.figures import as_sentence

_PUBLISHED = {"i18": ILLUSTRIOUS_18, "fab4": FAB_4, "i18+fab4": ILLUSTRIOUS_18 + FAB_4}
_TITLES = {"i18": "Illustrious 18", "fab4": "Fab 4"}
NAMES = (*_PUBLISHED, "all", "none", "top:N")
_EVERY_PLAY = 10**6
_AS_PUBLISHED = (
    *("hit_soft_17", "double", "naturals", "peek", "ties"),
    *("charlie", "house_max_cards", "house_22_pushes"),
)
"""The rules that published indices assume to be as at the standard table."""
_LATE = ("none", "late")


@dataclass(frozen=True)
class IndexSet:
    """The index plays that a counter uses: a fixed list (`rows`), the `top` N for their counting
    system, or a ready-made result (`computed`). `notes` say how a file of them was read."""

    name: str
    rows: tuple[IndexRow, ...] = ()
    top: int = 0
    computed: Indices | None = None
    notes: tuple[str, ...] = field(default=(), compare=False)

    def __bool__(self) -> bool:
        return bool(self.rows or self.top or self.computed)

    @property
    def is_published(self) -> bool:
        return self.rows == _PUBLISHED.get(self.name)

    def __str__(self) -> str:
        if self.is_published:
            titles = " and ".join(_TITLES[part] for part in self.name.split("+"))
            return f"Don Schlesinger's {titles}"
        if self == ALL:
            return "all of the table's indices"
        if self.top:
            return f"the table's best {self.top} indices"
        if len(self.rows) == 1:
            return "your 1 index"
        return f"your {len(self.rows)} indices" if self.rows else "no indices"

    def at(self, rules: Rules) -> "IndexSet":
        """The set to use under `rules`: usually this one, but an empty set for a game with no
        indices. Where Hi-Lo is unbalanced, as with Spanish decks, a published set such as the
        Illustrious 18 is replaced by the same number of the best computed indices."""
        if why_no_indices(rules):
            return NONE
        if self.is_published and not HI_LO.is_balanced(rules):
            return IndexSet(f"top:{len(self.rows)}", top=len(self.rows))
        return self

    def shifted(self, by: int) -> "IndexSet":
        """The indices adjusted for a starting count `by` higher. Only a user's own list changes."""
        if self.is_published:
            return self
        return replace(self, rows=tuple(row._replace(at=row.at + by) for row in self.rows))

    def warning_at(self, rules: Rules) -> str:
        """A warning if the indices do not suit this table, or else ""."""
        if self and (reason := why_no_indices(rules)):
            return f"{as_sentence(reason)} So the play is the chart's."
        if self and self.at(rules) != self:
            return (
                "Those are true counts for decks of 52, and mean nothing here, "
                f"so {self.at(rules)} take their place."
            )
        is_theirs = is_usual_in(rules, _AS_PUBLISHED)
        if not self.is_published or (is_theirs and rules.decks >= 4 and rules.surrender in _LATE):
            return ""
        return (
            "Those indices were made for the usual game of 4 to 8 decks, where the dealer peeks "
            "and stands on soft 17. Some may be wrong at this table, which has its own."
        )

    def as_json(self) -> object:
        """The set's name, or a file's name and rows, since the file may later be gone."""
        if self == named_index_set(self.name):
            return self.name
        return {"file": self.name, "rows": list(map(row_as_json, self.rows))}

    @classmethod
    def from_json(cls, saved: Any) -> "IndexSet":
        if not isinstance(saved, str):
            return cls(printable(saved["file"]), tuple(map(row_from_json, saved["rows"])))
        if (named := named_index_set(saved)) is None:
            raise InputError(f"unknown indices {quoted(saved)}.")
        return named

    def check_count(self, system: System) -> None:
        if self.is_published and system.tags != HI_LO.tags:
            raise with_tip(
                InputError(f"{self} are for Hi-Lo, not {system.title}."),
                f"Use top:{len(self.rows)} for that count's own best indices.",
            )


ALL = IndexSet("all", top=_EVERY_PLAY)
NONE = IndexSet("none")
USUAL = IndexSet("top:22", top=22)
"""The table's best 22: as many as the Illustrious 18 and the Fab 4 together."""
IndexSetLike = str | os.PathLike[str] | Indices | IndexSet


def why_no_indices(rules: Rules) -> str:
    """The reason that a game (Switch, Double Exposure) has no index plays, or "" if it has some."""
    if rules.switch or rules.house_shows > 1:
        return f"there are no indices for {'Switch' if rules.switch else 'Double Exposure'}."
    return ""


def as_index_set(given: IndexSetLike) -> IndexSet:
    """An `IndexSet` from a name such as "i18" or "top:10", a file, or a `find_indices` result."""
    if isinstance(given, IndexSet):
        return given
    if isinstance(given, Indices):
        return IndexSet("found", computed=given)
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
    name = re.sub(r"[ _-]", "", text.lower())
    name = name.replace("illustrious", "i").replace("fab4+i18", "i18+fab4")
    if name in _PUBLISHED:
        return IndexSet(name, _PUBLISHED[name])
    if top := re.fullmatch(r"top:?(\d{1,4})", name):
        return IndexSet(f"top:{int(top[1])}", top=int(top[1]))
    return {"all": ALL, "none": NONE}.get(name)


def _read(path: Path) -> IndexSet:
    from blackjack.analysis.counting.index_files import read_indices  # slow to import

    with naming(path):
        rows, notes = read_indices(read_bytes(path))
    summary = f"Read {len(rows)} {'index' if len(rows) == 1 else 'indices'} from {printable(path)}."
    return IndexSet(printable(path.name), rows, notes=(summary, *notes))
