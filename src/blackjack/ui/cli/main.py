"""The top-level `blackjack` command, and the handling of errors, signals and exit codes."""

import gc
import os
import signal
import sys
import threading
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

from blackjack import Dealer, __version__
from blackjack.engine.sign import BareNumberError
from blackjack.errors import BlackjackError, Signalled, printable, reason, tip_of, unknown
from blackjack.program import command
from blackjack.report.figures import Currency
from blackjack.ui.cli.options import BAD_INPUT, INTERRUPTED, cards_option, examples, seed_option
from blackjack.ui.cli.streams import drop_output, is_closed_pipe, prepare_streams
from blackjack.ui.plain.classic import play_classic

COMMANDS = (
    "today",
    "learn",
    "play",
    "web",
    "train",
    "stats",
    "progress",
    "settings",
    "hand",
    "chart",
    "edge",
    "side-bet",
    "simulate",
    "plan",
    "trip",
    "compare",
    "indices",
    "card",
    "sessions",
    "watch",
    "rules",
)
_LONGEST_WORD = 200
_LONGEST_MESSAGE = 700


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            name = cmd_name.replace("-", "_")
            loaded: click.Command = getattr(import_module(f"blackjack.ui.cli.{name}"), name)
            return loaded
        if cmd_name == "help":
            raise click.UsageError(
                f"for help, type {command('--help')}, or {command('COMMAND --help')}."
            )
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        raise unknown("command", cmd_name, COMMANDS)


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples("", "play --rules vegas-strip", 'hand "T 6" T'),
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
        if sys.stdout.isatty() and sys.stderr.isatty():
            hint = f"New to it? {command('learn')}   For a real table: {command('play')}"
            print(hint, file=sys.stderr)
    elif seed is not None or cards:
        raise click.UsageError(f"put options after the command: {command(ctx.invoked_subcommand)}")


def main() -> NoReturn:
    gc.set_threshold(300_000)  # importing NumPy or Textual makes many objects, and no garbage
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are too small to share out
    prepare_streams()
    signal.signal(signal.SIGTERM, stop_on_signal)
    code = run(sys.argv[1:])
    if "numpy" in sys.modules or threading.active_count() > 1:
        # All is written by now. Taking NumPy down is slow, and a thread may still be at work.
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(code)
    sys.exit(code)


def stop_on_signal(number: int, _frame: object) -> NoReturn:
    """Handle a signal by raising `Signalled`, so the terminal is restored and files are closed."""
    raise Signalled(number)


def run(arguments: list[str]) -> int:
    """Run the command line, and turn every expected failure into one line and an exit code."""
    Currency.use(None)
    if "_BLACKJACK_COMPLETE" in os.environ:
        blackjack.main(prog_name="blackjack")
    # Not through Click's main, which would make a closed pipe an error.
    try:
        try:
            with blackjack.make_context(command(), arguments) as context:
                blackjack.invoke(context)
        finally:
            sys.stdout.flush()
    except click.exceptions.Exit as leaving:
        return leaving.exit_code
    except click.ClickException as error:
        return _fail(error.format_message())
    except BareNumberError as error:
        return _fail(f"{error} If it had a $, the shell has eaten that: use single quotes.")
    except BlackjackError as error:
        return _fail(f"{error} {tip_of(error)}".strip())
    except Signalled as stopped:
        return stopped.exit_code
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        drop_output()
        if is_closed_pipe(error):
            return 0
        return _fail(f"{error.filename or 'cannot write'}: {reason(error)}.")
    return 0


def _fail(message: str) -> int:
    """Print an error as one short, printable line, and return the exit code for bad input."""
    words = [
        _shortened(word, _LONGEST_WORD) for word in printable(message.replace("\n", " ")).split(" ")
    ]
    with suppress(OSError):
        print("Error:", _shortened(" ".join(words), _LONGEST_MESSAGE), file=sys.stderr)
    return BAD_INPUT


def _shortened(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]}...{text[-limit // 2 :]}"
