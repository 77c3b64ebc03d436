"""Rule files, in TOML."""

import json
import os
import re
from dataclasses import fields
from pathlib import Path
from typing import Any

from blackjack.engine.rule_descriptions import about
from blackjack.engine.rules import PRESETS, Rules
from blackjack.engine.sign import as_rules
from blackjack.errors import InputError, printable
from blackjack.files.paths import as_path
from blackjack.files.text import decode, naming, read_bytes
from blackjack.program import command

# Python's TOML reader takes time and memory by the square of a key's length.
_LONGEST_LINE = 500
_MOST_LINES = 200
_LOOKS_LIKE_A_FILE = re.compile(r"\.[a-zA-Z]+$|\\|(?<![0-9])/|/(?![0-9$€£])")
_HINT = 'Write one rule a line, like decks = 2, peek = false or surrender = "late".'


def load_rules(source: Rules | str | os.PathLike[str], /, **changes: Any) -> Rules:
    """Load `Rules` from a preset's name, a rules string such as "6D H17 6:5", or a TOML file.

    Rules that the source leaves out have their defaults. `changes` override fields by name.
    """
    if not isinstance(source, str | os.PathLike):
        return as_rules(source).replace(**changes)
    if not (path := rule_file(source)):
        return as_rules(str(source)).replace(**changes)
    with naming(source):
        rules = Rules().replace(**_parse(decode(read_bytes(path))))
    return rules.replace(**changes)


def rule_file(source: str | os.PathLike[str]) -> Path | None:
    """The path of the rules file that `source` names, or None for a preset or a rules string."""
    if not isinstance(source, str):
        return as_path(source)
    if source in PRESETS or not source:
        return None
    sign = source.rpartition(": ")[2]  # a name may have any character
    if os.path.exists(source) or _LOOKS_LIKE_A_FILE.search(sign):  # noqa: PTH110 (never raises)
        return as_path(source)
    return None


def to_toml(rules: Rules) -> str:
    """The rules as a TOML file, with every key and a comment on each."""
    lines = []
    for rule in fields(rules):
        value = getattr(rules, rule.name)
        lines.append(f"# {about(rule).meaning}: {about(rule).allowed}")
        lines.append(f"{rule.name} = {json.dumps('none' if value is None else value)}\n")
    return "\n".join(lines)


def _parse(text: str) -> dict[str, Any]:
    import tomllib  # most commands are given no file, and need not wait for it

    try:  # no key or value depends on its capitals, but TOML knows only "true", and not "True"
        keys = tomllib.loads(_without_comments(text).lower())
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"not valid TOML: {printable(error)[:200]}. {_HINT}") from None
    if not keys:
        raise InputError(f"the file has no rules in it. Start one with: {command('rules --toml')}")
    return keys


def _without_comments(text: str) -> str:
    """Strip a TOML file's comments, keeping line numbers. Raise if the rest is far too long."""
    lines = []
    for number, line in enumerate(text.split("\n"), start=1):
        kept = line.partition("#")[0].strip()  # no rule's name or value holds a "#"
        if len(kept) > _LONGEST_LINE:
            raise InputError(f"line {number} is far too long for a rule. {_HINT}")
        lines.append(kept)
    if len(lines) - lines.count("") > _MOST_LINES:
        raise InputError(f"the file has far too many lines for rules. {_HINT}")
    return "\n".join(lines).rstrip() + "\n"
