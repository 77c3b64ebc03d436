"""Parsers for amounts of money, fractions and odds, as people type them."""

import re
from fractions import Fraction

from blackjack.errors import InputError, quoted

AMOUNT = r"[$€£]? ?(?:[0-9]{1,3}(?:[,_][0-9]{3}){1,9}|[0-9]{1,30})(?:\.[0-9]{1,9})?k?"
"""Finds an amount among other words, such as 15, $15, 20,000 or 20k."""
EXPONENT = re.compile(r"[-+]?\d(\.\d{1,15})?e[-+]?\d\d?")
"""Scientific notation, as a spreadsheet writes a number in a narrow column."""
_NUMBER = r"[0-9]{0,9}\.?[0-9]{1,20}"
_CURRENCY = r"(?:[a-z]{0,2}[$€£¥]|usd|eur|gbp|cad|aud|chf)?"
_MONEY = rf"([-+]?){_CURRENCY}([-+]?)([0-9.,'_]{{1,39}})(k?){_CURRENCY}(-?)"


def read_money(text: str, decimals: int = 2) -> float:
    """Parse an amount won or lost, such as -800, ($1,200), 1.200,50 or 1 200 €."""
    if (amount := _parse(text)) is None:
        raise InputError(f"{quoted(text)} is not an amount, like 250, -800 or ($1,200).")
    return round(float(amount), decimals) + 0.0


def read_amount(text: str) -> int | float | None:
    """Parse an amount of 0 or more, as an `int` if it is whole. None if the text is not one."""
    amount = (
        _parse(text) if re.search(r"\d", text) and not re.search(r"\d +\d\d?\b", text) else None
    )
    if amount is None or amount < 0:
        return None
    return int(amount) if amount == int(amount) else float(amount)


def _parse(text: str) -> Fraction | None:
    """Parse money in any usual notation, or return None. A dash alone is an accountant's 0."""
    typed = re.sub("[−–—]", "-", re.sub(r"\s", "", text.lower().replace("’", "'")))
    if re.fullmatch(f"{_CURRENCY}--?{_CURRENCY}", typed):
        return Fraction(0)
    if EXPONENT.fullmatch(typed):
        return Fraction(typed)
    bare, brackets = re.subn(rf"^({_CURRENCY})\((.*)\)({_CURRENCY})$", r"\1\2\3", typed)
    if not (found := re.fullmatch(_MONEY, bare)):
        return None
    signs = found[1] + found[2] + found[5] + "-" * brackets
    digits = _plain_digits(found[3], in_thousands=bool(found[4]))
    if digits is None or len(signs) > 1:
        return None
    return Fraction(digits) * (1000 if found[4] else 1) * (-1 if signs == "-" else 1)


def _plain_digits(number: str, *, in_thousands: bool) -> str | None:
    """Remove thousands separators, and use "." as the decimal point. None if it is malformed.

    A "," or "." before three digits separates thousands. But `in_thousands` says that a "k"
    followed the number, as in 1.250k, and then "." is always the decimal point.
    """
    marks = ((",", r"\."), ("['_]", "[.,]"), *[(r"\.", ",")] * (not in_thousands))
    for group, point in marks:
        if found := re.fullmatch(rf"([1-9]\d{{0,2}}(?:{group}\d{{3}})+)(?:{point}(\d+))?", number):
            return f"{re.sub(r'[^0-9]', '', found[1])}.{found[2] or 0}"
    return number.replace(",", ".") if re.fullmatch(r"\d+([.,]\d*)?|[.,]\d+", number) else None


def read_share(text: str) -> float | None:
    """Parse a fraction such as 0.75, 75% or 4.5/6. None if the text is not one."""
    typed = text.replace(" ", "")
    if found := re.fullmatch(f"({_NUMBER})%", typed):
        return float(Fraction(found[1]) / 100)
    if found := re.fullmatch(f"({_NUMBER})/([1-9][0-9]?)", typed):
        return float(Fraction(found[1]) / int(found[2]))
    try:
        return float(text)
    except ValueError:
        return None


def read_odds(text: str) -> str | None:
    """Rewrite odds such as "6 to 5" or "6/5" as "6:5". None if the text is not odds."""
    found = re.fullmatch(r"([0-9]{1,3}) ?(?::|/|-|to|-to-) ?([0-9]{1,3})", text.strip().lower())
    return f"{found[1]}:{found[2]}" if found else None
