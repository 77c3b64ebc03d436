"""A log is read rightly or not at all."""

import csv
import datetime
import io
import shlex

import numpy as np
import openpyxl
import pytest

from blackjack.analysis.sessions.session import read_hours
from blackjack.engine.amounts import read_money
from tests.support import DATA, run
from tests.training.store.logs import CLEAN, READ, logged, take_in


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        'My year\n\nDate,Hrs,Win/Loss\n3/4/2025,4:30,"($1,200)"\n'
        "3/15/25,2h,$350.50\nTotal,6.5,-849.5",
        "DAY;Hours;Buy-in;Cash-out\n04.03.2025;4,5;2.000;800\n15.03.2025;2;500;850,50\n",
        "When\tMinutes\tWon\tLost\n4 Mar 2025\t270\t\t1200\n"
        "March 15, 2025\t120\t350.5\t\n\t390\t350.5\t1200",
    ],
)
def test_a_log_is_read_as_people_keep_it(text_file, text):
    assert "Added 2 sessions" in take_in(text_file(text, "log.csv")).out
    assert logged() == READ
    assert "left out 2 that you had logged" in take_in(text_file(CLEAN)).out
    assert logged() == READ


def test_a_workbook_has_real_dates_and_times(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Date", "Time", "Net"])
    book.active.append([datetime.date(2025, 3, 4), datetime.time(4, 30), -1200])
    book.active.append([datetime.datetime(2025, 3, 15, 21), datetime.timedelta(hours=2), 350.501])
    book.save(tmp_path / "log.xlsx")
    assert take_in(tmp_path / "log.xlsx").code == 0
    assert logged() == READ


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("03/04/2025,4,100", "could be 3 April or 4 March"),
        ("13/04/2025,4,100\n04/13/2025,4,100", "has its day first"),
        ("2025-03-04,4,100\n2025-03-05,four,100", "not a number of hours"),
        ("2025-03-04,4,100\n2025-03-05,4,", "it has no net"),
        ("2025-03-04,4,1,200", "under no heading"),
        ("2025-03-04,0,100", "above 0"),
        ("2999-03-04,4,100", "yet to come"),
    ],
)
def test_a_bad_file_changes_nothing(text_file, rows, cause):
    assert take_in(text_file(f"date,hours,net\n{rows}\n")).refused(cause)
    assert logged() == []


def test_two_columns_of_notes_are_both_kept(text_file):
    take_in(text_file("hours,net,note,Remarks\n4.5E+00,100,tired,checked\n"))
    (it,) = run("sessions", "--json").json["sessions"]
    assert (it["date"], it["hours"], it["note"]) == (None, 4.5, "tired; checked")


@pytest.mark.parametrize(
    "text",
    [
        "Duration (min),Net\n90 min,100\n1:30,-500",
        "Hours,Net,Note\n1.5,100,Average night\n1.5,-500,Total disaster\n3,-400,Total:",
        "Hours,Net\n1.5,100\n1.5,-500\n3,-400",
    ],
)
def test_a_log_with_no_dates(text_file, text):
    take_in(text_file(text))
    assert logged() == [(None, 1.5, 100), (None, 1.5, -500)]


def test_the_order_of_dates_can_be_given(text_file):
    take_in(text_file("date,hours,net\n03/04/2025,4,100\n"), "--dates", "day-first")
    assert logged() == [("2025-04-03", 4, 100)]


def test_amounts_and_hours():
    amounts = ["-800", "($1,200)", "1.200,50 €", "−$5", "2k", "1.2E+03", "0.5"]
    assert list(map(read_money, amounts)) == [-800, -1200, 1200.5, -5, 2000, 1200, 0.5]
    assert {read_hours(it) for it in ("4.5", "4,5", "4:30", "4h 30m", "270 min")} == {4.5}


def totals():
    found = run("sessions", "--json").json
    return found["hours"], found["net"]


@pytest.mark.parametrize(
    "name",
    ["rebuys", "date-in-start-time", "start-and-end", "date-once-a-day", "accounting-dashes"],
)
def test_what_is_ordinary_is_read(name):
    assert take_in(DATA / "logs" / f"{name}.csv").code == 0
    second = "2026-02-14" if name == "date-once-a-day" else "2026-02-21"
    assert logged() == [("2026-02-14", 3, 200), (second, 2, -400), ("2026-03-15", 4, -350)]


@pytest.mark.parametrize(
    ("name", "flag", "then"),
    [
        ("winnings-beside-buy-in", '--column "Winnings=cash-out"', (9, -550)),
        ("duration-in-minutes", '--column "Duration=minutes"', (9, -550)),
        ("other-games", '--where "Game=Blackjack"', (9, -550)),
        ("three-currencies", '--where "Currency=USD"', (3, 200)),
    ],
)
def test_what_is_in_doubt_is_asked_about_with_the_flag_that_settles_it(name, flag, then):
    file = DATA / "logs" / f"{name}.csv"
    assert take_in(file).refused(flag)
    assert logged() == []
    assert take_in(file, *shlex.split(flag)).code == 0
    assert totals() == then


@pytest.mark.parametrize("name", ["time-of-day", "rate-and-no-hours"])
def test_a_log_with_no_lengths_is_refused(name):
    assert take_in(DATA / "logs" / f"{name}.csv").refused("how long a session was")
    assert logged() == []


@pytest.mark.parametrize("separator", ",;\t")
def test_our_own_export_has_what_each_session_was_expected_to_bring(text_file, separator):
    rows = csv.reader((DATA / "logs" / "own-export.csv").read_text().splitlines())
    csv.writer(saved := io.StringIO(), delimiter=separator).writerows(rows)
    assert run("sessions", "import", text_file(saved.getvalue())).code == 0
    assert totals() == (6, -600)
    figures = [(it["expected"], it["sd"]) for it in run("sessions", "--json").json["sessions"]]
    assert np.allclose(figures, [(18.80, 501.05), (37.61, 708.59), (56.41, 867.85)])


@pytest.mark.parametrize(
    ("text", "hours", "net"),
    [
        ("Date,From,To,Net\n2025-03-04,22:30,01:00,50", 2.5, 50),
        ("Date,Started,Ended,Net\n2025-03-04,9:00 PM,12:30 AM,50", 3.5, 50),
        ("Date,Hours,Buy-in,Rebuy,Add-on,Cash-out\n2025-03-04,2,100,200,50,0", 2, -350),
        ("#,Date,Hours,Net,$/hr,Running total\n1,2025-03-04,2,50,25,50", 2, 50),
        ("Date,Game,Hours,Net\n2025-03-04,BJ 6D,2,50\n2025-03-05,Blackjack 2D,1,-5", 3, 45),
        ("Date,Start,End,Break,Net\n2025-03-04,18:00,23:00,1:00,50", 4, 50),
        ("Date,Start,End,Break (min),Net\n2025-03-04,18:00,23:00,30,50", 4.5, 50),
        (
            "Date,Casino,Hours,Net\n2025-03-04,A,2,700\n2025-03-05,A,1,-5\n,Biggest win,2,700",
            3,
            695,
        ),
        (
            "Date,Casino,Hours,Net\n2025-03-04,A,2,70\n2025-03-05,A,1,-5\n2025-03-31,March,3,65",
            3,
            65,
        ),
        ("Date,Hours,Minutes,Net\n2025-03-04,2,30,50", 2.5, 50),
    ],
)
def test_what_is_certain(text_file, text, hours, net):
    assert take_in(text_file(text)).code == 0
    assert totals() == (hours, net)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,Hours,Net,Tips\n2025-03-04,2,50,15", '"Tips" has amounts'),
        ("Date,Type,Hours,Net\n2025-03-04,Session,2,50\n2025-03-05,Deposit,1,900", "Deposit"),
        ("Date,Hours,Net\n2025-03-04,2,$50\n2025-03-05,1,€900", "several currencies"),
        ("Date,Hours,Net (units)\n2025-03-04,2,5", "net"),
        ("Date,Hours,Buy-in,Rebuys,Cash-out\n2025-03-04,2,100,2,0", "how many buy-ins"),
        ("Date,From,To,Net\n2025-03-04,11:00,2:00,50", "am or pm"),
        ("Date,Hours,Buy-in,Cash-out,Net\n2025-03-04,2,100,150,150", "disagree"),
        ("Date,Hours,Net\n2025-03-04,2,50\nPoker\nDate,Hours,Net\n2025-03-05,6,900", "Poker"),
        ("Date,What,Hours,Net\n2025-03-04,BJ,2,50\n2025-03-05,1/2 NLH,6,900", "1/2 NLH"),
        ("Date,Casino,Hours,Net\n2025-03-04,A,2,50\n,To win by June,100,5000", "may be a session"),
        ("Date,Start,End,Break,Net\n2025-03-04,18:00,23:00,30,50", "Break=break-minutes"),
        ("Date,Start,End,Hours,Net\n2025-03-04,18:00,22:30,0.1875,50", "4.5 apart"),
        ("Date,From,To,Net\n2025-03-04,9:00,11:30 PM,50", "am or pm"),
        ("Date,Hours (h.mm),Net\n2025-03-04,4.30,50", "how long"),
        ("Date,Hours,Net\n26-03-14,2,50", "26 March 2014 or 14 March 2026"),
        ("Date,Hours,W/L,Net\n2025-03-04,2,Loss,150", "is a loss"),
    ],
)
def test_what_could_give_a_wrong_verdict_is_refused(text_file, text, cause):
    assert take_in(text_file(text)).refused(cause)
    assert logged() == []


def test_a_workbooks_other_games_and_currencies(tmp_path):
    book = openpyxl.Workbook()
    for page, net in ((book.create_sheet("Poker"), 900), (book.create_sheet("Vegas"), -50)):
        for row in (["Date", "Hours", "Net"], ["2025-03-04", 2, net], ["2025-03-05", 1, 20]):
            page.append(row)
    book.save(file := tmp_path / "log.xlsx")
    assert take_in(file).refused('"Poker"', "--where")
    assert "30 down in 3 hours" in take_in(file, "--where", "Section=Vegas", "--dry-run").out
    page["C2"].number_format, page["C3"].number_format = '"$"#,##0', "#,##0\\ [$€-407]"
    book.save(file)
    assert take_in(file, "--where", "Section=Vegas").refused("several currencies: $, €")


def test_dates_and_times_that_only_their_column_explains(text_file):
    file = text_file("Datum,Start,End,Net\n26-03-14,1800,2330,50\n26-03-15,19.30,22.45,-5")
    take_in(file, "--column", "Start=start", "--column", "End=end", "--dates", "year-first")
    assert logged() == [("2026-03-14", 5.5, 50), ("2026-03-15", 3.25, -5)]


def test_a_preview_shows_roles_rows_and_totals_and_adds_nothing():
    words = take_in(DATA / "logs" / "rebuys.csv", "--dry-run").words
    assert "Buy In buy-in Rebuys buy-in Cash Out cash-out" in words
    assert "2026-02-21 2 -400" in words
    assert "550 down in 9 hours" in words
    assert logged() == []
    assert "in doubt" in take_in(DATA / "logs" / "duration-in-minutes.csv", "--dry-run").words


def test_flags_that_name_nothing(text_file):
    file = text_file(CLEAN)
    assert take_in(file, "--column", "Nett=net").refused('no column "Nett"')
    assert take_in(file, "--column", "net=profit").refused("profit")
    assert take_in(file, "--where", "net").refused("HEADING=TEXT")
    assert take_in(file, "--where", "net=1").refused("none of its rows")


def test_a_log_past_the_stated_limit_is_refused(text_file):
    assert take_in(text_file("hours,net\n" + "1,5\n" * 50_001)).refused("50,000")
