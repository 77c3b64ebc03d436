"""How the user started this program, so that a hint names a command that works for them."""

import os
import shlex

from blackjack.errors import printable


def command(arguments: str = "") -> str:
    """A command line for a hint, such as "blackjack stats", or "./run stats" in a clone."""
    name = printable(os.environ.get("BLACKJACK_COMMAND") or "blackjack")
    return f"{name} {arguments}".rstrip()


def as_arguments(*words: str) -> str:
    """The words, quoted for the user's shell. cmd.exe knows no single quotes."""
    from subprocess import list2cmdline  # a hint is rare, and this is slow to import

    return list2cmdline(words) if os.name == "nt" else shlex.join(words)
