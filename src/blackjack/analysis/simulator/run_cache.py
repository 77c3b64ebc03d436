"""Bounded in-memory caches, so that a simulation can be repeated or resumed without new work."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

_T = TypeVar("_T")


class LruCache:
    """A cache of the `most` values that were used most recently."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._values: OrderedDict[Hashable, Any] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], _T]) -> _T:
        if key not in self._values:
            if len(self._values) == self._most:
                self._values.popitem(last=False)
            self._values[key] = make()
        self._values.move_to_end(key)
        return cast(_T, self._values[key])


class RunCache:
    """Caches of simulator inputs (`dealings`) and of results so far (`runs`). Not thread-safe."""

    def __init__(self) -> None:
        self.dealings = LruCache(3)
        self.runs = LruCache(24)
