"""Spreadsheets, with what only they have: merged cells, formulas, and several sheets."""

import openpyxl
import pytest

from blackjack import read_chart
from tests.analysis.charts.forms import EXPECTED, UPCARDS, grid, runs, section
from tests.support import run


@pytest.fixture
def book():
    """A workbook whose first sheet is the whole chart."""
    book = openpyxl.Workbook()
    for line in grid():
        book.active.append(line)
    return book


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.xlsx"


def reading(book, path):
    book.save(path)
    return read_chart(path, rules="classic")


def test_cells_merged_across(book, path):
    for number, line in enumerate(grid()[1:], start=2):
        column = 2
        for _, size in runs(line[1:]):
            book.active.merge_cells(None, number, column, number, column + size - 1)
            column += size
    assert reading(book, path).chart.as_dict() == EXPECTED


def test_cells_merged_down_and_a_merged_title(book, path):
    book.active.insert_rows(1)
    book.active["A1"] = "Split"
    for area in ("A1:K1", "B3:K6", "B11:F14"):  # hard 5 to 8, and 13 to 16 against 2 to 6
        book.active.merge_cells(area)
    book.active["A1"] = "Stand, hit or split"
    assert reading(book, path).chart.as_dict() == EXPECTED


@pytest.mark.parametrize("area", ["C13:C13", "B28:K37", "A28:K37", "A1:K37"])
def test_formulas_with_no_saved_values_are_refused(book, path, area):
    for line in book.active[area]:
        for cell in line:
            cell.value = f'="{cell.value}"'
    book.save(path)
    assert run("edge", "--chart", path).refused("formulas have no saved values", "save it again")


def test_other_sheets_are_listed_and_passed_over(book, path):
    values, sums, hidden, huge = map(book.create_sheet, ["Values", "Sums", "Old", "Rounds"])
    for sheet, cell in ((values, -0.25), (sums, "=1+1"), (hidden, "H")):
        sheet.append(["", *UPCARDS])
        for total in range(2, 24):
            sheet.append([total, *[cell] * 10])
    hidden.sheet_state = "hidden"
    huge["XFD1"], huge["A1048576"] = 1, 1
    read = reading(book, path)
    assert read.chart.as_dict() == EXPECTED
    passed_over = [note.split('"')[1] for note in read.notes if note.startswith("Skipped the")]
    assert passed_over == ["Values", "Sums", "Old", "Rounds"]


@pytest.mark.parametrize("value", [-1, 0.6, -0.54321])
def test_workings_to_the_left_of_the_chart_are_passed_over(path, value):
    book = openpyxl.Workbook()
    book.active.append(["Values", *UPCARDS, None, *grid()[0]])
    for total, line in enumerate(grid()[1:], start=4):
        book.active.append([total, *[value] * 10, None, *line])
    read = reading(book, path)
    assert read.chart.as_dict() == EXPECTED
    assert any(note.startswith("Skipped a table with no moves") for note in read.notes)


def test_a_legend_on_another_sheet_is_obeyed(path):
    book = openpyxl.Workbook()
    for line in section("hard"):
        book.active.append(["D" if cell == "H" else cell for cell in line])
    book.create_sheet("Key").append(["D", "Draw a card"])
    assert reading(book, path).chart.as_dict()["hard"] == EXPECTED["hard"]


def test_escape_codes_in_a_sheets_name_do_not_reach_the_terminal(book, path):
    book.active.title = "a\x9b2J"
    assert "(a?2J)" in reading(book, path).notes[0]
