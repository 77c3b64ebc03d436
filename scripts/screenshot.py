"""Plays a round at the real table, and saves its picture for the README.

python scripts/screenshot.py
"""

import asyncio
import re
from pathlib import Path

import resvg_py

from blackjack import Rules
from blackjack.activities.session import Session
from blackjack.counting.systems import as_system
from blackjack.tui.table import TableApp

PICTURE = Path(__file__).parent.parent / "docs" / "table.png"


async def main():
    session = Session(Rules(), as_system("hi-lo"), seed=1, cards="8s 5c 8h Qd 3d Kc 7h")
    session.coaching.coach(Rules()).result()
    app = TableApp(session)
    async with app.run_test(size=(100, 36)) as pilot:
        await pilot.press("enter", "p", "d", "k", "question_mark")
        await pilot.pause(3)
        drawing = app.export_screenshot(title="blackjack play")
    drawing = re.sub("Fira Code|arial", "DejaVu Sans Mono", drawing)
    PICTURE.write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=drawing)))


asyncio.run(main())
