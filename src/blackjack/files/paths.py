"""Paths as users give them, and where the program keeps its own files."""

import os
from pathlib import Path

from blackjack.errors import InputError, printable


def as_path(given: object) -> Path:
    """A user's file name as a checked `Path`, with "~" expanded (Windows shells do not do it)."""
    name = os.fspath(given) if isinstance(given, os.PathLike) else given
    if not isinstance(name, str):
        raise InputError(f"a file is named by a str or a Path, not by {type(name).__name__}.")
    try:
        is_a_name = b"\0" not in os.fsencode(name)
    except UnicodeError:
        is_a_name = False
    if not is_a_name:
        raise InputError(f"{printable(name[:200])} cannot be the name of a file.")
    return Path(os.path.expanduser(name))  # noqa: PTH111 (unlike Path's, it never raises)


def progress_path() -> Path:
    from platformdirs import user_data_path  # the quick round need not wait for it

    home = os.environ.get("BLACKJACK_HOME")
    folder = as_path(home) if home else user_data_path("blackjack", appauthor=False)
    return folder.absolute() / "progress.sqlite"


def lock_path(progress: Path, profile: int = 1) -> Path:
    """The path of a user profile's lock file. Profile 1 keeps the name that release 1.0.0 used."""
    return progress.with_suffix(".lock" if profile == 1 else f".{profile}.lock")


def secret_path() -> Path:
    """The path of the file with the secret key from which the web interface's URLs are derived."""
    return progress_path().with_name("web-secret")


def cache_folder() -> Path:
    if folder := os.environ.get("BLACKJACK_CACHE"):
        return as_path(folder)

    from platformdirs import user_cache_path

    return user_cache_path("blackjack", appauthor=False)
