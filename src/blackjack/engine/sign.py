"""Parses a rules string (a "sign"): a table's rules in shorthand, such as "6D H17 DAS 6:5".

It also reads the codes of casino surveys (a "listing"), such as "6D h17,ds,ls, cut 1.5". A listing
names all that a table allows, so one without "ds" has no double after a split.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import cache
from itertools import islice
from typing import Any

from blackjack.engine.amounts import AMOUNT
from blackjack.engine.bonuses import BONUSES
from blackjack.engine.games import VARIANTS, mix_of
from blackjack.engine.rule_descriptions import about
from blackjack.engine.rule_field import OTHERWISE, RuleError
from blackjack.engine.rules import PRESETS, Rules, changes_from
from blackjack.engine.side_bet_kinds import KINDS
from blackjack.errors import InputError, did_you_mean, expect, quoted

Keys = dict[str, Any]
Phrases = list[tuple[str, Keys]]
_LONGEST_SIGN = 1000
_MOST_READINGS = 20
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_MONEY = r"(?: (?:dollars?|euros?|pounds?))?"
_MIN, _MAX = r"min(?:imum)?(?: bet)?", r"max(?:imum)?(?: bet)?"
_ODDS = r"\d+ ?(?::|to|-to-) ?\d+|6[/-]5|3[/-]2|7[/-]5"
_DEALER = "(?:the )?(?:dealer|house)"
_MUST = rf"(?:{_DEALER} )?(?:must )?"
_DECKS = r"\d{1,2}(?:\.\d{1,3})?|\.\d{1,3}"
_CUT = "cut"
"""A temporary key for the decks cut off. It becomes `penetration` once the decks are known."""
_FIXED: dict[str, Keys] = {
    rf"h17|{_MUST}hits? (?:on )?(?:a )?soft 17s?": {"hit_soft_17": True},
    rf"s17|{_MUST}(?:draws? to 16,? (?:and )?(?:must )?)?stands? (?:on )?(?:all |soft )?17'?s?": {
        "hit_soft_17": False
    },
    rf"{_MUST}(?:draws? to|hits? on) 16": {},
    "table|shoe|game": {},
    "nm|no mid[ -]?shoe entry": {"mid_shoe_entry": False},
    "nrs": {"split_hands": 2},
    "all": {"peek": False, "blackjack_takes": "all"},
    "pitch(?:ed)?|hand[ -]held|face[ -]down": {"face_down": True},
    "face[ -]up": {"face_down": False},
    "da?s|double after splits?(?:ting)?": {"double_after_split": True},
    "ndas|no das": {"double_after_split": False},
    "da2?|doa|double (?:down )?on any(?: first)?(?: (?:two|2))?(?: cards)?": {"double": "any"},
    "d9|double (?:down )?on (?:9, 10,? (?:or|and) 11|9 ?(?:-|to) ?11)": {"double": "9-11"},
    "d10|double (?:down )?on 10 ?(?:or|and|&|-|,|/) ?11": {"double": "10-11"},
    "ls|surrender": {"surrender": "late"},
    "es": {"surrender": "early"},
    "es10": {"surrender": "early-ten"},
    "ns|nsr?|nls": {"surrender": "none"},
    "rsa|re-?split aces": {"resplit_aces": True},
    "nrsa|no rsa": {"resplit_aces": False},
    "hsa": {"hit_split_aces": True},
    "nhsa|no hsa": {"hit_split_aces": False},
    "enhc|no hole card": {"peek": False},
    "peek": {"peek": True},
    "22p|push 22|22 pushes": {"house_22_pushes": True},
    "sd|single[ -]deck": {"decks": 1},
    "dd|double[ -]deck": {"decks": 2},
    "csm|continuous shuffl(?:er?|ing)(?: machine)?": {"penetration": 0},
    "(?:blackjack |bj )?pays even money": {"blackjack_pays": "1:1"},
    "obo|original bets? only": {"blackjack_takes": "original"},
    "spanish (?:decks?|cards)|48[ -]card decks?|no (?:10s|tens)": {"spanish_decks": True},
    "dan|double (?:down )?on any number of cards": {"double_any_cards": True},
    "ddr|(?:double(?:[ -]down)? )?rescue": {"rescue": True},
    "ddd|re-?doubl(?:es?|ing)": {"redoubles": 2},
    "(?:player'?s? )?21 (?:always )?wins": {"twenty_one_wins": True},
    "21w|(?:player'?s? |your )?(?:blackjack|bj) (?:always )?wins": {"blackjack_ties": "player"},
    "bonus(?:es| 21s)": {"bonuses": tuple(BONUSES)},
    "insurance pays 2 ?(?:to|:) ?1": {"insurance": True},
}
_BONUS = "|".join(f"{name}|{kind.title}" for name, kind in BONUSES.items())
_PAYS = r"(?::(?:[\d.]+|-)(?:,(?:[\d.]+|-)(?=[\s,;]|$))*)?"
_WITH_NUMBERS: dict[str, Callable[..., Keys]] = {
    r"(\d+)[ -]?(?:d|decks?)": lambda decks: {"decks": int(decks)},
    rf"({'|'.join(_NUMBERS)})[ -]decks?": lambda decks: {"decks": _NUMBERS.index(decks) + 1},
    r"sp(\d)|split to (\d) hands": lambda hands: {"split_hands": int(hands)},
    r"(\d) cards win|(\d)[ -]card charlie": lambda cards: {"charlie": int(cards)},
    rf"{_DEALER} stops at (\d+) cards": lambda cards: {"house_max_cards": int(cards)},
    rf"(?:(?:blackjack|bj) )?(?:pays )?({_ODDS})(?: blackjack| bj)?": lambda odds: {
        "blackjack_pays": odds
    },
    r"(?:pen(?:etration)? )?([\d.]+ ?%)(?: dealt| pen(?:etration)?)?": lambda share: {
        "penetration": share
    },
    rf"cut:? ?({_DECKS})(?: decks?)?": lambda decks: {_CUT: float(decks)},
    r"([\d.]+/(\d))": lambda share, decks: {"penetration": share, "decks": int(decks)},
    rf"(?=[$€£])({AMOUNT}) ?(?:-|to|/) ?({AMOUNT})": lambda least, most: {
        "min_bet": least,
        "max_bet": most,
    },
    rf"{_MIN}:? ?({AMOUNT})|({AMOUNT}){_MONEY} {_MIN}|(?=[$€£])({AMOUNT})": lambda least: {
        "min_bet": least
    },
    rf"{_MAX}:? ?({AMOUNT})|({AMOUNT}){_MONEY} {_MAX}": lambda most: {"max_bet": most},
    rf"(?:bonus (?:for )?)?((?:{_BONUS}){_PAYS})(?: bonus)?": lambda bonus: {"bonuses": (bonus,)},
}
_END = r"(?=$|[\s,;()]|\.(?!\d))"
_BETWEEN = r"(?:[\s,;.()]|(?:and|with|allowed|only)\b)*"
_OF_A_LISTING = rf"(?<![^\s,;(])(?:(?:ds|nrs|nm){_END}|cut:? ?[\d.])"
_ANY_CARDS = rf"(?<![^\s,;(])da{_END}"
_NAME = r"([^:]+):(?:(?<!\d:)|(?!\d))"
"""All before the first colon, unless that is between digits, as in 6:5."""
_ALSO_IN_NAMES = ("all", "das", "de", "es", "nm", "sd", *PRESETS.keys() - VARIANTS)
_EXAMPLE = "6D H17 DAS LS 6:5 75% min 15 21+3"


class BareNumberError(InputError):
    """A rules string has a number with no label, perhaps because the shell expanded a "$"."""


def as_rules(rules: Rules | str) -> Rules:
    """Return `Rules`, given `Rules`, a preset's name or a rules string such as "6D H17"."""
    if not isinstance(rules, str):
        return expect(rules, Rules, "rules")
    if rules in PRESETS or rules.endswith(".toml"):
        return Rules.preset(rules)
    return read_sign(rules, Rules())


def read_sign(text: str, table: Rules) -> Rules:
    """Parse a rules string, such as "6D H17", and return `table` with those rules applied.

    A preset's name at the start, or a variant's anywhere, replaces `table` as the base. A label, as
    in "Mirage: 6D", is skipped. But if a word of the label is itself a rule, and would change the
    result, `InputError` is raised.
    """
    if not (name := name_on(text)):
        return _read(text, table)
    rules = _read(text.partition(":")[2], table)
    for word in name.split():
        if word.lower() not in _ALSO_IN_NAMES and is_a_sign(word) and _read(word, rules) != rules:
            raise InputError(f"{quoted(word)} is a rule, so put it after the name's colon.")
    return rules


def name_on(text: str) -> str:
    """The label before the colon in a rules string, such as "Mirage" in "Mirage: 6D H17", or ""."""
    found = re.match(_NAME, text)
    if not found or len(text) > _LONGEST_SIGN or is_a_sign(text):
        return ""
    # In "6D min: 15 purple", the colon is the sign's own, and the fault is further on.
    next_word = "".join(text[found.end() :].split()[:1])
    return "" if is_a_sign(found[0] + next_word) else " ".join(found[1].split())


def is_a_sign(text: str) -> bool:
    try:
        _read(text, Rules())
    except InputError:
        return False
    return True


def _read(text: str, table: Rules) -> Rules:
    words = " ".join(text.lower().replace("–", "-").split())
    if not words or len(words) > _LONGEST_SIGN:
        raise InputError(f'rules are a preset, or words such as "{_EXAMPLE}".')
    first, _, rest = words.partition(" ")
    # With more words after it, "single-deck" says only how many decks there are.
    preset = first.rstrip(",")
    if preset in PRESETS.keys() - VARIANTS and not (rest and preset == "single-deck"):
        table, words = PRESETS[preset], rest
    else:
        preset = "standard"
    variants, words = _without_variants(words)
    if variants:
        table = PRESETS[preset].replace(**changes_from(mix_of(variants), Rules()))
    if re.search(_OF_A_LISTING, words):
        table, words = table.replace(double_after_split=False), re.sub(_ANY_CARDS, "dan", words)
    errors = []
    for reading in islice(_readings(words), _MOST_READINGS):
        try:
            return _changed(table, _changes(*reading))
        except InputError as error:
            errors.append(error)
    raise InputError(errors[0].in_words) if isinstance(errors[0], RuleError) else errors[0]


def _changed(table: Rules, changes: Keys) -> Rules:
    if _CUT in changes:
        cut, decks = changes.pop(_CUT), table.replace(**changes).decks
        if not 0 < cut < decks:
            raise InputError(f"cut {cut:g} is the decks cut off, and the shoe has {decks}.")
        if "penetration" in changes:
            raise InputError("give the decks cut off or the share dealt, and not both.")
        changes["penetration"] = (decks - cut) / decks
    return table.replace(**changes)


def _without_variants(words: str) -> tuple[list[str], str]:
    """Split a rules string into (the variants that it names, such as "switch", the other text)."""
    named = []
    for name, variant in VARIANTS.items():
        words, times = re.subn(rf"(?<![^\s,;(])(?:{variant.names})(?::|{_END})", ",", words)
        named += [name] * bool(times)
    return named, words


def _readings(words: str) -> Iterator[tuple[Phrases, str]]:
    """Yield each possible parse of a rules string: ([(phrase, rules it sets)], unparsed text).

    Longer phrases are tried first, but may be wrong: in "$15 max 200", the maximum is not 15.
    """
    partial_readings: list[tuple[Phrases, str]] = [([], words)]
    patterns = _patterns(tuple(KINDS))
    while partial_readings:
        phrases, rest = partial_readings.pop()
        rest = re.sub(_BETWEEN, "", rest, count=1)
        matches = [(found, keys) for pattern, keys in patterns if (found := pattern.match(rest))]
        matches.sort(key=lambda fit: -fit[0].end())
        if not matches:
            yield phrases, rest
        for found, keys in reversed(matches):
            numbers = [group for group in found.groups() if group is not None]
            phrase = found[0], keys if isinstance(keys, dict) else keys(*numbers)
            partial_readings.append(([*phrases, phrase], rest[found.end() :]))


def _changes(phrases: Phrases, unread: str) -> Keys:
    changes: Keys = {}
    phrase_for: dict[str, str] = {}
    for phrase, keys in phrases:
        for key, value in keys.items():
            if isinstance(value, tuple) and value:
                value = (*changes.get(key, ()), *value)
            elif changes.get(key, value) != value:
                raise InputError(f"{quoted(phrase_for[key])} and {quoted(phrase)} disagree.")
            changes[key] = value
            phrase_for[key] = phrase
    if unread:
        raise _unknown_word(unread)
    return changes


@cache
def _patterns(
    side_bets: tuple[str, ...],
) -> list[tuple[re.Pattern[str], Keys | Callable[..., Keys]]]:
    """A (regex, rules it sets) pair for each phrase of a rules string, `side_bets` included."""
    own: dict[str, Keys] = {}
    for key in fields(Rules):
        for value, said in about(key).words.items():
            if value is not OTHERWISE:
                own[re.escape(said.sign.lower()).replace("dealer", _DEALER)] = {key.name: value}
    known: dict[str, Keys | Callable[..., Keys]] = {**own, **_FIXED, **_WITH_NUMBERS}
    for name in side_bets:
        title = (
            re.escape(KINDS[name].title.lower()).replace(r"\ ", "[ -]").replace(r"\+", r" ?\+ ?")
        )
        known[f"((?:{re.escape(name)}|{title}){_PAYS})"] = lambda bet: {"side_bets": (bet,)}
    return [(re.compile(f"(?:{words}){_END}", re.ASCII), keys) for words, keys in known.items()]


def _unknown_word(words: str) -> InputError:
    word = re.split(r"[\s,;]", words)[0]
    if depth := re.match(rf"pen(?:etration)?:? ?({_DECKS}){_END}", words):
        return InputError(
            f"{quoted(depth[0])} may be the decks cut off or the decks dealt. "
            f'Write "cut {depth[1]}" for the first, or a share such as "75%".'
        )
    if word.isdecimal():
        return BareNumberError(
            f'{quoted(word)} in the rules does not say what it is. Write it like "min 15", '
            '"max 200" or "6 decks".'
        )
    guess = did_you_mean(word, [*PRESETS, *(name.replace("-", " ") for name in KINDS)])
    return InputError(
        f"unknown word {quoted(word)} in the rules.{guess} "
        f'Give a preset ({", ".join(PRESETS)}), or words such as "{_EXAMPLE}". '
        "A casino's name needs a colon after it."
    )
