import math
from statistics import NormalDist

import pytest

from tests.support import run

EV, SD = -0.004287, 1.1542
"""Of a round at the standard table, by FreeBJ."""


def trip(*flags):
    return run("trip", *flags, "--seed", 1, "--json").json


def test_what_it_costs():
    found = trip("--hours", 8, "--bet", "$15")
    assert found["expected"] == pytest.approx(800 * 15 * EV, rel=0.04)
    assert found["sd"] == pytest.approx(math.sqrt(800) * 15 * SD, rel=0.003)
    assert found["chance_ahead"] == pytest.approx(
        NormalDist().cdf(math.sqrt(800) * EV / SD), abs=0.01
    )
    assert found["chance_of_ruin"] is None


def test_a_long_trip_meets_the_brownian_formula():
    rounds, bankroll = 100_000, 600
    drift, spread, cdf = EV * rounds, SD * math.sqrt(rounds), NormalDist().cdf
    mirrored = math.exp(-2 * EV * bankroll / SD**2) * cdf((drift - bankroll) / spread)
    found = trip("--hours", "1,000", "--bet", 1, "--bankroll", bankroll)
    assert found["chance_of_ruin"] == pytest.approx(
        cdf((-bankroll - drift) / spread) + mirrored, abs=0.015
    )


def test_the_bankroll_needed_is_the_fewest_bets_that_hold_the_risk():
    flags = ["--hours", 2, "--bet", 15, "--risk", "10%"]
    needed = trip(*flags)["bankroll_needed"]
    enough, short = (
        trip(*flags, "--bankroll", needed - less)["chance_of_ruin"] for less in (0, 15)
    )
    assert enough <= 0.1 < short


def test_what_will_not_cover_a_bet_is_as_good_as_gone():
    """In one round, any loss leaves too little. The Wizard of Odds has 49.1% of rounds lost."""
    one_round = ["--hours", 0.01, "--bet", 10]
    assert trip(*one_round, "--bankroll", 14)["chance_of_ruin"] == pytest.approx(0.491, abs=0.015)


@pytest.mark.parametrize(("risk", "is_beyond"), [("0.0001%", True), ("1%", False)])
def test_a_risk_beyond_the_trips_dealt_is_said_to_be(risk, is_beyond):
    words = run("trip", "--hours", 1, "--risk", risk, "--seed", 1).words
    assert ("cannot show so small a risk" in words) == is_beyond


def test_it_answers_in_sentences_with_a_plot():
    ran = run("trip", "--hours", 8, "--bankroll", 300, "--bet", 15, "--seed", 1)
    for words in ("you lose 5", "With 300, you run out", ", bring ", "chance of each result", "█"):
        assert words in ran.words
    assert max(map(len, ran.out.splitlines())) <= 80


@pytest.mark.parametrize("flags", ["--hours 0.01", "--bankroll 1000.5 --bet 1000 --hours 5000"])
def test_odd_trips_are_still_told(flags):
    assert ", bring " in run("trip", *flags.split()).words


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--hours 0", "--hours"),
        ("--hours nan", "--hours"),
        ("--bet 5 --min-bet 15", "minimum of 15"),
        ("--ramp=-99:0", "never bets"),
        ("--bankroll 10 --bet 25", "does not cover a bet of 25"),
        ("--ramp best", "only simulate and plan find the best ramp"),
    ],
)
def test_bad_options(flags, words):
    assert run("trip", *flags.split()).refused(words)


def test_the_cut_card_is_in_what_a_trip_costs():
    """At one deck, Peter Griffin's cut-card effect is over a tenth of a per cent."""
    costs = [
        trip("--rules", "1D H17", "--penetration", dealt, "--hours", 1, "--bet", 1)["expected"]
        for dealt in (0, 0.6)
    ]
    assert 0.08 < costs[0] - costs[1] < 0.2
