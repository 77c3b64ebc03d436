"""Compiling with Numba."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

_F = TypeVar("_F", bound=Callable[..., Any])
# nogil lets threads run side by side. NumPy's error model drops the test before each division.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: _F, **options: bool) -> _F:
    """The result is kept beside the package, in the user's cache, or else in a temporary folder."""
    with suppress(RuntimeError):  # Numba can write to neither of the first two
        return cast(_F, numba.njit(cache=True, **_OPTIONS, **options)(function))
    with suppress(RuntimeError, OSError), _caching_in(_private_folder()):
        return cast(_F, numba.njit(cache=True, **_OPTIONS, **options)(function))
    return cast(_F, numba.njit(**_OPTIONS, **options)(function))


def compiled_bare(function: _F) -> _F:
    """For code that makes no arrays: it is spared counting references to those it is given."""
    return compiled(function, _nrt=False)


def helper(function: _F) -> _F:
    """For what only compiled code calls: it is inlined there, and needs no cache of its own."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "_nrt": False, **_OPTIONS}
    return cast(_F, numba.njit(**options)(function))


def on_first_compile(announce: Callable[[], None]) -> None:
    """Call `announce` once, if some code turns out not to be in the cache."""
    pending = [announce]

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: object) -> None:
            if pending:
                pending.pop()()

        def on_end(self, _event: object) -> None:
            """Numba requires both methods."""

    event.register("numba:compile", Listener())


def _private_folder() -> Path:
    """Cached code gets run, so nobody else may be able to write here."""
    user = os.getuid() if hasattr(os, "getuid") else None
    folder = Path(tempfile.gettempdir(), f"blackjack-compiled-{user}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if user is not None and (found.st_uid != user or found.st_mode & 0o077):
        raise PermissionError(folder)
    return folder


@contextmanager
def _caching_in(folder: Path) -> Iterator[None]:
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        yield
    finally:
        numba.config.CACHE_DIR = before
