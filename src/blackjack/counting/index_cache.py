"""Indices take seconds to work out, so they are kept in the user's cache folder."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from blackjack.counting.deviations import Indices, Play
from blackjack.counting.systems import System, as_system
from blackjack.engine.actions import Action
from blackjack.engine.rules import Rules, without_stakes
from blackjack.engine.sign import as_rules
from blackjack.files.cache import CacheEntry, checksum
from blackjack.files.paths import cache_folder
from blackjack.version import __version__


def find_indices(
    rules: Rules | str = "standard", count: str | Sequence[float] = "hi-lo"
) -> Indices:
    """The count at which each play changes, for a named system or ten tags."""
    return indices_for(as_rules(rules), as_system(count))


def indices_for(rules: Rules, system: System) -> Indices:
    rules = without_stakes(rules)
    table = checksum(repr((rules, system.tags)).encode())
    entry = CacheEntry(cache_folder(), f"indices-{table}", ".json", __version__.encode())
    if saved := entry.load():
        return _from_json(saved)

    from blackjack.counting.indices import work_out_indices  # Numba is slow to import

    indices = work_out_indices(rules, system)
    entry.save(json.dumps(asdict(indices)).encode())
    return indices


def _from_json(saved: bytes) -> Indices:
    keys = json.loads(saved)
    for play in keys["plays"]:
        play["action"] = Action(play["action"])
        play["below"] = Action(play["below"])
    keys["plays"] = tuple(Play(**play) for play in keys["plays"])
    return Indices(**keys)
