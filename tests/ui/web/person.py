"""Someone at a page in a real browser."""

import re
import time
from pathlib import Path

from playwright.sync_api import expect

from tests.support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_FIND_VIOLATIONS = """async tags => {
    const found = await axe.run({runOnly: tags, resultTypes: ["violations"]});
    return found.violations;
}"""
_HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
_READY = "#stage[aria-busy=false]:is(.asking, .holding)"
expect.set_options(timeout=60_000)


class Person:
    """On a phone they tap, and on a desktop they use the terminal's keys."""

    def __init__(self, page, size):
        self.page = page
        self.has_phone = size.get("has_touch", False)
        self._tapped_at = 0

    def button(self, name):
        """Deal goes on to say what it comes to."""
        named = re.compile("^Deal( for [0-9,]+)?$") if name == "Deal" else name
        return self.page.get_by_role("button", name=named, exact=True)

    def ready(self):
        self.page.wait_for_selector(_READY)

    def has_a_question(self):
        """Wait for the next one, or for the end."""
        self.page.wait_for_timeout(400)
        self.page.wait_for_selector(
            f"{_READY}:has(#controls button, #talk button), #felt .sheet h2"
        )
        return not self.page.locator("#felt .sheet h2").count()

    def tap(self, name):
        time.sleep(max(self._tapped_at + 0.36 - time.monotonic(), 0))  # or it is a double tap
        if self.has_phone:
            self.button(name).tap()
        else:
            self.button(name).click()
        self._tapped_at = time.monotonic()

    def do(self, name, key=None):
        expect(self.button(name)).to_be_visible()
        self.ready()
        self.tap(name) if self.has_phone else self.page.keyboard.press(key)

    def go_on(self, *pages):
        """Go on from each page to the next, which has these words."""
        for words in pages:
            self.do("Go on", "Enter")
            self.sees(words)

    def answer(self, digits):
        self.ready()
        for digit in digits:
            self.button(digit).tap() if self.has_phone else self.page.keyboard.press(digit)
        self.do("Answer", "Enter")

    def sees(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)

    def holds(self, *ranks):
        cards = self.page.locator(".own .card")
        expect(cards).to_have_count(len(ranks))
        assert [card.get_attribute("aria-label").split()[0] for card in cards.all()] == list(ranks)

    def fits(self):
        """Nothing scrolls sideways. At a table, the controls and your cards are all in sight."""
        page, (width, height) = self.page, self.page.viewport_size.values()
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
        for at in self._places("#controls button, #asides button"):
            assert 0 <= at["left"] <= at["right"] <= width + 1
            assert at["bottom"] <= height + 1
            assert min(at["width"], at["height"]) >= (44 if self.has_phone else 24)
        for at in self._places(".own .hand, .own .note"):
            assert at["bottom"] <= self._places("#felt")[0]["bottom"] + 1
        for caption in self._places(".layout .caption span"):
            for card in self._places(".card"):
                assert caption["bottom"] <= card["top"] + 1 or card["bottom"] <= caption["top"] + 1

    def meets_wcag_aa(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
        found = self.page.evaluate(_FIND_VIOLATIONS, tags)
        broken = {rule["id"]: [node["html"] for node in rule["nodes"]][:3] for rule in found}
        assert broken == {}, self.page.url

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()

    def unfold(self, title):
        self.page.locator("summary", has_text=title).click()

    def set_hidden(self, is_hidden):
        """A browser with no screen never hides a page, so the page is told so."""
        self.page.evaluate(_HIDE, is_hidden)

    def save(self, name, folder):
        """Press a button that saves a file."""
        with self.page.expect_download() as saving:
            self.button(name).click()
        saving.value.save_as(path := Path(folder, saving.value.suggested_filename))
        return path

    def _places(self, selector):
        measure = "all => all.map(each => each.getBoundingClientRect().toJSON())"
        return [at for at in self.page.locator(selector).evaluate_all(measure) if at["width"]]
