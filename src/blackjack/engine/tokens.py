"""Money. It is exact: a whole number of tokens, or a fraction where a payout leaves one."""

import re
from fractions import Fraction

from blackjack.errors import InputError, shown

Tokens = int | Fraction
MOST_TOKENS = 10**12
"""The largest bet at a table: far more could not be saved, or shown."""
_MOST_SHOWN = 10**100


def exact(amount: Tokens) -> Tokens:
    """The amount, as an `int` if it is whole. A float is refused."""
    if type(amount) is int:
        return amount
    if isinstance(amount, bool) or not hasattr(amount, "denominator"):
        raise InputError(f"an amount of tokens is an int or a Fraction, not {shown(amount)}.")
    return int(amount) if amount.denominator == 1 else amount


def as_amount(amount: Tokens) -> Tokens:
    """The amount, as an `int` if it is whole. Raise `InputError` for a float or a negative."""
    if (amount := exact(amount)) < 0:
        raise InputError(f"an amount of tokens cannot be negative, as {show_tokens(amount)} is.")
    return amount


def read_tokens(text: object) -> Tokens:
    """Parse an amount of money written as an integer or a fraction, such as "10" or "-15/2"."""
    if not isinstance(text, str) or not re.fullmatch(r"-?[0-9]{1,40}(/[1-9][0-9]{0,40})?", text):
        raise InputError(f"{shown(text)} is not an amount of tokens.")
    return exact(Fraction(text))


def show_tokens(amount: Tokens | float, *, sign: bool = False) -> str:
    """Format an amount to at most two decimals, such as "1,250" or "7.5"."""
    whole, cents = divmod(round(max(amount, -amount) * 100), 100)
    if whole > _MOST_SHOWN:
        return "countless"
    text = f"{whole:,}.{cents:02}".rstrip("0").rstrip(".")
    if text == "0":
        return text
    if amount < 0:
        return f"-{text}"
    return f"+{text}" if sign else text


def in_tokens(amount: Tokens | float) -> str:
    """Format an amount with its unit, such as "1 token" or "7.5 tokens"."""
    text = show_tokens(amount)
    return f"{text} token" if text == "1" else f"{text} tokens"


def as_number(amount: Tokens) -> int | float:
    """The amount as an int or a float, for JSON and CSV."""
    return int(amount) if amount.denominator == 1 else float(amount)
