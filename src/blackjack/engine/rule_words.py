"""A table's rules in words."""

from dataclasses import Field, fields
from functools import lru_cache
from typing import Any

from blackjack.engine.bonuses import read_bonus
from blackjack.engine.games import game_title, nearest_variant
from blackjack.engine.rule_descriptions import about
from blackjack.engine.rules import PRESETS, Rules, changes_from, without_stakes
from blackjack.engine.side_bets import SideBet
from blackjack.engine.tokens import show_tokens

_KEYS = {key.name: key for key in fields(Rules)}
_ON_THE_FELT = (
    "free_doubles",
    "free_splits",
    "switch",
    "house_22_pushes",
    "ties",
    "twenty_one_wins",
    "rescue",
)
_ALWAYS_IN_SUMMARY = ("decks", "hit_soft_17", "blackjack_pays")


@lru_cache(maxsize=16)
def table_name(rules: Rules) -> str:
    """The name of the preset that matches `rules`, or "custom".

    Betting rules, side bets, penetration and face-down dealing are ignored.
    """
    for name, preset in PRESETS.items():
        if without_stakes(preset).replace(penetration=rules.penetration) == without_stakes(rules):
            return name
    return "custom"


@lru_cache(maxsize=16)
def summary(rules: Rules, *, in_full: bool = False) -> tuple[str, ...]:
    """A table's rules as short phrases: any variant's name, the main rules, and any unusual ones.

    With `in_full`, double after split is always stated, since readers of casino surveys take
    silence to mean that it is not allowed, while this program's default allows it.
    """
    variant = nearest_variant(rules)
    changed = changes_from(rules, PRESETS[variant or "standard"])
    keys = [key for key in _relevant_keys(rules) if key.name != "penetration"]
    usual = [key for key in keys if key.name in _ALWAYS_IN_SUMMARY]
    told = {*changed, "double_after_split"} if in_full else changed
    unusual = [key for key in keys if key not in usual and key.name in told]
    phrases = tuple(phrase(rules, key.name) for key in usual + unusual)
    return (game_title(variant), *phrases) if variant else phrases


@lru_cache(maxsize=16)
def printed(rules: Rules) -> tuple[str, ...]:
    """The phrases printed on a casino table: blackjack payout, soft 17 rule, any variant rules."""
    pays = phrase(rules, "blackjack_pays" if rules.naturals else "naturals")
    changed = changes_from(rules, PRESETS["standard"])
    own = [phrase(rules, key) for key in _ON_THE_FELT if key in changed]
    bonuses = ["bonus 21s"] if rules.bonuses else []
    return pays.replace(":", " to "), phrase(rules, "hit_soft_17"), *own, *bonuses


def heading(rules: Rules) -> str:
    """A table's name and its rules, in one line."""
    phrases = summary(rules, in_full=True)
    if nearest_variant(rules):
        return f"{phrases[0]} table: {', '.join(phrases[1:])}"
    return f"{table_name(rules).capitalize()} table: {', '.join(phrases)}"


def phrase(rules: Rules, name: str) -> str:
    """The rule called `name` as a short phrase, such as "dealer hits soft 17"."""
    return about(_KEYS[name]).say(getattr(rules, name)).sign


def sentences(rules: Rules) -> list[str]:
    """All the rules in full, for someone who has not met them."""
    said = [about(key).say(getattr(rules, key.name)).sentence for key in _relevant_keys(rules)]
    for bonus in map(read_bonus, rules.bonuses):
        pays = ", ".join(f"{show_tokens(pay)} to 1 for {line}" for line, pay in bonus.lines)
        said.append(f"A bonus pays {pays}.")
    return [sentence for sentence in said if sentence]


def _relevant_keys(rules: Rules) -> "list[Field[Any]]":
    return [key for key in _KEYS.values() if about(key).matters(rules)]


def pay_table(bet: SideBet) -> str:
    if bet.why_no_pays:
        return f"{bet.title} cannot be bet yet: {bet.why_no_pays}."
    pays = ", ".join(f"{line} {show_tokens(pay)}" for line, pay in bet.pay_table.items())
    return f"{bet.title}: {bet.kind.about.lower()}. It pays, to 1: {pays}."


def staked(bet: str, rules: Rules) -> str:
    return f"{bet} {'on each of two boxes' if rules.switch else 'a round'}"
