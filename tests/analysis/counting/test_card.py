from fractions import Fraction
from random import Random

import lxml.html
import pytest

from blackjack import load_rules
from blackjack.analysis.charts.chart import CODES
from blackjack.analysis.counting.systems import as_system
from blackjack.training.coach.coach import Coach
from blackjack.training.coach.examples import dealt_view
from blackjack.training.coach.verdicts import COUNT
from blackjack.training.progress.card import CountersCard
from blackjack.training.store.settings import Settings
from tests.support import run


def code_on(card, cell, count):
    for span in card.departures.get(cell, ()):
        if (span.start is None or span.start <= count) and (span.stop is None or count < span.stop):
            return span.code
    return card.chart.code(cell)


@pytest.mark.parametrize("sign", ["standard", "H17 LS"])
def test_the_card_is_what_the_coach_holds_you_to(sign):
    settings, rng = Settings(rules=load_rules(sign)), Random(1)
    card, coach = CountersCard.of(settings), Coach(settings.table, settings.counter, COUNT)
    assert len(card.departures) > 15
    for cell, hands in coach.hands.items():
        for hand in (hands[0], max(hands, key=lambda hand: len(hand.values))):
            view = dealt_view(settings.table, hand, rng)
            for count in range(-10, 11):
                moves = CODES[code_on(card, cell, count)]
                move = next(move for move in moves if move in view.legal_actions)
                assert not coach.judge(view, move, 1, count).is_mistake, (cell, count)


def test_a_saved_plan_is_on_the_card(tmp_path):
    plan = ["--rules", "6D min 10 max 100", "--indices", "i18", "--bankroll", 30_000]
    assert run("plan", *plan, "--rounds", "500k", "--seed", 1, "--save").code == 0
    assert run("card", "--output", tmp_path / "card.html").code == 0
    page = lxml.html.parse(tmp_path / "card.html").getroot()
    assert "It is for 30,000, and its risk of ruin is" in page.text_content()
    assert "Insure from +3" in page.text_content()
    (sixteen,) = page.xpath("//tr[th='16']")
    assert list(sixteen[9].itertext()) == ["H", "S ≥0"]
    assert run("card", "--output", tmp_path / "card.pdf").refused(".html")


@pytest.mark.parametrize(
    ("rounding", "counts"),
    [("floor", [-3, -2, -1, 1, 2]), ("truncate", [-2, -1, 0, 1, 2]), ("round", [-2, -2, 0, 2, 2])],
)
def test_a_true_count_is_made_whole_as_asked(rounding, counts):
    system = as_system("hi-lo", rounding)
    assert [system.rounded(Fraction(it)) for it in ("-2.5", "-1.6", "-0.4", "1.5", "2.4")] == counts
