"""`progress merge` of two copies that have no round in common: its time and its peak memory.

python benchmarks/merge.py
"""

import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

from saves import BLACKJACK, fill


def merge(ours, theirs, rounds):
    """The seconds and the megabytes, from a fresh copy of ours."""
    with tempfile.TemporaryDirectory() as home:
        save = shutil.copy(ours, home)
        command, start = [BLACKJACK, "progress", "merge", theirs], time.perf_counter()
        env = os.environ | {"BLACKJACK_HOME": home}
        with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as merging:
            usage = os.wait4(merging.pid, 0)[2]
        seconds = time.perf_counter() - start
        with closing(sqlite3.connect(save)) as sql:
            assert sql.execute("SELECT count(*) FROM rounds").fetchone() == (2 * rounds,)
    return seconds, usage.ru_maxrss / 1024


first = None
for rounds in (100_000, 1_000_000):
    with tempfile.TemporaryDirectory() as folder:
        copies = [Path(folder, name, "progress.sqlite") for name in ("ours", "theirs")]
        for copy in copies:
            fill(copy.parent, rounds)
        seconds, megabytes = min(merge(*copies, rounds) for _ in range(2))
        size, first = copies[0].stat().st_size / 1e6, first or seconds
    print(
        f"{rounds:9,} rounds each, in {size:3.0f} MB: {seconds:5.1f} s, "
        f"{seconds / first:4.1f} × the first, and {megabytes:.0f} MB of memory"
    )
