"""The full-screen programs, through Textual's Pilot and through a real terminal."""

import asyncio
import re
import threading
from random import Random
from unittest import mock

import pytest

from blackjack import Rules
from blackjack.activities.coaching import Coaching
from blackjack.activities.drills.count import CountDrill
from blackjack.activities.drills.questions import Score
from blackjack.activities.drills.strategy import StrategyDrill
from blackjack.activities.session import Session
from blackjack.counting.systems import as_system
from blackjack.store.database import DiskError
from blackjack.store.seat import Seat
from blackjack.tui.count_drill import CountApp
from blackjack.tui.frame import Button
from blackjack.tui.hand_drill import HandApp
from blackjack.tui.table import TableApp
from tests.support import exit_code, in_terminal

HI_LO = as_system("hi-lo")


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def lit(self):
        return [b.choice.label for b in self.app.query("#buttons Button.lit") if b.display]

    async def press(self, keys):
        await self.pilot.press(*keys.split())

    async def click(self, label):
        await self.pilot.click(
            next(b for b in self.app.screen.query(Button) if b.choice.label == label)
        )

    async def sees(self, *texts):
        async with asyncio.timeout(90):
            while not all(text in self.screen for text in texts):
                await self.pilot.pause(0.02)


def drive(app, script, size=(80, 24)):
    async def main():
        async with app.run_test(size=size) as pilot:
            await script(User(pilot))

    asyncio.run(main())


def table(cards, seat=None, bankroll=100, **rules):
    return TableApp(Session(Rules(**rules), HI_LO, seat, cards=cards, bankroll=bankroll, seed=1))


def test_two_rounds_by_keys():
    async def script(user):
        await user.sees("Place your bet", "Practice", "Cut card in 234", "house edge 0.41%")
        await user.press("2 full_stop 5 enter")
        await user.sees('"2.5" is not a bet')
        await user.press("2 5 enter")
        await user.sees("11 · bet 25", "shows 8", "Cut card in 230")
        assert "♥" not in user.screen
        assert user.lit == ["Hit", "Stand", "Double"]
        await user.press("p")
        await user.sees("not a pair")
        await user.press("d")
        await user.sees("You win 50.", "Win +50", "Bankroll 150", "♥")
        await user.press("enter")
        await user.sees("Insurance for 12.5 tokens?")
        await user.press("y")
        await user.sees("You break even in all, with insurance +25.", "Insuring cost")

    drive(table("6s Th 5s 8s 9s Ts Ks 9s As"), script)


def test_a_round_by_clicks():
    async def script(user):
        await user.click("More")
        await user.click("Bet 15")
        await user.sees("20 · bet 15", "Cut card in 230")
        await user.click("Surrender")
        await user.sees("You lose 7.5.")

    drive(table("T 9 T T", surrender="late"), script)


def test_a_key_skips_the_dealing_but_not_the_result():
    async def script(user):
        with mock.patch.dict("blackjack.tui.dealing._FRAMES") as frames:
            frames.update(dict.fromkeys(frames, 10**4))
            await user.press("enter")
            assert "Bankroll 100" in user.screen
            await user.press("enter")
            await user.sees("Blackjack +15", "Bankroll 115")

    drive(table("A 9 K 9"), script)


@pytest.mark.parametrize(
    ("cards", "keys", "totals"),
    [
        ("8 T 8 7 8 8 2 3 4 2 3 5 2 4 5 2 5 5", "p p p" + " h h s" * 4, [17, 18, 19, 20]),
        ("A 9 A 9 A A 2 2 2 2 3 3 3", "h " * 9, [21]),
    ],
)
def test_crowded_hands_fit_and_survive_resizing(cards, keys, totals):
    async def script(user):
        await user.press(f"enter {keys}")
        for size in ((80, 24), (30, 10), (1, 1), (120, 40), (80, 24)):
            await user.pilot.resize_terminal(*size)
            if size[0] >= 80:
                await user.sees("You win", *(f"{total} · bet 10" for total in totals))
                felt = "\n".join(user.screen.splitlines()[2:-7])
                assert felt.count("╭") == len(cards.split())
                assert felt.count("╮") >= len(totals) + 1

    drive(table(cards), script)


def test_advice_chart_count_and_muting():
    async def script(user):
        await user.press("enter question_mark k")
        await user.sees("hit -53.5%, stand -54.1%", "Running count -1")
        await user.press("c")
        await user.sees("> marks hard 16 against 10", ">H", "double, else stand")
        await user.press("h")  # this only closes the chart
        await user.press("i")
        await user.sees("up to 4 hands")
        await user.press("escape m d")
        await user.sees("You lose 20.", "Unmute")
        assert "was better" not in user.screen

    drive(table("T 9 6 T K"), script)


def test_the_table_does_not_wait_for_the_solver():
    compiling, hire = threading.Event(), Coaching._hire

    def slow_hire(*args):
        compiling.wait(90)
        return hire(*args)

    async def script(user):
        await user.press("enter question_mark")
        await user.sees("warming up")
        await user.press("d")
        await user.sees("You lose 20.")
        compiling.set()
        await user.sees("Doubling cost 5.35 tokens")

    with mock.patch.object(Coaching, "_hire", slow_hire):
        drive(table("T 9 6 T K"), script)


def test_going_broke():
    async def script(user):
        await user.press("enter s")
        await user.sees("You are broke")
        await user.press("y")
        await user.sees("Bankroll 100", "Place your bet", "Bet 10")

    drive(table("T T 8 T", bankroll=7), script)


def test_a_full_disk_offers_practice_before_the_result(home):
    async def script(user):
        await user.press("enter s")
        await user.sees("The disk is [full].", "Carry on in practice")
        assert "You win" not in user.screen
        await user.click("Practise")
        await user.sees("You win 10.", "Practice: nothing is saved")

    with mock.patch.object(Seat, "save_round", side_effect=DiskError("the disk is [full].")):
        drive(table("T 9 T T", Seat(home / "progress.sqlite")), script)


def test_the_strategy_drill():
    score = Score()

    async def script(user):
        await user.sees("Your move?")
        await user.press("s")
        await user.sees("Wrong.", "costs", "0 of 1 right")
        await user.press("enter h")
        await user.sees("of 2 right")

    drive(
        HandApp("Drill", Rules(), lambda: StrategyDrill(Rules(), Random(2), None), score, 2), script
    )
    assert score.asked == 2


def test_the_count_drill_replays_after_a_wrong_answer():
    async def script(user):
        await user.press("enter")
        await user.sees("Running count: _")
        await user.press("9 9 enter")
        await user.sees("Wrong.", "rounded down, with 5.9 decks left")
        assert user.screen.count("╭") >= 5
        running = int(re.search(r"running count is (\S+)\.", user.screen)[1])
        await user.pilot.press(*str(running * 52 // 307), "enter")
        await user.sees("1 of 2 right")

    drive(CountApp(CountDrill(Rules(), HI_LO, Random(1), 5), Score(), None, 50), script)


def test_a_round_in_a_real_terminal_without_colour():
    child = in_terminal("play", "--cards", "6 T 5 8 9", NO_COLOR="1")
    for awaited, key in (("Place your bet", "\r"), ("shows 8", "d"), ("You win 20", "q")):
        child.expect_exact(awaited)
        assert not re.search(r"[34]8;[25];", child.before)
        child.send(key)
    assert exit_code(child) == 0
    assert "You leave with 120 tokens" in child.before


@pytest.mark.parametrize("command", [["play"], ["train"], ["train", "count"]])
def test_ctrl_c_in_a_real_terminal(command):
    child = in_terminal(*command)
    child.expect("Leave|Stop")
    child.sendintr()
    assert exit_code(child) == 130
    assert "Traceback" not in child.before
