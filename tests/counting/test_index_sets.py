"""Published indices, and tables of them as people write them."""

import re

import openpyxl
import pytest

from blackjack import InputError, Rules, find_indices
from blackjack.counting.index_sets import as_index_set, strategy_for
from tests.support import DATA, HI_LO, dealt, run

SAME_FOUR = {
    "in another order": """Action;TC;Dealer Card;Player Hand
Stand;0;T;16
Split;+4;6;T,T
Take insurance;+3;Ace;any
S;-1;2;hard 13
""",
    "one column for the situation": """# My indices

| # | Play | Index | Basic Strategy | Deviation |
|---|------|-------|----------------|-----------|
| 1 | Insurance | +3 | No Insurance | Take Insurance |
| 2 | **16 vs 10** | +0 | Hit | Stand |
| 3 | 10,10 vs. 6 | +4 | Stand | Split |
| 4 | 13 v 2 | −1 | Stand | Hit |

Learn these first.
""",
    "with sides": """hand\tupcard\tmove\ttrue count
16\t10\tstand\t≥ 0
TT\t6\tP\t4 or more
insurance\tA\tinsure\tTC > 2
13\t2\thit\t-2 or less
""",
    "as a program wrote it": """\
playerTotal,isSoft,isPair,dealerUp,direction,threshold,deviationAction
16,false,false,10,>=,0.0,STAND
20,false,true,6,>=,3.5,SPLIT
,false,false,11,>=,3.0,INSURANCE
13,false,false,2,<,-1.0,HIT
""",
    "with no header": """16 vs T stand 0
T,T vs 6 split +4
insurance A insure 3
13 vs 2 stand -1
""",
    "as a page": """<h1>Indices</h1><table><tr><th>You have<th>Dealer shows<th>Count<th>Do
<tr><td>16<td>10<td>0+<td>Stand<tr><td>Pair of 10s<td>6<td>4+<td>Split
<tr><td colspan=2>Insurance<td>3+<td>Yes<tr><td>13<td>2<td>&lt; -1<td>Hit</table>""",
}


def moves(indices, cards, counts, **rules):
    strategy = strategy_for(Rules(**rules), HI_LO, as_index_set(indices))
    return " ".join(strategy.decide(dealt(cards, **rules).view, count) for count in counts)


def check_the_four(path):
    assert len(as_index_set(path).rows) == 4
    assert moves(path, "T 9 6 T", (-1, 0)) == "hit stand"
    assert moves(path, "T 9 T 6", (3, 4)) == "stand split"
    assert moves(path, "T 9 6 A", (2, 3)) == "decline insure"
    assert moves(path, "T 9 3 2", (-2, -1)) == "hit stand"
    assert moves(path, "T 9 5 T", (9,)) == "hit"  # just these are played


@pytest.mark.parametrize("form", SAME_FOUR)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_tables_as_people_write_them(text_file, form, encoding):
    check_the_four(text_file(SAME_FOUR[form].replace("\n", "\r\n"), encoding=encoding))


def test_a_spreadsheet_with_a_title_and_a_merged_move(tmp_path):
    book = openpyxl.Workbook()
    rows = [["Hi-Lo"], [], ["Hand", "Upcard", "Index", "Move"], [16, 10, 0, "stand"], [13, 2, -1]]
    for row in [*rows, ["10,10", 6, 4, "split"], ["insurance", "A", 3, "insure"]]:
        book.active.append(row)
    book.active.merge_cells("D4:D5")
    book.save(tmp_path / "mine.xlsx")
    check_the_four(tmp_path / "mine.xlsx")


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("16,10,,stand", "count is missing"),
        ("16,10,0,", "move is missing"),
        ("16,,0,stand", "upcard is missing"),
        (",10,0,stand", "hand is missing"),
        ("16,10,soon,stand", '"soon" is not a count'),
        ("16,10,1-2,stand", "not a count"),
        ("16,10,0,wait", '"wait" is not a move'),
        ("16,12,0,stand", '"12" is not an upcard'),
        ("26,10,0,stand", '"26" is not a hand'),
        ("20,6,4,split", "cannot be split"),
        ("15,10,3,stand", "already has another index, at line 2"),
    ],
)
def test_a_row_that_could_change_the_answer_is_refused_by_its_line(text_file, row, words):
    path = text_file(f"hand,upcard,count,move\n15,10,4,stand\n{row}\n")
    assert run("simulate", "--indices", path).refused("line 3", words)


def test_a_file_with_no_indices(text_file):
    with pytest.raises(InputError, match="no indices in it"):
        as_index_set(text_file("Dear diary,\n"))


def test_what_was_passed_over_or_assumed_is_told(text_file):
    path = text_file(SAME_FOUR["one column for the situation"])
    told = run("simulate", "--indices", path, "--rounds", 1, "--json").err
    assert re.search(
        "Read 4 indices.*My indices.*A hit is made below.*Learn these", told, re.DOTALL
    )


def test_the_published_sets_are_schlesingers():
    published = as_index_set(DATA / "illustrious-18-fab-4.csv").rows
    assert set(as_index_set("i18").rows) == set(published[:18])
    assert set(as_index_set("fab4").rows) == set(published[18:])
    assert "Don Schlesinger" in run("simulate", "--indices", "I18+Fab4", "--rounds", 1).out


def test_an_index_overrules_the_chart_on_both_sides():
    assert moves("i18", "6 9 5 A", (0,), hit_soft_17=True, insurance=False) == "hit"
    assert moves("i18+fab4", "T 9 5 T", (-1, 0, 4), surrender="late") == "hit surrender surrender"


def test_a_totals_index_applies_to_a_pair_that_is_not_split():
    assert moves("i18+fab4", "7 9 7 T", (2, 3), surrender="late") == "hit surrender"
    assert moves("i18+fab4", "5 9 5 T", (3, 4)) == "hit double"
    assert moves("i18+fab4", "8 9 8 T", (9,)) == "split"


@pytest.mark.parametrize(
    ("row", "cards", "expected"),
    [
        ("11,10,<-4,hit", "6 9 5 T", "hit double"),
        ('"A,7",3,<-4,stand', "A 9 7 3", "stand double"),
        ('"8,8",10,-4,stand', "8 9 8 T", "split stand"),
        ('"2,2",3,<-4,hit', "2 9 2 3", "hit split"),
        ("17,10,<-4,surrender", "T 9 7 T", "surrender stand"),
    ],
)
def test_the_chart_tells_what_a_row_replaces(text_file, row, cards, expected):
    path = text_file(f"hand,upcard,count,move\n{row}\n")
    assert moves(path, cards, (-5, -4), surrender="late") == expected


@pytest.mark.parametrize("name", ["mine.csv", "card.html"])
def test_what_indices_writes_is_read_back(tmp_path, name):
    rules = Rules(hit_soft_17=True, surrender="late")
    assert run("indices", "--rules", "H17 LS", "--all", "--output", tmp_path / name).code == 0
    read, found = as_index_set(tmp_path / name).indices(rules, HI_LO), find_indices(rules)
    assert read.insurance == found.insurance
    assert [str(play).split("worth")[0] for play in read.plays] == [
        str(play).split("worth")[0] for play in found.plays
    ]


def test_the_top_few_count_insurance_as_one():
    top = as_index_set("top:2").indices(Rules(), HI_LO)
    assert (top.insurance, [(play.hand, play.upcard) for play in top.plays]) == (3, [("16", "10")])


def test_the_drill_and_the_coach_take_the_users_own(text_file):
    path = text_file("hand,upcard,count,move\n14,9,-9,stand\n")
    out = run("train", "deviations", "--indices", path, "--rounds", 3, typed="s s s").out
    assert out.count("With hard 14 against 9, stand from count -9 up") >= 3
    play = ["play", "--cards", "T T 4 9"]
    assert "right by the count's index" in run(*play, "--indices", path, typed="10 s").out
    assert "hitting was better" in run(*play, typed="10 s").out


def test_saved_indices_outlive_their_file(text_file):
    path = text_file(SAME_FOUR["with sides"])
    args = ["simulate", "--rounds", "100k", "--seed", 1]
    from_the_file = run(*args, "--indices", path).out
    assert run("settings", "--indices", path).code == 0
    path.unlink()
    assert run(*args).out == f"Using your saved indices. See: blackjack settings\n{from_the_file}"
    assert "indices" not in run(*args, "--count", "ko").out
