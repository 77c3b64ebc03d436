"""Indices take seconds to work out, so they are kept in the user's cache folder."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

from platformdirs import user_cache_path

from blackjack.counting.deviations import Indices, Play
from blackjack.counting.systems import System, as_system
from blackjack.engine.actions import Action
from blackjack.engine.rules import Rules, as_rules
from blackjack.errors import StorageError
from blackjack.files.text import write_text
from blackjack.version import __version__


def find_indices(
    rules: Rules | str = "standard", count: str | Sequence[float] = "hi-lo"
) -> Indices:
    """The count at which each play changes, for a named system or ten tags."""
    return indices_for(as_rules(rules), as_system(count))


def indices_for(rules: Rules, system: System) -> Indices:
    key = hashlib.sha256(repr((__version__, rules, system.tags)).encode()).hexdigest()[:24]
    path = user_cache_path("blackjack", appauthor=False) / f"indices-{key}.json"
    with suppress(OSError, ValueError, TypeError, KeyError):  # a bad cache is only a missing one
        saved = json.loads(path.read_bytes())
        moves = ("action", "below")
        plays = [Play(**play | {k: Action(play[k]) for k in moves}) for play in saved["plays"]]
        return Indices(**saved | {"plays": tuple(plays)})

    from blackjack.counting.indices import work_out_indices  # Numba is slow to import

    indices = work_out_indices(rules, system)
    with suppress(OSError, StorageError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_text(path, json.dumps(asdict(indices)))
    return indices
