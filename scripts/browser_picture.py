"""Plays a round in Chromium, on a desktop and a phone, and saves their picture for the README.

python -m scripts.browser_picture
"""

import os
import tempfile
from base64 import b64encode
from pathlib import Path

from blackjack import load_rules
from tests.ui.web.chromium import DESKTOP, PHONE, chromium
from tests.ui.web.support import serving

PICTURE = Path(__file__).parent.parent / "docs" / "browser.jpg"
SIDE_BY_SIDE = """
<body style="margin: 0; display: flex; gap: 24px; background: black">
<style>img {{ height: 640px }}</style>
<img src="data:image/png;base64,{}"><img src="data:image/png;base64,{}">
"""


def picture_of(browser, size, cards, others, keys):
    rules = load_rules("6D S17 $25")
    with tempfile.TemporaryDirectory() as home:
        os.environ["BLACKJACK_HOME"] = home
        with serving(cards, rules=rules, others=others) as server:
            page = browser.new_page(**size, reduced_motion="reduce", device_scale_factor=2)
            page.goto(f"{server.address}/?key={server.key}")
            page.goto(f"{server.address}/table")
            for key in keys:
                button = f"[data-key='{key}']:not([aria-disabled])"
                page.locator(f"#stage.asking[aria-busy=false] {button}").press("Enter")
            page.get_by_text("Rule of thumb").first.wait_for()
            page.evaluate("document.activeElement.blur()")
            return b64encode(page.screenshot()).decode()


with chromium() as browser:
    at_a_desk = picture_of(
        browser, DESKTOP, "Kh Ad 8s 5c Qs Jc 8h 6d 3d Kc 5h", 2, ["enter", "p", "d", "?"]
    )
    in_the_hand = picture_of(browser, PHONE, "Ah 5c 7s Qd", 0, ["enter", "?"])
    both = browser.new_page(viewport={"width": 1408, "height": 640})
    both.set_content(SIDE_BY_SIDE.format(at_a_desk, in_the_hand))
    both.screenshot(path=PICTURE, quality=92)
