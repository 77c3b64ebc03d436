"""A disk cache for slow results. Any failure to read or write it is ignored."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from blackjack.files.paths import cache_folder
from blackjack.files.writing import replace_file
from blackjack.version import __version__

_LARGEST_FILE = 50_000_000


class CacheEntry:
    """One value cached in a file. `key` is everything that the value depends on.

    The file's name ends in a checksum of the key and the contents. So a file that is damaged,
    edited or out of date is simply not found.
    """

    def __init__(self, folder: Path, name: str, suffix: str, key: bytes) -> None:
        self._folder = folder
        self._name = name
        self._suffix = suffix
        self._key = key

    def load(self) -> bytes | None:
        for path in self._files():
            with suppress(OSError):
                if path.is_file() and path.stat().st_size <= _LARGEST_FILE:
                    data = path.read_bytes()
                    if path == self._path_for(data):
                        return data
        return None

    def save(self, data: bytes) -> None:
        for outdated in self._files():
            with suppress(OSError):
                outdated.unlink()
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            replace_file(self._path_for(data), data)

    def _files(self) -> list[Path]:
        try:
            return list(self._folder.glob(f"{self._name}-*{self._suffix}"))
        except OSError:
            return []

    def _path_for(self, data: bytes) -> Path:
        return self._folder / f"{self._name}-{checksum(self._key + data)}{self._suffix}"


def cache_entry(kind: str, question: object) -> CacheEntry:
    """The disk cache entry for a JSON result, keyed by `kind` and the `repr` of its `question`.

    A new package version invalidates the entry. Editing the code does not, so clear the cache then.
    """
    name = f"{kind}-{checksum(repr(question).encode())}"
    return CacheEntry(cache_folder(), name, ".json", __version__.encode())


def cached(kind: str, question: object, compute: Callable[[], object]) -> Any:
    """Return `compute()` as JSON values, cached on disk under `kind` and `repr(question)`."""
    entry = cache_entry(kind, question)
    if not (saved := entry.load()):
        entry.save(saved := json.dumps(compute()).encode())
    return json.loads(saved)


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
