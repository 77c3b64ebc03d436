"""Kills games at random moments, and checks the saved file after each. Run as a program.

The games are forks of this process, because a hundred fresh starts would take minutes.
"""

import os
import random
import re
import signal
import sqlite3
import sys
import time
from contextlib import closing
from fractions import Fraction
from pathlib import Path

import blackjack.cli.play
import blackjack.coach.coach
import blackjack.plain.table
from blackjack.cli.main import run

home = Path(os.environ["BLACKJACK_HOME"])
typed, shown = home.with_name("typed"), home.with_name("shown")
rng = random.Random(1)
blackjack.table_value()
saved_before = resumed = 0

for _ in range(int(sys.argv[1])):
    typed.write_text("".join(rng.choice("1159yhssdp") + "\n" for _ in range(5000)))
    shown.write_text("")
    if (game := os.fork()) == 0:
        sys.stdin, sys.stdout = typed.open(), shown.open("w")
        os._exit(run(["play", "--no-coach"]))
    # By its output and not by the clock, so that a slow machine gets as far as a fast one.
    enough, deadline = rng.randrange(2500), time.monotonic() + 30
    while shown.stat().st_size < enough and time.monotonic() < deadline:
        time.sleep(0.0005)
    time.sleep(rng.uniform(0, 0.005))
    os.kill(game, signal.SIGKILL)
    assert os.WIFSIGNALED(os.waitpid(game, 0)[1]), shown.read_text()

    out = shown.read_text()
    results = re.findall(
        r"You (win|lose) (\d+(?:\.\d+)?)(?:\.| in all.*\.)$|(Push|break even)", out, re.MULTILINE
    )
    seen = [Fraction(amount or 0) * (1 if verb == "win" else -1) for verb, amount, _ in results]
    resumed += "not over" in out
    path = home / "progress.sqlite"
    if not out:
        continue
    with closing(sqlite3.connect(path)) as sql:
        assert sql.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        nets = [Fraction(net) for (net,) in sql.execute("SELECT net FROM rounds ORDER BY id")]
        top_ups = sum(Fraction(amount) for (amount,) in sql.execute("SELECT amount FROM top_ups"))
        (bankroll,) = sql.execute("SELECT bankroll FROM seat").fetchone()
    assert Fraction(bankroll) == 100 + sum(nets) + top_ups
    new, saved_before = nets[saved_before:], len(nets)
    assert new[: len(seen)] == seen
    assert len(new) <= len(seen) + 1

print(saved_before, resumed)
