"""The saved progress of this machine's user, with a lock file for each profile."""

import errno
from collections.abc import Callable
from functools import partial
from pathlib import Path

from blackjack.files.paths import lock_path, progress_path
from blackjack.report.figures import Currency
from blackjack.training.store.database import Store
from blackjack.training.store.profiles import Profile

_NO_LOCKS_HERE = (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, errno.EINVAL)


def saved_store(patience: float = 5) -> Store:
    path = progress_path()
    return Store(path, partial(_lock, path), patience)


def saved_profile(name: str) -> Profile:
    """Return the saved profile of this name, and make its currency the one for showing amounts."""
    profile = Profile(saved_store(), name)
    Currency.use(profile.settings().currency)
    return profile


def _lock(progress: Path, profile: int) -> Callable[[], None] | None:
    """Lock a profile until the process ends. Return the unlock function, or None if it is taken."""
    from filelock import FileLock, Timeout  # only a table needs it

    path = lock_path(progress, profile)
    lock = FileLock(path, timeout=0, thread_local=False, fallback_to_soft=False)
    try:
        lock.acquire()
    except Timeout:
        return None
    except OSError as error:
        if error.errno not in _NO_LOCKS_HERE:  # on such a disk, the profile's mark must do alone
            raise
    return lock.release
