"""A real Chromium, which is kept off the network."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# The shell opens a page with a sixth of the work.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PATH = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
ON_ITS_SIDE = PHONE | {"viewport": {"width": 640, "height": 360}}
TABLET = PHONE | {"viewport": {"width": 768, "height": 1024}}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
BRIEFLY = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"
"""For an app that runs only seconds: optimising Python would cost more than it saves."""
QUIETLY = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
]


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=PATH, args=[*QUIETLY, *flags])
        yield browser
        browser.close()


def with_a_disk(browser, folder, *flags):
    """Any other context is a private window, whose files are only in memory."""
    launch = browser.browser_type.launch_persistent_context
    args = [*QUIETLY, *flags]
    return launch(folder, executable_path=PATH, args=args, reduced_motion="reduce", **PHONE)
