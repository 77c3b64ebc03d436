"""The options that several commands share."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import click

from blackjack.engine.amounts import read_amount
from blackjack.engine.seats import MOST_BOXES
from blackjack.errors import InputError, quoted, whole
from blackjack.program import command

Command = Callable[..., None]
BAD_INPUT = 2
INTERRUPTED = 130
_MOST_DIGITS = 100


def all_of(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Combine several options into one decorator."""

    def decorate(run: Command) -> Command:
        for option in reversed(options):
            run = option(run)
        return run

    return decorate


def whole_number(least: int, most: float = math.inf, or_else: str = "") -> dict[str, Any]:
    """Return the `click.option` arguments for a whole number, or for the word `or_else`.

    Click's own range would put "x>=0" in the help.
    """

    def read(_context: click.Context, option: click.Parameter, typed: str | None) -> object:
        if typed is None or (or_else and typed.lower() == or_else):
            return typed and or_else
        if len(typed) > _MOST_DIGITS:
            raise InputError(f"{option.opts[0]} is far too long: {quoted(typed)}.")
        value: object = read_amount(typed)
        with suppress(ValueError):
            value = int(typed)
        if value is None:
            value = typed
        return whole(value, option.opts[0], least, most)

    return {"type": str, "callback": read, "metavar": "N"}


seed_option = click.option("--seed", **whole_number(0), help="Repeat the same shuffles.")
cards_option = click.option(
    "--cards",
    default="",
    metavar="CARDS",
    help="Put these on top of the shoe: each box, hole card, each box, dealer face up, draws.",
)
plain_option = click.option(
    "--plain", is_flag=True, help="Line by line, for pipes, screen readers and simple terminals."
)
others_option = click.option(
    "--others", **whole_number(0, MOST_BOXES - 1), help="Computer players, who sit before you."
)
pace_option = click.option(
    "--pace",
    type=click.Choice(["slow", "normal", "fast", "instant"], case_sensitive=False),
    help="How fast the computer players play. A key skips them.  [default: normal]",
)
minutes_option = click.option(
    "--minutes", **whole_number(1), help="How long a day's practice is.  [default: 10]"
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")


def examples(*lines: str) -> str:
    """Return the examples that end a command's help. Each line is a command's arguments."""
    # The \b keeps Click from running the lines together.
    return "\b\nExamples:\n" + "\n".join(f"  {command(line)}" for line in lines)


def completing(names: Iterable[str]) -> Callable[[Any, Any, str], list[str]]:
    return lambda _context, _option, start: [name for name in names if name.startswith(start)]
