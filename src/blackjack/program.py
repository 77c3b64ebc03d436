"""Builds the command lines that messages suggest, to match how the user started the program."""

import os
import shlex

from blackjack.errors import printable


def command(arguments: str = "") -> str:
    """A command line to suggest to the user: "blackjack stats", or "./run stats" in a git clone."""
    name = printable(os.environ.get("BLACKJACK_COMMAND") or "blackjack")
    return f"{name} {arguments}".rstrip()


def as_arguments(*words: str) -> str:
    """Join words into a command line, quoted for the user's shell (double quotes on Windows)."""
    from subprocess import list2cmdline  # a hint is rare, and this is slow to import

    return list2cmdline(words) if os.name == "nt" else shlex.join(words)
