"""Published indices, and the best few of a count's own."""

import re

import pytest

from blackjack import Rules
from blackjack.analysis.counting.counter import CardCounter
from blackjack.analysis.counting.index_sets import as_index_set
from tests.support import DATA, dealt, run


def strategy_of(indices, **rules):
    return CardCounter(indices=as_index_set(indices)).strategy(Rules(**rules))


def moves(indices, cards, counts, **rules):
    strategy = strategy_of(indices, **rules)
    return " ".join(strategy.decide(dealt(cards, **rules).view, count) for count in counts)


def test_the_published_sets_are_schlesingers():
    published = as_index_set(DATA / "illustrious-18-fab-4.csv").rows
    assert set(as_index_set("i18").rows) == set(published[:18])
    assert set(as_index_set("fab4").rows) == set(published[18:])
    assert "Don Schlesinger" in run("simulate", "--indices", "I18+Fab4", "--rounds", 1).words


def test_an_index_overrules_the_chart_on_both_sides():
    assert moves("i18", "6 9 5 A", (0,), hit_soft_17=True, insurance=False) == "hit"
    assert moves("i18+fab4", "T 9 5 T", (-1, 0, 4), surrender="late") == "hit surrender surrender"


def test_a_totals_index_applies_to_a_pair_that_is_not_split():
    assert moves("i18+fab4", "7 9 7 T", (2, 3), surrender="late") == "hit surrender"
    assert moves("i18+fab4", "5 9 5 T", (3, 4)) == "hit double"
    assert moves("i18+fab4", "8 9 8 T", (9,)) == "split"


def test_the_top_few_count_insurance_as_one():
    top = strategy_of("top:2").indices
    assert (top.insurance, [(play.hand, play.upcard) for play in top.plays]) == (3, [("16", "10")])


def printed(*flags):
    """The words of each row that `indices` lists."""
    rows = re.findall(r"^(?:any hand|hard \d|soft \d|\w+,\w+ ).*", run("indices", *flags).out, re.M)
    return [" ".join(row.split()) for row in rows]


def test_the_printed_list_says_where_surrender_comes_first():
    sixteen = "hard 16 10 stand 0 hit"
    assert sixteen in printed("--indices", "i18")
    assert f"{sixteen} surrender" in printed("--indices", "i18", "--rules", "LS")
    assert any(row.startswith(f"{sixteen} surrender ") for row in printed("--rules", "LS"))


def test_the_printed_list_is_the_saved_set(text_file):
    path = text_file("hand,upcard,count,move\n14,9,7,stand\n12,3,2,stand\n")
    assert run("settings", "--indices", path).code == 0
    assert printed() == ["hard 14 9 stand +7 hit", "hard 12 3 stand +2 hit"]


@pytest.mark.parametrize(
    ("row", "rules", "listed"),
    [
        ("11,A,<0,hit", "6D", "hard 11 A double 0 hit"),
        ("A2,4,<3,hit", "6D", "soft 13 4 double +3 hit"),
        ("44,4,<1,hit", "6D", "4,4 4 split +1 hit"),
        ("A8,5,<1,stand", "6D", "soft 19 5 double +1 stand"),
        ("TT,6,<4,stand", "6D", "10,10 6 split +4 stand"),
        ("16,10,<0,hit", "6D", "hard 16 10 stand 0 hit"),
        ("17,A,2,stand", "6D H17 LS", "hard 17 A stand +2 surrender"),
        ("17,A,-5,stand", "6D H17 LS", "hard 17 A stand -5 hit surrender"),
    ],
)
def test_the_other_side_of_a_row_is_the_move_that_published_lists_mean(
    text_file, row, rules, listed
):
    path = text_file(f"hand,upcard,count,move\n{row}\n")
    assert f"─ {listed} Make" in run("indices", "--rules", rules, "--indices", path).words


def test_published_true_counts_give_way_where_hi_lo_is_unbalanced():
    said = run("indices", "--indices", "i18", "--spanish-decks").words
    assert "mean nothing here, so the table's best 18 indices take their place" in said
    rows = printed("--indices", "i18", "--spanish-decks")
    own = printed("--indices", "top:18", "--spanish-decks")
    assert [row.split()[:6] for row in rows] == [row.split()[:6] for row in own]
