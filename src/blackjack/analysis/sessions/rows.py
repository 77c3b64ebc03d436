"""Parsing one row of a casino session log into a `Session`: its date, hours and net win."""

import datetime
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from blackjack.analysis.sessions import dates
from blackjack.analysis.sessions.columns import OUR_GAME
from blackjack.analysis.sessions.export import as_typed
from blackjack.analysis.sessions.headings import (
    AMOUNTS,
    BREAKS,
    BUY_IN,
    CASH_OUT,
    CASINO,
    DATE,
    END,
    EXPECTED,
    HOURS,
    IGNORE,
    LOST,
    MINUTES,
    NET,
    NOTE,
    SD,
    SECONDS,
    START,
    WON,
)
from blackjack.analysis.sessions.session import NO_DATE, Expectation, Session, read_hours
from blackjack.engine.amounts import read_money
from blackjack.errors import InputError, quoted, with_tip
from blackjack.files.workbook import UNSAVED, UNSAVED_FAULT

Cells = Mapping[str, Sequence[str]]
"""A row's cells that are not empty, by role."""
_AN_HOUR = {HOURS: 1, MINUTES: 60, SECONDS: 3600}
_HOUR, _DAY = datetime.timedelta(hours=1), datetime.timedelta(days=1)
CLOSE_ENOUGH = 0.005
_ROUNDED_UP = 0.5  # hours
_LEAVE_ONE_OUT = 'Leave one out, with --column "HEADING=ignore".'
_TELLS_THE_HALF = re.compile(r"[ap]\.?m|\b0\d[:.]?\d\d|^date ", re.IGNORECASE)
_A_LOSS = ("l", "loss", "lost", "lose")


def date_in(cells: Cells) -> str:
    """The text of a row's date, from its date column or else its start time. "" if it has none."""
    return next(iter(cells.get(DATE, ())), None) or _date_among(cells.get(START, ()))


def read_session(cells: Cells, date: str, order: str) -> Session:
    """Parse a log's row into a session. `date` is the text of its date, or of the date above it,
    and `order` is how to read that, such as "day-first"."""
    if any(UNSAVED in texts for role, texts in cells.items() if role != IGNORE):
        raise InputError(UNSAVED_FAULT)
    day = dates.read_date(date, order) if date.lower() not in ("", NO_DATE) else None
    casino, note = ("; ".join(map(as_typed, cells.get(role, ()))) for role in (CASINO, NOTE))
    typed_net, typed_note = ("".join(cells.get(role, ())) for role in (NET, NOTE))
    if re.fullmatch(r"[-+(]?[$€£]?[0-9.,]+\)?", typed_note) and re.fullmatch(r"\d\d?", typed_net):
        raise InputError(f"its note is {quoted(note)}, so a comma may have shifted its cells.")
    session = Session(day, read_length(cells, day, order), read_net(cells), casino, note).checked()
    if session.net > 0 and any(text.lower() in _A_LOSS for text in cells.get(IGNORE, ())):
        raise InputError("it says that it is a loss, but its net is above 0. Write a minus.")
    if not cells.keys() >= {OUR_GAME, EXPECTED, SD}:
        return session
    expected, sd = (read_money(cells[role][0], decimals=15) for role in (EXPECTED, SD))
    game, hours = as_typed(cells[OUR_GAME][0]), session.hours
    return session._replace(
        expectation=Expectation(game, expected / hours, sd / hours**0.5).checked()
    )


def read_length(cells: Cells, day: datetime.date | None, order: str) -> float:
    """The hours played in a log's row: its stated duration, or else start to end less breaks.
    A stated duration is refused if it is far from the time between the row's start and end."""
    parts = [_in_hours(cells[unit][0], unit) for unit in _AN_HOUR if unit in cells]
    if not parts:
        breaks = (
            _in_hours(text, unit) for role, unit in BREAKS.items() for text in cells.get(role, ())
        )
        return _start_to_end(cells, day, order) - sum(breaks)
    if max(parts) - min(parts) < 2 * CLOSE_ENOUGH:  # it may be given in two units
        parts = parts[:1]
    if len(parts) > 1 and (max(parts[1:]) >= 1 or (HOURS in cells and parts[0] % 1)):
        error = InputError("its lengths neither agree nor are the parts of one.")
        raise with_tip(error, _LEAVE_ONE_OUT)
    hours = span = sum(parts)
    with suppress(InputError):
        span = _start_to_end(cells, day, order)
    if not span / 2 <= hours <= span + _ROUNDED_UP:
        lengths = f"its length is {hours:.3g} hours, but its start and end are {span:.3g} apart."
        raise with_tip(InputError(lengths), _LEAVE_ONE_OUT)
    return hours


def read_net(cells: Cells) -> float:
    """The net win in a log's row. If given in several ways, such as by cash-out, all must agree."""
    amounts = {
        role: [read_money(text) for text in cells[role]] for role in AMOUNTS if role in cells
    }
    nets = list(amounts.get(NET, ()))
    if amounts.keys() >= {BUY_IN, CASH_OUT}:
        if amounts[CASH_OUT][0] < 0:
            raise InputError("its cash-out is below 0, so that may be its net.")
        nets.append(round(amounts[CASH_OUT][0] - sum(map(abs, amounts[BUY_IN])), 2))
    if amounts.keys() & {WON, LOST}:
        nets.append(round(sum(amounts.get(WON, ())) - sum(map(abs, amounts.get(LOST, ()))), 2))
    if not nets:
        raise InputError("it has no net, nor both a buy-in and a cash-out. For nothing, write 0.")
    if max(nets) - min(nets) > CLOSE_ENOUGH:
        error = InputError(
            f"its amounts disagree: the net is {min(nets):,.10g} or {max(nets):,.10g}."
        )
        raise with_tip(error, 'Fix it, or leave a column out with --column "HEADING=ignore".')
    return nets[0] + 0.0


def _in_hours(text: str, unit: str) -> float:
    """Parse a duration into hours. A bare number is taken to be in `unit`, such as "minutes"."""
    if text == "-":
        return 0
    if unit == HOURS or not re.fullmatch(r"[\d.,]+", text):
        return read_hours(text)
    return read_money(text, decimals=6) / _AN_HOUR[unit]


def _start_to_end(cells: Cells, day: datetime.date | None, order: str) -> float:
    if not cells.keys() >= {START, END}:
        raise InputError("it has no hours.")
    started = dates.read_clock(cells[START], day or datetime.date.min)
    ended = dates.read_clock(cells[END], started.date())
    if day and (text := _date_among(cells[END])):
        ended = datetime.datetime.combine(dates.read_date(text, order), ended.time())
    is_overnight = started.date() == ended.date() and ended < started
    ended += _DAY * is_overnight
    # 11:00 to 2:00 is three hours on a clock of twelve, and fifteen on one of twenty-four.
    ends = (started, " ".join(cells[START])), (ended, " ".join(cells[END]))
    unsure = [1 <= at.hour <= 12 and not _TELLS_THE_HALF.search(text) for at, text in ends]
    has_halves = re.search(r"[ap]\.?m", " ".join([*cells[START], *cells[END]]), re.IGNORECASE)
    if ended - started > _DAY / 2 and (any(unsure) if has_halves else all(unsure)):
        raise InputError("its start and end do not say whether they are am or pm.")
    return (ended - started) / _HOUR


def _date_among(texts: Sequence[str]) -> str:
    return next((text for text in texts if dates.has_date(text)), "")
