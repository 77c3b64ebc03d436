"""Recognising the column headings of a casino session log, such as "Date" or "Buy-in"."""

import re
from functools import lru_cache

DATE, START, END = WHEN = "date", "start", "end"
HOURS, MINUTES, SECONDS = UNITS = "hours", "minutes", "seconds"
NET, WON, LOST, BUY_IN, CASH_OUT = AMOUNTS = "net", "won", "lost", "buy-in", "cash-out"
CASINO, NOTE, IGNORE = "casino", "note", "ignore"
BREAKS = {"break-hours": HOURS, "break-minutes": MINUTES}
"""Time that is taken off between the start and the end, with its unit."""
ROLES = (*WHEN, *UNITS, *BREAKS, *AMOUNTS, CASINO, NOTE, IGNORE)
"""The roles that a user can give a column."""
GAME, CURRENCY, EXPECTED, SD = "game", "currency", "expected", "sd"
LENGTH, BREAK, TIME = "length", "break", "time"
"""Headings whose role depends on their cells: those with no stated unit, and a bare "Time"."""

_LENGTH = "(total)?(session|play(ing)?|table)?(duration|length)|(play(ing)?|table)time|timeplayed"
_AT = "(time|date|datetime|at)?"
_HEADINGS = {
    DATE: "(session)?(date|day)(played|time|andtime)?|when",
    START: f"(session)?(from|start(ed)?|beg[ia]n|arriv(ed?|al)){_AT}|(time|clock)in",
    END: f"(session)?(to|until|end(ed)?|finish(ed)?|stop(ped)?|left){_AT}|(time|clock)out",
    HOURS: "(hours?|hrs?|h)(played)?",
    MINUTES: "(minutes|mins)(played)?",
    SECONDS: "(seconds|secs)(played)?",
    LENGTH: _LENGTH,
    BREAK: "(breaks?|pauses?)(time)?",
    TIME: "time",
    NET: "net(result|win|profit)?|result|profit|pnl|plusminus"
    "|(net)?(win|won|profit|gain|w|p)(or|and)?(loss|lost|l)",
    WON: "(amount)?(wins?|won|winnings)",
    LOST: "(amount)?(loss(es)?|lost)",
    BUY_IN: "(total)?(buy|bought)ins?|in|cashin|rebuys?(costs?|amount)?|addons?",
    CASH_OUT: "cash(ed)?out|out",
    CASINO: "casino|location|venue|place|where",
    NOTE: "notes?|comments?|remarks?|memo",
    GAME: "game(type|played)?",
    CURRENCY: "currency|ccy",
    IGNORE: "no|nr|num(ber)?|id|index|row|session(no|nr|number|id)?|bankroll|balance"
    "|(week)?day(ofweek|oftheweek)?|week|month|year"
    "|hands(played)?|rounds|shoes|decks|players|seats?|table|pen(etration)?|spread|stakes?"
    "|(table)?(min|max)(imum)?(bet)?|(base|flat)?bet(size)?|unit(size)?|limits?|ev|expected(value)?",
}
_NO_SESSIONS_OWN = re.compile(
    r"/ ?(h|hr|hour|min|hand|round|100)\b|\bper\b|%|^#$"
    r"|\b(hourly|rate|roi|avg|average|running|cumulative|cum|ytd|to date|so far)\b"
)
"""Row numbers, rates and running totals."""
_UNIT_WORDS = {
    HOURS: "h|hrs?|hours?|h+:mm(:ss)?",
    MINUTES: "mins?|minutes",
    SECONDS: "s|secs?|seconds",
}
_CURRENCY = re.compile(r"\b(in )?(usd|eur|gbp|cad|aud|chf)\b")


@lru_cache(maxsize=1024)
def role_by(heading: str) -> str:
    """What a column holds, by its heading alone, such as "date" or "net", or "" if unknown.
    Some answers, such as "time", are provisional until the cells are seen."""
    text = heading.lower().replace("_", " ").strip()
    if re.match(r"\d+ ", text):  # such as "30 from +1", in a description of bets
        return ""
    if _NO_SESSIONS_OWN.search(text):
        return IGNORE
    for unit, words in _UNIT_WORDS.items():
        found = re.fullmatch(rf"(.+?)[ ,(\[]+(?:in )?(?:{words})[)\].]*", text)
        if found and _named(found[1]) in (LENGTH, TIME, HOURS):
            return unit
        if found and _named(found[1]) == BREAK and unit in BREAKS.values():
            return f"{BREAK}-{unit}"
    role = _named(re.sub(r"\(.*?\)|\[.*?\]", "", text))
    # In brackets, such words as "units" or "h.mm" would change every number.
    is_scaled = re.search(r"[(\[].*(unit|thousand|000|\bk\b|cents|\bbb\b|h[.,]m)", text)
    return "" if role in (*AMOUNTS, HOURS, LENGTH) and is_scaled else role


def _named(text: str) -> str:
    name = re.sub("[^a-z]", "", _CURRENCY.sub("", text).replace("+/-", "plusminus"))
    return next((role for role, names in _HEADINGS.items() if re.fullmatch(names, name)), "")


def same_heading(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()
