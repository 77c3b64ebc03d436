"""The planning functions as a program calls them, and what a notebook draws."""

import json
import subprocess
import sys
from dataclasses import asdict

import lxml.html
import pytest

import blackjack
from blackjack import Action, IllegalMoveError, InputError, Player, advise, chart_of
from tests.support import ROOT, dealt, run


@pytest.mark.parametrize(
    ("command", "keywords"),
    [
        ("plan --bankroll 9000 --rounds 300k", {"bankroll": 9000, "rounds": 300_000}),
        ("trip --hours 0.1 --bet 5", {"hours": 0.1, "bet": 5}),
        (
            "compare --count ko --count zen --rounds 300k",
            {"count": ["ko", "zen"], "rounds": 300_000},
        ),
    ],
)
def test_a_function_gives_what_its_command_does(command, keywords):
    name, *flags = command.split()
    found = getattr(blackjack, name)("2D min 5", seed=1, **keywords)
    printed = run(name, *flags, "--rules", "2D min 5", "--seed", 1, "--json").json
    assert json.loads(json.dumps(asdict(found))) == printed


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(InputError, match="others"):
        blackjack.plan(bankroll=9000, other=2)


def test_advice_is_for_the_cards_unseen():
    advice = advise(dealt("T 7 6 T").view)
    assert advice.best is Action.HIT
    assert advice.ev[Action.HIT] == pytest.approx(-0.5347, abs=5e-5)
    assert "hard 13 to 16" in advice.rule_of_thumb


class Mimic(Player):
    def decide(self, view):
        return Action.HIT if view.hand.score < 17 else Action.STAND


def test_a_players_chart_is_priced_as_published():
    """The Wizard of Odds has about 5.5% for someone who plays as the house does."""
    chart = chart_of(Mimic("Mimic"))
    assert {*chart.as_dict()["hard"]["16"].values()} == {"H"}
    assert {*chart.as_dict()["soft"]["17"].values()} == {"S"}
    found = blackjack.simulate("standard", 300_000, chart=chart, seed=1)
    assert found.ev == pytest.approx(-0.056, abs=0.002)


def test_a_player_who_follows_the_best_chart_gives_it_back():
    best = blackjack.best_chart("H17 LS")

    class Follower(Player):
        def decide(self, view):
            return best.decide(view)

    assert chart_of(Follower("Ann"), "H17 LS").as_dict() == best.as_dict()


def test_an_illegal_move_is_named():
    class Splitter(Player):
        def decide(self, view):
            return Action.SPLIT

    with pytest.raises(IllegalMoveError, match="Sam may not split with"):
        chart_of(Splitter("Sam"))


def test_they_draw_themselves_in_a_notebook():
    def rows(thing):
        drawn = lxml.html.fromstring(thing._repr_html_())
        return [[cell.text_content() for cell in row] for row in drawn.iter("tr")]

    assert [*"SSSSSHHHHH"] in [row[1:] for row in rows(blackjack.best_chart("standard"))]
    assert rows(advise(dealt("T 7 6 T").view))[1][0] == "hit"
    plan = blackjack.plan("min 25 max 200", bankroll=90_000, rounds=300_000, seed=1)
    assert [row[1] for row in rows(plan)][1 : len(plan.bets) + 1 : len(plan.bets) - 1] == [
        "25",
        "200",
    ]


def test_the_example_prices_a_bot_and_a_rule():
    done = subprocess.run([sys.executable, ROOT / "examples" / "price.py"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"The rule is worth +0.5" in done.stdout
