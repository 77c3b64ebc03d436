"""Each rule and figure in a lesson is what the solver or the simulator finds.

A test quotes the sentence that it checks, so that neither can change without the other.
"""

import math
from itertools import product
from statistics import NormalDist

import pytest

from blackjack import (
    Rules,
    best_chart,
    find_indices,
    hand_value,
    side_bet_value,
    simulate,
    table_value,
)
from blackjack.engine.rules import PRESETS
from blackjack.engine.side_bet_kinds import KINDS
from blackjack.training.course import texts as lessons
from blackjack.training.course.lessons import COURSES_COUNTER, table_to_teach
from tests.support import dealt, play

UPCARDS = [*map(str, range(2, 11)), "A"]
RAMP = "-99:10,2:20,3:40,4:60,5:80"
VARIED = [
    Rules(decks=decks, hit_soft_17=hits, double_after_split=das)
    for decks, hits, das in product((1, 2, 6), (False, True), (False, True))
]
TAUGHT = dict.fromkeys(map(table_to_teach, [*PRESETS.values(), *VARIED]))


def says(pages, *sentences):
    for sentence in sentences:
        assert sentence in " ".join(page.text for page in pages)


def upcards(first, last):
    return set(UPCARDS[UPCARDS.index(str(first)) : UPCARDS.index(str(last)) + 1])


def edge(**rules):
    return -table_value(Rules(**rules)).chart_ev


@pytest.mark.parametrize("rules", TAUGHT)
def test_its_rules_of_play_hold_at_every_table_that_it_teaches(rules):
    chart = best_chart(rules).as_dict()

    def against(table, hand, letter):
        return {up for up, code in chart[table][str(hand)].items() if code[0] == letter}

    says(lessons.HIT, "With 11 or less, no card can bust you, so never stand.")
    assert not any(against("hard", total, "S") for total in range(5, 12))
    says(lessons.HIT, "With hard 17 or more, stand.", "So mostly stand.", "so you must hit")
    assert all(against("hard", total, "S") == set(UPCARDS) for total in range(17, 21))
    assert sum(len(against("hard", total, "S")) for total in range(12, 17)) >= 23
    assert all(against("hard", total, "H") >= upcards(7, "A") for total in range(12, 17))

    says(lessons.DOUBLE, "Double 11 against 2 to 10. Double 10 against 2 to 9.", "against 3 to 6")
    assert against("hard", 11, "D") >= upcards(2, 10)
    assert against("hard", 10, "D") == upcards(2, 9)
    assert against("hard", 9, "D") >= upcards(3, 6)
    says(lessons.DOUBLE, "Some tables have a few more")
    assert all(not against("hard", total, "S") for total in (9, 10, 11))

    says(lessons.SPLIT, "Split aces", "Split 8s", "Keep 10s and 5s", "Most other pairs split")
    assert against("pairs", "A", "P") == against("pairs", 8, "P") == set(UPCARDS)
    assert not against("pairs", 10, "P") | against("pairs", 5, "P")
    assert sum(against("pairs", card, "P") >= {"5", "6"} for card in (2, 3, 4, 6, 7, 9)) >= 5

    says(
        lessons.SOFT_HANDS,
        "Never stand on soft 17 or less.",
        "5 or a 6, double any soft total up to 18",
    )
    assert not any(against("soft", total, "S") for total in range(13, 18))
    assert all(against("soft", total, "D") >= {"5", "6"} for total in range(13, 19))
    says(lessons.SOFT_HANDS, "Soft 17 and 18 double against a 3 or a 4 too.", "behind a 9 or a 10")
    assert all(against("soft", total, "D") >= {"3", "4"} for total in (17, 18))
    assert against("soft", 18, "H") >= {"9", "10"}
    assert all(max(hand_value("A 7", up, rules).ev.values()) < 0 for up in ("9", "10"))


def test_what_wins_and_what_it_pays():
    says(lessons.WINNING, "You win as much as you bet", "you keep your bet", "wins 15 for a bet")
    assert [play(cards, moves="stand").net for cards in ("T T T 9", "T T T T")] == [10, 0]
    says(lessons.SIGN, "3:2 means that it wins 15 for a bet of 10. At 6:5 it wins only 12")
    assert [play("A 9 K 9", blackjack_pays=pays).net for pays in ("3:2", "6:5")] == [15, 12]
    says(lessons.ROUND, "must draw until the total is 17 or more")
    assert len(play("T 2 T 4 T 2", moves="stand").house_cards) == 4


def test_weak_upcards_and_the_worst_total():
    says(lessons.HIT, "A 2 to a 6 is weak: the dealer must draw, and often busts.")
    for up in UPCARDS:
        assert (hand_value("T 6", up).house_chances["bust"] > 1 / 3) == (up in upcards(2, 6))
    says(lessons.SPLIT, "16 is the worst total")
    totals = {low: max(hand_value(f"T {low}", "9").ev.values()) for low in range(2, 10)}
    assert min(totals, key=totals.get) == 6


def test_surrender_insurance_and_side_bets():
    says(lessons.SURRENDER, "would lose more than half, such as hard 16 against a 10")
    values = hand_value("T 6", "T", Rules(surrender="late")).ev
    assert max(values["hit"], values["stand"]) < values["surrender"] == -0.5

    says(lessons.INSURANCE, "half your bet again, which wins 2 to 1", "It wins too seldom")
    assert play("T T 9 A", moves="insure").insurance == 10
    unseen = dealt("2 9 3 A").view.unseen
    assert unseen[9] < sum(unseen) / 3

    says(lessons.INSURANCE, "you lose from 2 to 25 on average", "you lose less than 1")
    assert all(0.02 < -side_bet_value(name).ev < 0.25 for name in KINDS)
    assert 0 < edge() < 0.01


def test_what_it_says_of_a_tables_sign():
    says(lessons.TABLE, "At a good table that is 0.4%")
    assert edge() == pytest.approx(0.004, abs=0.0005)
    says(lessons.SIGN, "adds about 1.4%", "by about 0.2%", "Fewer decks")
    assert edge(blackjack_pays="6:5") - edge() == pytest.approx(0.014, abs=0.0005)
    assert edge(hit_soft_17=True) - edge() == pytest.approx(0.002, abs=0.0005)
    assert edge(decks=1) < edge(decks=2) < edge() < edge(decks=8)


def test_which_cards_are_good_for_whom():
    says(lessons.WHY_COUNT, "Tens and aces are good for you", "Small cards are good for the casino")
    effects = find_indices().effects_of_removal
    assert max(effects["A"], effects["10"]) < 0 < min(effects[card] for card in upcards(2, 6))
    says(lessons.RUNNING, "Add 1 for each 2 to 6", "Take off 1 for each ace or card worth 10")
    assert COURSES_COUNTER.system.tags == (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
    says(lessons.TRUE, "+7 with 2 decks left is +3", "-7 with 2 decks left is -3.5, so -4")
    assert [COURSES_COUNTER.system.convert(running, 104, Rules()) for running in (7, -7)] == [3, -4]


def test_what_it_promises_a_counter_is_for_just_what_it_teaches():
    says(lessons.BETTING, "10 below +2, 20 at +2, 40 at +3, 60 at +4, and 80 from +5")
    assert [COURSES_COUNTER.ramp.at(n).total for n in range(1, 7)] == [10, 20, 40, 60, 80, 80]
    result = simulate(
        rounds=4_000_000, ramp=RAMP, indices=COURSES_COUNTER.indices, estimate="full", seed=1
    )
    says(lessons.HONESTLY, "under 1 in every 100", "some 6 an hour", "240 up or down")
    assert 0 < result.ev / result.mean_bet < 0.01
    assert (100 * result.ev, 10 * result.sd) == pytest.approx((6, 240), rel=0.08)

    def behind(hours):
        return NormalDist().cdf(-result.ev / result.sd * math.sqrt(100 * hours))

    says(lessons.HONESTLY, "after 500 hours more than one in four is still behind")
    assert 1 / 4 < behind(500) < 1 / 3
    assert behind(16) > 0.45  # "nearly as likely", of a weekend

    says(lessons.BETTING, "about half a per cent", "about even at +1, and ahead from +2")
    edges = {row.count: row.ev for row in result.by_count}
    assert (edges[4] - edges[-2]) / 6 == pytest.approx(0.005, abs=0.001)
    assert edges[0] < 0 < edges[2]
    assert abs(edges[1]) < 0.004


def test_its_three_indices_are_the_tables_own_and_gain_about_half():
    says(lessons.INDICES, "about half", "insurance from +3", "10 from 0", "10 from +4")
    found = find_indices(ramp=RAMP)
    stands = [p for p in found.plays if (p.table, p.upcard, p.action) == ("hard", "10", "stand")]
    first = [play for play in stands if play.hand in ("15", "16")]
    assert (found.insurance, *(play.index for play in first)) == (3, 0, 4)
    everything = found.insurance_worth + sum(play.worth for play in found.plays)
    assert 0.4 < (found.insurance_worth + sum(play.worth for play in first)) / everything < 0.6
