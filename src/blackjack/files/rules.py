"""Rule files, in TOML."""

import json
import os
import tomllib
from dataclasses import fields
from pathlib import Path
from typing import Any

from blackjack.engine.rules import PRESETS, Rules, as_rules
from blackjack.errors import InputError
from blackjack.files.text import decode, naming, read_bytes


def load_rules(source: Rules | str | os.PathLike[str], /, **changes: Any) -> Rules:
    """The rules of a preset or a TOML file, with any keys changed.

    Keys that a file leaves out are those of `standard`.
    """
    if not isinstance(source, str | os.PathLike):
        return as_rules(source).replace(**changes)
    path = Path(source)
    is_name = isinstance(source, str) and not path.suffix and path.name == source
    if source in PRESETS or (is_name and not os.path.exists(source)):  # noqa: PTH110 (never raises)
        return Rules.preset(str(source)).replace(**changes)
    with naming(source):
        rules = Rules().replace(**_parse(decode(read_bytes(path))))
    return rules.replace(**changes)


def to_toml(rules: Rules) -> str:
    """A file to start from: every key, with what it means and may be."""
    return "\n".join(
        f"# {rule.metadata['meaning']}: {rule.metadata['allowed']}\n"
        f"{rule.name} = {json.dumps(getattr(rules, rule.name))}\n"
        for rule in fields(rules)
    )


def _parse(text: str) -> dict[str, Any]:
    try:
        keys = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = 'Write one rule a line, like decks = 2, peek = false or surrender = "late".'
        raise InputError(f"not valid TOML: {error}. {hint}") from None
    if not keys:
        raise InputError("the file has no rules in it. Start one with: blackjack rules --toml")
    return keys
