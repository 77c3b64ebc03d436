"""Formats numbers, money, percentages and margins of error for display."""

import math


class Currency:
    """The currency symbol for amounts. A front end sets it for the whole process, like a locale."""

    sign = ""

    @classmethod
    def use(cls, sign: str | None) -> None:
        cls.sign = sign or ""

    @classmethod
    def on(cls, amount: str) -> str:
        """Add the currency symbol to an amount: "-15" becomes "-$15" or "-15 kr"."""
        if cls.sign.isalpha():
            return f"{amount} {cls.sign}"
        digits = amount.lstrip("+-")
        return f"{amount.removesuffix(digits)}{cls.sign}{digits}"


def counted(number: int, thing: str) -> str:
    """A number with its noun, such as "1 round" or "1,200 rounds"."""
    return f"1 {thing}" if number == 1 else f"{number:,} {thing}s"


def percent(fraction: float, decimals: int = 2, *, sign: bool = True) -> str:
    # Adding 0.0 turns a rounded -0.0 into 0.0.
    return f"{round(fraction * 100, decimals) + 0.0:{'+' if sign else ''}.{decimals}f}%"


def decimals_for(error: float) -> int:
    """How many decimal places show the first significant digit of a margin of `error`.

    If that digit is a 1, the next digit is shown too.
    """
    if not error > 0 or math.isinf(error):
        return 0
    return -math.floor(math.log10(error / 1.95))


def within(value: float, error: float, *, sign: bool = False) -> str:
    """Format a value, rounded to the precision that its margin of `error` justifies."""
    places = decimals_for(error)
    return f"{round(value, places) + 0.0:{'+' if sign else ''},.{max(places, 0)}f}"


def with_error(value: float, error: float, unit: str = "", *, sign: bool = False) -> str:
    return f"{within(value, error, sign=sign)}{unit} ± {within(error, error)}{unit}"


def money(amount: float) -> str:
    """Format an estimated amount to at most three significant figures, with the currency symbol."""
    return Currency.on(rounded(amount))


def exact_money(amount: float, form: str = ",.10g") -> str:
    """An amount with all its digits, in the person's currency."""
    return Currency.on(format(amount, form))


def win_with_error(amount: float, error: float) -> str:
    """Format a win or loss with its margin of error, such as "+$34.2 ± 0.5"."""
    return f"{Currency.on(within(amount, error, sign=True))} ± {within(error, error)}"


def rounded(amount: float) -> str:
    """Format a number to at most three significant figures: to the cent below 10, else whole."""
    if abs(amount) < 9.995:
        return f"{amount:.2f}".removesuffix(".00")
    places = 2 - math.floor(math.log10(abs(amount)))
    return f"{round(amount, min(places, 0)):,.0f}"


def chance(share: float) -> str:
    """Format a probability, such as "42%", "2.5%" or "under 0.1%"."""
    if share < 0.001:
        return "under 0.1%"
    if share > 0.995:
        return "over 99%"
    return percent(share, 1 if share < 0.0995 else 0, sign=False).replace(".0%", "%")


def percent_as_given(share: float) -> str:
    return f"{100 * share:.6g}%"


def as_sentence(message: object) -> str:
    """The text with a capital first letter."""
    text = str(message)
    return text[:1].upper() + text[1:]
