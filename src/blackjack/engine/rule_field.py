"""Classes that describe one table rule. Its CLI flag, TOML key, check and text come from them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import Field
from numbers import Integral, Real
from typing import Any, NamedTuple, Protocol, get_args

from blackjack.errors import InputError, as_text, expect, listed, shown

# So that NumPy's numbers will do.
_KINDS: dict[type, type] = {bool: bool, str: str, int: Integral, float: Real}
OTHERWISE = object()
"""A key of `Description.words` for all other values. The value replaces {} in its words."""


class RuleError(InputError):
    """An invalid value for a rule.

    The message names the rule by its key. `in_words` is a version that describes the rule instead.
    """

    in_words: str


class Words(NamedTuple):
    """Two wordings of a rule's value: a short phrase (`sign`), and a sentence for a beginner."""

    sign: str
    sentence: str


class Item(Protocol):
    """One element of a list-valued rule, such as a side bet. `str` gives its canonical text."""

    @property
    def name(self) -> str: ...

    @property
    def in_words(self) -> str: ...


class Items(NamedTuple):
    """Describes a list-valued rule such as side bets: an item's noun, the known names, a parser."""

    one: str
    kinds: Collection[str]
    read: Callable[[str], Item]


class Description:
    """One table rule's allowed values and its wording.

    - `meaning`: one line, for `--help` and forms.
    - `words`: a (short phrase, sentence) for each value. An empty sentence is not shown.
    - `test`, `allowed`: the valid values, as a check and in words. By default, the keys of `words`.
    - `usual`: the values that the `edge` command compares. By default, the keys of `words`.
    - `matters`: whether the rule has any effect, given a table's other rules.
    - `read`: parses typed text into a value. It returns None for text that it cannot parse.
    - `items`: describes the elements, if the rule is a list.
    - `is_rare`: set it for any rule that published strategy ignores. A table counts as unusual if
      such a rule is not at its default, and `edge` tries no value for the rule but the default.
    """

    def __init__(
        self,
        meaning: str,
        words: Mapping[Any, tuple[str, str]],
        *,
        allowed: str = "",
        test: Callable[[Any], bool] | None = None,
        usual: tuple[Any, ...] | None = None,
        matters: Callable[[Any], bool] = lambda _rules: True,
        read: Callable[[str], object] | None = None,
        items: Items | None = None,
        is_rare: bool = False,
    ) -> None:
        self.meaning = meaning
        self.words = {value: Words(*said) for value, said in words.items()}
        self.allowed = allowed or _choices(list(words))
        self.test = test or (lambda value: value in words)
        self.usual = tuple(words) if usual is None else usual
        self.matters = matters
        self.read = read
        self.items = items
        self.is_rare = is_rare

    def say(self, value: object) -> Words:
        sign, sentence = self.words.get(value) or self.words[OTHERWISE]
        if self.items and isinstance(value, tuple):
            value = listed([self.items.read(text).in_words for text in value])
        return Words(sign.format(value), sentence.format(value))


def checked(key: "Field[Any]", described: Description, value: object) -> object:
    """Validate a rule's value, and convert it to the field's type. Raise if it is not allowed."""
    if described.items:
        return _checked_list(key.name, described, described.items, value)
    meant = value
    if isinstance(value, str):
        meant = described.read(value.lower()) if described.read else value.lower()
    for own_type, kind in _KINDS.items():
        is_of_kind = isinstance(meant, kind) and isinstance(meant, bool) == (own_type is bool)
        if is_of_kind and own_type in (get_args(key.type) or (key.type,)) and described.test(meant):
            return own_type(meant)
    if key.default is None and as_text(value).lower() == "none":
        return None
    error = RuleError(f"{key.name} must be {described.allowed}, not {shown(value)}.")
    error.in_words = f"{described.meaning}: give {described.allowed}, not {shown(value)}."
    raise error


def _checked_list(
    name: str, described: Description, items: Items, given: object
) -> tuple[str, ...]:
    texts = [given] if isinstance(given, str) else given
    if not isinstance(texts, list | tuple):
        raise InputError(f"{name} must be a list of {described.allowed}, not {shown(given)}.")
    read = [items.read(expect(text, str, f"a {items.one}")) for text in texts if text != "none"]
    names = [item.name for item in read]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"the {items.one} {twice[0]} is given twice.")
    return tuple(map(str, read))


def _choices(values: list[object]) -> str:
    return "true or false" if set(values) == {True, False} else listed([*map(shown, values)], "or")
