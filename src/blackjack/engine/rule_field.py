"""How a rule is described. Its flag, its TOML key, its check and its wording all follow."""

from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass, field
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeVar

from blackjack.errors import InputError, shown

_T = TypeVar("_T")
# So that NumPy's numbers will do.
_KINDS: dict[type, type] = {bool: bool, str: str, int: Integral, float: Real}
OTHERWISE = object()
"""In `About.words`: every value that has no words of its own. It goes where they have {}."""


class Words(NamedTuple):
    """A value of a rule, briefly as on a table's sign, and in full for a newcomer."""

    sign: str
    sentence: str


@dataclass(frozen=True)
class About:
    """All that there is to say of one rule.

    Its values are the keys of `words`, unless there is a `test`, which `allowed` then puts into
    words. `usual` are the values that `edge` tries. `matters` says whether the other rules of a
    table leave this one anything to do.
    """

    meaning: str
    words: Mapping[Any, Words]
    allowed: str
    test: Callable[[Any], bool]
    usual: tuple[Any, ...]
    matters: Callable[[Any], bool]

    def say(self, value: object) -> Words:
        sign, sentence = self.words.get(value) or self.words[OTHERWISE]
        return Words(sign.format(value), sentence.format(value))


def rule(
    default: _T,
    meaning: str,
    words: Mapping[Any, tuple[str, str]],
    *,
    allowed: str = "",
    test: Callable[[Any], bool] | None = None,
    usual: tuple[Any, ...] | None = None,
    matters: Callable[[Any], bool] = lambda _rules: True,
) -> _T:
    """A field of `Rules`."""
    described = About(
        meaning=meaning,
        words={value: Words(*said) for value, said in words.items()},
        allowed=allowed or _listed(list(words)),
        test=test or (lambda value: value in words),
        usual=tuple(words) if usual is None else usual,
        matters=matters,
    )
    return field(default=default, metadata={"about": described})


def about(key: "Field[Any]") -> About:
    described: About = key.metadata["about"]
    return described


def checked(key: "Field[Any]", value: object) -> object:
    """The value as the field's own type, if the rule allows it."""
    own_type: Any = key.type
    is_of_kind = isinstance(value, _KINDS[own_type]) and isinstance(value, bool) == (
        own_type is bool
    )
    if not is_of_kind or not about(key).test(value):
        raise InputError(f"{key.name} must be {about(key).allowed}, not {shown(value)}.")
    return own_type(value)


def _listed(values: list[object]) -> str:
    if set(values) == {True, False}:
        return "true or false"
    *first, last = map(shown, values)
    return f"{', '.join(first)} or {last}"
