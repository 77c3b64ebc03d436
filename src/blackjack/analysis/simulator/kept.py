"""What is kept between runs, so that a page can ask again and again, in bounded memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

_T = TypeVar("_T")


class Recent:
    """The values that were last asked for, so many at `most`."""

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


class Kept:
    """A few `dealings`, which are large, and what more runs have `found`. It is for one thread."""

    def __init__(self) -> None:
        self.dealings = Recent(3)
        self.found = Recent(24)
