"""How a rule is described. Its flag, its TOML key, its check and its wording all follow."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import Field, dataclass
from numbers import Integral, Real
from typing import Any, NamedTuple, Protocol, get_args

from blackjack.errors import InputError, as_text, expect, shown

# So that NumPy's numbers will do.
_KINDS: dict[type, type] = {bool: bool, str: str, int: Integral, float: Real}
OTHERWISE = object()
"""In `About.words`: every value that has no words of its own. It goes where they have {}."""


class RuleError(InputError):
    """It names the rule by its key. `in_words` is for someone who never sees the keys."""

    in_words: str


class Words(NamedTuple):
    """A value of a rule, briefly as on a table's sign, and in full for a newcomer."""

    sign: str
    sentence: str


class Item(Protocol):
    """One of a rule's list. As text, it is written in full."""

    @property
    def name(self) -> str: ...

    @property
    def in_words(self) -> str: ...


class Items(NamedTuple):
    """For a rule that is a list: what one of them is called, their names, and how one is read."""

    one: str
    kinds: Collection[str]
    read: Callable[[str], Item]


@dataclass(frozen=True)
class About:
    """All that there is to say of one rule.

    Its values are the keys of `words`, unless there is a `test`, which `allowed` then puts into
    words. `usual` are the values that `edge` tries. `matters` says whether the other rules of a
    table leave this one anything to do. `read` makes a value of what people type for it, or None.
    A rule that `is_rare` is left out of a list of changes, unless the table has it.
    """

    meaning: str
    words: Mapping[Any, Words]
    allowed: str
    test: Callable[[Any], bool]
    usual: tuple[Any, ...]
    matters: Callable[[Any], bool]
    read: Callable[[str], object] | None
    items: Items | None
    is_rare: bool

    def say(self, value: object) -> Words:
        sign, sentence = self.words.get(value) or self.words[OTHERWISE]
        if self.items and isinstance(value, tuple):
            names = [self.items.read(text).in_words for text in value]
            value = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
        return Words(sign.format(value), sentence.format(value))


def describe(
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
) -> About:
    """The description of a rule, with the usual for all that is left out."""
    return About(
        meaning=meaning,
        words={value: Words(*said) for value, said in words.items()},
        allowed=allowed or _listed(list(words)),
        test=test or (lambda value: value in words),
        usual=tuple(words) if usual is None else usual,
        matters=matters,
        read=read,
        items=items,
        is_rare=is_rare,
    )


def checked(key: "Field[Any]", described: About, value: object) -> object:
    """The value as the field's own type, if the rule allows it."""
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


def _checked_list(name: str, described: About, items: Items, given: object) -> tuple[str, ...]:
    texts = [given] if isinstance(given, str) else given
    if not isinstance(texts, list | tuple):
        raise InputError(f"{name} must be a list of {described.allowed}, not {shown(given)}.")
    read = [items.read(expect(text, str, f"a {items.one}")) for text in texts if text != "none"]
    names = [item.name for item in read]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"the {items.one} {twice[0]} is given twice.")
    return tuple(map(str, read))


def _listed(values: list[object]) -> str:
    if set(values) == {True, False}:
        return "true or false"
    *first, last = map(shown, values)
    return f"{', '.join(first)} or {last}"
