"""The form for a table's rules and the player's settings: building its fields, and parsing them."""

from dataclasses import fields
from typing import Any, NamedTuple

from starlette.datastructures import QueryParams

from blackjack.analysis.counting.counter import ESTIMATES
from blackjack.analysis.counting.index_sets import as_index_set, named_index_set
from blackjack.analysis.counting.ramps import FLOOR, NO_RAMP, as_ramp, check_limits
from blackjack.analysis.counting.systems import ROUNDINGS, SYSTEMS, as_system, signed
from blackjack.analysis.counting.words import estimate_text
from blackjack.engine.amounts import read_amount, read_share
from blackjack.engine.bonuses import BONUSES, Bonus
from blackjack.engine.games import BLACKJACK, PITCH, VARIANTS, usual_table
from blackjack.engine.rule_descriptions import about
from blackjack.engine.rules import PRESETS, Rules
from blackjack.engine.seats import MOST_BOXES
from blackjack.engine.sign import read_sign
from blackjack.engine.tokens import show_tokens
from blackjack.errors import InputError, quoted, whole
from blackjack.training.coach.verdicts import CARDS, CHART, COUNT
from blackjack.training.store.settings import FIRST_BANKROLL, NOT_GIVEN, PACES, USUAL_PACE, Settings
from blackjack.training.table.changing import USUAL_VALUES

_RULES = {key.name: key for key in fields(Rules)}
_TYPED = ("min_bet", "max_bet")
_NUMBERS = {
    "others": "the other players",
    "buy_in": "the buy-in",
    "start": "the start",
    "ace_side_count": "the side count of aces",
}
_INDICES = ("top:22", "top:10", "top:40", "all", "i18+fab4", "i18", "none")
_OWN_INDICES = "own"
_SPARE_STEPS = 2
_FEWEST_STEPS = 4
ON_MOST_SIGNS = ("blackjack_pays", "hit_soft_17", "decks", "min_bet")
"""What a felt and a sign show. All else is folded away."""
AT_THE_TABLE = ("others", "pace", "buy_in")
GAMES = {
    BLACKJACK: "Blackjack",
    **{name: variant.title for name, variant in VARIANTS.items()},
    PITCH: "Pitch",
}
_JUDGES = {
    CHART: "The chart",
    COUNT: "My count, bets and indices",
    CARDS: "The very best move for the cards left",
}


class FormField(NamedTuple):
    """A field of the form. `options` maps each value to its label, or is None for a text field."""

    name: str
    label: str
    value: str
    options: dict[str, str] | None = None
    hint: str = ""


def table_for(game: str, saved: Rules) -> Rules:
    """Return a game variant's usual rules, but with the bet limits and side bets of `saved`."""
    rules = PRESETS["downtown"].replace(face_down=True) if game == PITCH else usual_table(game)
    return rules.replace(min_bet=saved.min_bet, max_bet=saved.max_bet, side_bets=saved.side_bets)


def rule_fields(rules: Rules) -> dict[str, FormField]:
    found = {}
    for name, key in _RULES.items():
        described, value = about(key), getattr(rules, name)
        if name in _TYPED:
            found[name] = FormField(name, described.meaning, str(value or ""), hint="None")
        elif not described.items:
            values = dict.fromkeys([*USUAL_VALUES[name], value])
            options = {str(each): described.say(each).sign for each in values}
            chosen = next(str(each) for each in values if each == value)
            found[name] = FormField(name, described.meaning, chosen, options)
    return found


def tick_boxes(rules: Rules, name: str) -> list[tuple[str, str, bool]]:
    """Return (value, label, is ticked) for each checkbox of a rule that is a list."""
    items = about(_RULES[name]).items
    if not items:
        return []
    had = [items.read(text) for text in getattr(rules, name)]
    others = [items.read(kind) for kind in items.kinds if all(item.name != kind for item in had)]
    return [(str(item), _with_its_pays(item), item in had) for item in had + others]


def _with_its_pays(item: Any) -> str:
    if not isinstance(item, Bonus):
        return str(item.in_words)
    pays = ", ".join(f"{line} {show_tokens(pay)}" for line, pay in item.lines)
    return f"{BONUSES[item.name].title}, which pays to 1: {pays}"


def playing_fields(settings: Settings) -> list[FormField]:
    counter, count = settings.counter, settings.count or settings.counter.system.name
    counts = {name: as_system(name).title for name in [*SYSTEMS, count]}
    played = counter.indices.name if isinstance(counter.indices.as_json(), str) else _OWN_INDICES
    indices = {name: str(as_index_set(name)) for name in _INDICES} | {played: str(counter.indices)}
    return [
        FormField(
            "others",
            "Other players",
            "" if settings.others is None else str(settings.others),
            {"": "Not given"} | _as_they_are(range(MOST_BOXES)),
        ),
        FormField("pace", "Their pace", settings.pace or USUAL_PACE, _as_they_are(PACES)),
        FormField("buy_in", "Your buy-in", str(settings.buy_in or FIRST_BANKROLL)),
        FormField("judge", "The coach judges by", settings.judged_by, _JUDGES),
        FormField("count", "Your count", count, counts),
        FormField("indices", "Your indices", played, indices),
        FormField(
            "estimate",
            "You judge the decks left to",
            counter.estimate,
            {name: estimate_text(name) for name in ESTIMATES},
        ),
        FormField(
            "start",
            "An unbalanced count starts at",
            "" if settings.start is None else str(settings.start),
            hint="The usual",
        ),
        FormField(
            "ace_side_count",
            "For bets, each spare ace adds",
            f"{counter.ace_side_count:g}" if counter.ace_side_count else "",
            hint="No side count",
        ),
        FormField("rounding", "Your true count is", counter.system.rounding, dict(ROUNDINGS)),
    ]


def ramp_rows(settings: Settings) -> tuple[str, list[tuple[str, str]]]:
    """Return the bet ramp for the form: (lowest bet, [(count, bet), ...]), plus some blank rows."""
    ramp = settings.counter.ramp
    steps = ramp.higher_steps if ramp else ()
    rows = [(signed(count), str(step)) for count, step in steps]
    rows += [("", "")] * max(_SPARE_STEPS, _FEWEST_STEPS - len(rows))
    return str(ramp.used[0]) if ramp else "", rows


def read_rules(sent: QueryParams, before: Rules | None = None) -> Rules:
    """Return the rules that the form describes. A typed rules string overrides the other fields.

    If `before` is given, fields that the user did not change keep their values from it.
    """
    keys: dict[str, Any] = {}
    for name, key in _RULES.items():
        text = sent.get(name, "").strip()
        if before and not _is_changed(sent, name):
            continue
        if about(key).items:
            keys[name] = sent.getlist(name)
        elif key.type is int and (number := read_amount(text)) is not None:
            keys[name] = number
        else:
            keys[name] = {"True": True, "False": False, "": key.default}.get(text, text)
    rules = (before or Rules()).replace(**keys)
    return read_sign(sign, rules) if (sign := sent.get("sign", "").strip()) else rules


def read_changes(sent: QueryParams, before: Settings) -> dict[str, Any]:
    """Return only the settings changed on the page, so a stale page cannot undo newer ones."""
    changes: dict[str, Any] = {"rules": read_rules(sent, before.table)}
    for name in ("pace", "judge", "count", "estimate", "rounding"):
        if _is_changed(sent, name):
            changes[name] = sent.get(name)
    for name, in_words in _NUMBERS.items():
        if _is_changed(sent, name) and name in sent:
            number = (read_number if name == "buy_in" else number_if_given)(sent, name, in_words)
            changes[name] = NOT_GIVEN if number is None else number
    if _is_changed(sent, "indices") and sent.get("indices", _OWN_INDICES) != _OWN_INDICES:
        changes["indices"] = named_index_set(sent["indices"])
    if any(_is_changed(sent, name) for name in ("ramp_lowest", "ramp_count", "ramp_bet")):
        changes["ramp"] = _read_ramp(sent, changes["rules"])
    return changes


def _is_changed(sent: QueryParams, name: str) -> bool:
    return "changed" not in sent or name in sent.getlist("changed")


def _read_ramp(sent: QueryParams, rules: Rules) -> str:
    rows = [(str(FLOOR), lowest)] if (lowest := sent.get("ramp_lowest", "").strip()) else []
    rows += zip(sent.getlist("ramp_count"), sent.getlist("ramp_bet"), strict=False)
    steps = []
    for count, bet in rows:
        if not (count.strip() or bet.strip()):
            continue
        try:
            ((at, step),) = as_ramp(f"{count}:{bet}").steps
        except ValueError:
            where = "" if count == str(FLOOR) else f" from a count of {quoted(count)}"
            raise InputError(
                f"{quoted(bet)}{where} is not a step of your bets. "
                "Give a whole count and a bet, such as 2 and 40. Two hands of 40 are 2x40."
            ) from None
        steps.append(f"{at}:{step}")
    if steps:
        check_limits(as_ramp(",".join(steps), rules.min_bet), rules)
    return ",".join(steps) or NO_RAMP


def read_number(sent: QueryParams, name: str, in_words: str) -> Any:
    """Parse a field as an amount of money or a count. A whole number is returned as an `int`."""
    typed = sent.get(name, "").strip()
    if (number := read_amount(typed.lstrip("-−"))) is None:
        raise InputError(f"{in_words} must be a number, not {quoted(typed)}.")
    return -number if typed[0] in "-−" else number


def number_if_given(sent: QueryParams, name: str, in_words: str) -> Any:
    return read_number(sent, name, in_words) if sent.get(name, "").strip() else None


def read_per_cent(sent: QueryParams, name: str, in_words: str) -> float:
    """Parse a percentage field as a fraction between 0 and 1."""
    typed = sent.get(name, "").strip()
    share = read_share(f"{typed.removesuffix('%').replace(',', '.')}%")
    if share is None or not 0 < share < 1:
        raise InputError(f"{in_words} must be above 0 and under 100 per cent, not {quoted(typed)}.")
    return share


def read_seed(sent: QueryParams) -> int:
    """Return the form's seed. It defaults to 0, so the same inputs give the same figures."""
    return whole(number_if_given(sent, "seed", "the seed") or 0, "the seed", 0)


def _as_they_are(values: Any) -> dict[str, str]:
    return {str(value): str(value) for value in values}
