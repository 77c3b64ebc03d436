"""The options that several commands share."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import Field, fields
from functools import wraps
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from blackjack.engine.rule_field import about
from blackjack.engine.rules import PRESETS, Rules
from blackjack.errors import InputError, quoted, whole
from blackjack.files.paths import as_path
from blackjack.program import command

Command = Callable[..., None]
BAD_INPUT = 2
INTERRUPTED = 130
_MOST_DIGITS = 100
_INPUTS = "blackjack.inputs"


class _File(click.Path):
    """Whoever opens the file says what is wrong with it, so Click checks nothing."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return as_path(value)


FILE = _File()


def whole_number(least: int, most: float = math.inf) -> dict[str, Any]:
    """An option's settings for a whole number. Click's own range would put "x>=0" in the help."""

    def read(_context: click.Context, option: click.Parameter, typed: str | None) -> int | None:
        if typed is None:
            return None
        if len(typed) > _MOST_DIGITS:
            raise InputError(f"{option.opts[0]} is far too long: {quoted(typed)}.")
        value: object = typed
        with suppress(ValueError):
            value = int(typed)
        return whole(value, option.opts[0], least, most)

    return {"type": str, "callback": read, "metavar": "N"}


def files_read() -> list[Path]:
    """The user's files that the running command has read, and so must not write to."""
    read: list[Path] = click.get_current_context().meta.setdefault(_INPUTS, [])
    return read


seed_option = click.option("--seed", **whole_number(0), help="Repeat the same shuffles.")
cards_option = click.option(
    "--cards",
    default="",
    metavar="CARDS",
    help="Put these on top of the shoe: player, house face down, player, house face up, draws.",
)
plain_option = click.option(
    "--plain", is_flag=True, help="Line by line, for pipes, screen readers and simple terminals."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")


def chart_option(purpose: str) -> Callable[[Command], Command]:
    return click.option(
        "--chart",
        "chart_files",
        multiple=True,
        type=FILE,
        metavar="FILE",
        help=f"{purpose} Repeat it for a chart in several files.",
    )


def count_option(default: str | None) -> Callable[[Command], Command]:
    from blackjack.counting.systems import SYSTEMS

    return click.option(
        "--count",
        default=default,
        show_default=True,
        metavar="SYSTEM",
        shell_complete=completing(SYSTEMS),
        help=f'{", ".join(SYSTEMS)}, or ten tags for A to 10, like "{SYSTEMS["hi-lo"]}".',
    )


def examples(*lines: str) -> str:
    """Help's last lines, each given by its arguments."""
    # The \b keeps Click from running the lines together.
    return "\b\nExamples:\n" + "\n".join(f"  {command(line)}" for line in lines)


def completing(names: Iterable[str]) -> Callable[[Any, Any, str], list[str]]:
    return lambda _context, _option, start: [name for name in names if name.startswith(start)]


def complete_rules(context: click.Context, option: click.Parameter, start: str) -> list[Any]:
    return completing(PRESETS)(context, option, start) or [CompletionItem(start, type="file")]


class RuleFlag(click.Option):
    """An option that sets one key of the rules."""


class TableCommand(click.Command):
    """A command whose help lists the rule flags apart from its own options."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, is_rule in (("Options", False), ("Rule flags (these override --rules)", True)):
            chosen = (p for p in self.get_params(ctx) if isinstance(p, RuleFlag) == is_rule)
            with formatter.section(title):
                formatter.write_dl([row for p in chosen if (row := p.get_help_record(ctx))])


def rule_options(default: str = "standard") -> Callable[[Command], Command]:
    """Add `--rules` and a flag for every key. The command gets them as one `rules` value."""

    def decorate(run: Command) -> Command:
        @wraps(run)
        def with_rules(*args: Any, rules: str, **options: Any) -> None:
            from blackjack.files.rules import load_rules, rule_file

            flags = {rule.name: options.pop(rule.name) for rule in fields(Rules)}
            changes = {key: value for key, value in flags.items() if value is not None}
            if path := rule_file(rules):
                files_read().append(path)
            run(*args, rules=load_rules(rules, **changes), **options)

        for rule in reversed(fields(Rules)):
            _rule_flag(rule)(with_rules)
        return click.option(
            "--rules",
            default=default,
            show_default=True,
            metavar="PRESET|FILE",
            shell_complete=complete_rules,
            help=f"A preset (see {command('rules')}) or a TOML file.",
        )(with_rules)

    return decorate


def _rule_flag(rule: "Field[Any]") -> Callable[[Command], Command]:
    flag = rule.name.replace("_", "-")
    meaning = about(rule).meaning
    if rule.type is bool:
        return click.option(f"--{flag}/--no-{flag}", cls=RuleFlag, default=None, help=f"{meaning}.")
    return click.option(
        f"--{flag}",
        cls=RuleFlag,
        type=rule.type,
        default=None,
        metavar="TEXT" if rule.type is str else "N",
        help=f"{meaning}: {about(rule).allowed}.",
    )
