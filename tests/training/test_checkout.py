"""A checkout, as scripted counters take it."""

import re
from contextlib import closing
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from blackjack import Rules
from blackjack.analysis.counting.index_sets import NONE
from blackjack.analysis.counting.ramps import as_ramp
from blackjack.analysis.counting.systems import HI_LO, as_system
from blackjack.engine.sign import as_rules
from blackjack.errors import InputError
from blackjack.training.drills.checkout import pricing
from blackjack.training.drills.checkout.debrief import costliest
from blackjack.training.drills.script import Pupil
from blackjack.training.store.checkouts import FAIL, NOT_YET, PASS
from blackjack.training.store.settings import Settings
from blackjack.training.store.slips import own_slips
from blackjack.training.today.day import new_day
from tests.support import GAMES, ByHand, due_in, in_the_save, profile, run, said, send, stats
from tests.training.counters import Scripted, open_checkout

USUAL = Settings()
QUICK = ["--rounds", "300k", "--seed", 1]
_simulated_once = cache(pricing.seeded_run)


@pytest.fixture(autouse=True)
def _long_runs_are_simulated_once(monkeypatch):
    monkeypatch.setattr(pricing, "seeded_run", _simulated_once)


def until_a_verdict(counter, seed):
    """The last debrief of up to six shoes."""
    whose = profile()
    for number in range(3):
        if (debrief := counter.sit(whose, 3 * seed + number)).verdict != NOT_YET:
            break
    return debrief


def slips_in(debrief):
    return {kind for kind, price in debrief.findings.prices.items() if price.missed}


# The verdict


@pytest.mark.parametrize("seed", range(4))
def test_a_flawless_counter_passes_within_six_shoes(seed):
    debrief = until_a_verdict(Scripted(USUAL), seed)
    assert (debrief.verdict, slips_in(debrief)) == (PASS, set())
    assert debrief.findings.as_played == debrief.findings.flawless


@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        ({"misses": 0.2}, "count"),
        ({"uses_indices": False}, "indices"),
        ({"calls_errors": False}, "errors"),
        ({"always_calls": True}, "errors"),
        ({"bets_flat": True}, "bets"),
        ({"divides_wrong": 2}, "division"),
        ({"decks_out": 0.8}, "decks"),
        ({"never_doubles": True}, "chart"),
    ],
    ids=str,
)
@pytest.mark.parametrize("seed", range(2))
def test_someone_with_one_fault_does_not_pass_and_is_told_of_it(faults, cause, seed):
    debrief = until_a_verdict(Scripted(USUAL, seed, **faults), seed)
    assert debrief.verdict != PASS
    assert costliest(debrief) == cause


@pytest.mark.parametrize("faults", [{"misses": 0.2}, {"divides_wrong": 1}, {"decks_out": 0.5}])
def test_a_wrong_count_is_not_charged_again_to_the_bets_and_moves_that_went_by_it(faults):
    assert len(slips_in(Scripted(USUAL, **faults).sit(profile()))) == 1


def test_someone_who_never_bets_wins_nothing_and_has_no_swing():
    counter = Scripted(USUAL)
    counter.ramp = as_ramp("-99:0")
    flawless, as_played, *_ = counter.sit(profile(), shoes=1).findings
    assert abs(as_played.win_per_hour) < 0.05 * flawless.win_per_hour
    assert as_played.sd_per_hour == 0


def test_slow_answers_are_no_pass():
    clock = ByHand()
    with open_checkout(USUAL, profile(), clock=clock) as checkout:
        Scripted(USUAL).answer(checkout, before_each=lambda: clock.wait(60))
        assert checkout.summary().title == NOT_YET
        assert "100% of yours were late" in checkout.summary().report[0]
        assert checkout.summary().links[0].arguments == "train countdown"


def test_the_plot_has_the_count_that_was_given_beside_the_right_one():
    flawless, careless = (Scripted(USUAL, misses=rate).sit(profile()) for rate in (0, 0.2))
    assert all(yours == right for shoe in flawless.counts for _, yours, right in shoe)
    points = {number: pair for shoe in careless.counts for number, *pair in shoe[1:]}
    noted = re.findall(
        r"Round (\d+): the count was (\S+), and you said (\S+)\.", " ".join(careless.notes)
    )
    assert noted
    for number, right, yours in noted:
        assert points[int(number)] == [int(yours), int(right)]


# Games and counts


@pytest.mark.parametrize(
    ("sign", "side"),
    [
        *((game, "") for game in GAMES),
        ("2D pitch 6:5 min 5", ""),
        ("european min 7", ""),
        ("6D ES 21+3 buster", "+1+2"),
        ("1D 95% lucky-ladies", "+3"),
    ],
)
def test_a_right_call_is_never_marked_wrong(sign, side):
    settings = Settings(rules=as_rules(sign), indices=NONE)
    counter = Scripted(settings, side=side)
    debrief = counter.sit(profile(), shoes=1 if settings.table.decks > 2 else 5)
    assert slips_in(debrief) == set()
    assert len(debrief.evidence.errors) == counter.errors_seen > 0


@pytest.mark.parametrize(
    "given",
    [
        {"count": "ko", "start": 0},
        {"count": "red-7", "indices": NONE},
        {"ramp": "-99:0,1:2,3:2x4", "others": 0},
        {"count": "halves", "rounding": "round", "estimate": "half", "indices": NONE},
    ],
    ids=str,
)
def test_a_flawless_counter_makes_no_slip_however_they_count(given):
    assert slips_in(Scripted(USUAL.overlaid(**given)).sit(profile(), shoes=1)) == set()


def test_a_side_count_of_aces_is_asked_and_priced():
    settings = USUAL.overlaid(count="hi-opt-2", ace_side_count=2, indices=NONE)
    right, wrong = (Scripted(settings, aces_out=out).sit(profile(), shoes=1) for out in (0, 3))
    assert (slips_in(right), slips_in(wrong), costliest(wrong)) == (set(), {"aces"}, "aces")


def test_a_table_that_shuffles_every_round_has_no_checkout():
    with pytest.raises(InputError, match="no shoe to count"):
        open_checkout(Settings(rules=Rules(penetration=0)), profile())


def test_it_gives_no_help():
    with open_checkout(USUAL, profile()) as checkout:
        states = []
        Scripted(USUAL, misses=0.5).answer(checkout, 60, lambda: states.append(checkout.state()))
        assert not any(state.count_line for state in states)
        asides = {choice.command for state in states for choice in state.asides}
        assert asides <= {"pause", "afresh", "quit", "words"}
        told = {notice.text for state in states for notice in state.notices}
        assert {text.split()[0] for text in told} == {"Nothing", "You"}
        assert "You had a bet of 1." in told
        moves = [state for state in states if "stand" in [it.command for it in state.choices]]
        assert {hand.total for it in moves for box in it.felt.boxes for hand in box.hands} == {""}


# What is saved


def test_no_round_of_it_reaches_the_saved_bankroll():
    run("play", "--plain", typed="10 n s s")
    before = stats()
    Scripted(USUAL, calls_errors=False).sit(profile(saved=True), shoes=1)
    assert in_the_save("SELECT count(*) FROM checkouts") == [(1,)]
    for key in ("rounds", "bankroll", "net"):
        assert stats()[key] == before[key]


@pytest.mark.parametrize("answers", [2, 3, 40, 41, 42])
def test_it_goes_on_from_the_same_question_after_a_kill(answers):
    """It is never closed, so only what was saved before each question can be there."""
    counter = Scripted(USUAL)
    killed = open_checkout(USUAL, profile(saved=True), shoes=1).thing
    counter.answer(killed, answers)
    with open_checkout(USUAL, profile(saved=True), seed=2) as resumed:
        assert "the running count was" in said(send(resumed)) + resumed.state().situation
        while not resumed.state().question_id:
            send(resumed, "")
        assert resumed.state().question_id == killed.state().question_id
        assert resumed.state().felt == killed.state().felt
        counter.answer(resumed)
        assert slips_in(resumed.pupil.checkouts[0]) == set()
    killed.close()


def test_a_pause_stops_the_clock():
    clock, counter = ByHand(), Scripted(USUAL)
    with open_checkout(USUAL, profile(), clock=clock, shoes=1) as checkout:
        counter.answer(checkout, 10)
        send(checkout, "pause")
        assert checkout.state().seconds_left is None
        clock.wait(3600)
        counter.answer(checkout)
        assert checkout.pupil.checkouts[0].late == 0


def test_starting_over_drops_the_answers():
    with open_checkout(USUAL, profile(saved=True)) as checkout:
        Scripted(USUAL).answer(checkout, 10)
        send(checkout, "afresh", "yes")
        assert "2 shoes" in checkout.state().situation
    assert in_the_save("SELECT count(*) FROM open_attempts") == [(0,)]


def test_checkouts_on_two_devices_add_up(tmp_path, monkeypatch):
    Scripted(USUAL, misses=0.1).sit(profile(saved=True), shoes=1)
    assert run("progress", "export", tmp_path / "phone.sqlite").code == 0
    monkeypatch.setenv("BLACKJACK_HOME", str(tmp_path / "laptop"))
    Scripted(USUAL, misses=0.1).sit(profile(saved=True), 2, shoes=1)
    assert not own_slips(profile(saved=True), HI_LO).rate.is_known
    for _ in range(2):
        assert run("progress", "merge", tmp_path / "phone.sqlite").code == 0
    assert 2 * 234 <= own_slips(profile(saved=True), HI_LO).rate.cards < 2 * 260
    assert Scripted(USUAL).sit(profile(saved=True), 3, shoes=1).shoes == 3


# What comes of it


def test_any_round_can_be_replayed_card_by_card():
    whose = profile()
    debrief = Scripted(USUAL, misses=0.2).sit(whose, shoes=1)
    number, _, right = debrief.counts[0][5]
    with open_checkout(USUAL, whose, name="replay") as replay:
        send(replay)
        assert "Give a round from 1 to" in said(send(replay, "999"))
        send(replay, str(int(number)))
        seen = []
        while not replay.state().entry:
            seen.append(replay.state().situation)
            send(replay, "")
    assert len(seen) > 10
    assert int(seen[-2].split()[-1]) == right
    assert all(len(step.split("  ")[0].split()) == 1 for step in seen[:-1])


def test_today_takes_up_the_drill_that_would_gain_most():
    whose, settings = profile(), replace(USUAL, level="counts")
    Scripted(USUAL, calls_errors=False).sit(whose)
    pupil = Pupil(settings.table, settings.counter, Random(1), settings)
    with closing(new_day(None, pupil, whose, ByHand())) as day:
        send(day)
        assert "would gain most: Payouts" in day.state().situation
        send(day, "")
        assert day.state().choices[-1].label == "Call an error"


def test_a_hand_that_is_missed_in_it_is_due():
    debrief = Scripted(USUAL, never_doubles=True).sit(profile(saved=True), shoes=4)
    missed = re.findall(r"hard (\d+) against (\d+): double", " ".join(debrief.notes))
    assert due_in() >= {("hard", int(total), int(upcard)) for total, upcard in missed} != set()


def test_with_too_little_evidence_there_is_no_rate_of_mine():
    assert run("simulate", "--miss-rate", "mine").refused("too little", "train checkout")
    assert "As you play" not in run("plan", "--bankroll", 2000, *QUICK).out


def test_a_plan_goes_by_a_persons_own_slips():
    Scripted(USUAL, misses=0.15, calls_errors=False).sit(profile(saved=True))
    slips, plan = own_slips(profile(saved=True), HI_LO), ["plan", "--bankroll", 2000, *QUICK]
    assert slips.rate.least < 0.15 < slips.rate.most
    assert slips.cost == pytest.approx(1 / 300, rel=0.03)
    beside = run(*plan).words
    assert "Played perfectly" in beside
    assert "sized for perfect play" in beside
    sized = run(*plan, "--miss-rate", "mine", "--json").json
    assert (sized["miss_rate"], sized["slip_cost"]) == (slips.rate.likely, slips.cost)
    assert run(*plan, "--json").json["as_played"] is None
    assert run(*plan, "--count", "zen", "--miss-rate", "mine").refused("too little")
    assert not own_slips(profile(saved=True), as_system("zen")).rate.cards


def test_the_verdict_on_real_sessions_goes_by_them_too():
    assert run("plan", "--bankroll", 20_000, "--min-bet", 10, "--save", *QUICK).code == 0
    run("sessions", "add", "--hours", 100, "--net", -3000)
    assert "slips" not in run("sessions").out
    whose = profile(saved=True)
    debrief = Scripted(whose.settings(), misses=0.2).sit(whose)
    flawless, as_played = re.findall(r"expect to be ([\d,]+) up", run("sessions").words)
    assert debrief.verdict == FAIL
    assert "last checkout: fail" in run("stats").out
    again = run("plan", "--seed", 1, "--rounds", "1M").words
    as_you_play = float(re.search(r"As you play \+(\S+)", again)[1])
    assert as_you_play == pytest.approx(debrief.findings.as_played.win_per_hour, rel=0.1)
    assert debrief.findings.flawless.win_per_hour == whose.settings().plan.win_per_hour
    lost = sum(price.cost for price in debrief.findings.prices.values())
    difference = int(flawless.replace(",", "")) - int(as_played.replace(",", ""))
    assert difference == pytest.approx(100 * lost, abs=20)


def test_the_drill_that_it_names_is_for_the_same_count():
    game = ["--count", "ko", "--decks", 1, "--shoes", 3, "--seed", 1]
    told = run("train", "checkout", "--plain", *game, typed=["0", "e"] * 60).out
    assert re.search("Start that drill: blackjack train (bets|count) .*--count ko", told)
