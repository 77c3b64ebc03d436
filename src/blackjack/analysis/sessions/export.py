"""Sessions as CSV, which `read_log` takes back whole."""

import csv
import io
import re
from collections.abc import Sequence

from blackjack.analysis.sessions.session import NO_DATE, Session, without_controls


def sessions_as_csv(sessions: Sequence[Session]) -> str:
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(["date", "casino", "hours", "net", "note", "game", "expected", "sd"])
    for it in sessions:
        casino, note, game = map(_as_text, (it.casino, it.note, it.expectation.game))
        played = it.date or NO_DATE, casino, f"{it.hours:.15g}", f"{it.net:.15g}"
        table.writerow([*played, note, game, f"{it.expected:.8f}", f"{it.variance**0.5:.8f}"])
    return text.getvalue()


def _as_text(text: str) -> str:
    """So that no spreadsheet takes it for a formula or a number, and no terminal obeys it."""
    text = without_controls(text)
    return f"'{text}" if re.match(r"[-=+@']|[($€£.,\d)]+$", text) else text


def as_typed(text: str) -> str:
    """A text without the mark that an export puts before it."""
    return re.sub(r"^'(?=[-=+@'($€£.,\d)])", "", text)
