"""The game in a real Chromium, on a phone and on a desktop."""

import os
import re
import time

import pytest
from playwright.sync_api import expect

from blackjack import Rules
from tests.support import ROOT, in_the_save, play_saved, run, stats
from tests.web import chromium
from tests.web.support import friend, serving, until

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
FIND_VIOLATIONS = """async tags => {
    const found = await axe.run({runOnly: tags, resultTypes: ["violations"]});
    return found.violations;
}"""
IS_REQUIRED = bool(os.environ.get("REQUIRE_BROWSER"))
SIZES = {"phone": chromium.PHONE, "desktop": chromium.DESKTOP}
pytestmark = pytest.mark.skipif(not chromium.PATH and not IS_REQUIRED, reason="no Chromium")
at_both_sizes = pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    assert chromium.PATH
    with chromium.chromium() as launched:
        yield launched


class Person:
    """On a phone they tap, and on a desktop they use the terminal's keys."""

    def __init__(self, page, size):
        self.page = page
        self.has_phone = size.get("has_touch", False)
        self._tapped_at = 0

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def ready(self):
        self.page.wait_for_selector("#stage[aria-busy=false]:is(.asking, .holding)")

    def tap(self, name):
        time.sleep(max(self._tapped_at + 0.36 - time.monotonic(), 0))  # or it is a double tap
        if self.has_phone:
            self.button(name).tap()
        else:
            self.button(name).click()
        self._tapped_at = time.monotonic()

    def do(self, name, key):
        expect(self.button(name)).to_be_visible()
        self.ready()
        self.tap(name) if self.has_phone else self.page.keyboard.press(key)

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
        for at in self._places(".own .hand"):
            assert at["bottom"] <= self._places(".table")[0]["bottom"]

    def _places(self, selector):
        measure = "all => all.map(each => each.getBoundingClientRect().toJSON())"
        return [at for at in self.page.locator(selector).evaluate_all(measure) if at["width"]]


@pytest.fixture
def visit(browser):
    """A script's error, a breach of the content policy or a request elsewhere fails the test."""
    contexts, faults = [], []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def arrive(server, size, path="/", key=None, motion="reduce"):
        contexts.append(browser.new_context(**size, reduced_motion=motion))
        contexts[-1].set_default_timeout(60_000)
        contexts[-1].on("weberror", lambda error: faults.append(error.error))
        contexts[-1].on("console", note)
        contexts[-1].on("request", lambda r: r.url.startswith(server.address) or faults.append(r))
        page = contexts[-1].new_page()
        page.goto(f"{server.address}/?key={key or server.key}")
        if path != "/":
            page.goto(server.address + path)
        return Person(page, size)

    yield arrive
    for context in contexts:
        context.close()
    assert faults == []


@at_both_sizes
def test_one_tap_deals_and_a_split_is_played_with_advice(visit, size):
    with serving("8s Th 8d 7c 3s Kh Qd") as server:
        me = visit(server, size, motion="no-preference")
        assert "key" not in me.page.url
        me.page.get_by_role("link", name="deal me in").click()
        me.do("Advice", "?")
        me.sees("Best for the cards unseen: split", "#talk")
        me.fits()
        me.do("Chart", "c")
        expect(me.page.locator("#reading [aria-current]")).to_be_in_viewport()
        me.sees("8,8 against 7: split", "#reading")
        me.do("Close", "Escape")
        me.do("Split", "p")
        me.holds("8", "3", "8")
        me.do("Double", "d")
        me.holds("8", "3", "king", "8", "queen")
        me.fits()
        me.do("Stand", "s")
        me.sees("You win 30.", ".caption")
        heard = me.page.locator("#said").text_content()
        assert re.search("8 of spades, 8 of diamonds.*7 of clubs.*gets king of hearts", heard)
    assert stats()["bankroll"] == 130


@at_both_sizes
def test_chips_make_a_bet_with_a_side_bet_at_a_full_table(visit, size):
    rules = Rules(side_bets=("perfect-pairs",))
    with serving("T T T T T 9h 9c T 9 9 9 9 9 9d 8c 7", rules=rules, others=5) as server:
        me = visit(server, size, "/table")
        me.ready()
        for name in ("Clear", "Add 5", "Add 5", "Add 1"):
            me.button(name).click()
        me.page.get_by_label("perfect-pairs").click()
        me.button("Add 1").click()
        me.page.get_by_label("Boxes").select_option("2")
        me.fits()
        me.tap("Deal")
        me.holds("9", "9", "9", "8")
        me.sees("Bankroll 100 (24 on the table)")
        me.sees("perfect-pairs: same colour +12")
        me.fits()


@at_both_sizes
def test_a_beginner_takes_the_first_lesson(visit, size):
    with serving() as server:
        me = visit(server, size)
        me.tap("I'm new: teach me")
        me.sees("a king is worth 10")
        me.do("Go on", "Enter")
        me.sees("Total?")
        me.answer("13")
        me.sees("Wrong. 7 + 5 = 12.", "#talk")
        me.do("Words", "g")
        me.sees("Bust", "#reading")
        me.do("Close", "Escape")
        me.tap("Go on")
        expect(me.page.locator("#talk").get_by_text("Wrong.")).to_be_hidden()
        for done, total in enumerate(["14", "20", "25"], start=1):
            me.sees("Total?")
            me.answer(total)
            me.sees(f"{done} of {done + 1} right")
        me.do("Go on", "Enter")
        for done, total in enumerate(["17", "16", "17"], start=4):
            me.sees("Total?")
            me.fits()
            me.answer(total)
            me.sees(f"{done} of {done + 1} right")
        me.do("Go on", "Enter")
        me.sees("Lesson 2 of 14")
        me.page.goto(f"{server.address}/learn")
        me.sees("Go on: A round")


def test_the_list_of_lessons_opens_while_a_wrong_answer_is_shown(visit):
    with serving() as server:
        me = visit(server, chromium.PHONE, "/lesson")
        me.do("Go on", "Enter")
        me.sees("Total?")
        me.answer("1")
        me.sees("Wrong.")
        me.do("Lessons", "l")
        me.sees("Splitting", "#felt")


def test_quick_taps_all_count_in_the_timed_deck(visit):
    with serving() as server:
        me = visit(server, chromium.PHONE, "/drill/countdown")
        me.do("Go on", "Enter")
        for seen in range(1, 6):
            me.page.get_by_text(f"{seen} of 49").first.wait_for()
            me.button("Go on").tap(force=True)
        me.sees("6 of 49", "#felt")


def test_a_typed_bet_means_what_it_does_in_the_terminal(visit):
    with serving("T T T 9 9 T  T T 9 T") as server:
        me = visit(server, chromium.DESKTOP, "/table")
        for typed, stands, bankroll in (("2x5", 2, 90), ("7", 1, 83)):
            me.ready()
            me.page.keyboard.type(typed)
            me.do("Deal", "Enter")
            for _ in range(stands):
                me.do("Stand", "s")
            me.sees(f"Bankroll {bankroll}")
        me.page.keyboard.press("t")
        me.sees("What the sign says")


def test_the_count_and_the_charts_headings_stay_in_sight_on_a_phone(visit):
    with serving("T T T 6 6 5 T 9 9 8 2 3 2 T", others=3) as server:
        me = visit(server, chromium.PHONE, "/table")
        me.ready()
        me.page.get_by_label("Boxes").select_option("3")
        me.tap("Deal")
        me.sees("Stand", "#controls")
        me.do("Chart", "c")
        expect(me.page.locator("#reading [aria-current]")).to_be_in_viewport()
        expect(me.page.locator(".grid:has([aria-current]) [scope=col]").last).to_be_in_viewport()
        me.do("Close", "Escape")
        for _ in range(3):
            me.do("Stand", "s")
        me.sees("Rule of thumb", "#talk")
        me.do("Count", "k")
        expect(me.page.locator("#talk").get_by_text("running count")).to_be_in_viewport(ratio=1)
        me.fits()


@at_both_sizes
def test_a_drill_is_answered_and_shows_in_the_progress(visit, size):
    with serving() as server:
        me = visit(server, size, "/drills")
        me.page.get_by_label("Hands").select_option("soft")
        me.tap("Start: Strategy drill")
        me.sees("soft", ".own")
        me.do("Stand", "s")
        me.sees(re.compile("(Right|Wrong). Soft"), "#talk")
        me.fits()
        me.do("Stop", "q")
        me.page.get_by_role("link", name="Your progress").click()
        me.sees("of your last 1 choice")


@at_both_sizes
def test_no_reload_going_back_second_tab_or_sleep_loses_or_repeats_a_move(visit, size):
    with serving("2 Ts 2 Th 3 4 5 A") as server:
        me = visit(server, size)
        me.page.get_by_role("link", name="deal me in").click()
        me.ready()
        me.holds("2", "2")
        me.page.wait_for_timeout(400)
        me.button("Hit").dblclick(delay=60)
        me.holds("2", "2", "3")
        me.page.reload()
        me.page.go_back()
        me.page.go_forward()
        me.ready()
        me.holds("2", "2", "3")

        hide = """hidden => {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }"""
        me.page.evaluate(hide, True)
        tab = Person(me.page.context.new_page(), size)
        tab.page.goto(me.page.url)
        tab.do("Hit", "h")
        tab.holds("2", "2", "3", "4")
        me.page.evaluate(hide, False)
        me.holds("2", "2", "3", "4")

        def lose_the_answer(route):
            route.fetch()
            route.abort()

        me.page.route("**/send?", lose_the_answer, times=1)
        with me.page.expect_response(lambda response: response.status == 409):
            me.do("Hit", "h")
        tab.holds("2", "2", "3", "4", "5")
        me.do("Stand", "s")
        tab.sees("You lose 10.")
        me.page.reload()
        me.sees("You lose 10.")
    assert in_the_save("SELECT moves FROM rounds") == [("hit hit hit stand",)]


@at_both_sizes
def test_the_page_says_that_the_server_is_gone_and_carries_on(visit, size):
    play_saved("5 T 4 8 2 T", "25")
    with serving() as server:
        me = visit(server, size, "/table")
        me.do("Hit", "h")
        me.holds("5", "4", "2")
    me.sees("cannot be reached", "#trouble")
    me.tap("Hit")
    with serving(port=server.port):
        expect(me.page.locator("#trouble")).to_be_empty()
        me.holds("5", "4", "2")
        me.do("Hit", "h")
        me.sees("You win 25.", ".caption")
    assert in_the_save("SELECT moves FROM rounds") == [("hit hit",)]


def test_three_browsers_at_one_table(visit):
    with serving("T 6 9 T T 5 9 8 K") as server:
        host = visit(server, chromium.DESKTOP, "/table")
        ann, bo = (visit(server, size, key=server.invitation) for size in SIZES.values())
        host.ready()
        host.page.keyboard.type("25")
        for guest, name in ((ann, "Ann"), (bo, "<b>Bo</b>")):
            guest.page.get_by_label("Your name").fill(name)
            guest.tap("Sit down")
            host.sees(f"{name} 100", "#bar")
        expect(ann.page.get_by_role("navigation")).to_have_count(0)
        ann.do("Deal", "Enter")
        bo.do("Deal", "Enter")
        ann.sees("Waiting for Host")
        host.do("Deal", "Enter")
        bo.sees("Host's move")
        host.do("Stand", "s")
        ann.do("Advice", "?")
        ann.sees("Best for the cards unseen: double")
        ann.fits()
        ann.do("Double", "d")
        for other in (host, bo):
            expect(other.page.locator(".friend").get_by_label("king of")).to_be_visible()
            assert "Best for" not in other.page.content()
        bo.page.reload()
        bo.do("Stand", "s")
        for person, verdict in ((host, "You win 25."), (ann, "You win 20."), (bo, "Push.")):
            person.sees(verdict, ".caption")


@pytest.mark.parametrize("size", [chromium.PHONE, chromium.ON_ITS_SIDE], ids=["upright", "side"])
def test_your_hand_stays_in_sight_among_friends_while_the_coach_speaks(visit, size):
    with serving("T 5 T 9 6 A 8 T 6 9 T 9 5 K 8 7 4 3 K", others=3) as server:
        me = visit(server, size, "/table")
        friends = [friend(server, name).open() for name in ("Bartholomew Jr.", "Ann", "Cy")]
        for page in friends:
            page.until("Cy" if page is not friends[-1] else "Ann")
            page.answer("10")
        me.do("Deal", "Enter")
        me.do("Advice", "?")
        me.sees("Rule of thumb", "#talk")
        me.fits()


def test_the_form_shows_the_edge_as_it_changes_and_saves(visit):
    with serving() as server:
        me = visit(server, chromium.PHONE, "/rules")
        me.sees("House edge 0.41%")
        me.page.get_by_label("What a blackjack pays").select_option("6:5")
        me.sees(re.compile(r"House edge 1\.7[67]%"))
        me.page.get_by_label("The least first bet").fill("lots")
        me.sees('not "lots"', "#news")
        me.page.get_by_label("The least first bet").fill("15")
        me.sees("you lose 10", "#cost")
        me.tap("Save and play")
        me.sees("blackjack pays 6:5, minimum 15")
    assert run("settings", "--json").json["rules"]["min_bet"] == 15


def test_cards_move_unless_motion_is_reduced(visit):
    count = """() => {
        const animate = Element.prototype.animate;
        window.moved = 0;
        Element.prototype.animate = function (...how) { moved++; return animate.apply(this, how); };
    }"""
    moved = []
    with serving("A T K 9 A T K 9") as server:
        for rounds, motion in enumerate(["no-preference", "reduce"], start=1):
            me = visit(server, chromium.DESKTOP, "/table", motion=motion)
            me.page.evaluate(count)
            me.do("Deal", "Enter")
            me.sees(f"Bankroll {100 + 15 * rounds}")
            moved.append(me.page.evaluate("moved"))
        until(lambda: stats()["rounds"] == 2)
    assert moved[0] >= 5
    assert moved[1] == 0


@pytest.mark.skipif(not AXE.exists() and not IS_REQUIRED, reason="axe-core is not installed")
@pytest.mark.parametrize("size", [*SIZES.values(), chromium.TABLET], ids=[*SIZES, "tablet"])
def test_every_page_fits_and_meets_wcag_aa(visit, size, format_1):
    def check(person):
        person.fits()
        if size is not chromium.TABLET:
            person.page.evaluate(AXE.read_text())
            tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
            found = person.page.evaluate(FIND_VIOLATIONS, tags)
            broken = {rule["id"]: [node["html"] for node in rule["nodes"]][:3] for rule in found}
            assert broken == {}, person.page.url

    with serving() as server:
        check(visit(server, size, key=server.invitation))
        me = visit(server, size)
        check(me)
        for path, sign in {
            "/learn": "Counting",
            "/drills": "Exam",
            "/progress": "mastered",
            "/rules": "To hold the chance",
            "/friends": "Invite",
            "/lesson": "Go on",
            "/drill/decks": "Discards",
            "/table": "not over",
        }.items():
            me.page.goto(server.address + path)
            me.sees(sign)
            check(me)
        me.do("Chart", "c")
        me.sees("against", "#reading")
        check(me)
        me.do("Close", "Escape")
        me.do("Stand", "s")
        me.holds("8", "3", "9", "8", "king", "8", "2")
        me.do("Stand", "s")
        me.sees("Rule of thumb", "#talk")
        check(me)
