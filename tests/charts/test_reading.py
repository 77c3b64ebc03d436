"""One published chart, written in each of the ways that people write them."""

import datetime
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack import InputError, Rules, best_chart, find_mistakes, read_chart, table_value
from tests.support import reference, run

RULES = Rules(surrender="late", hit_soft_17=True)
UPCARDS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
ROWS = [
    (row["table"], row["hand"], [row[upcard] for upcard in UPCARDS])
    for row in reference("charts.csv")
    if (row["decks"], row["hit_soft_17"]) == ("6", "true")
]
EXPECTED = {table: {} for table, _, _ in ROWS}
for _table, _hand, _codes in ROWS:
    EXPECTED[_table][_hand] = dict(zip(UPCARDS, _codes, strict=True))
HEADER = "hand," + ",".join(UPCARDS) + "\n"


def cards_label(table, hand, between=","):
    if table == "hard":
        return hand
    return f"A{between}{int(hand) - 11}" if table == "soft" else f"{hand}{between}{hand}"


def grid(label=lambda table, hand: f"{table} {hand}", code=str, heads=UPCARDS, rows=ROWS):
    return [["", *heads]] + [[label(t, hand), *map(code, codes)] for t, hand, codes in rows]


def joined(lines, between=",", end="\n"):
    return "".join(between.join(line) + end for line in lines)


def in_sections(title):
    lines = []
    for table in EXPECTED:
        part = grid(lambda _, hand: hand, rows=[row for row in ROWS if row[0] == table])
        lines += title(table, part)
    return lines


def side_by_side():
    blocks = [grid(lambda _, h: h, rows=[r for r in ROWS if r[0] == table]) for table in EXPECTED]
    titles = [cell for table in EXPECTED for cell in (table.upper(), *[""] * 11)]
    padded = [block + [[""] * 11] * (18 - len(block)) for block in blocks]
    return [titles] + [[*a, "", *b, "", *c] for a, b, c in zip(*padded, strict=True)]


def one_a_line():
    return [
        [table, cards_label(table, hand, ":"), code, upcard]
        for table, hand, codes in ROWS
        for upcard, code in zip(UPCARDS, codes, strict=True)
    ]


WORDS = {"H": "Hit", "S": "Stand", "P": "SP", "Dh": "D/H", "Ds": "Double or stand"}
WORDS |= {"Rh": "Uh", "Rs": "R/S", "Rp": "Usp"}
NAMES = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace"
ACE_FIRST = [[line[0], line[-1], *line[1:-1]] for line in grid()]
FORMS = {
    "commas": joined(grid()),
    "semicolons and bare returns": joined(grid(lambda t, h: cards_label(t, h, "")), ";", "\r"),
    "tabs and words": joined(grid(cards_label, WORDS.get), "\t"),
    "spaces and letters": joined(
        grid(lambda t, h: t[0] + h.replace("10", "T" if t == "pairs" else "10"), str.lower), "  "
    ),
    "run-on labels": joined(grid(lambda t, h: t.replace("pairs", "split") + h)),
    "pairs without quotes": joined(grid(cards_label)),
    "pairs in quotes": joined(grid(lambda t, h: f'"{cards_label(t, h)}"'), ", "),
    "hyphens": joined(grid(lambda t, h: cards_label(t, h, "-"))),
    "markdown": "# Mine\n\n"
    + joined(
        [
            ["", *line, ""]
            for line in grid(lambda t, h: f"**{cards_label(t, h)}**" + f" ({h})" * (t == "soft"))
        ],
        " | ",
    ),
    "thirteen named columns": joined(
        grid(heads=NAMES.split(), rows=[(t, h, c[:9] + c[8:9] * 3 + c[9:]) for t, h, c in ROWS])
    ),
    "ace first": joined(ACE_FIRST),
    "no header": joined(grid()[1:]),
    "no header and ace first": joined(ACE_FIRST[1:]),
    "titles above": joined(in_sections(lambda t, part: [[f"{t} totals"], *part, []])),
    "titles in the corner": joined(in_sections(lambda t, p: [[t, *UPCARDS], *p[1:]]), " "),
    "titles under one header": HEADER + joined(in_sections(lambda t, p: [[t], *p[1:]])),
    "titles in a first column": ","
    + HEADER
    + joined(in_sections(lambda t, p: [[t * (i == 0), *line] for i, line in enumerate(p[1:])])),
    "side by side": joined(side_by_side()),
    "labels last": joined(line[::-1] for line in grid()),
    "turned": joined(zip(*grid(), strict=True)),
    "one cell a line": joined([["Type", "Player", "Action", "Dealer"], *one_a_line()]),
    "one cell a line, bare": joined([[h, up, code] for _, h, code, up in one_a_line()]),
    "notes around": "Dealer hits soft 17\nLate surrender\n"
    + joined(grid(cards_label), ";")
    + "H = hit, S = stand, P = split, D = double\n",
}


@pytest.fixture
def saved(tmp_path):
    def save(text, name="mine.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_chart(saved, form):
    # Read for another table, so that rows which went missing would be filled in wrongly.
    reading = read_chart(saved(FORMS[form]), rules="classic")
    assert reading.chart.as_dict() == EXPECTED
    assert not any("taken from" in note for note in reading.notes)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_chart_saved_on_windows(saved, encoding):
    path = saved(joined(grid(), "\t", "\r\n"), encoding=encoding)
    assert read_chart(path).chart.as_dict() == EXPECTED


def test_a_workbook_with_a_sheet_for_each_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["My notes"])
    for table in EXPECTED:
        sheet = book.create_sheet(table.capitalize())
        for line in grid(lambda _, hand: hand, rows=[row for row in ROWS if row[0] == table]):
            sheet.append([int(cell) if cell.isdigit() else cell for cell in line])
    book.save(tmp_path / "mine.xlsx")
    assert read_chart(tmp_path / "mine.xlsx").chart.as_dict() == EXPECTED


def test_a_chart_in_three_files_goes_by_their_names(saved):
    files = [
        saved(joined(grid(lambda _, h: h, rows=[r for r in ROWS if r[0] == t])), f"{t}-table.csv")
        for t in EXPECTED
    ]
    assert read_chart(*files).chart.as_dict() == EXPECTED


@pytest.mark.parametrize("preset", ["atlantic-city", "charlie"])
@pytest.mark.parametrize("kind", [".csv", ".md", ".html", "text", "json"])
def test_our_own_output_is_read_back(tmp_path, saved, preset, kind):
    if kind.startswith("."):
        run("chart", "--rules", preset, "--output", path := tmp_path / f"card{kind}")
    else:
        path = saved(run("chart", "--rules", preset, *["--json"] * (kind == "json")).out)
    reading = read_chart(path, rules=preset)
    assert reading.chart.as_dict() == best_chart(preset).as_dict()
    assert all(note.startswith(("Read ", "Ignored ")) for note in reading.notes)


def row(label, codes):
    return f"{label},{codes.replace(' ', ',')}\n"


def test_ranges_and_missing_rows(saved):
    text = HEADER + row("8 or less", "S " * 9 + "S") + row("13–16", "H " * 9 + "H")
    reading = read_chart(saved(text + row("19+", "H " * 9 + "H")))
    against_six = {hand: codes["6"] for hand, codes in reading.chart.as_dict()["hard"].items()}
    assert "".join(code[0] for code in against_six.values()) == "SSSSSDDDSHHHHSSHHH"
    assert "hard 9-12; hard 17-18; soft 13-21; 2,2" in reading.notes[-2]


def test_bare_codes_say_what_was_assumed(saved):
    text = HEADER + "".join(row(label, "D D D D D Sr Sr Sr Sr Sr") for label in ("16", "17", "A7"))
    reading = read_chart(saved(text))
    chart = reading.chart.as_dict()
    assert (chart["hard"]["16"]["2"], chart["soft"]["18"]["2"]) == ("Dh", "Ds")
    assert (chart["hard"]["16"]["A"], chart["hard"]["17"]["A"]) == ("Rh", "Rs")
    assert any("bare D" in note for note in reading.notes)


@pytest.mark.parametrize(("das", "code"), [(True, "P"), (False, "S")])
def test_yes_and_no_for_pairs(saved, das, code):
    text = HEADER + row("8", "S " * 9 + "S") + row("44", "Y Yn N N N N N N N N")
    chart = read_chart(saved(text), rules=Rules(double_after_split=das)).chart.as_dict()
    assert list(chart["pairs"]["4"].values())[:3] == ["P", code, "S"]


def test_surrender_in_rows_of_its_own(saved):
    text = HEADER + row("hard16", "S S S S S H H H S H") + "surrender16,,,,,,,,Y,Y,N\n"
    codes = read_chart(saved(text), rules=RULES).chart.as_dict()["hard"]["16"]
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
def test_what_is_unclear_is_refused_by_line(saved, text, words):
    assert run("edge", "--chart", saved(HEADER + text)).refused("mine.txt", *words)


@pytest.mark.parametrize(
    ("legend", "code", "meant"),
    [
        ("D = Double if allowed otherwise hit", "D", "Dh"),
        ('"H: hit, D: draw, DD: double down"', "D", "H"),
        ('X,"Double, else stand"', "X", "Ds"),
        ("Ds = double", "Ds", "Ds"),
    ],
)
def test_a_legend_is_obeyed(saved, legend, code, meant):
    text = HEADER + row("A7", f"S {code} S S S S S H H H") + legend
    assert read_chart(saved(text)).chart.as_dict()["soft"]["18"]["3"] == meant


def test_a_heading_ends_at_the_next_title(saved):
    pairs = HEADER.replace("hand", "Pairs") + row("8", "P " * 9 + "P")
    for title in (HEADER.replace("hand", "Other hands"), "The rest\n", "The rest\n" + HEADER):
        chart = read_chart(saved(pairs + title + row("10", "H " * 9 + "H"))).chart.as_dict()
        assert (chart["hard"]["10"]["6"], chart["pairs"]["10"]["6"]) == ("H", "S")


def test_columns_that_say_what_kind_of_hand_it_is(saved):
    text = "player_total,dealer_card,usable_ace,pair,action,note\n"
    text += "18,7,True,0,hit,a\n12,4,False,0,hit,b\n20,6,False,1,split,c\n"
    reading = read_chart(saved(text))
    chart = reading.chart.as_dict()
    assert [chart["soft"]["18"]["7"], chart["hard"]["18"]["7"]] == ["H", "S"]
    assert [chart["hard"]["12"]["4"], chart["pairs"]["10"]["6"]] == ["H", "P"]
    assert 'Ignored the column "note".' in reading.notes
    assert reading.notes[-1].startswith("Warning: 3 of 3 moves differ")
    indices = saved("hand,upcard,true count,action\n16,10,0,S\n")
    assert run("edge", "--chart", indices).refused("line 1", "list of indices")


def test_a_header_without_an_upcard(saved):
    assert run("edge", "--chart", saved("x,2,3,4,5,6,7,8,9,10\n")).refused("line 1", "Check A")


def test_ten_valued_columns_must_agree(saved):
    text = f"x {NAMES}\n16 S S S S S H H H H H S H H\n"
    assert run("edge", "--chart", saved(text)).refused("line 2", "another column")


def test_huge_and_broken_files_are_refused(tmp_path, saved):
    assert run("edge", "--chart", saved("H" * 1_000_001)).refused("over 1 MB")
    with zipfile.ZipFile(tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 30_000_000)
    assert run("edge", "--chart", tmp_path / "bomb.xlsx").refused("unpacks")
    assert run("edge", "--chart", saved("PK\x03\x04 no zip")).refused("not a sound")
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


def test_a_right_chart_has_no_mistakes(saved):
    chart = read_chart(saved(FORMS["commas"]), rules=RULES).chart
    assert find_mistakes(chart, RULES) == []
    assert table_value(RULES, chart) == table_value(RULES)


def test_the_cost_of_a_wrong_cell(saved):
    """Only 6 5, 7 4, 8 3 and 9 2 make a two-card 11, and without splits nothing else changes."""
    text = HEADER + row("11", "Dh Dh Dh Dh S Dh Dh Dh Dh H") + row("9", "H Dh Dh Dh H H H H H H")
    flags = ["--split-hands", 1, "--json"]
    answer = run("edge", "--chart", saved(text), *flags).json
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
