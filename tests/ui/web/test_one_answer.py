"""The command, the library, the page and the built app give one answer to one question."""

import json
from dataclasses import asdict

import pytest

import blackjack
from blackjack.report.html import as_html
from tests.support import run
from tests.ui.web import chromium
from tests.ui.web.support import words

SIGNS = ["6D H17 $10", "2D H17 $25, 1 other"]
ASKED = f"signs={'%0A'.join(SIGNS)}&seed=3"
BOTH = [word for sign in SIGNS for word in ("--rules", sign)]
QUESTIONS = {
    "plan": (["plan", "--bankroll", 9000], {"bankroll": 9000, "seed": 3}),
    "trip": (["trip"], {"seed": 0}),
    "flat": (["compare", *BOTH, "--bet", 10], {"rules": SIGNS, "bet": 10, "seed": 3}),
    "counted": (
        ["compare", *BOTH, "--bankroll", 90_000],
        {"rules": SIGNS, "bankroll": 90_000, "seed": 3},
    ),
}


@pytest.fixture(scope="module")
def answers():
    return {}


def answer_to(name, answers):
    """The library's, once the command has given the same."""
    command, keywords = QUESTIONS[name]
    if name not in answers:
        found = getattr(blackjack, command[0])(**keywords)
        printed = run(*command, "--seed", keywords["seed"], "--json").json
        assert json.loads(json.dumps(asdict(found))) == printed
        answers[name] = words(as_html(found.report()))
    return answers[name]


@pytest.mark.parametrize("serving", ["server", "app"], indirect=True)
def test_with_only_the_required_fields_and_a_seed(visit, serving, answers):
    def shown(selector):
        me.page.wait_for_selector(f"{selector}[aria-busy=false]", timeout=300_000)
        return words(me.page.inner_html(selector))

    with serving() as server:
        me = visit(server, chromium.PHONE, "/rules")
        me.unfold("What a trip will cost")
        assert shown("#cost") == answer_to("trip", answers)

        me.page.goto(server.page("/plan"))
        me.page.get_by_text("Chips and shuffles").click()
        me.page.get_by_label("Seed").fill("3")
        me.page.get_by_label("Bankroll", exact=True).fill("9000")
        shown("#headlines")
        expected = f"{answer_to('plan', answers)} From 5,000,000 rounds."
        assert shown("[data-figures='1']") == expected

        for name, more in {"flat": "", "counted": "&bankroll=90000"}.items():
            me.page.goto(server.page("/"))
            me.page.wait_for_selector("#ranking", state="detached")
            me.page.goto(server.page(f"/rank?{ASKED}{more}"))
            assert shown("#ranking") == answer_to(name, answers)
