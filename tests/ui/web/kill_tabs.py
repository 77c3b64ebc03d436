"""Kills the app's tab at random moments of play, and checks what is saved each time.

python -m tests.ui.web.kill_tabs APP [KILLS]
"""

import json
import os
import sys
import tempfile
from contextlib import suppress
from fractions import Fraction
from random import Random

from playwright.sync_api import Error

from tests.support import in_the_save, profile, stats
from tests.ui.web import app_host, chromium

FIRST_BANKROLL = 100_000


def kill_tabs(browser, app, kills, folder):
    """Gives the rounds played, and how many kills met a round that was open."""
    profile(saved=True).change(buy_in=FIRST_BANKROLL)
    rng, rounds, resumed, open_cards = Random(1), 0, 0, None
    on_disk = chromium.with_a_disk(browser, folder, chromium.BRIEFLY)
    on_disk.set_default_timeout(60_000)
    with app_host.Host(app) as host, on_disk:
        for kill in range(kills):
            page = on_disk.new_page()
            page.goto(host.page("/table")) if kill else host.open(page, "/table")
            sights = _play_until_killed(page, kill % 3, rng.uniform(0.1, 1.5))
            if open_cards:  # nothing is dodged: what was in sight is still there, or played on
                assert sights[0]["cards"][: len(open_cards)] == open_cards

            host.leave_the_app(looking := on_disk.new_page())
            app_host.copy_to_the_terminal(looking)
            looking.close()
            assert in_the_save("PRAGMA integrity_check") == [("ok",)]
            nets = [Fraction(net) for (net,) in in_the_save("SELECT net FROM rounds")]
            assert stats()["bankroll"] == FIRST_BANKROLL + sum(nets)
            ((is_open,),) = in_the_save("SELECT count(*) FROM open_rounds")
            last = sights[-1]
            shown = rounds + sights[0]["isOpen"] + last["dealt"]
            assert shown - last["isOpen"] <= len(nets) <= shown + 1
            assert len(nets) + is_open >= shown
            is_the_same_round = is_open and last["isOpen"] and len(nets) == shown - 1
            open_cards = last["cards"] if is_the_same_round else None
            rounds, resumed = len(nets), resumed + is_open
    return rounds, resumed


def _play_until_killed(page, deals, seconds):
    """So many seconds after so many deals, since a slow machine may deal none in that time."""
    sights = []
    page.on("console", lambda said: said.type == "log" and sights.append(json.loads(said.text)))
    page.wait_for_selector("#stage[aria-busy=false]")
    with page.expect_console_message():
        page.evaluate(f"void ({app_host.AUTOPLAY.rstrip().rstrip(';')})({{rounds: 1e6}})")
    while sights[-1]["dealt"] < deals:
        page.wait_for_event("console")
    page.wait_for_timeout(1000 * seconds)
    with suppress(Error), page.expect_event("crash"):
        page.goto("chrome://kill")
    page.close()
    return sights


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, chromium.chromium() as launched:
        os.environ["BLACKJACK_HOME"] = home
        times = int(sys.argv[2]) if sys.argv[2:] else 50
        played, were_open = kill_tabs(launched, sys.argv[1], times, f"{home}/browser")
        print(f"{times} kills in {played} rounds lost nothing. {were_open} were in a round.")
