"""Side bets in words."""

from blackjack.engine.side_bets import KINDS, SideBet
from blackjack.engine.tokens import show_tokens


def pay_table(bet: SideBet) -> str:
    pays = ", ".join(f"{line} {show_tokens(pay)}" for line, pay in bet.pay_table.items())
    return f"{bet.name}: {KINDS[bet.name].about.lower()}. It pays, to 1: {pays}."
