import errno
import os
import re
import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest

import blackjack
from blackjack.program import as_arguments
from blackjack.ui.cli.main import COMMANDS
from blackjack.ui.cli.main import blackjack as group
from blackjack.ui.cli.streams import is_closed_pipe
from tests.support import COMMAND, run, run_apart


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_examples_that_parse(command):
    examples = run(command, "--help").out.split("Examples:")[1].strip().splitlines()
    for example in examples:
        _, name, *args = shlex.split(example.split(">")[0])
        assert group.get_command(None, name).make_context(name, args).info_name == command


def test_help_and_version():
    assert "Examples:" in run("--help").out
    assert run("--version").out == f"blackjack {blackjack.__version__}\n"


@pytest.mark.parametrize(
    ("words", "offered"), [("blackjack sim", "simulate"), ("blackjack play --rules eu", "european")]
)
def test_shell_completion(words, offered):
    asked = {"COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}
    assert run_apart(_BLACKJACK_COMPLETE="bash_complete", **asked).out == f"plain,{offered}\n"


@pytest.mark.parametrize(
    ("args", "word"),
    [
        (["--cards", "A A A A A"], "only 4"),
        (["--cards", "A 1"], '"1" is not a card'),
        (["--seed", "x"], "--seed"),
        (["--seed", "1", "play"], "after the command"),
        (["simulat"], 'Did you mean "simulate"'),
        (["watch", "--decks", "9"], "from 1 to 8"),
        (["watch", "--nonsense"], "--nonsense"),
        (["play", "--rules", "none.toml"], "no such file"),
        (["train", "count", "--speed", "0"], "--speed"),
    ],
)
def test_bad_input_is_refused_in_one_line(args, word):
    assert run(*args).refused(word)


def test_the_classic_game_loads_nothing_heavy():
    code = (
        "import sys; from blackjack.ui.cli.main import run; run([]);"
        "print({'numpy', 'numba', 'textual', 'rich', 'sqlite3'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], input=b"s\n").endswith(b"set()\n")


def test_letters_stand_in_for_suits_and_any_bytes_may_be_typed():
    ran = run_apart("--cards", "As 9h Td 7c", typed=b"\xff\xfe\n", PYTHONIOENCODING="ascii")
    assert ran.out.startswith("Player was dealt SA\nPlayer was dealt D10\nDealer was dealt C7\n")
    ran = run_apart("--cards", "9 9 9 9", typed=b"\xff\xfe\ns\n", PYTHONIOENCODING="ascii")
    assert (ran.code, ran.out.count("Invalid input"), ran.err) == (0, 1, "")


@pytest.mark.parametrize("args", [[], ["watch"], ["--help"], ["rules"], ["stats"], ["play"]])
def test_a_closed_pipe_is_no_error(args):
    reading, writing = os.pipe()
    os.close(reading)
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    done = subprocess.run(
        [*COMMAND, *args], input=b"", stdout=writing, stderr=subprocess.PIPE, env=env
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("flag", ["--seed", "--decks", "--penetration", "--rules", "--bet", "--x"])
@pytest.mark.parametrize(
    "value", ["9" * 5000, "9 " * 2500, "\x1b[2J\x9b"], ids=["9", "9 9", "escape"]
)
def test_what_was_typed_is_echoed_short_and_harmless(flag, value):
    ran = run("watch", f"{flag}{value}" if flag == "--x" else f"{flag}={value}")
    assert ran.refused()
    assert len(ran.err) < 800
    assert ran.err.strip().isprintable()


@pytest.mark.parametrize(("closed", "out"), [(0, "-53.47%"), (1, ""), (2, "-53.47%")])
def test_a_closed_standard_stream_stops_nothing(closed, out):
    ran = run_apart("hand", "T 6", "T", before=lambda: os.close(closed))
    assert (ran.code, out in ran.out, ran.err) == (0, True, "")


def test_with_standard_error_closed_no_message_gets_into_the_output():
    ran = run_apart("hand", "T X", "T", "--json", before=lambda: os.close(2))
    assert (ran.code, ran.out) == (2, "")


def test_windows_word_for_a_closed_pipe():
    invalid = OSError(errno.EINVAL, "Invalid argument")
    assert (is_closed_pipe(invalid, "win32"), is_closed_pipe(invalid, "linux")) == (True, False)
    assert not is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.csv"), "win32")


@pytest.mark.parametrize("args", [["stats"], ["rules"], ["play"], ["help"], ["edge", "--help"]])
def test_hints_name_the_command_that_the_user_has(args):
    ran = run_apart(*args, BLACKJACK_COMMAND="./run")
    assert "./run " in ran.out + ran.err
    assert not re.search(f"blackjack ({'|'.join(COMMANDS)}|--)", ran.out + ran.err)


@pytest.mark.parametrize(
    ("args", "typed", "words"),
    [
        (["hand", "8 8", "T"], b"", "always split"),
        (["chart"], b"", "double, else hit"),
        (["edge", "--rules", "classic"], b"", "By the best chart"),
        (["side-bet", "21+3"], b"", "House edge"),
        (["play", "--others", 1, "--cards", "T T 9 T 6 T"], b"10\n?\ns\n", "Best for the cards"),
        (["learn", "soft"], b"\n\nh\n", "Soft 1"),
        (["train"], b"h\n", "against"),
    ],
)
def test_exact_answers_need_no_compiler(tmp_path, args, typed, words):
    (tmp_path / "llvmlite.py").write_text("import os; os._exit(9)")
    ran = run_apart(*args, typed=typed, PYTHONPATH=str(tmp_path))
    assert (ran.code, words in ran.out) == (0, True), ran


def test_a_hint_is_quoted_for_cmd_exe_on_windows(monkeypatch):
    monkeypatch.setattr("blackjack.program.os", SimpleNamespace(name="nt"))
    assert as_arguments("--rules", "2D H17 $15") == '--rules "2D H17 $15"'
