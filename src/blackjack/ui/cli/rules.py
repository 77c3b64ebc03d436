import textwrap
from dataclasses import asdict

import click

from blackjack import Rules
from blackjack.engine.rule_words import heading, sentences, summary
from blackjack.engine.rules import PRESETS
from blackjack.files.rules import to_toml
from blackjack.program import command
from blackjack.ui.cli.options import examples, json_option
from blackjack.ui.cli.output import print_json
from blackjack.ui.cli.table_options import (
    MINE,
    TableCommand,
    announce_settings,
    complete_rules,
    preferences,
    rule_options,
    table_flags,
)


def _take_as_rules(ctx: click.Context, _argument: click.Parameter, name: str | None) -> None:
    if name is not None:
        ctx.default_map = {"rules": name}


@click.command(
    cls=TableCommand,
    epilog=examples(
        "rules", "rules european", 'rules "6D H17 DAS 6:5"', "rules downtown --toml > mine.toml"
    ),
)
@click.argument(
    "name",
    required=False,
    metavar="[PRESET|WORDS|FILE]",
    is_eager=True,
    expose_value=False,
    callback=_take_as_rules,
    shell_complete=complete_rules,
)
@click.option("--toml", is_flag=True, help="Print a rule file to start from.")
@json_option
@rule_options()
def rules(toml: bool, as_json: bool, rules: Rules) -> None:
    """List the presets, or show one table's rules."""
    is_one_table = bool(table_flags())
    if toml and as_json:
        raise click.UsageError("choose one of --toml and --json.")
    if toml:
        print(to_toml(rules), end="")
    elif as_json:
        presets = {name: asdict(preset) for name, preset in PRESETS.items()}
        print_json(asdict(rules) if is_one_table else presets)
    elif is_one_table:
        announce_settings()
        print(heading(rules).partition(":")[0], *sentences(rules), sep="\n  ")
    else:
        saved = preferences().saved.rules
        for name, preset in {**PRESETS, **({MINE: saved} if saved else {})}.items():
            line = f"{name:<17}{', '.join(summary(preset))}"
            print(textwrap.fill(line, 79, subsequent_indent=" " * 17))
        print(f"\nFor one in full: {command('rules NAME')}. Add --toml for a file to edit.")
