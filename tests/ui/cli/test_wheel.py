"""The wheel, installed on its own, where neither it nor the home folder can be written to."""

import os
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from urllib.parse import urlsplit

import pexpect
import pytest

from blackjack.ui.cli.main import COMMANDS
from tests.support import ROOT, exit_code, obey_permissions
from tests.ui.web.support import Visitor

OUTER_ENV = dict(os.environ)  # from before the tests' own settings, so that uv finds its cache
RUNS = {
    "": (["--cards", "A T K 9"], "", "You win!"),
    "play": (["--cards", "6 T 5 8 9"], "10\nd\n", "You leave with 120"),
    "train": (["--rounds", "1"], "y\ns\n", "of 1 right"),
    "learn": (["--guest"], "", "Lesson 1 of"),
    "today": (["--json"], "", '"streak": 0'),
    "web": (["--help"], "", "--share"),
    "stats": ([], "", "No rounds"),
    "settings": ([], "", "(not set)"),
    "side-bet": ([], "", "perfect-pairs"),
    "hand": (["T 6", "T"], "", "-53.47%"),
    "chart": ([], "", "else stand"),
    "edge": (["--json"], "", "-0.00402870236"),
    "simulate": (["--rounds", "1M", "--rules", "classic"], "", "Won by hours"),
    "plan": (["--bankroll", "900", "--rounds", "1M"], "", "Win an hour"),
    "trip": ([], "", "bring"),
    "compare": (["--count", "ko", "--count", "zen", "--rounds", "1M"], "", "SCORE"),
    "indices": (["--rules", "classic"], "", "Betting correlation"),
    "card": (["--indices", "i18"], "", "Insure from +3"),
    "sessions": (["--json"], "", '"hours": 0'),
    "progress": ([], "", "No progress"),
    "watch": ([], "", "Round 1"),
    "rules": ([], "", "vegas-strip"),
}

THE_REST = """
import gymnasium, openpyxl, os, pathlib
from blackjack import read_chart
from blackjack.ui.cli.main import run
for name in ("chart.md", "chart.html"):
    assert run(["chart", "--output", name]) == 0
    assert not any("taken from" in note for note in read_chart(name).notes)
book = openpyxl.Workbook()
book.active.append([16, *"SSSSSSSSSS"])
book.save("chart.xlsx")
assert read_chart("chart.xlsx").chart.as_dict()["hard"]["16"]["A"] == "S"
gymnasium.make("blackjack.env:CasinoBlackjack-v0").reset(seed=1)
os.environ["BLACKJACK_HOME"] = "saved"
assert run("sessions add --hours 1 --net 5 --bet 5 --date 13.4.2025".split()) == 0
assert run(["play"]) == 0 and pathlib.Path("saved/progress.sqlite").exists()
"""
"""What uses the libraries that the runs above do not."""


def uv(*args):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *args], env=OUTER_ENV, check=True)


@pytest.mark.parametrize(
    "system", ["x86_64-pc-windows-msvc", "x86_64-apple-darwin", "aarch64-apple-darwin"]
)
@pytest.mark.parametrize("python", ["3.11", "3.13"])
def test_every_library_has_a_wheel_for_other_systems(tmp_path, system, python):
    """A user's installer takes the newest allowed, wheel or not. So both ways must agree."""
    chosen = []
    for only_wheels in (["--only-binary", ":all:"], []):
        found = tmp_path / f"found-{len(chosen)}.txt"
        where = [
            "--python",
            sys.executable,
            "--python-platform",
            system,
            "--python-version",
            python,
        ]
        plainly = ["--no-header", "--no-annotate", "--output-file", found]
        uv(
            "pip",
            "compile",
            ROOT / "pyproject.toml",
            "--extra",
            "gym",
            *where,
            *only_wheels,
            *plainly,
        )
        chosen.append(found.read_text())
    assert "numba==" in chosen[0]
    assert chosen[0] == chosen[1]


def serve_every_page(program, folder, env):
    flags = ["--no-open", "--port", "0", "--share", "--address", "127.0.0.1", "--cards", "A 9 K 9"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [program, "web", *flags], cwd=folder, env=env, preexec_fn=obey_permissions, **pipes
    ) as server:
        try:
            link = urlsplit(server.stdout.readline().strip())
            visitor = Visitor(link.port, link.query.removeprefix("key="))
            for path in ("", "learn", "drills", "progress", "rules", "friends", "static/stage.js"):
                assert visitor.ask(f"/{path}").status == 200
            page = visitor.open()
            page.answer("10")
            assert "You win 15" in page.text
        finally:
            server.terminate()
        complaints = server.stderr.read()
    assert "works only until you stop" in complaints
    assert "Traceback" not in complaints


@contextmanager
def read_only_install(tmp_path, versions):
    """Gives its folder of programs, and the environment to run them in."""
    venv, home, scratch = tmp_path / "venv", tmp_path / "user", tmp_path / "scratch"
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    assert "blackjack/py.typed" in zipfile.ZipFile(wheel).namelist()
    uv("venv", "--python", sys.executable, venv)
    libraries = ["--requirement", ROOT / "pyproject.toml", "--extra", "gym"]
    uv("pip", "install", "--python", venv, "--resolution", versions, *libraries, wheel)
    home.mkdir()
    scratch.mkdir()
    folders = [home, *(path for path in venv.rglob("*") if path.is_dir() and not path.is_symlink())]
    for folder in folders:
        folder.chmod(0o555)
    env = {"HOME": home, "TMPDIR": scratch, "PYTHONPYCACHEPREFIX": scratch, "LANG": "C.UTF-8"}
    try:
        yield venv / "bin", env
        assert not list(home.iterdir())
    finally:
        for folder in folders:
            folder.chmod(0o755)


def check_command(command, programs, env):
    args, typed, expected = RUNS[command]
    done = subprocess.run(
        [programs / "blackjack", *command.split(), *args],
        input=typed,
        capture_output=True,
        text=True,
        cwd=env["HOME"],
        env=env,
        preexec_fn=obey_permissions,
    )
    assert (done.returncode, done.stderr) == (0, ""), command
    assert expected in done.stdout, command


def test_every_command_runs_from_a_read_only_install_of_the_oldest_libraries(tmp_path):
    assert set(RUNS) == {"", *COMMANDS}
    with read_only_install(tmp_path, "lowest-direct") as (programs, env):
        for command in RUNS:
            check_command(command, programs, env)
        done = subprocess.run(
            [programs / "python", "-c", THE_REST], cwd=env["TMPDIR"], env=env, input=b""
        )
        assert done.returncode == 0
        child = pexpect.spawn(
            str(programs / "blackjack"),
            ["play", "--cards", "A 9 K 9"],
            env={k: str(v) for k, v in env.items()} | {"TERM": "xterm"},
            timeout=90,
        )
        for awaited, key in (("Place your bet", "\r"), ("You win 15", "q")):
            child.expect_exact(awaited)
            child.send(key)
        assert exit_code(child) == 0
        serve_every_page(programs / "blackjack", env["HOME"], env)


def test_the_newest_libraries_serve_from_a_read_only_install(tmp_path):
    """All the other tests run every command with these."""
    with read_only_install(tmp_path, "highest") as (programs, env):
        for command in ("", "hand"):
            check_command(command, programs, env)
        serve_every_page(programs / "blackjack", env["HOME"], env)
