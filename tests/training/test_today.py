"""A day's practice, and what the clock does to it."""

import shutil
from contextlib import closing
from datetime import date, datetime
from random import Random

import icalendar
import pytest

from blackjack import Rules, best_chart
from blackjack.analysis.counting.counter import CardCounter
from blackjack.engine.actions import DECLINE
from blackjack.files.paths import progress_path
from blackjack.training.activity import new_coach
from blackjack.training.coach.forecast import Student
from blackjack.training.coach.memory import Memory
from blackjack.training.coach.syllabus import syllabus
from blackjack.training.coach.verdicts import CHART
from blackjack.training.drills.script import Pupil
from blackjack.training.today.day import new_day
from tests.support import DATA, ByHand, clock_at, due_in, in_the_save, profile, run, said, send
from tests.training.drilling import guess, question_in

pytestmark = pytest.mark.usefixtures("hands_solved_once")


def on(day, time="19:00", zone="-08:00"):
    """Set the clock to a day in March 2027."""
    return clock_at(f"2027-03-{day:02}T{time}{zone}")


def outlook():
    return run("today", "--json").json


def set_up(level="plays", *flags):
    assert run("settings", "--level", level, "--minutes", 3, *flags).code == 0


def open_today(seed=1):
    whose = profile(saved=True)
    settings = whose.settings()
    pupil = Pupil(settings.table, settings.counter, Random(seed), settings)
    return closing(new_day(None, pupil, whose, ByHand()))


def answer_to(today, rng, *, is_wrong=False):
    state, rules = today.state(), today.pupil.rules
    commands = [choice.command for choice in state.choices if not choice.why_not]
    if "stand" not in commands:
        return DECLINE if DECLINE in commands else guess(state, rng)
    if len(state.felt.boxes[0].hands) > 1:
        return "stand"
    if "surrender" in commands:  # the lesson on it has a table of its own
        rules = rules.replace(surrender="late")
    right = best_chart(rules).decide(question_in(today).view(rules))
    return next(move for move in commands if move != right) if is_wrong else right


def practise(most=2000, wrong=0, seed=1):
    """Answer so many times, or to the day's end. The first few hands are `wrong`."""
    rng, moments = Random(seed), []
    with open_today(seed) as today:
        moments += send(today)
        for _ in range(most):
            if today.state().is_over:
                break
            moments += send(today, answer_to(today, rng, is_wrong=today.pupil.days.hands < wrong))
    return said(moments)


def answers():
    return in_the_save("SELECT count(*) FROM choices")[0][0]


def missed_hands():
    return set(in_the_save("SELECT kind, hand, upcard FROM choices WHERE better NOT NULL"))


# The first minute


def test_a_few_taps_set_the_table_the_trip_and_the_money():
    with on(1):
        run("today", "--plain", typed="b b c b c")
        settings = run("settings", "--json").json
        assert profile(saved=True).settings().table == Rules.preset("atlantic-city")
        assert (settings["level"], settings["trip_date"]) == ("plays", "2027-03-15")
        assert (settings["currency"], settings["usual_bet"]) == ("€", 25)
        assert "How much" not in run("today", "--plain").out
        assert "€500" in run("play", "--plain").out


def test_each_question_can_be_skipped():
    assert "Lesson 1" in run("today", "--plain", typed=[""] * 5).out
    assert profile(saved=True).settings().table == Rules()


def test_only_today_asks_them():
    assert "How much" not in run("play", "--plain").out + run("train", "--plain").out


# A day


def test_a_day_ends_and_the_next_asks_first_what_was_missed():
    set_up()
    with on(1):
        assert outlook()["due"] == 18
        practise(wrong=4)
        assert (outlook()["due"], outlook()["streak"]) == (0, 1)
        asked, missed = answers(), missed_hands()
        practise()
        assert answers() == asked < 30
    with on(2):
        assert (outlook()["due"], outlook()["streak"], due_in()) == (18, 1, missed)
        practise(most=len(missed))
        assert not due_in()


def test_a_day_that_is_stopped_goes_on():
    set_up()
    with on(1):
        practise(most=5)
        assert (outlook()["due"], outlook()["streak"]) == (13, 0)


def test_a_new_player_is_led_from_the_cards_to_the_exam():
    assert run("settings", "--level", "new", "--trip-date", "2027-03-08").code == 0
    for day in range(1, 7):
        with on(day):
            told = practise(seed=day)
            assert outlook()["streak"] == day
        assert ("Lesson 1" in told) == (day == 1)
    progress = run("stats", "--json").json
    assert len(progress["lessons"]) == 9
    (exam,) = progress["exams"]
    assert "2027-03-04" <= exam["day"] <= "2027-03-06"


def test_a_counters_day_has_their_drills_and_indices():
    assert run("settings", "--level", "counts").code == 0
    practise()
    kinds = {kind for (kind,) in in_the_save("SELECT kind FROM exercises")}
    assert kinds >= {"cards", "decks", "true", "bets"}
    assert in_the_save("SELECT count(*) FROM exercises WHERE subject NOT NULL")[0][0] >= 4


# The clock


def test_a_day_starts_at_four_in_the_morning():
    set_up()
    with on(1, "23:59"):
        practise(most=5)
    with on(2, "00:01"):
        assert outlook()["due"] == 13
        practise()
    with on(2, "03:59"):
        assert (outlook()["due"], outlook()["streak"]) == (0, 1)
    with on(2, "04:00"):
        assert (outlook()["due"], outlook()["streak"]) == (18, 1)
    with on(3, "04:00"):
        assert outlook()["streak"] == 0


def test_a_change_of_time_zone_moves_no_day_that_is_done():
    set_up()
    with on(1, "21:00", "-08:00"):  # the 2nd in London
        practise()
    with on(2, "21:00", "+00:00"):
        assert outlook()["due"] == 18
        practise(seed=2)
    with on(2, "20:00", "-10:00"):  # the 3rd in London
        assert (outlook()["due"], outlook()["streak"]) == (0, 2)


def test_a_clock_that_is_set_back_hides_nothing():
    set_up()
    with clock_at("2031-03-01T19:00-08:00"):
        practise(wrong=3)
    with on(1):
        assert (outlook()["due"], outlook()["streak"]) == (18, 0)
        assert len(due_in()) >= 3
        practise(seed=2)
        assert outlook()["streak"] == 1


def test_a_month_away_brings_no_pile_and_no_scolding():
    set_up()
    for day in (1, 2, 3):
        with on(day):
            practise(wrong=8, seed=day)
            fresh = outlook()["cost_now"]
    with clock_at("2027-04-03T19:00-07:00"):
        assert len(due_in()) > 18 == outlook()["due"]
        assert outlook()["cost_now"] > fresh
        assert practise().startswith("\nToday: 18 questions to go.")


def test_a_trip_that_has_passed_is_asked_about_once_and_practice_goes_on():
    with on(1):
        set_up("plays", "--trip-date", "2027-03-05")
        assert outlook()["days_to_trip"] == 4
    with on(9):
        assert (outlook()["days_to_trip"], outlook()["cost_on_trip"]) == (None, None)
        assert outlook()["cost_now"] > 0
        told = run("today", "--plain", typed=["b", ""]).words
        assert "How did your trip go?" in told
        assert "sessions add" in told
        assert "18 questions to go" in told
        assert "your trip" not in run("today", "--plain").out


def test_practice_on_two_devices_is_merged(tmp_path, monkeypatch):
    def use(device):
        monkeypatch.setenv("BLACKJACK_HOME", str(tmp_path / device))

    for device, days in (("phone", (1, 3)), ("laptop", (2, 3))):
        use(device)
        with on(1, "10:00"):
            set_up()
        for day in days:
            with on(day):
                practise(most=5 if day == 3 else 2000, wrong=2, seed=len(device) + day)
        assert run("progress", "export", tmp_path / f"{device}.sqlite").code == 0
    found = []
    for device, other in (("phone", "laptop"), ("laptop", "phone")):
        use(device)
        assert run("progress", "merge", tmp_path / f"{other}.sqlite").code == 0
        with on(3, "20:00"):
            found.append((outlook(), due_in()))
    assert found[0] == found[1]
    assert (found[0][0]["streak"], found[0][0]["due"]) == (2, 8)


@pytest.mark.parametrize("name", ["v1-rich", "v3-rich", "v6"])
def test_what_an_old_save_had_mastered_is_due_at_once_and_stays_mastered(name, home):
    home.mkdir()
    shutil.copy(DATA / f"progress-{name}.sqlite", progress_path())
    before = run("stats", "--json", "--game", "blackjack").json["mastered"]
    assert 0 < before <= len(due_in())
    set_up("plays", "--rules", "standard")
    practise()
    assert run("stats", "--json", "--game", "blackjack").json["mastered"] >= before


# The forecast


def test_the_cost_follows_the_bet_and_falls_with_practice():
    with on(1):
        set_up("plays", "--trip-date", "2027-03-15", "--usual-bet", 10)
        small = outlook()
        set_up("plays", "--usual-bet", 50)
        assert outlook()["cost_now"] == pytest.approx(5 * small["cost_now"])
        assert 0 < small["cost_on_trip"] < small["cost_now"] / 2
        least, most = small["cost_now_range"]
        assert least < small["cost_now"] < most


@pytest.mark.parametrize(("wrong", "direction"), [(0, -1), (15, 1)])
def test_the_cost_follows_the_answers(wrong, direction):
    set_up()
    before = outlook()["cost_now"]
    practise(wrong=wrong)
    assert direction * (outlook()["cost_now"] - before) > 0.2 * before


def test_careless_mistakes_are_in_the_forecast_though_no_habit_is_wrong():
    """Whoever misses one hand in ten, whichever it is, loses a tenth of what missing all would."""
    items, rng = syllabus(new_coach(Rules(), CardCounter(), CHART)), Random(1)
    memory = Memory(date(2027, 3, 1))
    for day in range(1, 15):
        memory.today = date(2027, 3, day)
        for item in rng.sample(items, 60):
            memory.note(item.cell, missed=rng.random() < 0.1)
    (now,) = Student(items, memory, "plays").costs([])
    assert now.least < 0.1 * sum(item.cost for item in items) < now.most


def test_the_day_before_the_trip_has_a_last_look_and_what_to_bring():
    with on(1):
        set_up("plays", "--trip-date", "2027-03-03", "--currency", "£")
        practise()
        assert "last look" not in run("today", "--plain").out
    with on(2):
        practise()
        told = run("today", "--plain").words
        assert "Worth a last look" in told
        assert "bring £" in told


def test_the_reminder_comes_each_evening_until_the_trip(tmp_path):
    with on(1):
        set_up("plays", "--trip-date", "2027-03-15")
        assert run("today", "--calendar", tmp_path / "a.ics").code == 0
    (event,) = icalendar.Calendar.from_ical((tmp_path / "a.ics").read_bytes()).walk("VEVENT")
    assert event.start == datetime.fromisoformat("2027-03-01T19:00")
    assert event["RRULE"] == {
        "FREQ": ["DAILY"],
        "COUNT": [(date(2027, 3, 15) - event.start.date()).days],
    }
    assert (event.duration.seconds, len(event.walk("VALARM")), event.errors) == (180, 1, [])


def test_totals_can_be_hidden():
    game = ["play", "--plain", "--cards", "T 9 4 8 3"]
    assert "14" in run(*game, typed="10").out
    assert run("settings", "--hide-totals").code == 0
    assert "14" not in run(*game, typed="10").out
    assert "17" in run(*game, typed="10 h s").out
