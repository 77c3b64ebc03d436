"""Plays a round in the terminal, and saves its picture for the manual.

python scripts/terminal_picture.py
"""

import asyncio
import re
from pathlib import Path

import resvg_py

from blackjack import load_rules
from blackjack.training.store.database import Store
from blackjack.training.store.profiles import Profile
from blackjack.training.store.settings import Settings
from blackjack.training.table.table import Setup, Table
from blackjack.ui.threads import Threads
from blackjack.ui.tui.app import ActivityApp
from blackjack.ui.tui.playback import Playback

PICTURE = Path(__file__).parent.parent / "docs" / "terminal.png"
CARDS = "Kh 9c 8s 5c 9d 2h 8h 9s 10d 3d Kc 7h"


async def main():
    rules = load_rules("6D S17 $10 perfect-pairs")
    settings = Settings(rules, others=2, buy_in=300, pace="instant")
    table = Table(Setup(Profile(Store()), settings, seed=1, cards=CARDS), Threads())
    table.enter(table.host)
    app = ActivityApp(table.host, Playback(slowness=0))
    async with app.run_test(size=(120, 40)) as pilot:
        await pilot.press(*"25+5", "enter")
        while table.host.state().waiting:
            await pilot.pause(0.1)
        await pilot.press("p", "d", "k", "question_mark")
        await pilot.pause(3)
        drawing = app.export_screenshot(title="blackjack play")
    drawing = re.sub("Fira Code|arial", "DejaVu Sans Mono", drawing)
    PICTURE.write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=drawing)))


asyncio.run(main())
