"""How long each command keeps a user waiting, in a pseudo-terminal.

python benchmarks/commands.py
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import pexpect
from saves import BLACKJACK, fill
from timing import best_of, wall_time

PACKAGE = Path(__file__).parents[1] / "src" / "blackjack"
SAVED_ROUNDS = 100_000
PLAN = """--hit-soft-17 --surrender late --resplit-aces --others 3 --indices i18+fab4
    --estimate half --two-hands-at 2 --min-bet 15 --max-bet 150 --bankroll 20000 --risk 2%"""
FIRST_STEP = "Your move|Go on"  # a hand, or a lesson
FIRST_PLAN = "plan --bankroll 20000 --indices top:20"


def until(awaited, *args, home, program=BLACKJACK, **more):
    def start():
        env = os.environ | {"BLACKJACK_HOME": home, "TERM": "xterm-256color"} | more
        children.append(pexpect.spawn(program, list(args), env=env))
        children[0].expect(awaited)

    children = []
    seconds = wall_time(start)
    children[0].close(force=True)
    return seconds


def importing(library):
    return until(pexpect.EOF, "-c", f"import {library}", home="", program=sys.executable)


def first_run(*args):
    """With no compiled kernel, no cache and no progress."""
    with tempfile.TemporaryDirectory() as new:
        shutil.copytree(PACKAGE, Path(new, "blackjack"), ignore=shutil.ignore_patterns("*.o"))
        return until(pexpect.EOF, *args, home=new, XDG_CACHE_HOME=new, PYTHONPATH=new)


with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
    fill(full, SAVED_ROUNDS)
    end = pexpect.EOF
    for home in (empty, full):
        until(end, "settings", "--level", "plays", home=home)
    times = best_of(
        5,
        **{
            'python -c "import numpy"': lambda: importing("numpy"),
            "blackjack, to the prompt": lambda: until("H/S", "--cards", "T 9 6 T", home=empty),
            "play, to the table": lambda: until("Place your bet", "play", home=empty),
            "play, 100,000 rounds saved": lambda: until("Place your bet", "play", home=full),
            "stats, 100,000 rounds saved": lambda: until(end, "stats", home=full),
            "today, to its first question": lambda: until(FIRST_STEP, "today", home=empty),
            "today, 100,000 answers saved": lambda: until(FIRST_STEP, "today", home=full),
            "hand": lambda: until(end, "hand", "8 8", "T", home=empty),
            "hand, first run": lambda: first_run("hand", "8 8", "T"),
            "chart": lambda: until(end, "chart", home=empty),
            "edge": lambda: until(end, "edge", home=empty),
            "edge, first run": lambda: first_run("edge"),
            "trip": lambda: until(end, "trip", "--hours", "8", "--bet", "15", home=empty),
            "plan": lambda: until(end, "plan", *PLAN.split(), home=empty),
            "plan, top:20, first run": lambda: first_run(*FIRST_PLAN.split()),
            "indices": lambda: until(end, "indices", home=empty),
        },
    )
unit = next(iter(times.values()))
for name, seconds in times.items():
    print(f"{name:30}{seconds:6.2f} s{seconds / unit:6.1f} × the first")
