"""Play money, shown exactly: in the person's currency if they have chosen one, else as tokens."""

import re

from blackjack.engine.tokens import Tokens, in_tokens, show_tokens
from blackjack.report.figures import Currency


def show_money(amount: Tokens | float, *, sign: bool = False) -> str:
    """Format an amount, such as "$7.50", or "7.5" with no currency."""
    text = show_tokens(amount, sign=sign)
    return Currency.on(re.sub(r"(\.\d)$", r"\g<1>0", text)) if Currency.sign else text


def in_money(amount: Tokens | float) -> str:
    """Format an amount with its unit, such as "$7.50", or "7.5 tokens" with no currency."""
    return show_money(amount) if Currency.sign else in_tokens(amount)
