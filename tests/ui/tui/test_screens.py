"""The full-screen programs, through Textual's Pilot and through a real terminal."""

import asyncio
import os
import re
import signal
import time
from contextlib import closing
from random import Random

import pexpect
import pytest

from blackjack import Rules
from blackjack.analysis.counting.counter import CardCounter
from blackjack.training.activity import CATCH_UP
from blackjack.training.course.course import new_course
from blackjack.training.drills.catalogue import Options
from blackjack.training.drills.script import Pupil
from blackjack.training.drills.starting import new_drill
from blackjack.training.store.settings import PACES
from blackjack.ui.plain.front import LineFront
from blackjack.ui.threads import Threads
from blackjack.ui.tui.app import ActivityApp
from blackjack.ui.tui.controls import ChoiceButton
from blackjack.ui.tui.playback import Playback
from tests.support import (
    COMMAND,
    ByHand,
    exit_code,
    in_terminal,
    in_the_save,
    profile,
    run,
    streams,
    table,
)

NORMAL_SCREEN, MOUSE_OFF = "\x1b[?1049l", "\x1b[?1000l"


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        strips = self.app.screen._compositor.render_strips()  # noqa: SLF001 (Textual's)
        return "\n".join(strip.text for strip in strips)

    @property
    def lit(self):
        buttons = self.app.query("#answers ChoiceButton")
        return [b.choice.label for b in buttons if b.display and not b.disabled]

    async def press(self, keys):
        await self.pilot.press(*keys.split())

    async def click(self, label):
        await self.sees(label)
        buttons = self.app.screen.query(ChoiceButton)
        await self.pilot.click(next(b for b in buttons if b.choice and b.choice.label == label))

    async def sees(self, *texts):
        deadline = time.monotonic() + 60
        while not all(text in self.screen for text in texts):
            assert time.monotonic() < deadline, self.screen
            await self.pilot.pause(0.02)


def drive(activity, script, size=(80, 24), slowness=0):
    async def main():
        screen = getattr(activity, "host", activity)
        async with ActivityApp(screen, Playback(slowness)).run_test(size=size) as pilot:
            await script(User(pilot))

    with closing(activity):
        asyncio.run(main())


def drill(name, seed, **options):
    pupil = Pupil(Rules(), CardCounter(), Random(seed))
    return new_drill(name, Options(**options), pupil, profile(), Threads())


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

    drive(table("T 9 T T", Rules(surrender="late")), script)


def test_a_key_skips_the_dealing_but_not_the_result():
    async def script(user):
        await user.press("enter")
        assert "Bankroll 100" in user.screen
        await user.press("enter")
        await user.sees("Blackjack +15", "Bankroll 115")

    drive(table("A 9 K 9"), script, slowness=10**4)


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
        await user.sees("Hitting loses 5.35 of your 10", "Rule of thumb", "Running count -1")
        await user.press("c")
        await user.sees("Hard 16 against 10: hit.", ">H", "double, else stand")
        await user.press("h")  # this only closes the chart
        await user.press("i")
        await user.sees("up to 4 hands")
        await user.press("escape m d")
        await user.sees("You lose 20.", "Unmute")
        assert "was better" not in user.screen

    drive(table("T 9 6 T K"), script)


def test_the_table_does_not_wait_for_the_solver():
    scheduler = ByHand(is_held=True)

    async def script(user):
        await user.press("enter question_mark")
        await user.sees("warming up")
        await user.press("d")
        await user.sees("You lose 20.")
        scheduler.work()
        await user.sees("Doubling cost 5.35 tokens")

    drive(table("T 9 6 T K", scheduler=scheduler), script)


def test_going_broke():
    async def script(user):
        await user.press("3 0 enter s")
        await user.sees("You are broke")
        await user.press("y")
        await user.sees("Bankroll 30", "Place your bet", "Bet 10")

    drive(table("T T 8 T", buy_in=30), script)


def test_trouble_with_saving_offers_practice_before_any_result(home):
    async def script(user):
        await user.press("enter")
        in_the_save("UPDATE profiles SET sitting = 'another game'")
        await user.press("s")
        await user.sees("taken over [b]Ann's", "Carry on in practice")
        assert "You win" not in user.screen
        await user.click("Practise")
        await user.sees("Place your bet", "Practice: nothing is saved")

    drive(table("T 9 T T", saved=True, names=("[b]Ann",)), script)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_seven_boxes_with_splits_show_every_hand(size):
    first, second = "8 T T T T 9 7", "8 9 8 7 T T 7"
    cards = f"{first} T {second} 6 8 8 T 9 J Q 7 T 9 Q 2"

    async def script(user):
        await user.press("enter")
        await user.sees("Bot 6", "You")
        await user.press("p p s s s")
        await user.sees("You lose 30.")
        hands = [hand for box in game.host.state().felt.boxes for hand in box.hands]
        assert len(hands) == 7 + 3 + 2
        felt = "\n".join(user.screen.splitlines()[2:-7])
        assert len(re.findall("[♠♥♦♣]", felt)) >= len(cards.split())
        for hand in hands:
            assert hand.total in felt

    game = table(cards, others=6)
    drive(game, script, size)


def test_it_is_plain_whose_turn_it_is():
    async def script(user):
        await user.sees("Ann: place your bet")
        await user.press("enter")
        await user.sees("Bo: place your bet")
        await user.press("2 0 enter")
        await user.sees("Ann: your move", "Ann 100 (10 on the table)")
        await user.press("s")
        await user.sees("Bo: your move", "Bo 100 (20 on the table)")
        await user.press("s")
        await user.sees("Ann +10, Bo -20")

    drive(table("T T 9 T 7 T", names=("Ann", "Bo")), script)


def test_the_table_is_changed_by_its_menu_or_its_sign():
    async def script(user):
        await user.press("t")
        await user.sees("House edge 0.41%")
        await user.press("down enter")
        await user.sees("Dealer hits soft 17", "House edge 0.62%")  # from edges.csv
        await user.press("dollar_sign 1 5 enter ctrl+o")
        await user.sees("Place your bet", "minimum 15", "Bet 15")

    drive(table(), script)


def test_what_is_typed_in_the_menu_is_not_lost_to_a_button():
    async def script(user):
        await user.press("t 2 d ctrl+o")
        await user.sees("2 decks", "Play here")

    drive(table(), script)


def test_a_key_that_skips_other_players_plays_no_hand(monkeypatch):
    monkeypatch.setitem(PACES, "slow", 1000)

    async def script(user):
        await user.press("enter")
        await user.sees("house edge", "Bot 1 stands")
        await user.press("h")
        await user.sees("20 · bet 10")
        assert user.lit[:2] == ["Hit", "Stand"]

    drive(table("T T 9 T T 6 5", others=1, pace="slow"), script)


def test_a_bet_typed_while_the_house_draws_is_whole():
    child = in_terminal("play", "--bankroll", 300, "--cards", "T 2 T 2 2 2 2 2 2 3 T 9 T 9")
    child.expect("Place your bet")
    child.send("\r")
    child.expect("Cut card in 230")
    child.send("s125\r")
    child.expect("125 on the table")
    child.send("q")
    assert exit_code(child) == 0


def test_a_small_terminal_is_told_so():
    async def script(user):
        await user.sees("Too small")
        await user.pilot.resize_terminal(80, 24)
        await user.sees("Place your bet")
        assert "Too small" not in user.screen

    drive(table(), script, size=(60, 20))


class Watched:
    """A table's screen that notes the state in which each command leaves it."""

    def __init__(self, game):
        self.activity, self.close, self.states = game.host, game.close, []

    def __getattr__(self, name):
        return getattr(self.activity, name)

    @property
    def is_ready(self):
        state = self.activity.state()
        return not state.waiting and "edge" in state.about

    def send(self, command):
        moments = self.activity.send(command)
        while not self.is_ready and not self.activity.state().is_over:
            time.sleep(0.002)
            moments += self.activity.send(CATCH_UP)
        if command != CATCH_UP:
            self.states.append(self.activity.state())
        return moments


@pytest.mark.usefixtures("deals_alike")
def test_one_script_gives_the_same_states_through_each_front_end():
    commands = ["0", "2x10+5", "n", "y", "?", "k", "p", "d", "s", "p", "h", "15", "s", "q"]
    cards = "T 8 T 9 T 8 6 A 3 9 T T 9 T 7 9 9 T"
    rules = Rules(side_bets=["perfect-pairs"])
    by_line, on_screen = (Watched(table(cards, rules, others=1)) for _ in range(2))
    with closing(by_line), streams(commands):
        LineFront(by_line).run()

    async def script(user):
        for command in commands:
            await user.pilot.press(*command, *(["enter"] if command[0].isdigit() else []))

    drive(on_screen, script)
    assert len(by_line.states) == len(commands)
    assert len(set(by_line.states)) >= len(commands) - 1
    assert on_screen.states == by_line.states


def test_the_strategy_drill():
    async def script(user):
        await user.sees("Your move?")
        await user.press("h")
        await user.sees("Wrong.", "costs", "0 of 1 right")
        await user.press("enter h")
        await user.sees("of 2 right")

    strategy = drill("strategy", seed=2, rounds=2)
    drive(strategy, script)
    assert strategy.summary().title.endswith("of 2 right")


def test_the_count_drill_replays_after_a_wrong_answer():
    async def script(user):
        await user.press("enter")
        await user.sees("Running count?")
        await user.press("9 9 enter")
        await user.sees("Wrong.")
        assert user.screen.count("╭") >= 5
        running = int(re.search(r"running count is (\S+)\.", user.screen)[1])
        await user.press("enter")
        await user.sees("rounded down, with 5.9 decks left")
        await user.pilot.press(*str(running * 52 // 307), "enter")
        await user.sees("1 of 2 right")

    drive(drill("count", seed=1, length=5, speed=50), script)


def test_a_lesson_the_glossary_and_the_list_of_lessons():
    async def script(user):
        await user.sees("Lesson 1 of 19", "The aim is to hold cards", "╭")
        await user.press("g")
        await user.sees("Bankroll: The money")
        await user.press("escape enter enter enter 1 2 enter")
        await user.sees("Right. 7 + 5 = 12.")
        await user.click("Glossary")
        await user.sees("Bankroll: The money")
        await user.press("escape")
        await user.sees("Right. 7 + 5 = 12.")
        await user.press("l down enter")
        await user.sees("Lesson 2 of 19", "You play against the dealer")
        await user.press("enter enter enter enter enter enter")
        await user.sees("shows 7")
        await user.press("s")
        await user.sees("You lose 10.")

    pupil = Pupil(Rules(), CardCounter(), Random(1))
    drive(new_course(None, pupil, profile(), Threads()), script)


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


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_puts_the_terminal_back(number):
    child = in_terminal("play")
    child.expect("Leave")
    child.kill(number)
    assert exit_code(child) == 128 + number
    assert NORMAL_SCREEN in child.before
    assert MOUSE_OFF in child.before


def test_a_game_whose_terminal_has_closed_gives_up_its_seat():
    env = os.environ | {"TERM": "xterm-256color"}
    child = pexpect.spawn(COMMAND[0], [*COMMAND[1:], "play"], env=env, ignore_sighup=True)
    child.expect("Leave", timeout=90)
    child.ptyproc.fileobj.close()
    assert child.wait() == 128 + signal.SIGHUP
    assert run("play").code == 0
