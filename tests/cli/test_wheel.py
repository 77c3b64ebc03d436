"""The wheel, installed on its own, where neither it nor the home folder can be written to."""

import os
import subprocess
import sys
import zipfile

from blackjack.cli.main import COMMANDS
from tests.support import ROOT, obey_permissions

OUTER_ENV = dict(os.environ)  # from before the tests' own settings, so that uv finds its cache
RUNS = {
    "": (["--cards", "A T K 9"], "", "You win!"),
    "play": (["--cards", "6 T 5 8 9"], "10\nd\n", "You leave with 120"),
    "train": (["--rounds", "1"], "y\ns\n", "of 1 right"),
    "stats": ([], "", "No rounds"),
    "hand": (["T 6", "T"], "", "-53.47%"),
    "chart": ([], "", "else stand"),
    "edge": (["--json"], "", "-0.00402870236"),
    "simulate": (["--rounds", "1M", "--rules", "classic"], "", "Units won"),
    "indices": (["--rules", "classic"], "", "Betting correlation"),
    "watch": ([], "", "Round 1"),
    "rules": ([], "", "vegas-strip"),
}


def uv(*args):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *args], env=OUTER_ENV, check=True)


def test_every_command_runs_from_a_read_only_install(tmp_path):
    venv, home, scratch = tmp_path / "venv", tmp_path / "user", tmp_path / "scratch"
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    assert "blackjack/py.typed" in zipfile.ZipFile(wheel).namelist()
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, wheel)
    home.mkdir()
    scratch.mkdir()
    folders = [home, *(path for path in venv.rglob("*") if path.is_dir() and not path.is_symlink())]
    for folder in folders:
        folder.chmod(0o555)

    env = {"HOME": home, "TMPDIR": scratch, "PYTHONPYCACHEPREFIX": scratch, "LANG": "C.UTF-8"}
    assert set(RUNS) == {"", *COMMANDS}
    try:
        for command, (args, typed, expected) in RUNS.items():
            done = subprocess.run(
                [venv / "bin" / "blackjack", *command.split(), *args],
                input=typed,
                capture_output=True,
                text=True,
                cwd=home,
                env=env,
                preexec_fn=obey_permissions,
            )
            assert (done.returncode, done.stderr) == (0, ""), command
            assert expected in done.stdout, command
        assert not list(home.iterdir())
    finally:
        for folder in folders:
            folder.chmod(0o755)
