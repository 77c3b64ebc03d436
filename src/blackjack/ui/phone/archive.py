"""Access to the zip file in which the phone app's Python code and precomputed cache are shipped."""

import importlib
from pathlib import Path
from zipfile import ZipFile

from blackjack.files.paths import cache_folder

ARCHIVE = Path(__file__).parents[3]


def unpack_cache() -> None:
    """Extract the cache entries that the build computed for each preset."""
    importlib.invalidate_caches()
    with ZipFile(ARCHIVE) as archive:
        for name in archive.namelist():
            kept = cache_folder() / Path(name).name
            if name.startswith("cache/") and not kept.exists():
                kept.write_bytes(archive.read(name))
