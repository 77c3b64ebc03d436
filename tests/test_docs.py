"""The examples in the README and the manual."""

import doctest
import re
import shlex
from dataclasses import fields

import pytest

import blackjack
from blackjack.engine.side_bet_kinds import KINDS
from blackjack.ui.cli.main import COMMANDS
from blackjack.ui.cli.main import blackjack as group
from tests.support import ROOT, run

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(kind):
    pattern = re.compile(f"```{kind}\n(.*?)```", re.DOTALL)
    return [block for page in PAGES for block in pattern.findall(page.read_text())]


def first_line(block):
    return block.splitlines()[0]


@pytest.mark.parametrize("block", blocks("pycon"), ids=first_line)
def test_python_examples(block):
    example = doctest.DocTestParser().get_doctest(block, {}, "example", None, 0)
    result = doctest.DocTestRunner().run(example)
    assert result.attempted
    assert not result.failed


def squeezed(line):
    return " ".join(line.split())


def fits(shown, printed):
    if shown.endswith(" ..."):
        return printed.startswith(shown.removesuffix("..."))
    return printed == shown


@pytest.mark.parametrize("block", blocks("console"), ids=first_line)
def test_command_examples(block):
    """An example may leave lines out. Those that it shows are in order, and whole up to a "..."."""
    command, *lines = block.splitlines()
    prompt, program, *args = shlex.split(command)
    assert (prompt, program) == ("$", "blackjack")
    ran = run(*args)
    assert ran.code == 0, ran.err
    rest = [squeezed(line) for line in ran.out.splitlines()]
    for line in map(squeezed, lines):
        fitting = [number for number, printed in enumerate(rest) if fits(line, printed)]
        assert fitting, f"{line}\nis not in\n{ran.out}"
        rest = rest[fitting[0] + 1 :]


def commands_named(page):
    """The words of each `blackjack ...` in a page's text, or in a block that is not run."""
    text = page.read_text()
    found = re.findall(r"`(blackjack [^`]*)`", text) + re.findall("^blackjack .*", text, re.M)
    return [shlex.split(command, comments=True)[1:] for command in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_flags_that_are_named_exist(page):
    for words in commands_named(page):
        is_bare = not words or words[0].startswith("-")
        assert is_bare or words[0] in COMMANDS, words
        command = group if is_bare else group.get_command(None, words[0])
        if len(words) > 1:
            command = getattr(command, "commands", {}).get(words[1], command)
        known = {flag for option in command.params for flag in option.opts + option.secondary_opts}
        flags = {word.split("=")[0] for word in words if word.startswith("--")}
        assert flags <= known | {"--help"}, words


def anchors(page):
    """As GitHub makes them of the headings."""
    prose = re.sub("```.*?```", "", page.read_text(), flags=re.DOTALL)
    headings = re.findall("^#+ (.*)", prose, re.MULTILINE)
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\(([^)]+)\)", page.read_text()):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_are_quoted_for_any_shell(page):
    """A POSIX shell eats a dollar in double quotes, and cmd.exe knows no single ones."""
    assert not re.findall(r"""--\w+ ("[^"\n]*\$\d|')""", page.read_text())


def test_every_public_name_rule_and_side_bet_is_in_the_manual():
    manual = "".join(page.read_text() for page in PAGES)
    names = [*blackjack.__all__, *KINDS, *(rule.name for rule in fields(blackjack.Rules))]
    assert [name for name in names if f"`{name}" not in manual] == ["__version__"]
