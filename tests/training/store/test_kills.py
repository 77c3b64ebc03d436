import subprocess
import sys

import pytest

from tests.support import ROOT, stats


def kill(*args):
    command = [sys.executable, "-m", "tests.training.store.kill_games", *args]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stderr
    return map(int, done.stdout.split())


def test_a_hundred_kills_lose_nothing():
    rounds, resumed = kill("100")
    assert min(rounds, resumed) > 10
    assert stats()["rounds"] == rounds


def test_a_hundred_kills_at_a_full_table_lose_nothing():
    table = ["--players", "Ann,Bo", "--others", "2", "--rules", "6D 21+3 perfect-pairs"]
    rounds, resumed = kill("100", *table)
    assert min(rounds, resumed) > 10
    assert stats("--profile", "Ann")["rounds"] == stats("--profile", "Bo")["rounds"] == rounds / 2


@pytest.mark.parametrize("change", ["migration", "merge"])
def test_a_kill_at_any_step_leaves_the_old_file_or_the_new_one(change):
    old, new = kill(change)
    assert old > 40
    assert new > 1
