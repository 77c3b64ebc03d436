"""Sessions as CSV, which `read_log` reads back without loss."""

import csv
import io
import re
from collections.abc import Sequence

from blackjack.analysis.sessions.session import NO_DATE, Session, without_controls


def sessions_as_csv(sessions: Sequence[Session]) -> str:
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(["date", "casino", "hours", "net", "note", "game", "expected", "sd"])
    for session in sessions:
        casino, note, game = map(_as_text, (session.casino, session.note, session.expectation.game))
        hours, net = f"{session.hours:.15g}", f"{session.net:.15g}"
        expected, sd = f"{session.expected:.8f}", f"{session.variance**0.5:.8f}"
        table.writerow([session.date or NO_DATE, casino, hours, net, note, game, expected, sd])
    return text.getvalue()


def _as_text(text: str) -> str:
    """Make text safe for CSV: replace control characters, and put ' before a formula or number."""
    text = without_controls(text)
    return f"'{text}" if re.match(r"[-=+@']|[($€£.,\d)]+$", text) else text


def as_typed(text: str) -> str:
    """Undo the CSV export's escaping: drop the apostrophe before a formula-like text or number."""
    return re.sub(r"^'(?=[-=+@'($€£.,\d)])", "", text)
