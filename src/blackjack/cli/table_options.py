"""The options that choose a table, and the saved settings that stand in for them."""

import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import Field, dataclass, fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource
from click.shell_completion import CompletionItem

from blackjack.cli.file_options import files_read
from blackjack.cli.options import Command, completing
from blackjack.engine.rule_field import about
from blackjack.engine.rules import PRESETS, Rules
from blackjack.errors import InputError, StorageError, printable
from blackjack.program import command

if TYPE_CHECKING:
    from blackjack.store.profiles import Settings

MINE = "mine"
_CHOSEN = "blackjack.chosen"


class RuleFlag(click.Option):
    """An option that sets one key of the rules."""


class TableCommand(click.Command):
    """A command whose help lists the rule flags apart from its own options."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, is_rule in (("Options", False), ("Rule flags (these override --rules)", True)):
            chosen = (p for p in self.get_params(ctx) if isinstance(p, RuleFlag) == is_rule)
            with formatter.section(title):
                formatter.write_dl([row for p in chosen if (row := p.get_help_record(ctx))])


@dataclass
class Chosen:
    """Whose command it is, and which of their settings it has taken up."""

    profile: str
    settings: "Settings"
    used: list[str]
    trouble: str = ""

    def take(self, name: str, given: Any, default: Any) -> Any:
        """What was given for a setting, or else what is saved, or else the default."""
        saved = getattr(self.settings, name)
        if given is not None or saved is None:
            return default if given is None else given
        self.used.append(name.replace("_", "-").replace("others", "other players"))
        return saved

    @property
    def notice(self) -> str:
        """What a person is told, so that no saved setting comes as a surprise."""
        from blackjack.store.profiles import DEFAULT_PROFILE

        if self.trouble or not self.used:
            return self.trouble
        whose = "your" if self.profile == DEFAULT_PROFILE else f"{printable(self.profile)[:40]}'s"
        *first, last = self.used
        listed = f"{', '.join(first)} and {last}" if first else last
        return f"Using {whose} saved {listed}. See: {command('settings')}"


def chosen() -> Chosen:
    found: Chosen = click.get_current_context().meta[_CHOSEN]
    return found


def announce_settings(*, aside: bool = False) -> None:
    """Say which saved settings are in use. `aside` keeps that out of standard output."""
    if chosen().trouble:
        print(chosen().trouble, file=sys.stderr)
    elif notice := chosen().notice:
        print(notice, file=sys.stderr if aside else sys.stdout)


def table_flags() -> list[str]:
    """Which of `--rules` and the rule flags were given, by their keys."""
    source = click.get_current_context().get_parameter_source
    keys = ["rules", *(rule.name for rule in fields(Rules))]
    return [key for key in keys if source(key) is not ParameterSource.DEFAULT]


def complete_rules(context: click.Context, option: click.Parameter, start: str) -> list[Any]:
    return completing([*PRESETS, MINE])(context, option, start) or [
        CompletionItem(start, type="file")
    ]


profile_option = click.option(
    "--profile", metavar="NAME", help="Whose bankroll, history and settings to use."
)


def rule_options(default: str = "standard", *, saved: bool = True) -> Callable[[Command], Command]:
    """Add `--rules`, `--profile` and a flag for every key. The command gets one `rules` value.

    Without `--rules` that starts from the saved table, unless the command is not one that uses
    what is `saved`, or its output is for a script.
    """

    def decorate(run: Command) -> Command:
        @wraps(run)
        def with_rules(*args: Any, rules: str | None, profile: str | None, **options: Any) -> None:
            flags = {rule.name: options.pop(rule.name) for rule in fields(Rules)}
            changes = {key: value for key, value in flags.items() if value not in (None, ())}
            is_for_people = saved and not (options.get("as_json") or options.get("toml"))
            run(
                *args,
                rules=_table(rules, default, profile, is_for_people).replace(**changes),
                **options,
            )

        for rule in reversed(fields(Rules)):
            _rule_flag(rule)(with_rules)
        profile_option(with_rules)
        unless_saved = "your saved table, or " if saved else ""
        return click.option(
            "--rules",
            metavar="PRESET|WORDS|FILE",
            shell_complete=complete_rules,
            help=f'A preset (see {command("rules")}), a sign such as "6D H17 DAS 6:5 $15", a TOML '
            f"file, or {MINE} for your saved table.  [default: {unless_saved}{default}]",
        )(with_rules)

    return decorate


def profile_name(typed: str | None) -> str:
    from blackjack.store.profiles import DEFAULT_PROFILE, as_name

    return DEFAULT_PROFILE if typed is None else as_name(typed)


def _table(source: str | None, default: str, profile: str | None, is_for_people: bool) -> Rules:
    from blackjack.files.rules import load_rules, rule_file
    from blackjack.store.profiles import Settings

    wants_mine = source == MINE and not Path(MINE).is_file()
    found = Chosen(profile_name(profile), Settings(), [])
    click.get_current_context().meta[_CHOSEN] = found
    saved = Settings()
    try:
        if is_for_people or wants_mine:
            saved = _saved_settings(found.profile)
    except StorageError as error:
        if wants_mine:
            raise
        found.trouble = f"Going without saved settings: {error}"
    if is_for_people:
        found.settings = saved
    if wants_mine and not saved.rules:
        raise InputError(f"no table is saved yet. Save one with: {command('settings --rules ...')}")
    if saved.rules and (wants_mine or source is None):
        if source is None:
            found.used.append("table")
        return saved.rules
    if source is not None and (path := rule_file(source)):
        files_read().append(path)
    return load_rules(default if source is None else source)


def _saved_settings(profile: str) -> "Settings":
    from blackjack.files.paths import progress_path
    from blackjack.store.database import Database
    from blackjack.store.profiles import read_settings

    with closing(Database(progress_path(), writable=False)) as database:
        return read_settings(database, profile)


def _rule_flag(rule: "Field[Any]") -> Callable[[Command], Command]:
    flag = rule.name.replace("_", "-")
    described = about(rule)
    if rule.type is bool:
        name = f"--{flag}/--no-{flag}"
        return click.option(name, cls=RuleFlag, default=None, help=f"{described.meaning}.")
    meaning = f"{described.meaning}: {described.allowed}."
    if isinstance(rule.default, tuple):  # a flag for each, so it is named for one
        meaning += ' Repeat it for several, or give "none".'
        return click.option(
            f"--{flag[:-1]}", rule.name, cls=RuleFlag, multiple=True, metavar="NAME", help=meaning
        )
    return click.option(
        f"--{flag}",
        cls=RuleFlag,
        type=str if described.read else rule.type,
        metavar="TEXT" if rule.type is str else "N",
        help=meaning,
    )
