import shlex
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import pytest

from blackjack import Card, Rules, ShoeTooSmallError, hand_value
from blackjack.analysis.solver.rounds import round_value
from blackjack.analysis.solver.values import view_values
from blackjack.engine.sign import as_rules
from tests.analysis.solver.brute_force import BruteForce, RanOutError, all_but
from tests.support import (
    cards,
    dealt,
    forget_the_solvers_work,
    never_drawn,
    random_rules,
    reference,
    rules_of,
    run,
)

SEEDS = range(20)


@pytest.mark.parametrize(
    "row", reference("edges.csv") + reference("house-rules.csv") + reference("new-rules.csv")
)
def test_the_value_of_a_round(row):
    assert round_value(rules_of(row)) == pytest.approx(float(row["player_ev"]), abs=1e-9)


@pytest.mark.parametrize("row", reference("ace-peek.csv"))
def test_where_the_dealer_peeks_only_under_an_ace(row):
    found = run("edge", *row["flags"].split(), "--json").json
    assert found["player_ev"] == pytest.approx(float(row["player_ev"]), abs=1e-9)


@pytest.mark.parametrize("row", reference("hands.csv"))
def test_the_value_of_each_move(row):
    expected = {key[:-3]: float(text) for key, text in row.items() if key.endswith("_ev") and text}
    if row["surrender"] == "late" and len(row["cards"].split()) == 2:
        expected["surrender"] = -0.5
    value = hand_value(row["cards"], row["upcard"], rules_of(row), seen=row["seen"])
    assert value.ev == pytest.approx(expected, abs=1e-9)
    assert value.best == max(expected, key=expected.get)


@pytest.mark.parametrize(
    ("hand", "upcard", "unseen", "rules"),
    [
        ("A A", "6", "A 7 7 7 9 9 T T T T T T T", {"hit_split_aces": True}),
        ("A A", "T", "A A 8 8 8 T T T T T T T T T", {"hit_split_aces": True, "resplit_aces": True}),
        ("A A", "9", "A A 8 8 T T T T T", {"resplit_aces": True, "split_hands": 3}),
        ("8 8", "T", "A A 3 8 8 T T T T T T T T T T", {"peek": False}),
        ("9 9", "A", "2 9 9 8 T T T T T T T T", {"peek": False, "split_hands": 3}),
        ("9 9", "A", "2 2 9 7 T T T T T T T", {"ties": "house", "hit_soft_17": True}),
        ("3 3", "T", "A 2 2 2 4 T T T T T T T", {"charlie": 5, "split_hands": 2, "peek": False}),
        ("2 2", "9", "2 3 3 4 T T T T T T T T T", {"charlie": 5, "split_hands": 3}),
        ("7 7", "2", "2 2 2 7 T T T T T T T T T", {"house_max_cards": 5}),
        ("T 6", "A", "5 5 9 T T T 4", {"peek": False, "surrender": "late"}),
        ("A 5", "T", "A A 5 5 9 T T 6", {"naturals": False}),
        ("8 8", "6", "2 3 6 6 8 T T T T T T T T T", {"house_22_pushes": True, "split_hands": 3}),
        ("A A", "2", "A 9 9 T T T T T T T T", {"house_22_pushes": True, "resplit_aces": True}),
        (
            "3 3",
            "2",
            "A 2 2 4 T T T T T T T T T",
            {"house_22_pushes": True, "charlie": 5, "split_hands": 2},
        ),
        (
            "8 8",
            "T",
            "A 2 3 8 T T T T T T T T T",
            {"surrender": "early-ten", "peek": False, "house_22_pushes": True},
        ),
        ("8 8", "A", "2 3 8 9 T T T T T T T T T", {"surrender": "early-ten", "split_hands": 3}),
    ],
)
def test_against_brute_force_through_the_engine(hand, upcard, unseen, rules):
    table = Rules(decks=1, **rules)
    value = hand_value(hand, upcard, table, seen=all_but(hand, upcard, unseen))
    brute = BruteForce(table, hand, upcard, unseen)
    assert value.ev == pytest.approx(brute.values(value.ev), abs=1e-12)


def random_table(rng):
    """The bonuses pay alike in any suits, since the solver does not count the suits of others."""
    bonuses = rng.choice([(), ("long-21",), ("long-21:5,4,3", "678:2,2,2", "777:4,4,4")])
    return random_rules(rng, decks=1, bonuses=bonuses, side_bets=())


def test_the_random_tables_have_every_value_of_the_rules_that_are_left_free():
    tables = [random_table(Random(seed)) for seed in SEEDS]
    assert never_drawn(tables) == {"decks", "bonuses", "side_bets"}


@pytest.mark.parametrize("seed", SEEDS)
def test_at_random_tables_against_brute_force(seed):
    rng = Random(seed)
    table = random_table(rng)
    while True:
        hand = rng.choice(["7 7", "8 8", "A A", "6 7", "5 6", "A 6", "T 4", "2 3 4", "2 2 3 4"])
        upcard = rng.choice("2679TTAA")
        if table.house_shows == 2:
            upcard = rng.choice(["T 6", "5 5", "A 4", "T 8", "2 3"])
        unseen = " ".join([*rng.sample("A2345678", 3), hand[0], *"T" * 8])
        seen = all_but(hand, upcard, unseen, tens=12 if table.spanish_decks else 16)
        if len(f"{hand} {upcard} {unseen} {seen}".split()) == 52 - 4 * table.spanish_decks:
            with suppress(ShoeTooSmallError):
                ev = hand_value(hand, upcard, table, seen=seen).ev
                break
    assert ev == pytest.approx(BruteForce(table, hand, upcard, unseen).values(ev), abs=1e-12)


@pytest.mark.parametrize("row", reference("variant-edges.csv"), ids=lambda row: row["flags"])
def test_the_value_of_a_round_under_rarer_rules(row):
    table = Rules(**run("rules", "--json", *shlex.split(row["flags"])).json)
    assert round_value(table) == pytest.approx(float(row["player_ev"]), abs=float(row["within"]))


@pytest.mark.parametrize("row", reference("variant-hands.csv"))
def test_the_value_of_each_move_at_a_variant(row):
    moves = ("stand", "hit", "double", "surrender", "split")
    expected = {move: float(row[move]) for move in moves if row[move]}
    answer = run("hand", row["hand"], row["upcard"], "--json", *shlex.split(row["flags"])).json
    assert answer["ev"] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("one", "other", "upcard", "rules"),
    [
        ("T 6", "5 T", "8", {}),
        ("A T", "9 8", "T", {"blackjack_pays": "3:2"}),
        ("A 8", "8 T", "6", {}),
        ("A 7", "4 T", "A", {"peek": False, "surrender": "late"}),
    ],
)
def test_a_switch_against_brute_force(one, other, upcard, rules):
    table, unseen = Rules.preset("switch").replace(decks=1, **rules), "2 3 6 9" + " T" * 8

    def mean(*hands, **marks):
        best = []
        for hand in hands:
            brute = BruteForce(table, hand, upcard, unseen, **marks)
            moves = hand_value(hand, upcard, table.replace(switch=False)).ev
            best.append(brute.stood() if hand == "A T" else max(brute.values(moves).values()))
        return sum(best) / 2

    value = hand_value(f"{one}, {other}", upcard, table, seen=all_but(one, other, upcard, unseen))
    switched = one[:2] + other[2], other[:2] + one[2]
    expected = {"decline": mean(one, other), "switch": mean(*switched, is_switched=True)}
    assert value.ev == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("hand", "upcard", "rules", "given"),
    [
        ("T 7", "7", "free-bet", {"free": True}),
        ("5 6 2", "9", "spanish-21 1D redoubling", {"doubles": 1}),
    ],
)
def test_a_free_hand_and_a_doubled_one_against_brute_force(hand, upcard, rules, given):
    table, unseen = as_rules(rules).replace(decks=1), "A 2 3 4 8" + " T" * 7
    seen = all_but(hand, upcard, unseen, tens=12 if table.spanish_decks else 16)
    ev = hand_value(hand, upcard, table, seen=seen, **given).ev
    brute = BruteForce(table, hand, upcard, unseen, free_bets=int("free" in given))
    cards, doubles = tuple(hand.split()), given.get("doubles", 0)
    assert len(ev) == 3
    assert ev == pytest.approx(
        {move: brute.unsplit(cards, doubles, move) for move in ev}, abs=1e-12
    )


@pytest.mark.parametrize("tens", range(8))
def test_a_shoe_is_too_small_just_when_the_engine_could_run_out(tens):
    table, unseen = Rules(decks=1), "8 9 " + "T " * tens
    try:
        BruteForce(table, "8 8", "6", unseen).values(["stand", "hit", "double", "split"])
    except RanOutError:
        assert tens < 7
        with pytest.raises(ShoeTooSmallError, match="too small"):
            hand_value("8 8", "6", table, seen=all_but("8 8 6", unseen))
    else:
        assert tens > 2
        assert "split" in hand_value("8 8", "6", table, seen=all_but("8 8 6", unseen)).ev


def test_early_surrender_compares_with_values_that_include_the_blackjacks():
    blackjack, after_the_peek = 24 / 309, -0.534675562453  # the second is in hands.csv
    ev = hand_value("T 6", "T", Rules(surrender="early")).ev
    assert ev["surrender"] == -0.5
    assert ev["hit"] == pytest.approx((1 - blackjack) * after_the_peek - blackjack, abs=1e-9)


def test_early_ten_is_early_against_a_ten_and_none_against_an_ace():
    rules = Rules(surrender="early-ten")
    assert hand_value("T 6", "T", rules) == hand_value("T 6", "T", Rules(surrender="early"))
    assert hand_value("T 6", "A", rules) == hand_value("T 6", "A", Rules(surrender="none"))


def test_a_22_that_pushes_has_its_own_chance():
    rules, seen = Rules(decks=1, house_22_pushes=True), all_but("T A T", "6", "T T 6")
    # The dealer takes two of the three cards: T 6 or 6 T makes 22, and T T makes 26.
    value = hand_value("T A T", "6", rules, seen=seen)
    assert value.house_chances == pytest.approx({"22": 2 / 3, "bust": 1 / 3})
    assert value.ev == pytest.approx({"stand": 1 / 3})


def test_a_blackjack_and_a_21_can_only_stand():
    assert hand_value("A K", "5").ev == {"stand": 1.5}
    assert list(hand_value("7 7 7", "5").ev) == ["stand"]


def test_the_houses_chances():
    seen = all_but("T 8", "7", "T T T 9 5")
    # 7 T is 17. 7 9 then takes the 5 or busts. 7 5 then takes the 9 or busts.
    expected = {"17": 3 / 5, "21": 2 / 5 / 4, "bust": 2 / 5 * 3 / 4}
    assert hand_value("T 8", "7", Rules(decks=1), seen=seen).house_chances == pytest.approx(
        expected
    )


def test_cards_may_be_objects():
    assert hand_value(cards("Ks Ks"), Card("♠", "K"), "single-deck") == hand_value(
        "T T", "T", "single-deck"
    )


def test_values_at_the_table_go_by_the_unseen_cards():
    assert view_values(dealt("T 9 6 T").view) == hand_value("T 6", "T").ev
    insurance = view_values(dealt("9 9 6 A", decks=1).view)
    assert insurance == pytest.approx({"insure": (16 / 49 * 2 - 33 / 49) / 2, "decline": 0})


def test_the_hand_command():
    answer = run("hand", "10h,6s", "k", "--json").json
    assert answer["best"] == "hit"
    assert answer["ev"]["stand"] == pytest.approx(-0.540954439019)
    assert "hit -53.47% best" in run("hand", "T 6", "T").words


@pytest.mark.parametrize(
    ("args", "word"),
    [
        (["T", "T"], "two cards"),
        (["T 6", "T 5"], "one card"),
        (["T 6 T", "5"], "bust"),
        (["T X", "5"], '"X" is not a card'),
        (["A A", "A", "--seen", "A A", "--decks", 1], "only 4"),
        (["2 3", "2", "--seen", all_but("2 3 2 4 4"), "--decks", 1], "too small"),
        (["9 3", "A", "--seen", all_but("9 3 A T T T"), "--decks", 1], "blackjack"),
        (["T 6", "T", "--rules", "double-exposure"], "both its cards"),
        (["T 6", "A K", "--rules", "double-exposure"], "has a blackjack"),
        (["T 6, 5 T, 2 2", "8", "--rules", "switch"], "two hands at most"),
        (["T 6", "8", "--free"], "no free splits"),
        (["T 6", "8", "--doubles", 1], "3 cards"),
        (["T 2 2", "8", "--doubles", 1, "--rules", "european"], "only on hard 9-11"),
    ],
)
def test_impossible_hands_are_refused(args, word):
    assert run("hand", *args).refused(word)


def test_threads_that_share_the_houses_odds_get_the_right_values():
    rows = [row for row in reference("edges.csv") if rules_of(row).decks == 6][:8]
    forget_the_solvers_work()
    with ThreadPoolExecutor(len(rows)) as pool:
        values = list(pool.map(round_value, map(rules_of, rows)))
    assert values == pytest.approx([float(row["player_ev"]) for row in rows], abs=1e-9)
