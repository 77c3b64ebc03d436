"""Amounts, shares and odds as people type them."""

import re
from decimal import Decimal
from fractions import Fraction

AMOUNT = r"[$€£]? ?(?:[0-9]{1,3}(?:[,_][0-9]{3}){1,9}|[0-9]{1,30})(?:\.[0-9]{1,9})?k?"
"""Such as 15, $15, 20,000 or 20k."""
_NUMBER = r"[0-9]{0,9}\.?[0-9]{1,20}"


def read_amount(text: str) -> int | float | None:
    """None if the text is no amount."""
    typed = text.strip().lower()
    if not re.fullmatch(AMOUNT, typed):
        return None
    amount = Decimal(re.sub(r"[^0-9.]", "", typed))
    if typed.endswith("k"):
        amount *= 1000
    return int(amount) if amount == int(amount) else float(amount)


def read_share(text: str) -> float | None:
    """Such as 0.75, 75% or 4.5/6. None if the text is no share."""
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
    """Such as "6 to 5" or "6/5", as "6:5". None if the text is no odds."""
    found = re.fullmatch(r"([0-9]{1,3}) ?(?::|/|-|to|-to-) ?([0-9]{1,3})", text.strip().lower())
    return f"{found[1]}:{found[2]}" if found else None
