"""The examples in the README and the manual."""

import doctest
import re
import shlex
from dataclasses import fields

import pytest

import blackjack
from tests.support import ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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


@pytest.mark.parametrize("block", blocks("console"), ids=first_line)
def test_command_examples(block):
    """An example may show only some of the lines, and the start of a line."""
    command, *lines = block.splitlines()
    ran = run(*shlex.split(command)[2:])
    for line in lines:
        assert " ".join(line.split()) in ran.words


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_example_gives_the_shell_a_dollar_to_eat(page):
    assert not re.findall(r'--\w+ "[^"\n]*\$\d', page.read_text())


def test_every_public_name_and_rule_is_in_the_manual():
    manual = "".join(page.read_text() for page in PAGES)
    names = [*blackjack.__all__, *(rule.name for rule in fields(blackjack.Rules))]
    assert [name for name in names if f"`{name}" not in manual] == ["__version__"]
