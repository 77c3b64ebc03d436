"""Reading charts: what is understood, what is assumed, and what is refused."""

import datetime
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack import InputError, Rules, best_chart, find_mistakes, read_chart, table_value
from tests.analysis.charts.forms import (
    CHANGES,
    EXPECTED,
    FORMS,
    HEADER,
    NAMES,
    ROWS,
    RULES,
    UPCARDS,
    WHOLE,
    WORDS,
    grid,
    html,
    joined,
    markdown,
    row,
    section,
)
from tests.support import run


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_chart(text_file, form):
    # Read for another table, so that rows which went missing would be filled in wrongly.
    reading = read_chart(text_file(FORMS[form]), rules="classic")
    assert reading.chart.as_dict() == EXPECTED
    assert not any("taken from" in note for note in reading.notes)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_chart_saved_on_windows(text_file, encoding):
    path = text_file(joined(grid(), "\t", "\r\n"), encoding=encoding)
    assert read_chart(path).chart.as_dict() == EXPECTED


def test_a_workbook_with_a_sheet_for_each_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["My notes"])
    for table in EXPECTED:
        sheet = book.create_sheet(table.capitalize())
        for line in section(table):
            sheet.append([int(cell) if cell.isdigit() else cell for cell in line])
    book.save(tmp_path / "mine.xlsx")
    assert read_chart(tmp_path / "mine.xlsx").chart.as_dict() == EXPECTED


def test_a_chart_in_three_files_goes_by_their_names(text_file):
    files = [
        text_file(
            joined(grid(lambda _, h: h, rows=[r for r in ROWS if r[0] == t])), f"{t}-table.csv"
        )
        for t in EXPECTED
    ]
    assert read_chart(*files).chart.as_dict() == EXPECTED


@pytest.mark.parametrize("preset", ["atlantic-city", "charlie"])
@pytest.mark.parametrize("kind", [".csv", ".md", ".html", "text", "json"])
def test_our_own_output_is_read_back(tmp_path, text_file, preset, kind):
    if kind.startswith("."):
        run("chart", "--rules", preset, "--output", path := tmp_path / f"card{kind}")
    else:
        path = text_file(run("chart", "--rules", preset, *["--json"] * (kind == "json")).out)
    reading = read_chart(path, rules=preset)
    assert reading.chart.as_dict() == best_chart(preset).as_dict()
    assert all(note.startswith(("Read ", "Ignored ")) for note in reading.notes)


def test_ranges_and_missing_rows(text_file):
    text = HEADER + row("8 or less", "S " * 9 + "S") + row("13–16", "H " * 9 + "H")
    reading = read_chart(text_file(text + row("19+", "H " * 9 + "H")))
    against_six = {hand: codes["6"] for hand, codes in reading.chart.as_dict()["hard"].items()}
    assert "".join(code[0] for code in against_six.values()) == "SSSSSDDDSHHHHSSHHH"
    assert "hard 9-12; hard 17-18; soft 13-21; 2,2" in reading.notes[-2]


def test_bare_codes_say_what_was_assumed(text_file):
    text = HEADER + "".join(row(label, "D D D D D Sr Sr Sr Sr Sr") for label in ("16", "17", "A7"))
    reading = read_chart(text_file(text))
    chart = reading.chart.as_dict()
    assert (chart["hard"]["16"]["2"], chart["soft"]["18"]["2"]) == ("Dh", "Ds")
    assert (chart["hard"]["16"]["A"], chart["hard"]["17"]["A"]) == ("Rh", "Rs")
    assert any("bare D" in note for note in reading.notes)


@pytest.mark.parametrize(("das", "code"), [(True, "P"), (False, "S")])
def test_yes_and_no_for_pairs(text_file, das, code):
    text = HEADER + row("8", "S " * 9 + "S") + row("44", "Y Yn N N N N N N N N")
    chart = read_chart(text_file(text), rules=Rules(double_after_split=das)).chart.as_dict()
    assert list(chart["pairs"]["4"].values())[:3] == ["P", code, "S"]


def test_surrender_in_rows_of_its_own(text_file):
    text = HEADER + row("hard16", "S S S S S H H H S H") + "surrender16,,,,,,,,Y,Y,N\n"
    codes = read_chart(text_file(text), rules=RULES).chart.as_dict()["hard"]["16"]
    assert list(codes.values())[-4:] == ["H", "Rh", "Rs", "H"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (row("16", "S S S X S H H H H H"), ["line 2", "against 5", '"X" is not a move']),
        (row("16", "X S S S S H H H H H"), ["line 2", "against 2", '"X" is not a move']),
        (row("16", "B B B B B Z Z Z Z Z"), ["line 2", '"B" is not a move']),
        ("16,S,S,,S,S,H,H,H,H,H\n", ["line 2", "against 4", "empty"]),
        (row("16", "S S S S S H H H H"), ["line 2", "against A", "empty"]),
        (row("16", "S S S S S H H H H H H"), ["line 2", "11 moves"]),
        (row("sixteen", "S S S S S H H H H H"), ["line 2", '"sixteen" is not a hand']),
        (row('"10,2"', "S S S S S H H H H H"), ["line 2", "two cards"]),
        (row("hard A7", "S S S S S H H H H H"), ["line 2", "contradicts"]),
        (row("16", "P S S S S H H H H H"), ["line 2", "for a pair"]),
        (row("AA", "S S S S S S S S S S"), ["line 2", "stand or split"]),
        (
            row("16", "S S S S S H H H H H") + row("13-16", "S S S S S H H H H S"),
            ["line 3", "hard 16 against A", "line 2"],
        ),
        (row("9", "H " * 9 + "H") + "TT,Always split\n", ["line 3", "rule in words"]),
        (row("9", "H " * 9 + "H") + "Surrender 16 vs 9 10 A\n", ["line 3", "rule in words"]),
        (row("18", "S " * 9 + "S") + "Soft totals\n", ["line 3", "no rows under it"]),
        ("S = stand\nS = split\n", ["line 3", "two meanings"]),
        ("Hand,2-3,4-6,7-9,10,A\n", ["line 2", "groups upcards"]),
        ("", ["no chart"]),
    ],
)
def test_what_is_unclear_is_refused_by_line(text_file, text, words):
    assert run("edge", "--chart", text_file(HEADER + text)).refused("mine.txt", *words)


@pytest.mark.parametrize(
    ("legend", "code", "meant"),
    [
        ("D = Double if allowed otherwise hit", "D", "Dh"),
        ('"H: hit, D: draw, DD: double down"', "D", "H"),
        ('X,"Double, else stand"', "X", "Ds"),
        ("Ds = double", "Ds", "Ds"),
    ],
)
def test_a_legend_is_obeyed(text_file, legend, code, meant):
    text = HEADER + row("A7", f"S {code} S S S S S H H H") + legend
    assert read_chart(text_file(text)).chart.as_dict()["soft"]["18"]["3"] == meant


def test_a_heading_ends_at_the_next_title(text_file):
    pairs = HEADER.replace("hand", "Pairs") + row("8", "P " * 9 + "P")
    for title in (HEADER.replace("hand", "Other hands"), "The rest\n", "The rest\n" + HEADER):
        chart = read_chart(text_file(pairs + title + row("10", "H " * 9 + "H"))).chart.as_dict()
        assert (chart["hard"]["10"]["6"], chart["pairs"]["10"]["6"]) == ("H", "S")


def test_columns_that_say_what_kind_of_hand_it_is(text_file):
    text = "player_total,dealer_card,usable_ace,pair,action,note\n"
    text += "18,7,True,0,hit,a\n12,4,False,0,hit,b\n20,6,False,1,split,c\n"
    reading = read_chart(text_file(text))
    chart = reading.chart.as_dict()
    assert [chart["soft"]["18"]["7"], chart["hard"]["18"]["7"]] == ["H", "S"]
    assert [chart["hard"]["12"]["4"], chart["pairs"]["10"]["6"]] == ["H", "P"]
    assert 'Ignored the column "note".' in reading.notes
    assert reading.notes[-1].startswith("Warning: 3 of 3 moves differ")
    indices = text_file("hand,upcard,true count,action\n16,10,0,S\n")
    assert run("edge", "--chart", indices).refused("line 1", "list of indices")


def test_a_column_for_the_card_of_a_pair(text_file):
    text = "group,total,pair_rank,dealer,action\n"
    text += "hard,12,NA,4,H\nsoft,18,NA,7,H\npair,NA,4,11,P\npair,20,10,6,P\n"
    chart = read_chart(text_file(text)).chart.as_dict()
    assert [chart["hard"]["12"]["4"], chart["soft"]["18"]["7"]] == ["H", "H"]
    assert [chart["pairs"]["4"]["A"], chart["pairs"]["10"]["6"]] == ["P", "P"]


def test_a_header_without_an_upcard(text_file):
    assert run("edge", "--chart", text_file("x,2,3,4,5,6,7,8,9,10\n")).refused("line 1", "Check A")


def test_ten_valued_columns_must_agree(text_file):
    text = f"x {NAMES}\n16 S S S S S H H H H H S H H\n"
    assert run("edge", "--chart", text_file(text)).refused("line 2", "another column")


def test_huge_and_broken_files_are_refused(tmp_path, text_file):
    assert run("edge", "--chart", text_file("H" * 1_000_001)).refused("over 1 MB")
    with zipfile.ZipFile(tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 30_000_000)
    assert run("edge", "--chart", tmp_path / "bomb.xlsx").refused("unpacks")
    assert run("edge", "--chart", text_file("PK\x03\x04 no zip")).refused("not a sound")
    assert run("edge", "--chart", tmp_path).refused("cannot be read")


def test_a_label_that_excel_made_a_date(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["", *UPCARDS])
    book.active.append([datetime.date(2026, 5, 8), *"H" * 10])
    book.save(tmp_path / "mine.xlsx")
    assert run("edge", "--chart", tmp_path / "mine.xlsx").refused("row 2", "date")


PIECES = [*UPCARDS, *WORDS, "Y", "soft", "pair", "8,8", "17+", "", '"', "\n", "\n", HEADER, "<tr>"]


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from(", \t"))
def test_any_jumble_is_read_or_refused(tmp_path_factory, pieces, between):
    path = tmp_path_factory.getbasetemp() / "jumble.csv"
    path.write_text(between.join(pieces))
    try:
        reading = read_chart(path)
    except InputError:
        return
    assert set(reading.chart.as_dict()["pairs"]) == set(UPCARDS)


def test_a_right_chart_has_no_mistakes(text_file):
    chart = read_chart(text_file(FORMS["commas"]), rules=RULES).chart
    assert find_mistakes(chart, RULES) == []
    assert table_value(RULES, chart) == table_value(RULES)


def test_the_cost_of_a_wrong_cell(text_file):
    """Only 6 5, 7 4, 8 3 and 9 2 make a two-card 11, and without splits nothing else changes."""
    text = HEADER + row("11", "Dh Dh Dh Dh S Dh Dh Dh Dh H") + row("9", "H Dh Dh Dh H H H H H H")
    flags = ["--split-hands", 1, "--json"]
    answer = run("edge", "--chart", text_file(text), *flags).json
    first, second = answer["mistakes"]
    assert (first["hand"], first["chart"]) == ("11", "S")
    cost = 0
    for hand in ("2 7", "3 6", "4 5"):
        ev = run("hand", hand, "6", *flags).json["ev"]
        cost += 24 * 2 * 24 * (24 - ("6" in hand)) / (312 * 311 * 310) * (ev["double"] - ev["hit"])
    expected = {"table": "hard", "hand": "9", "upcard": "6", "chart": "H", "best": "Dh"}
    assert second == expected | {"cost": pytest.approx(cost, rel=1e-3)}
    gap = run("edge", *flags).json["chart_ev"] - answer["chart_ev"]
    assert gap == pytest.approx(first["cost"] + second["cost"], rel=0.05)


@pytest.mark.parametrize("form", [form for form in FORMS if form.endswith(" it")])
def test_what_stands_beside_a_whole_chart_is_listed(text_file, form):
    notes = read_chart(text_file(FORMS[form]), rules=RULES).notes
    assert any(note.startswith(("Ignored", "Skipped")) for note in notes)


@pytest.mark.parametrize(
    ("label", "table", "hands"),
    [
        ("A, 8-10", "soft", ["19", "20", "21"]),
        ("A2-A4", "soft", ["13", "14", "15"]),
        ("A-4/5", "soft", ["15", "16"]),
        ("A,8+", "soft", ["19", "20", "21"]),
        ("13s", "soft", ["13"]),
        ("13H", "hard", ["13"]),
        ("9/10/11", "hard", ["9", "10", "11"]),
        ("2,2/3,3", "pairs", ["2", "3"]),
        ("8s", "pairs", ["8"]),
        ("8D", "pairs", ["4"]),
        ("8P", "pairs", ["8"]),
        ("12DS", "pairs", ["A"]),
    ],
)
def test_labels(text_file, label, table, hands):
    text = HEADER + row(f'"{label}"', "Rs " * 9 + "Rs")
    chart = read_chart(text_file(text)).chart.as_dict()
    assert [hand for hand, codes in chart[table].items() if codes["2"] == "Rs"] == hands


@pytest.mark.parametrize("name", ["MyCard_Soft", "softTotals2", "bj-soft-h17", "SOFT (final)"])
def test_a_name_that_mentions_soft_hands_is_heeded_and_noted(text_file, name):
    files = [text_file(joined(section("soft")), f"{name}.csv"), text_file(joined(section("hard")))]
    reading = read_chart(*files, rules="classic")
    assert [reading.chart.as_dict()[t] for t in ("soft", "hard")] == [
        EXPECTED["soft"],
        EXPECTED["hard"],
    ]
    assert any("its bare numbers are soft" in note for note in reading.notes)


@pytest.mark.parametrize("name", ["hit_soft_17", "HitsSoft17", "double-after-split", "my soft one"])
def test_a_name_that_is_no_heading_changes_nothing(text_file, name):
    path = text_file(FORMS["hyphens"], f"{name}.csv")
    assert read_chart(path, rules="classic").chart.as_dict() == EXPECTED


def test_a_reminder_of_a_row_that_is_there_is_listed(text_file):
    text = markdown(section("hard")) + "\nRemember\n1. Stand on 13 vs 2, however it feels.\n"
    reading = read_chart(text_file(text), rules="classic")
    assert reading.chart.as_dict()["hard"] == EXPECTED["hard"]
    assert any(note.startswith("Ignored line 22") for note in reading.notes)


def test_blank_cells_are_named(text_file):
    reading = read_chart(text_file(HEADER + "99,P,P,P,P,P,,P,P,,\n"))
    assert "Blank, so taken as no split: 9,9 against 7, 10, A." in reading.notes


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (WHOLE + WHOLE.replace("Dh", "H"), ["line 43", "only one chart"]),
        (WHOLE.replace("hard 19,S", "hard 19,X"), ["line 16", '"X" is not a move']),
        (WHOLE + "Surrender\n" + HEADER + "4,N,N,N,N,N,N,N,Y,?,Y\n", ['"?" is not a move']),
        (HEADER + "16,S,S,,S,S,H,H,H,H,H,H\n", ["line 2", "against 4", "empty"]),
        (markdown([["", *UPCARDS], ["16", *"SSSSSSHHHHH"]]), ["line 3", "11 moves"]),
        (",,2,3,4,5,6,7,8,9,10,A\n7,16,S,S,S,S,S,H,H,H,H,H\n", ["two totals"]),
        ('{"16": {"2": "S", "2": "H"}}', ["hard 16 against 2 is H here, but S"]),
        ('{"16": {"2": "S",}}', ["not valid JSON"]),
        ('<p>Pick one</p><a id="up">Hit</a>\n<a id="up">Stand</a>', ["no chart in it"]),
        ("%PDF-1.7", ["PDF"]),
    ],
    ids=range(10),
)
def test_a_refusal_names_the_cause_and_a_way_out(text_file, text, words):
    assert run("edge", "--chart", text_file(text)).refused(*words, "chart --output")


def test_a_second_file_is_never_passed_over(text_file):
    files = ["--chart", text_file(WHOLE), "--chart", text_file(CHANGES, "changes.csv")]
    assert run("edge", *files).refused("changes.csv", "mine.txt", "only one chart")


def test_escape_codes_in_a_files_name_do_not_reach_the_terminal(text_file):
    for text in (WHOLE, "nothing"):
        ran = run("edge", "--chart", text_file(text, "a\x1b[2J\x9b.csv"))
        assert "a?[2J?.csv" in ran.out + ran.err
        assert "\x1b" not in ran.out + ran.err


@pytest.mark.parametrize("name", ["dealer_stands_soft", "non-soft", "soft_landing"])
def test_a_hard_chart_stays_hard_whatever_its_name(text_file, name):
    chart = read_chart(text_file(joined(section("hard")), f"{name}.csv"), rules="classic").chart
    assert chart.as_dict()["hard"] == EXPECTED["hard"]


def test_a_table_rule_is_no_row(text_file):
    text = html([*section("hard"), ["Table rules"], ["Soft 17", *["Stand"] * 10]])
    assert run("edge", "--chart", text_file(text)).refused("line 21")
