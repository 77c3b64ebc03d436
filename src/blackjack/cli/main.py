"""The `blackjack` command, and how every command ends."""

import gc
import io
import os
import sys
import threading
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

from blackjack import Dealer, __version__
from blackjack.cli.options import BAD_INPUT, INTERRUPTED, cards_option, examples, seed_option
from blackjack.errors import BlackjackError, unknown
from blackjack.files.text import reason
from blackjack.plain.classic import play_classic
from blackjack.wording.charset import STAND_INS

COMMANDS = (
    "play",
    "train",
    "stats",
    "hand",
    "chart",
    "edge",
    "simulate",
    "indices",
    "watch",
    "rules",
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = getattr(import_module(f"blackjack.cli.{cmd_name}"), cmd_name)
            return command
        if cmd_name == "help":
            raise click.UsageError("for help, type blackjack --help, or blackjack COMMAND --help.")
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        raise unknown("command", cmd_name, COMMANDS)


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples(
        "blackjack",
        "blackjack play --rules vegas-strip",
        'blackjack hand "T 6" T',
    ),
)
@seed_option
@cards_option
@click.version_option(__version__, message="blackjack %(version)s")
@click.pass_context
def blackjack(ctx: click.Context, seed: int | None, cards: str) -> None:
    """Play, learn and analyse blackjack.

    With no command, play one round of the classic game: hit or stand, with no bet.
    """
    if not ctx.invoked_subcommand:
        play_classic(Dealer("classic", seed=seed, cards=cards))
    elif seed is not None or cards:
        raise click.UsageError(f"put options after the command: blackjack {ctx.invoked_subcommand}")


def main() -> NoReturn:
    gc.set_threshold(100_000)  # importing Numba or Textual makes many objects, and no garbage
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if stream is sys.stdin else STAND_INS)
    code = run()
    if "numba" in sys.modules or threading.active_count() > 1:
        # All is written by now. Taking Numba down is slow, and can crash a thread that compiles.
        with suppress(OSError, AttributeError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(code)
    sys.exit(code)


def run() -> int:
    """Run the command line, and turn every expected failure into one line and an exit code."""
    if "_BLACKJACK_COMPLETE" in os.environ:
        blackjack.main(prog_name="blackjack")
    # Not through Click's main, which would make a closed pipe an error.
    try:
        try:
            with blackjack.make_context("blackjack", sys.argv[1:]) as context:
                blackjack.invoke(context)
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except click.exceptions.Exit as leaving:
        return leaving.exit_code
    except click.ClickException as error:
        return _fail(error.format_message())
    except BlackjackError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        return _drop_output(0)
    except OSError as error:
        return _drop_output(_fail(f"{error.filename or 'cannot write'}: {reason(error)}."))
    return 0


def _fail(message: str) -> int:
    print("Error:", " ".join(message.splitlines()), file=sys.stderr)
    return BAD_INPUT


def _drop_output(code: int) -> int:
    """Keep Python from failing again when it flushes standard output on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    return code
