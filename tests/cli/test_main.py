import os
import shlex
import subprocess
import sys

import pytest

import blackjack
from blackjack.cli.main import COMMANDS
from blackjack.cli.main import blackjack as group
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
    ("words", "offered"), [("blackjack si", "simulate"), ("blackjack play --rules eu", "european")]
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
        "import sys; from blackjack.cli.main import run; run();"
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
