"""Working out what each column of a casino session log holds (its role), such as date or net win.

A wrong guess would give a confident, wrong verdict on someone's money. So a column has a role only
where its heading and its cells leave no doubt, or where the user has given it one.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from blackjack.analysis.sessions import dates
from blackjack.analysis.sessions.headings import (
    AMOUNTS,
    BREAK,
    BREAKS,
    BUY_IN,
    CASH_OUT,
    CASINO,
    CURRENCY,
    DATE,
    END,
    EXPECTED,
    GAME,
    HOURS,
    IGNORE,
    LENGTH,
    LOST,
    MINUTES,
    NET,
    NOTE,
    SD,
    SECONDS,
    START,
    TIME,
    UNITS,
    WON,
    role_by,
)
from blackjack.analysis.sessions.session import currency_of, read_hours
from blackjack.engine.amounts import read_money
from blackjack.errors import InputError, quoted, with_tip

_OUR_EXPORT = {"date", "hours", "net", GAME, EXPECTED, SD}
OUR_GAME = "table and bets"
"""In our own export, the table and the bets that a session was played at."""
_BLACKJACK = re.compile(r"bj|black ?jack", re.IGNORECASE)
_NO_BLACKJACK = re.compile(
    r"\b(poker|hold ?'?em|nlh?e?|plo|omaha|uth|mtt|craps|roulette|baccarat|slots?|sports|pai ?gow"
    r"|keno|bingo|deposits?|withdrawals?|withdraw|transfer|expenses?|bonus)\b",
    re.IGNORECASE,
)
_PLAIN_HOURS = 12
"""A length with no unit is taken as hours up to here. More could be minutes."""
_MOST_REBUYS = 9
_ONLY_ONE = (DATE, *UNITS, NET, WON, LOST, CASH_OUT, CASINO)


class Column(NamedTuple):
    """A column of a casino session log. `role` is what it holds, such as "date", or "" if unknown.

    `cells` omits blanks. `is_given` is whether the user set the role, and `is_picked` whether the
    user filters the rows by this column.
    """

    heading: str
    role: str
    cells: Sequence[str]
    is_given: bool = False
    is_picked: bool = False

    @property
    def kinds(self) -> list[str]:
        """The distinct texts in the column's cells, ignoring case."""
        return list({cell.casefold(): cell for cell in reversed(self.cells)}.values())[::-1]

    @property
    def picks_rows(self) -> bool:
        """Whether the column could be used to filter the rows, as by game or currency."""
        return self.role in (GAME, CURRENCY) or bool(self.role in ("", IGNORE) and _others_in(self))

    def flag(self, role: str) -> str:
        return f"--column {quoted(f'{self.heading}={role}', 100)}"


def is_blackjack(game: str) -> bool:
    return bool(_BLACKJACK.match(game))


def is_something_else(text: str) -> bool:
    """Whether the text names a game other than blackjack, or a non-game such as a deposit."""
    return bool(_NO_BLACKJACK.search(text)) and not is_blackjack(text)


def is_amount(text: str) -> bool:
    return _can_be_read(read_money, text)


def role_of(heading: str, cells: Sequence[str], headings: Sequence[str]) -> str:
    """What a session log's column holds, such as "date" or "net", or "" if that is in doubt."""
    name, role = heading.lower(), role_by(heading)
    if {other.lower() for other in headings} >= _OUR_EXPORT and name in (GAME, EXPECTED, SD):
        return OUR_GAME if name == GAME else name
    has_clock = any(map(dates.has_clock, cells))
    if not cells:
        return role if role in (*AMOUNTS, CASINO, NOTE) else IGNORE
    if name in ("in", "out") and has_clock:
        return START if name == "in" else END
    if role in (START, END):  # or they may be a bankroll's
        return role if has_clock or not any(map(is_amount, cells)) else ""
    if role in (LENGTH, TIME):
        return _unit_of(role, cells)
    if role == BREAK:
        is_stated = all(re.search(r"\d ?[hm:]|^[-0]$", cell, re.IGNORECASE) for cell in cells)
        return f"{BREAK}-{HOURS}" if is_stated else ""
    if not role and DATE not in map(role_by, headings) and all(map(_is_a_date, cells)):
        return DATE
    if role == DATE and name == "day" and not any(_can_be_read(dates.readings, c) for c in cells):
        return IGNORE
    if role in AMOUNTS and not any(map(is_amount, cells)) and not re.search(r"\d", "".join(cells)):
        return IGNORE  # it says "win" or "loss"
    if not role and (_numbers_the_rows(cells) or not _holds_amounts(cells)):
        return IGNORE
    return role


def doubts(columns: Sequence[Column]) -> Iterator[InputError]:
    """Yield an error for each missing or ambiguous column of a log, with a tip on how to fix it."""
    for check in (_two_of_a_role, _no_length, _no_net, _unsettled_amounts, _other_rows):
        yield from check(columns)
    for column in columns:
        if not column.role and role_by(column.heading) == BREAK:
            tip = f"Give {' or '.join(map(column.flag, BREAKS))}."
            yield _doubt(f"the column {quoted(column.heading)} does not say its unit.", tip)
        elif not column.role:
            tip = f"Give {column.flag('ROLE')}, or {column.flag(IGNORE)}."
            yield _doubt(
                f"the column {quoted(column.heading)} has amounts, but no known role.", tip
            )


def has_length(columns: Sequence[Column]) -> bool:
    timed = {col.role for col in columns if col.is_given or any(map(dates.has_clock, col.cells))}
    return bool(_with(columns, *UNITS)) or {START, END} <= timed


def _unit_of(role: str, cells: Sequence[str]) -> str:
    """What a column of times holds: "hours" (durations), "start" (times of day) or "" (unclear)."""
    is_stated = [bool(re.search(r"\d ?(h|m)", cell, re.IGNORECASE)) for cell in cells]
    if all(_can_be_read(read_hours, cell) for cell in cells):
        unstated = [cell for cell, stated in zip(cells, is_stated, strict=True) if not stated]
        longest = max(map(read_hours, unstated), default=1)
        is_plain = longest <= (24 if all(":" in cell for cell in unstated) else _PLAIN_HOURS)
        is_plain &= longest >= 1 or all(":" in cell for cell in unstated)  # or parts of a day
        if is_plain and (role == LENGTH or any(is_stated)):
            return HOURS
    return START if role == TIME and all(map(dates.has_clock, cells)) else ""


def _is_a_date(text: str) -> bool:
    return not is_amount(text) and _can_be_read(dates.readings, text)


def _numbers_the_rows(cells: Sequence[str]) -> bool:
    counts = ([str(first + row) for row in range(len(cells))] for first in (0, 1))
    return len(cells) > 2 and any(list(cells) in (count, count[::-1]) for count in counts)


def _holds_amounts(cells: Sequence[str]) -> bool:
    amounts = [read_money(cell) for cell in cells if is_amount(cell)]
    return any(amounts) and 2 * len(amounts) >= len(cells)


def _two_of_a_role(columns: Sequence[Column]) -> Iterator[InputError]:
    for role in _ONLY_ONE:
        if len(alike := _with(columns, role)) > 1:
            one, other = (quoted(column.heading) for column in alike[:2])
            tip = f"Leave one out, as with {alike[1].flag(IGNORE)}."
            yield _doubt(f"the columns {one} and {other} could each be the {role}.", tip)
    buy_ins = [column for column in _with(columns, BUY_IN) if not column.is_given]
    if totals := [column for column in buy_ins if "total" in column.heading.lower()]:
        for part in (column for column in buy_ins if column not in totals):
            cause = f"the column {quoted(totals[0].heading)} may include {quoted(part.heading)}."
            yield _doubt(cause, f"If so, give {part.flag(IGNORE)}, or else {part.flag(BUY_IN)}.")


def _no_length(columns: Sequence[Column]) -> Iterator[InputError]:
    if has_length(columns):
        return
    for column in columns:
        name, kind = quoted(column.heading), role_by(column.heading)
        if kind in (LENGTH, TIME) and not column.role:
            cause = f"the column {name} does not say its unit: it has {quoted(column.cells[0])}."
            tip = f"Give {column.flag(HOURS)}, {column.flag(MINUTES)} or {column.flag(SECONDS)}."
            yield _doubt(cause, tip)
        elif kind == TIME and not column.is_given:
            cause = f"no column says how long a session was: {name} may be the time of day."
            yield _doubt(cause, f"If it is the length, give {column.flag(HOURS)}.")
    cause = "no column says how long a session was, in hours or by its start and end."
    yield _doubt(cause, 'If one does, give --column "HEADING=hours".')


def _no_net(columns: Sequence[Column]) -> Iterator[InputError]:
    if not (_with(columns, NET, WON) or (_with(columns, BUY_IN) and _with(columns, CASH_OUT))):
        cause = "no column has the net, and no two have the buy-in and the cash-out."
        yield _doubt(cause, 'If one does, give --column "HEADING=net".')


def _unsettled_amounts(columns: Sequence[Column]) -> Iterator[InputError]:
    buy_ins = _with(columns, BUY_IN)
    for column in columns:
        name = quoted(column.heading)
        if column.is_given or column.role not in AMOUNTS:
            continue
        amounts = [read_money(cell) for cell in column.cells if is_amount(cell)]
        is_vague = column.role == WON or (
            column.heading.lower() == "result" and min(amounts, default=0) >= 0
        )
        is_alone = len(_with(columns, NET, WON, LOST, CASH_OUT)) == 1
        if is_vague and is_alone and buy_ins:
            cause = f"beside {quoted(buy_ins[0].heading)}, {name} may be the cash-out or the net."
            yield _doubt(cause, f"Give {column.flag(CASH_OUT)} or {column.flag(NET)}.")
        if column in buy_ins[1:] and 0 < max(amounts, default=0) <= _MOST_REBUYS:
            cause = f"the column {name} may say how many buy-ins there were, and not their amount."
            yield _doubt(
                cause, f"If so, write their amounts in it. If not, give {column.flag(BUY_IN)}."
            )


def _other_rows(columns: Sequence[Column]) -> Iterator[InputError]:
    for column in (column for column in columns if not column.is_given):
        name = quoted(column.heading)
        if column.role == CURRENCY and len(kinds := column.kinds) > 1:
            cause = (
                f"the column {name} has several currencies: {', '.join(map(quoted, kinds[:4]))}."
            )
            yield _doubt(cause, f"Take one, as with {_where(column, kinds[0])}.")
        elif column.picks_rows and not column.is_picked and (others := _others_in(column)):
            ours = [kind for kind in column.kinds if kind not in others]
            wanted = next(filter(is_blackjack, ours), ours[0] if ours else "Blackjack")
            tip = f"Take some, as with {_where(column, wanted)}, or all with {column.flag(IGNORE)}."
            yield _doubt(f"some rows may not be blackjack: {name} has {quoted(others[0])}.", tip)
    cells = (cell for column in _with(columns, *AMOUNTS) for cell in column.cells)
    if len(currencies := sorted(set(filter(None, map(currency_of, cells))))) > 1:
        cause = f"its amounts are in several currencies: {', '.join(currencies)}."
        yield _doubt(cause, "Save each by itself, or pick its rows by another column with --where.")


def _others_in(column: Column) -> list[str]:
    """The distinct texts in a column that name something other than blackjack, such as "poker"."""
    if column.role == GAME:
        return [kind for kind in column.kinds if not is_blackjack(kind)]
    return list(filter(is_something_else, column.kinds))


def _where(column: Column, text: str) -> str:
    return f"--where {quoted(f'{column.heading}={text}', 100)}"


def _with(columns: Sequence[Column], *roles: str) -> list[Column]:
    return [column for column in columns if column.role in roles]


def _doubt(cause: str, tip: str) -> InputError:
    return with_tip(InputError(cause), tip)


def _can_be_read(read: Callable[[str], object], text: str) -> bool:
    with suppress(InputError):
        read(text)
        return True
    return False
