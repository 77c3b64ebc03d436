"""Tables of indices as people write them, and the plays that their rows come to."""

from dataclasses import replace
from itertools import product

import openpyxl
import pytest

from blackjack import InputError, Rules, best_chart, find_indices
from blackjack.analysis.charts.chart import CODES, PAIRS, ROWS, Cell
from blackjack.analysis.counting.deviations import Play
from blackjack.analysis.counting.index_files import read_indices
from blackjack.analysis.counting.index_rows import IndexRow, indices_of, usual_move
from blackjack.analysis.counting.index_sets import as_index_set
from blackjack.engine.actions import DOUBLE, HIT, SPLIT, STAND, SURRENDER
from blackjack.engine.columns import UPCARDS
from tests.analysis.counting.test_index_sets import moves, strategy_of
from tests.support import DATA, reference, run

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
    "with spaces, and a column for the house's rule": """Hand Upcard Count Move Soft 17
16 10 0 stand both
T,T 6 4 split S17
insurance A 3 insure both
13 2 -1 stand H17
""",
    "as a page": """<h1>Indices</h1><table><tr><th>You have<th>Dealer shows<th>Count<th>Do
<tr><td>16<td>10<td>0+<td>Stand<tr><td>Pair of 10s<td>6<td>4+<td>Split
<tr><td colspan=2>Insurance<td>3+<td>Yes<tr><td>13<td>2<td>&lt; -1<td>Hit</table>""",
    "with the move and the count together": """<table>
<tr><td>16 vs 10</td><td>Stand at TC &ge; 0</td></tr>
<tr><td>T,T vs 6</td><td>Split at TC &ge; +4</td></tr>
<tr><td>Insurance</td><td>Take at +3 or more</td></tr>
<tr><td>13 vs 2</td><td>Hit below -1</td></tr></table>""",
    "in short sentences": """Insurance: 3+
16 v 10: stand at 0
10,10 v 6: split if TC >= 4
13 v 2: hit when TC < -1
""",
    "with no moves": "hand,index\ninsurance,3\n16 vs 10,0\nTT vs 6,4\n13 vs 2,-1\n",
    "with a proviso, a note and a comma without quotes": """hand,upcard,count,move
16,10,0,stand if you cannot surrender,the best one
T,T,6,4,split
insurance,A,3,insure
13,2,-2-,hit
""",
    "among prose, and above the bets": """# My count notes

For each hand I check the index, then pick the move.
I track the count, the hand and the dealer card on paper: 2, 3, 4, 5 and 6 are low.

| Situation | Deviation | True Count Threshold |
|---|---|---|
| Insurance | Take | +3 or higher |
| 16 vs 10 | Stand | TC >= 0 |
| 10,10 vs 6 | Split | TC >= +4 |
| 13 vs 2 | Stand | TC >= -1 |

| True count | Bet |
|---|---|
| +2 | 20 |
""",
    "under headings": """Pairs
Player hand,Dealer,Index,Player action
10,6,4,split
Hard totals
16,10,0,stand
13,2,-1,stand
insurance,A,3,insure
""",
    "in a chart's cells": """hand,2,3,4,5,6,7,8,9,10,A
16,S,S,S,S,S,H,H,H,0+,H
13,-2-,S,S,S,S,H,H,H,H,H
"T,T",N,N,N,N,4+,N,N,N,N,N
Insurance at 3+
""",
    "in a grid of numbers": """Hard;2;3;4;5;6;7;8;9;10;A
16;;;;;;;;;0;
13;-1;;;;;;;;;
Pairs;2;3;4;5;6;7;8;9;10;A
9;;;;;;;;;;
10;;;;;4;;;;;
Hand;Upcard;Count;Move
insurance;A;3;insure
""",
    "in a grid with spaces": """        2   3 4 5 6  7 8 9 10 A
hard 16 S   S S S S  H H H S0 H
hard 13 H<-1 S S S S H H H H  H
T,T     S   S S S P4 S S S S  S
insurance 3
""",
}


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
        ("16,10,0,stand with 3 cards", "no other condition"),
        ("16 vs 10 with 3 cards,,0,stand", "more than a hand and an upcard"),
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
    assert told.splitlines()[1:] == [
        "any hand against A: insure from +3",
        "hard 16 against 10: stand from 0",
        "10,10 against 6: split from +4",
        "hard 13 against 2: hit below -1",
        "A hit is made below its index, as in published lists.",
        "A move below a count gives way to the chart's other move, or the usual one.",
        'Ignored line 1: "My indices"',
        'Ignored line 10: "Learn these first."',
    ]


@pytest.mark.parametrize(
    ("row", "cards", "expected"),
    [
        ("11,10,<-4,hit", "6 9 5 T", "hit double"),
        ('"A,7",3,<-4,stand', "A 9 7 3", "stand double"),
        ('"8,8",10,-4,stand', "8 9 8 T", "split stand"),
        ('"2,2",3,<-4,hit', "2 9 2 3", "hit split"),
        ('"A,7",3,<-4,hit', "A 9 7 3", "hit double"),
        ('"6,6",4,<-4,hit', "6 9 6 4", "hit split"),
        ("11,10,-4+,hit", "6 9 5 T", "double hit"),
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
    read = strategy_of(tmp_path / name, hit_soft_17=True, surrender="late").indices
    found = find_indices(rules)
    assert read.insurance == found.insurance
    assert set(read.plays) == {replace(play, worth=0) for play in found.plays}


def test_the_drill_and_the_coach_take_the_users_own(text_file):
    path = text_file("hand,upcard,count,move\n14,9,-9,stand\n")
    out = run("train", "deviations", "--indices", path, "--rounds", 3, typed="s s s").out
    assert out.count("Hard 14 against 9: stand from -9, else hit.") >= 3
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


def test_a_stand_below_a_double_adds_no_hit(text_file):
    path = text_file("hand,upcard,count,move\nA8,6,<0,stand\n")
    plays = strategy_of(path, hit_soft_17=True).indices.plays
    assert plays == (Play("soft", "19", "6", DOUBLE, 0, STAND, 0.0),)
    assert moves(path, "A 9 8 6", (-1, 0), hit_soft_17=True) == "stand double"


def every_row():
    for table, hands in ROWS.items():
        its_moves = [HIT, STAND, DOUBLE, SURRENDER, *[SPLIT] * (table == PAIRS)]
        for hand, upcard, move, rising in product(hands, UPCARDS, its_moves, (True, False)):
            yield IndexRow(Cell(table, hand, upcard), move, 0, rising)


@pytest.mark.parametrize("rules", ["6D", "6D H17 LS", "1D H17 NDAS", "european", "2D ES"])
def test_a_row_brings_in_no_move_that_is_not_its_own_the_charts_or_the_usual_one(rules):
    chart = best_chart(rules)
    for row in every_row():
        named = {row.move, *CODES[chart.code(row.cell)], *CODES[chart.code(row.cell.as_total)]}
        if named <= {HIT, STAND, SURRENDER} and len(named - {SURRENDER}) == 1:
            is_replaced = row.move is STAND and SURRENDER in named and not row.rising
            named |= set() if is_replaced else {HIT, STAND}  # a plain hit or stand has its opposite
        if row.move in (HIT, STAND) and not row.rising:
            named.add(usual_move(row.cell))
        for play in indices_of([row], chart).plays:
            assert {play.action, play.below} <= named, row


def test_a_move_for_when_you_cannot_surrender_leaves_the_surrender(text_file):
    path = text_file("hand,upcard,count,move\n16,10,<0,hit if you cannot surrender\n")
    assert moves(path, "T 9 6 T", (-1, 0), surrender="late") == "surrender surrender"
    assert moves(path, "T 9 6 T", (-1, 0)) == "hit stand"


def test_a_row_leaves_alone_what_another_row_answers(text_file):
    path = text_file("hand,upcard,count,move\n15,10,2,surrender\n15,10,<-3,hit\n")
    assert moves(path, "T 9 5 T", (-4, -3, 2), surrender="late") == "hit stand surrender"


@pytest.mark.parametrize(
    ("count", "expected"), [("0-", "hit stand stand"), ("0 or less", "hit hit stand")]
)
def test_zero_minus_is_any_negative_count(text_file, count, expected):
    path = text_file(f"hand,upcard,count,move\n12,4,{count},hit\n")
    assert moves(path, "T 9 2 4", (-1, 0, 1)) == expected
    is_told = '"0-" was taken as any count below 0.' in as_index_set(path).notes
    assert is_told == (count == "0-")


@pytest.mark.parametrize(
    ("count", "encoding"), [("≥−1", "utf-8"), ("–1", "utf-8"), ("–1", "cp1252"), ("≥−1", "utf-16")]
)
def test_signs_in_a_very_short_file(count, encoding):
    _, notes = read_indices(f"13;2;{count};stand".encode(encoding))
    assert notes == ("hard 13 against 2: stand from -1",)


def test_a_bare_index_has_the_published_move():
    published = [row for row in reference("illustrious-18-fab-4.csv") if row["table"] != "any"]
    lines = ["hand,upcard,index"]
    for row in published:
        if row["action"] == "surrender" and "Surrender" not in lines:
            lines.append("Surrender")
        lines.append(f"{row['table']} {row['hand']},{row['upcard']},{row['index']}")
    rows, _ = read_indices("\n".join(lines).encode())
    assert [row.move for row in rows] == [row["action"] for row in published]


@pytest.mark.parametrize(
    ("row", "words"),
    [("15,S,S,S,S,S,H,H,H,4+,X", '"x" is not a count'), ("15,S,S,S,S,S,H,H,H,4+,H,H", "11 moves")],
)
def test_a_grids_row_is_refused_by_its_line(text_file, row, words):
    path = text_file(f"hand,2,3,4,5,6,7,8,9,10,A\n{row}\n")
    assert run("simulate", "--indices", path).refused("line 2", words)


def told(text):
    return read_indices(text.encode())[1]


def test_the_files_that_people_really_save():
    def read(name):
        return run("indices", "--rules", "6D LS", "--indices", DATA / "indices" / name)

    assert "hard 14 against 10: surrender from +3" in read("surrender-section.md").err
    assert "hard 12 against 3: stand from +2" in read("surrender-section.md").err
    assert "any hand against A: insure from +3" in read("insurance-in-footer.csv").err
    assert read("two-counts-in-a-cell.csv").refused("line 3", "3+/6+")


LIST = "Hand,Dealer,Index\n12,3,2\n{}\nHand,Dealer,Index\n14,10,3\n"
GRID = "Hard,2,3,4,5,6,7,8,9,10,A\n12,,2\n{},,,\n,2,3,4,5,6,7,8,9,10,A\n14,,,,,,,,,3\n"


@pytest.mark.parametrize("layout", [LIST, GRID], ids=["list", "grid"])
@pytest.mark.parametrize(
    ("heading", "move"),
    [
        ("Late surrender deviations (S17)", "surrender"),
        ("The Fab 4", "surrender"),
        ("Surrender indices", "surrender"),
        ("Doubling", "double"),
        ("Illustrious 18 (6 decks; late surrender)", "stand"),
        ("Hard totals", "stand"),
        ("Bail out of these", None),
        ("Rendición", None),
        ("Illustrious 18 and Fab 4", None),
        ("6 decks S17 late surrender", None),
    ],
)
def test_a_heading_gives_the_move_or_else_it_is_not_guessed(layout, heading, move):
    if move:
        assert f"hard 14 against 10: {move} from +3" in told(layout.format(heading))
    else:
        with pytest.raises(InputError, match=f"line 5: it has no move, and .{heading}"):
            told(layout.format(heading))


@pytest.mark.parametrize(
    "text",
    [
        "Bail out of these\nHand,Dealer,Index\n14,10,3\n",
        "Surrender\nHand,Dealer,Index\n14,10,3\nPairs\n8,10,1\n",
        "Hand,Dealer,Index,Note\n12,3,2,\n14,10,3,or surrender first\n",
    ],
)
def test_what_may_be_a_surrender_is_not_taken_for_the_usual_move(text):
    with pytest.raises(InputError, match="it has no move"):
        told(text)


def test_a_title_above_all_kinds_of_hand_is_only_a_title():
    text = "Ann's card for the trip\nHand,Dealer,Index\n16,10,0\n10,A,4\n"
    assert told(text)[:2] == (
        "hard 16 against 10: stand from 0",
        "hard 10 against A: double from +4",
    )


@pytest.mark.parametrize(
    "line",
    [
        "Insurance is right from about three",
        "Insure at 3 (2 in single deck)",
        "16 v 10: stand once the count is over 0 or with three cards",
        "16,10,0/4",
        "hand,2,3,4,5,6,7,8,9,10,A\n10,,,,,,,,,,3+/6+",
    ],
)
def test_a_line_that_names_a_play_is_no_note(line):
    with pytest.raises(InputError, match=f"line {2 + line.count(chr(10))}"):
        told(f"12 v 3: stand at 2\n{line}\n")


@pytest.mark.parametrize(("row", "cause"), [("13,2,1-", "may be -1"), (",2,1", "hand is missing")])
def test_a_row_with_no_move_is_neither_changed_nor_lost(row, cause):
    with pytest.raises(InputError, match=f"line 3: .*{cause}"):
        told(f"Hand,Dealer,Index\n12,3,2\n{row}\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("14 v 10 +3*\n12 v 3 +2\n* = surrender", "line 1: it has no move"),
        ("hand,2,3,4,5,6,7,8,9,10,A\n14,,,,,,,,,3*\n12,,2\n* surrender", "line 2: it has no move"),
        ("Hand,Upcard,Index,Move,Notes\n16,10,0,stand,insurance at +3", "would be lost"),
        ("Hand,Upcard,Index,Move,Notes\n16,10,0,stand,surrender 15 v 10 at 0", "would be lost"),
        ("Hand,Upcard,Index,Move,Notes\n16,10,0,stand,only with 3 or more cards", "would be lost"),
        ("Hand,Upcard,Index\n13,2,(1)", "may be below 0"),
        ("Surrender\n14 v 10 +3\n\n12 v 3 +2", "line 4: it is under the surrenders"),
        ("Pairs\nTT v 5 +5\n\n9 v 2 +1", "line 4: it may be a pair or a total"),
        ("12 v 3 +2\nIns +3", "line 2"),
        ("12 v 3 +2\nSurrender all 15s at +2", "line 2"),
        ("S17\n11 v A +1\nH17\n10 v A +3", "for S17 and for H17"),
    ],
)
def test_what_could_lose_or_change_a_play_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        told(text)


@pytest.mark.parametrize(
    ("text", "play"),
    [
        ("Group,Hand,Upcard,Index\nI18,16,10,0\nFab 4,14,10,3", "hard 14 against 10: surrender"),
        ("Soft doubles\nHand,Upcard,Index\n19,6,1", "soft 19 against 6: double"),
        ("- 16 v 10: stand at 0\n- 12 v 3: stand at 2", "hard 12 against 3: stand"),
        ("1. 16 v 10: stand at 0\n2. 12 v 3: stand at 2", "hard 12 against 3: stand"),
        ("|Hand|Up|Index|\n|-|-|-|\n|12|3|2|", "hard 12 against 3: stand"),
    ],
)
def test_more_ways_that_counters_write_them(text, play):
    assert any(line.startswith(play) for line in told(text))
