"""How the user started this program, so that a hint names a command that works for them."""

import os

from blackjack.errors import printable


def command(arguments: str = "") -> str:
    """Such as "blackjack stats", or "./run stats" in a clone, whose script sets the variable."""
    name = printable(os.environ.get("BLACKJACK_COMMAND") or "blackjack")
    return f"{name} {arguments}".rstrip()
