"""The options of `compare`, which takes several tables where other commands take one."""

import sys
from contextlib import nullcontext
from functools import wraps
from typing import Any

from blackjack.analysis.planning.defaults import MOST_CASES
from blackjack.analysis.planning.signs import Case, GameWords, games_in, read_game
from blackjack.errors import InputError
from blackjack.files.rules import rule_file
from blackjack.files.text import MEGABYTE, check_size, decode, naming
from blackjack.ui.cli.options import Command
from blackjack.ui.cli.table_options import add_rule_options, chosen_table, take_flags


def several_tables(run: Command) -> Command:
    """Decorate a command with the table options, letting `--rules` and `--penetration` repeat.

    The command gets `tables` and `penetration` as lists. One `--rules` may have several lines.
    """

    @wraps(run)
    def with_tables(rules: tuple[str, ...], profile: str | None, **options: Any) -> None:
        changes = take_flags(options)
        depths = list(dict.fromkeys(changes.pop("penetration", ())))
        sources = list(dict.fromkeys(line for given in rules for line in _lines_of(given)))
        if len(sources) > MOST_CASES:
            raise InputError(f"give {MOST_CASES} tables at most, not {len(sources):,}.")
        tables = []
        for source in sources or (None,):
            words = GameWords(source or "", name=source or "")
            if source and not rule_file(source):
                words = read_game(source)
            sign = words.sign or None if words.options else source
            with naming(words.name) if sources[1:] and not rule_file(words.name) else nullcontext():
                table = chosen_table(sign, "standard", profile, not options["as_json"])
            tables.append(Case(words.name, table.replace(**changes), words.options))
        run(tables=tables, penetration=depths, **options)

    return add_rule_options(with_tables, "your saved table, or standard", ("rules", "penetration"))


def _lines_of(given: str) -> list[str]:
    """Split one `--rules` value into a string for each table. For "-", read standard input."""
    if given == "-":
        with naming("standard input"):
            check_size(pasted := sys.stdin.buffer.read(MEGABYTE + 1), 1)
            return games_in(decode(pasted))
    return games_in(given) if "\n" in given else [given]
