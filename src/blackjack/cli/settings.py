import textwrap
from contextlib import closing
from dataclasses import replace
from typing import Any

import click

from blackjack import Rules
from blackjack.cli.counter_options import (
    FLAT,
    NEVER,
    ace_side_count_option,
    estimate_option,
    indices_option,
    judge_option,
    leave_at_option,
    ramp_option,
    read_indices,
)
from blackjack.cli.options import count_option, examples, json_option, others_option, whole_number
from blackjack.cli.output import print_json
from blackjack.cli.play import pace_option
from blackjack.cli.table_options import TableCommand, chosen, rule_options, table_flags
from blackjack.counting.ramps import as_ramp, check_limits
from blackjack.counting.systems import as_system, signed
from blackjack.engine.tokens import MOST_TOKENS, in_tokens
from blackjack.errors import printable
from blackjack.files.paths import progress_path
from blackjack.program import command
from blackjack.store.database import Database
from blackjack.store.profiles import (
    FIRST_BANKROLL,
    Settings,
    ensure_profile,
    profile_names,
    read_settings,
    save_settings,
    settings_in,
    start_with,
)
from blackjack.wording.games import bets_text
from blackjack.wording.keys import as_sentence
from blackjack.wording.rules import heading, phrase


@click.command(
    cls=TableCommand,
    epilog=examples(
        "settings",
        "settings --rules '6D H17 DAS 6:5 $15 21+3' --buy-in 300",
        "settings --profile Ann --others 3 --count ko",
    ),
)
@others_option
@pace_option
@click.option(
    "--buy-in",
    "--bankroll",
    **whole_number(1, MOST_TOKENS),
    help="The tokens that you start with, and start again with.  [default: 100]",
)
@count_option("hi-lo")
@ramp_option("Your bets by the count.")
@indices_option
@judge_option
@estimate_option
@leave_at_option
@ace_side_count_option
@click.option("--reset", is_flag=True, help="Forget the settings. The bankroll and history stay.")
@json_option
@rule_options(saved=False)
def settings(reset: bool, as_json: bool, rules: Rules, **given: Any) -> None:
    """Show your settings, or save those that you give.

    Every command for people then uses them. With --json, a command does not.
    """
    name = chosen().profile
    changes: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    if "indices" in changes:
        changes["indices"] = read_indices(changes["indices"])
    if changes.get("ramp", "").strip().lower() == FLAT:
        changes["ramp"] = None
    if changes.get("leave_at") == NEVER:
        changes["leave_at"] = None
    chosen().count(given["count"])  # for its warning
    Settings(**changes)  # so that a bad value is refused before the file is made
    is_changed = bool(reset or changes or table_flags())
    with closing(Database(progress_path(), writable=is_changed)) as database:
        if is_changed:
            _save(database, name, changes, rules, reset)
        saved = read_settings(database, name)
        names = profile_names(database)
    if as_json:
        print_json({"profile": name, **saved.as_json()})
    else:
        _show(name, saved, names, is_changed)


def _save(
    database: Database, name: str, changes: dict[str, Any], table: Rules, reset: bool
) -> None:
    with database.transaction(write=True) as sql:
        profile = ensure_profile(sql, name)
        before = Settings() if reset else settings_in(sql, profile)
    if "count" in changes and as_system(changes["count"]) != as_system(before.count or "hi-lo"):
        before = before.for_another_count()
    flags = table_flags()
    if "rules" in flags or (flags and not before.rules):
        changes["rules"] = table
    elif flags and before.rules:  # flags alone change the saved table
        changes["rules"] = before.rules.replace(**{key: getattr(table, key) for key in flags})
    after = replace(before, **changes)
    after.check_together()
    if changes.get("ramp"):
        table = after.rules or Rules()
        check_limits(as_ramp(changes["ramp"], table.min_bet), table)
    with database.transaction(write=True) as sql:
        save_settings(sql, profile, after)
        start_with(sql, profile, after.buy_in or FIRST_BANKROLL)


def _show(name: str, saved: Settings, names: list[str], is_changed: bool) -> None:
    default = " (not set)"
    lines = {
        "Profile": printable(name),
        "Table": heading(saved.rules or Rules()) + ("" if saved.rules else default),
        "Dealt": phrase(saved.rules or Rules(), "penetration"),
        "Others": str(saved.others) if saved.others is not None else f"0{default}",
        "Pace": saved.pace or f"normal{default}",
        "Buy-in": in_tokens(saved.buy_in or FIRST_BANKROLL) + ("" if saved.buy_in else default),
        "Count": " ".join(printable(saved.count).split()) if saved.count else f"hi-lo{default}",
    }
    lines["Judge"] = saved.judge or f"chart{default}"
    if saved.ramp:
        lines["Bets"] = bets_text(as_ramp(saved.ramp, (saved.rules or Rules()).min_bet))
    if saved.indices is not None:
        lines["Indices"] = as_sentence(saved.indices)
    if saved.estimate:
        lines["Estimate"] = saved.estimate
    if saved.leave_at is not None:
        lines["Leave at"] = signed(saved.leave_at)
    if saved.ace_side_count:
        lines["Aces"] = f"{saved.ace_side_count:g} each, on the side"
    if len(names) > 1:
        lines["Profiles"] = ", ".join(printable(name) for name in names)
    for label, value in lines.items():
        print(textwrap.fill(f"{label:<10}{value}", 79, subsequent_indent=" " * 10))
    if is_changed:
        print(f"\nSaved. Commands now use these, as in: {command('play')}")
    else:
        print(f"\nTo change them: {command('settings --help')}")
