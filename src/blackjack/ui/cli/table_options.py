"""The options that choose a table's rules, and the fallback to the user's saved settings."""

import sqlite3
import sys
from collections.abc import Callable
from dataclasses import Field, dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource
from click.shell_completion import CompletionItem

from blackjack.analysis.counting.counter import EXACT
from blackjack.engine.rule_descriptions import about
from blackjack.engine.rules import PRESETS, Rules
from blackjack.errors import InputError, StorageError, listed, printable, quoted
from blackjack.files.rules import load_rules, rule_file
from blackjack.program import as_arguments, command
from blackjack.report.figures import Currency
from blackjack.training.store.database import Store
from blackjack.training.store.profiles import DEFAULT_PROFILE, Profile, as_name, settings_in
from blackjack.training.store.settings import Settings
from blackjack.ui.cli.file_options import files_read
from blackjack.ui.cli.options import Command, completing
from blackjack.ui.cli.saved import saved_store

MINE = "mine"
_IN_WORDS = {
    "others": "other players",
    "buy_in": "buy-in",
    "leave_at": "count to leave at",
    "ace_side_count": "ace side count",
    "rounds_per_hour": "speed",
    "move_minutes": "minutes for a move",
}
_PREFERENCES = "blackjack.preferences"


class RuleFlag(click.Option):
    """An option that sets one key of the rules."""


class TableCommand(click.Command):
    """A command whose help lists the rule flags apart from its own options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments, and warn of a repeated option, since Click keeps only the last."""
        _, _, order = self.make_parser(ctx).parse_args(args[:])
        for option in dict.fromkeys(order):
            if order.count(option) > 1 and not option.multiple and not ctx.resilient_parsing:
                print(
                    f"Warning: {option.opts[0]} is repeated, and only the last counts.",
                    file=sys.stderr,
                )
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, is_rule in (("Options", False), ("Rule flags (these override --rules)", True)):
            chosen = (p for p in self.get_params(ctx) if isinstance(p, RuleFlag) == is_rule)
            with formatter.section(title):
                formatter.write_dl([row for p in chosen if (row := p.get_help_record(ctx))])


@dataclass
class Preferences:
    """A command's user: their `profile` name, `saved` settings, and which of those were `used`."""

    profile: str
    saved: Settings
    used: list[str]
    trouble: str = ""

    def take(self, rules: Rules, **given: Any) -> Settings:
        """Return the settings named in `given`, with the saved value for each that is None."""
        settings = self.saved.overlaid(rules=rules, **given).chosen
        taken = {name: settings[name] for name in given if name in settings}
        unusual = [
            name
            for name, value in taken.items()
            if value != EXACT and (value or name != "ace_side_count")
        ]
        self.used += [_IN_WORDS.get(name, name) for name in unusual if given[name] is None]
        return Settings(rules=rules, **taken, **self.saved.personal)

    def whose(self, *, as_guest: bool = False) -> Profile:
        """Return the user's saved `Profile` or, for a guest, one that is kept only in memory."""
        return Profile(Store() if as_guest else saved_store(), self.profile)

    @property
    def notice(self) -> str:
        """A sentence that names the saved settings in use, so that none comes as a surprise."""

        if self.trouble or not self.used:
            return self.trouble
        whose = "your" if self.profile == DEFAULT_PROFILE else f"{printable(self.profile)[:40]}'s"
        names = listed(list(dict.fromkeys(self.used)))
        return (
            f"Using {whose} saved {names}. See: {command('settings')}{profile_flag(self.profile)}"
        )


def preferences() -> Preferences:
    current: Preferences = click.get_current_context().meta[_PREFERENCES]
    return current


def announce_settings(*, aside: bool = False) -> None:
    """Print which saved settings are in use: to standard error if `aside`, else standard output."""
    if preferences().trouble:
        print(preferences().trouble, file=sys.stderr)
    elif notice := preferences().notice:
        print(notice, file=sys.stderr if aside else sys.stdout)


def table_flags() -> list[str]:
    """Return the names of the table options that the user gave: "rules" and any `Rules` fields."""
    source = click.get_current_context().get_parameter_source
    keys = ["rules", *(rule.name for rule in fields(Rules))]
    return [key for key in keys if source(key) is not ParameterSource.DEFAULT]


def table_as_given(*also: str) -> str:
    """Return the table options that the user typed, as text to append to a suggested command.

    `also` names other options to include, if they have a value.
    """
    context, words = click.get_current_context(), []
    given = [*table_flags(), *(name for name in also if context.params[name] is not None)]
    for option in context.command.params:
        if option.name not in given:
            continue
        value = context.params[option.name]
        if isinstance(value, bool):
            words.append(option.opts[0] if value else option.secondary_opts[0])
        else:
            for each in value if option.multiple else [value]:
                words += [option.opts[0], printable(str(each))]
    return f" {as_arguments(*words)}" if words else ""


def complete_rules(context: click.Context, option: click.Parameter, start: str) -> list[Any]:
    return completing([*PRESETS, MINE])(context, option, start) or [
        CompletionItem(start, type="file")
    ]


profile_option = click.option(
    "--profile", metavar="NAME", help="Whose bankroll, history and settings to use."
)


def rule_options(default: str = "standard", *, saved: bool = True) -> Callable[[Command], Command]:
    """Return a decorator that turns `--rules`, `--profile` and a flag per rule into one `rules`.

    Without `--rules`, it starts from the user's saved table. It starts from `default` if there is
    none, if `saved` is false, or with `--json` or `--toml`.
    """

    def decorate(run: Command) -> Command:
        @wraps(run)
        def with_rules(*args: Any, rules: str | None, profile: str | None, **options: Any) -> None:
            changes = take_flags(options)
            is_for_people = saved and not (options.get("as_json") or options.get("toml"))
            table = chosen_table(rules, default, profile, is_for_people)
            run(*args, rules=table.replace(**changes), **options)

        shown = f"your saved table, or {default}" if saved else default
        return add_rule_options(with_rules, shown)

    return decorate


def take_flags(options: dict[str, Any]) -> dict[str, Any]:
    flags = {rule.name: options.pop(rule.name) for rule in fields(Rules)}
    return {key: value for key, value in flags.items() if value not in (None, ())}


def add_rule_options(run: Command, default: str, repeated: tuple[str, ...] = ()) -> Command:
    for rule in reversed(fields(Rules)):
        _rule_flag(rule, is_repeated=rule.name in repeated)(run)
    profile_option(run)
    return click.option(
        "--rules",
        multiple="rules" in repeated,
        metavar="PRESET|WORDS|FILE",
        shell_complete=complete_rules,
        help=f'A preset (see {command("rules")}), a sign such as "6D H17 DAS 6:5 min 15", a TOML '
        f"file, or {MINE} for your saved table.  [default: {default}]",
    )(run)


def profile_name(typed: str | None) -> str:

    return DEFAULT_PROFILE if typed is None else as_name(typed)


def profile_flag(name: str) -> str:
    """Return the `--profile` flag to append to a suggested command, or "" for the default."""

    return "" if name == DEFAULT_PROFILE else f" --profile {as_arguments(printable(name))}"


def chosen_table(
    source: str | None, default: str, profile: str | None, is_for_people: bool
) -> Rules:

    wants_mine = source == MINE and not Path(MINE).is_file()
    current = Preferences(profile_name(profile), Settings(), [])
    click.get_current_context().meta[_PREFERENCES] = current
    saved = Settings()
    try:
        if is_for_people or wants_mine:
            saved = current.whose().read(_saved_settings)
    except StorageError as error:
        if wants_mine:
            raise
        current.trouble = f"Going without saved settings: {error}"
    if is_for_people:
        current.saved = saved
        Currency.use(saved.currency)
    if wants_mine and not saved.rules:
        raise InputError(f"no table is saved yet. Save one with: {command('settings --rules ...')}")
    if saved.rules and (wants_mine or source is None):
        if source is None:
            current.used.append("table")
        return saved.rules
    if source is not None and (path := rule_file(source)):
        files_read().append(path)
    return load_rules(default if source is None else source)


def _saved_settings(sql: sqlite3.Connection, profile: int | None) -> Settings:
    if profile is None and sys.stderr.isatty():
        print(f"There is no profile {quoted(preferences().profile)} yet.", file=sys.stderr)
    return settings_in(sql, profile)


def _rule_flag(rule: "Field[Any]", *, is_repeated: bool) -> Callable[[Command], Command]:
    flag = rule.name.replace("_", "-")
    described = about(rule)
    if rule.type is bool:
        name = f"--{flag}/--no-{flag}"
        return click.option(name, cls=RuleFlag, default=None, help=f"{described.meaning}.")
    meaning = f"{described.meaning}: {described.allowed}."
    if described.items:  # a flag for each, so it is named for one
        one = described.items.one.replace(" ", "-")
        meaning += ' Repeat it for several, or give "none".'
        return click.option(
            f"--{one}", rule.name, cls=RuleFlag, multiple=True, metavar="NAME", help=meaning
        )
    return click.option(
        f"--{flag}",
        cls=RuleFlag,
        multiple=is_repeated,
        type=str if described.read else rule.type,
        metavar="TEXT" if rule.type is str else "N",
        help=meaning,
    )
