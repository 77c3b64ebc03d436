"""The game in a real Chromium, on a phone and on a desktop. The phone's app is tested with its
host stopped."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from blackjack import Rules, load_rules
from tests.support import DATA, in_the_save, play_saved, run, stats
from tests.ui.web import chromium
from tests.ui.web.person import Person
from tests.ui.web.support import friend, serving, until

SIZES = {"phone": chromium.PHONE, "desktop": chromium.DESKTOP}
FIRST_MINUTE = {
    "Where will you play?": "I don't know",
    "When is your trip?": "In two weeks",
    "Which money": "Euros",
    "What will you usually bet?": "€15",
}
at_both_sizes = pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
everywhere = pytest.mark.parametrize(
    ("serving", "size"),
    [("server", chromium.PHONE), ("server", chromium.DESKTOP), ("app", chromium.PHONE)],
    ids=[*SIZES, "app"],
    indirect=["serving"],
)
in_the_app_too = pytest.mark.parametrize("serving", ["server", "app"], indirect=True)


@everywhere
def test_a_split_is_played_with_advice(visit, serving, size):
    with serving("8s Th 8d 7c 3s Kh Qd") as server:
        me = visit(server, size, motion="no-preference")
        assert "key" not in me.page.url
        me.page.get_by_role("link", name="Just deal me in").click()
        me.do("Deal", "Enter")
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
        heard = " ".join(me.page.locator("#said").text_content().split())
        assert re.search(
            "8 of spades, 8 of diamonds.*7 of clubs.*3 of spades, king of hearts", heard
        )
    assert stats()["bankroll"] == 130


@everywhere
def test_chips_make_a_bet_with_a_side_bet_at_a_full_table(visit, serving, size):
    rules = Rules(side_bets=("perfect-pairs",))
    with serving("T T T T T 9h 9c T 9 9 9 9 9 9d 8c 7", rules=rules, others=5) as server:
        me = visit(server, size, "/table")
        me.ready()
        for name in ("Clear", "Add 5", "Add 5", "Add 1"):
            me.button(name).click()
        me.page.get_by_label("Perfect Pairs").click()
        me.button("Add 1").click()
        me.page.get_by_label("Boxes").select_option("2")
        me.sees("Deal for 24", "#controls")
        me.fits()
        me.tap("Deal")
        me.holds("9", "9", "9", "8")
        me.sees("Bankroll 100 (24 on the table)")
        me.sees("Perfect Pairs: same colour +12")
        me.fits()


@everywhere
def test_a_beginner_takes_the_first_lesson(visit, serving, size):
    with serving() as server:
        me = visit(server, size)
        me.tap("I'm new to it")
        for question, answer in FIRST_MINUTE.items():
            me.sees(question, "#felt")
            me.fits()
            me.ready()
            me.tap(answer)
        me.sees("The aim is to hold cards")
        me.go_on("a king is worth 10", "called a bust", "Total?")
        me.answer("13")
        me.sees("Wrong. 7 + 5 = 12.", "#talk")
        me.do("Glossary", "g")
        me.sees("Bust", "#reading")
        me.do("Close", "Escape")
        me.tap("Go on")
        expect(me.page.locator("#talk").get_by_text("Wrong.")).to_be_hidden()
        for done, total in enumerate(["14", "20", "25"], start=1):
            me.sees("Total?", "#felt")
            me.answer(total)
            me.sees(f"{done} of {done + 1} right")
            me.do("Go on", "Enter")
        me.sees("An ace is worth 11")
        me.go_on("the total is soft", "Total?")
        for done, total in enumerate(["17", "16", "17"], start=4):
            me.sees("Total?", "#felt")
            me.fits()
            me.answer(total)
            me.sees(f"{done} of {done + 1} right")
            me.do("Go on", "Enter")
        me.sees("You have passed")
        me.go_on("Lesson 2 of 19")
        me.page.goto(server.page("/learn"))
        me.sees("Go on: A round")


@in_the_app_too
def test_the_list_of_lessons_opens_while_a_wrong_answer_is_shown(visit, serving):
    with serving() as server:
        me = visit(server, chromium.PHONE, "/lesson")
        me.go_on("a king is worth 10", "called a bust", "Total?")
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
        expect(me.page.locator("#count").get_by_text("running count")).to_be_in_viewport(ratio=1)
        me.fits()


@everywhere
def test_a_drill_is_answered_and_shows_in_the_progress(visit, serving, size):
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
        me.page.get_by_role("link", name="Just deal me in").click()
        me.do("Deal", "Enter")
        me.holds("2", "2")
        me.ready()
        # Both taps are of one moment, and the second arrives when the first has been answered.
        make_taps = """() => [1, 2].map(
            detail => new MouseEvent("click", {bubbles: true, detail, clientX: 999})
        )"""
        taps = me.page.evaluate_handle(make_taps)
        for _ in range(2):
            me.button("Hit").evaluate("(hit, taps) => hit.dispatchEvent(taps.shift())", taps)
            me.ready()
            me.holds("2", "2", "3")
        me.page.reload()
        me.page.go_back()
        me.page.go_forward()
        me.ready()
        me.holds("2", "2", "3")

        me.set_hidden(True)
        tab = Person(me.page.context.new_page(), size)
        tab.page.goto(me.page.url)
        tab.do("Hit", "h")
        tab.holds("2", "2", "3", "4")
        me.set_hidden(False)
        me.holds("2", "2", "3", "4")

        def lose_the_answer(route):
            route.fetch()
            route.abort()

        me.page.route("**/send?*", lose_the_answer, times=1)
        with me.page.expect_response(lambda response: response.status == 409):
            me.do("Hit", "h")
        tab.holds("2", "2", "3", "4", "5")
        me.do("Stand", "s")
        tab.sees("You lose 10.")
        me.page.reload()
        me.sees("You lose 10.")
    assert in_the_save("SELECT moves FROM rounds") == [("hit hit hit stand",)]


@at_both_sizes
def test_a_move_tapped_while_the_server_is_stopped_is_made_when_it_is_back(visit, size):
    play_saved("5 T 4 8 2 T", "25")
    with serving() as server:
        me = visit(server, size, "/table")
        me.do("Hit", "h")
        me.holds("5", "4", "2")
    me.sees("cannot be reached", "#trouble")
    me.tap("Hit")
    with serving(port=server.port):
        me.sees("You win 25.", ".caption")
        expect(me.page.locator("#trouble")).to_be_empty()
    assert in_the_save("SELECT moves FROM rounds") == [("hit hit",)]


def test_a_tap_that_the_game_has_moved_on_from_is_not_dropped_in_silence(visit):
    play_saved("5 T 4 8 2 T", "25")
    with serving() as server:
        me = visit(server, chromium.PHONE, "/table")
        me.holds("5", "4")
    me.sees("cannot be reached", "#trouble")
    me.tap("Stand")
    play_saved("", "h q")
    with serving(port=server.port):
        me.sees("may not have counted", "#late")
        me.holds("5", "4", "2")


def test_no_other_server_is_sent_the_key_and_old_bookmarks_still_lead_in(browser):
    cookies = []

    class Neighbour(BaseHTTPRequestHandler):
        def do_GET(self):
            cookies.append(self.headers["Cookie"])
            self.send_error(404)

    with serving() as server, ThreadingHTTPServer(("127.0.0.1", 0), Neighbour) as other:
        threading.Thread(target=other.serve_forever, args=[0.01], daemon=True).start()
        page = browser.new_page()
        page.goto(f"{server.address}/?key={server.key}")
        for path in ("/", "/table", "/at/"):
            page.goto(f"http://127.0.0.1:{other.server_port}{path}")
        other.shutdown()
        page.goto(f"{server.address}/hand?cards=T+6&upcard=5")
        expect(page.locator("#answer h2")).to_have_text("Stand")
        page.context.close()
    assert len(cookies) >= 3
    assert not any(cookies)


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


@in_the_app_too
def test_the_form_shows_the_edge_as_it_changes_and_saves(visit, serving):
    with serving() as server:
        me = visit(server, chromium.PHONE, "/rules")
        me.sees("House edge 0.41%")
        me.page.get_by_label("What a blackjack pays").select_option("6:5")
        me.sees(re.compile(r"House edge 1\.7[67]%"))
        me.page.get_by_label("The least first bet").fill("lots")
        me.sees('not "lots"', "#about")
        me.page.get_by_label("The least first bet").fill("15")
        me.unfold("What a trip will cost")
        me.sees("you lose 10", "#cost")
        me.tap("Save and play")
        me.ready()
        me.sees("blackjack pays 6:5, minimum 15")
    assert run("settings", "--json").json["rules"]["min_bet"] == 15


@in_the_app_too
def test_a_session_takes_a_few_taps_and_the_saved_plan_has_a_card(visit, serving, tmp_path):
    plan = ["--rules", "6D min 10 max 100", "--bankroll", 30_000, "--rounds", "500k", "--seed", 1]
    assert run("plan", *plan, "--save").code == 0
    with serving() as server:
        me = visit(server, chromium.PHONE, "/plan")
        me.sees("It is for 30,000, and its risk of ruin is")
        with me.page.expect_download() as card:
            me.button("Save your card, to print").tap()
        assert "It is for 30,000" in card.value.path().read_text()
        me.page.get_by_role("link", name="Log a session").tap()
        me.page.get_by_label("Hours", exact=True).fill("4:30")
        me.page.get_by_label("Amount").fill("800")
        me.button("I lost it").tap()
        me.sees(re.compile("800 down after 4.5 hours, or worse, .* who play this plan"))
    assert run("sessions", "--json").json["net"] == -800


@in_the_app_too
def test_a_plan_follows_its_sliders_and_a_spreadsheet_comes_in(visit, serving, text_file):
    with serving() as server:
        me = visit(server, chromium.PHONE, "/plan")
        me.page.get_by_label("Play, counting").select_option("none")
        me.sees("hold the risk of losing 20,000 to 5%")
        me.page.get_by_label("Bankroll, by steps").press("ArrowRight")
        me.sees("hold the risk of losing 30,000 to 5%")
        expect(me.page.locator("#headlines")).to_be_in_viewport(ratio=1)
        me.page.get_by_label("Two hands from").fill("2")
        me.page.get_by_label("Only watch until").fill("-1")
        me.sees(re.compile(r"-2 and below\s+watch.*2x12", re.S))
        me.page.get_by_label("The game's sign").fill("6D lucky ladies")
        me.page.keyboard.press("Tab")
        me.sees("Lucky Ladies: Make it from a count of +6 up")
        me.page.get_by_label("Bankroll", exact=True).fill("lots")
        me.sees("must be a number", "#trouble")
        expect(me.page.locator("#trouble")).to_be_in_viewport(ratio=1)
        me.page.goto(server.page("/sessions"))
        me.page.get_by_text("From a spreadsheet").click()
        if not server.invitation:
            me.page.get_by_label("The file").set_input_files(text_file("PK\3\4", "log.xlsx"))
            me.sees("reads a log only as CSV")
        log = text_file("Date;Hours;Net;Casino\n03/04/2025;4,5;(700 €);Évian\n", encoding="cp1252")
        me.page.get_by_label("The file").set_input_files(log)
        me.sees("could be 3 April or 4 March")
        me.page.get_by_label("Its dates have").select_option("day-first")
        me.sees("2025-04-03", "#reading")
        assert run("sessions", "--json").json["sessions"] == []
        me.tap("Add 1 session")
        me.sees(re.compile(r"2025-04-03\s+Évian"), "#log")
    assert run("sessions", "--json").json["net"] == -700


def test_what_is_in_doubt_in_a_spreadsheet_is_settled_by_its_menus(visit, text_file):
    log = "Date,Game,Duration,Net\n2025-03-04,BJ,90,-200\n2025-03-05,<b>Poker,300,900\n"
    with serving() as server:
        me = visit(server, chromium.PHONE, "/sessions")
        me.page.get_by_text("From a spreadsheet").click()
        me.page.get_by_label("The file").set_input_files(text_file(log))
        me.sees("does not say its unit", "#reading")
        me.fits()
        me.meets_wcag_aa()
        me.page.get_by_label("Duration").select_option(label="Minutes")
        me.sees('"<b>Poker"', "#reading")
        me.page.get_by_label("Only the rows whose").select_option("BJ")
        me.tap("Add 1 session")
        me.sees("200 down after 1.5 hours", "#log")


def test_a_free_double_is_played(visit):
    assert run("settings", "--rules", "free-bet").code == 0
    with serving("6 T 5 8 9") as server:
        me = visit(server, chromium.PHONE, "/table")
        me.do("Deal")
        me.do("Free double")
        me.sees("You win 20")


@in_the_app_too
def test_taking_a_seat_shows_the_last_bet_and_does_not_place_it(visit, serving):
    play_saved("T T T 8", "60 s")
    with serving() as server:
        me = visit(server, chromium.PHONE)
        me.page.get_by_role("link", name="Just deal me in").tap()
        me.ready()
        me.sees("Deal for 60", "#controls")
    assert (stats()["rounds"], in_the_save("SELECT * FROM open_rounds")) == (1, [])


def test_enter_after_a_chip_deals_and_does_not_add_it_again(visit):
    with serving("T T T 8") as server:
        me = visit(server, chromium.DESKTOP, "/table")
        me.ready()
        me.button("Add 5").click()
        me.page.keyboard.press("Enter")
        me.sees("Bankroll 100 (15 on the table)")


@pytest.mark.parametrize("is_noticed", [False, True], ids=["unnoticed", "noticed"])
def test_a_move_tapped_while_the_network_is_down_is_made_when_it_is_back(visit, is_noticed):
    with serving("T T T 8") as server:
        me = visit(server, chromium.PHONE, "/table")
        me.do("Deal", "Enter")
        me.holds("10", "10")
        me.ready()
        me.page.route("**/*", lambda route: route.abort())
        if is_noticed:
            me.page.evaluate("dispatchEvent(new Event('online'))")  # it opens its line afresh
            me.sees("cannot be reached", "#trouble")
        me.tap("Stand")
        me.sees("your move is not made yet", "#trouble")
        me.page.unroute("**/*")
        me.sees("You win 10.", ".caption")
    assert in_the_save("SELECT moves FROM rounds") == [("stand",)]


def test_with_six_pages_in_sight_a_move_is_sent_and_the_oldest_says_that_it_waits(visit):
    with serving("T T T 8") as server:
        pages = [visit(server, chromium.DESKTOP, "/table")]
        pages[0].ready()
        for path in ("/lesson", "/drill/decks", "/drill/true", "/table", "/table"):
            pages.append(Person(pages[0].page.context.new_page(), chromium.DESKTOP))
            pages[-1].page.goto(server.page(path))
            pages[-1].ready()
        pages[-1].do("Deal", "Enter")
        pages[-1].holds("10", "10")
        pages[0].sees("too many other pages", "#trouble")
        pages[0].page.locator("#trouble").click()
        pages[0].holds("10", "10")


def test_a_crowded_phone_shows_every_result_and_covers_no_card(visit):
    cards = "Tc Td 8h Ts 6c 9c 9d 8d 6s As 3c Kc Th 2h"
    rules = load_rules("6D H17 LS $15 21+3 perfect-pairs")
    with serving(cards, rules=rules, others=2, buy_in=500, saved=False) as server:
        me = visit(server, chromium.PHONE, "/table")
        me.ready()
        expect(me.button("Add 1")).to_be_visible()
        me.page.keyboard.type("2x25+5+5")
        me.sees("Deal for 70", "#controls")
        for move in ("Deal", "Insure", "Insure", "Split"):
            me.do(move)
        expect(me.page.get_by_label("Insurance: lost -12.5")).to_have_count(2)
        me.fits()
        for move in ("Double", "Stand", "Surrender", "Count"):
            me.do(move)
        me.sees("You win 62.5", ".caption")
        expect(me.page.locator("#count")).to_be_in_viewport(ratio=1)
        me.fits()


@at_both_sizes
def test_the_review_is_one_tap_away_and_outlasts_a_reload(visit, size):
    with serving("T T T 8 5") as server:
        me = visit(server, size, "/table")
        me.do("Deal", "Enter")
        me.do("Hit", "h")
        me.sees("Rule of thumb", "#talk")
        me.do("Review", "v")
        me.sees("stand, not hit", "#reading")
        me.do("Close", "Escape")
        if me.has_phone:
            me.tap("More")
        me.do("Leave", "q")
        me.sees("You leave with 90 tokens")
        me.page.reload()
        me.ready()
        me.sees("Stand, not hit")
        me.page.get_by_role("link", name="Back to the table").click()
        me.sees("Deal for 10")


@in_the_app_too
def test_starting_again_is_confirmed(visit, serving):
    with serving("T T 7 T") as server:
        me = visit(server, chromium.PHONE, "/table")
        me.ready()
        me.page.keyboard.type("100")
        for name in ("Deal", "Stand", "Start again with 100"):
            me.do(name)
        me.sees("the bankroll is 100 tokens", "#talk")


def test_a_browser_is_told_if_it_is_too_old(visit):
    with serving() as server:
        me = visit(server, chromium.PHONE, "/table")
        expect(me.page.locator("#too-old")).to_be_hidden()
        me.page.add_init_script("delete HTMLElement.prototype.showPopover")
        me.page.reload()
        expect(me.page.get_by_text("too old")).to_be_in_viewport(ratio=1)


def test_an_old_invitation_gives_a_page_that_can_be_read(visit):
    with serving() as server:
        me = visit(server, chromium.PHONE, key="old")
        me.sees("ask the host for a new invitation", ".panel")
        expect(me.page.locator(".panel")).to_have_css("border-radius", "16px")
        me.fits()


@in_the_app_too
def test_a_sign_is_saved_with_the_other_entries_whether_or_not_it_was_read(visit, serving):
    with serving() as server:
        me = visit(server, chromium.DESKTOP, "/rules")
        sign = me.page.get_by_label("What the sign says")
        me.unfold("Company and buy-in")
        me.unfold("More rules")
        me.page.locator("select[name=others]").select_option("2")
        me.page.get_by_label("Giving up half").select_option("late")
        sign.fill("2D")
        me.tap("Read it")
        expect(me.page.get_by_label("Decks in the shoe")).to_have_value("2")
        sign.fill("H17 purple")
        me.tap("Save")
        me.sees("Not saved.", "#news")
        me.page.wait_for_selector("#chart[aria-busy=false] table", state="attached")
        me.sees('"purple"', "#news")
        sign.fill("H17 $15")
        me.tap("Save")
        expect(me.page.locator("#news")).to_have_text("Saved.")
    saved = run("settings", "--json").json
    assert Rules(**saved["rules"]) == Rules(decks=2, surrender="late", hit_soft_17=True, min_bet=15)
    assert saved["others"] == 2


def test_a_form_left_open_keeps_newer_settings(visit):
    with serving() as server:
        me = visit(server, chromium.DESKTOP, "/rules")
        run("settings", "--decks", 2, "--others", 3)
        me.page.get_by_label("What a blackjack pays").select_option("6:5")
        me.tap("Save")
        expect(me.page.get_by_label("Decks in the shoe")).to_have_value("2")
    saved = run("settings", "--json").json
    assert (Rules(**saved["rules"]), saved["others"]) == (Rules(decks=2, blackjack_pays="6:5"), 3)


@in_the_app_too
def test_the_count_the_indices_and_the_ramp_are_chosen_and_shown(visit, serving):
    """Schlesinger's 12 against 3 stands from +2."""
    with serving() as server:
        me = visit(server, chromium.DESKTOP, "/rules")
        me.unfold("Counting and the coach")
        me.unfold("A counter's bets and indices")
        me.page.get_by_label("Your indices").select_option("i18")
        me.page.get_by_label("Your count").select_option("ko")
        me.sees("are for Hi-Lo, not KO", "#indices")
        me.page.get_by_label("Your count").select_option(label="Hi-Lo")
        me.page.get_by_label("The coach judges by").select_option("count")
        me.page.get_by_label("At the lowest counts").fill("5")
        me.page.get_by_label("From a count of").first.fill("2")
        me.page.get_by_label("bet", exact=True).first.fill("2x20")
        held_to = re.compile(r"5 below \+2, 2x20 from \+2.*12 against 3: stand from \+2", re.DOTALL)
        me.sees(held_to, "#indices")
        me.tap("Save and play")
        me.sees("Deal for 5", "#controls")
        me.do("Chart", "c")
        me.sees(held_to, "#reading")


@pytest.mark.parametrize("width", [1280, 1920])
def test_no_heading_of_the_chart_breaks_in_two(visit, width):
    count_lines = """all => all.map(cell => {
        const text = document.createRange();
        text.selectNodeContents(cell);
        return text.getClientRects().length;
    })"""
    with serving() as server:
        me = visit(server, {"viewport": {"width": width, "height": 800}}, "/rules?open=best")
        me.page.wait_for_selector("#chart table")
        assert set(me.page.locator("#chart th").evaluate_all(count_lines)) == {1}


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


@in_the_app_too
def test_a_hand_is_looked_up_by_tapping_its_cards(visit, serving):
    """The values are Eric Farmer's."""
    with serving() as server:
        me = visit(server, chromium.PHONE, "/hand")
        for rank in ("10", "6", "10"):  # at once, and not each after its answer
            me.page.locator(".ranks").get_by_role("link", name=rank, exact=True).tap()
        me.sees(re.compile(r"Hit.*the smaller risk.*-53.47%.*Stand\s+-54.10%", re.S), "#answer")
        me.page.get_by_role("link", name="9", exact=True).tap()
        me.sees("The hand is bust at 26", "#answer")  # the last tap is the dealer's
        me.follow("Undo")
        me.follow("Dealer shows")
        me.page.get_by_role("link", name="5", exact=True).tap()
        expect(me.page.locator("#answer h2")).to_have_text("Stand")
        assert me.page.url.endswith("/hand?cards=T+6&upcard=5")


@in_the_app_too
def test_tables_are_ranked_and_a_chart_is_saved_and_printed(visit, serving, tmp_path):
    """By Farmer's analyser, the edges are about 0.4%, 0.6% and, at 6:5, 2.0%."""
    with serving() as server:
        me = visit(server, chromium.PHONE, "/rank")
        me.page.get_by_label("What each sign or listing says").fill("6D H17 6:5 $10\n\n6D H17 $25")
        me.page.get_by_label("standard").check()
        me.tap("Rank them")
        me.sees(
            re.compile(r"standard\s+4\.[23].*\$25\s+16\s+25.*6:5 \$10\s+20\s+10", re.S),
            ".ranking",
        )
        me.follow("6D H17 $25")
        me.sees("House edge 0.62%")
        me.unfold("Its chart")
        saved = me.save("Save as a spreadsheet", tmp_path).read_text()
        assert "hard 11,Dh,Dh,Dh,Dh,Dh,Dh,Dh,Dh,Dh,Dh" in saved
        assert "dealer hits soft 17" in me.save("Save as a page", tmp_path).read_text()
        assert len(re.findall(rb"/Type /Page\b", me.page.pdf())) == 1
        me.page.emulate_media(media="print")
        expect(me.page.locator("#best").get_by_text("dealer hits soft 17")).to_be_visible()
        expect(me.page.get_by_label("Decks in the shoe")).to_be_hidden()


@in_the_app_too
def test_a_file_is_merged_once_it_is_seen_and_that_can_be_undone(visit, serving, tmp_path):
    play_saved("T T T 8", "60 s")
    theirs = DATA / "progress-v1-rich.sqlite"
    rounds = json.loads(theirs.with_suffix(".json").read_text())["rounds"]
    (tmp_path / "cut").write_bytes(theirs.read_bytes()[:-8])
    with serving() as server:
        me = visit(server, chromium.PHONE, "/transfer")
        me.page.on("dialog", lambda question: question.accept())
        chooser = me.page.get_by_label("Choose a file")
        chooser.set_input_files(tmp_path / "cut")
        me.sees("cut short", "#refused")
        chooser.set_input_files(theirs)
        me.sees(re.compile(f"New: {rounds} rounds.*an open round.*no past in common", re.S))
        me.fits()
        me.meets_wcag_aa()
        me.tap("Merge")
        me.sees(f"{rounds + 1} rounds", "#here")
        me.page.reload()
        expect(me.page.get_by_text("Merged.")).to_have_count(0)
        me.button(re.compile("^Go back")).tap()
        me.sees("160 tokens, 1 round", "#here")

        chooser.set_input_files(theirs)
        me.page.get_by_label("their name").fill("<b>Ann")
        me.tap("Keep them apart")
        me.sees("In the file, this is its own player")
        me.tap("Merge")
        me.sees("<b>Ann:", "#here")
        expect(me.page.locator(".backups li")).to_have_count(3)
    assert (stats()["bankroll"], stats("--profile", "<b>Ann")["rounds"]) == (160, rounds)


@in_the_app_too
def test_a_listing_leads_to_a_plan_and_a_checkout_that_outlasts_a_reload(visit, serving):
    with serving(currency="$", others=5) as server:
        me = visit(server, chromium.PHONE, "/rank")
        me.page.get_by_label("What each sign").fill("Cortez: 1D h17,ds, cut 0.4, $10")
        me.page.get_by_label("Or a counter's bankroll").fill("9000")
        me.tap("Rank them")
        me.sees("the risk of losing $9,000")
        me.follow("Plan for Cortez")
        me.sees("hold the risk of losing $9,000")
        me.button("Save as my plan").first.tap()
        me.sees("Played perfectly", "#saved")
        me.page.goto(server.page("/drill/checkout?shoes=1"))
        me.sees("Your bets: 10 below")
        me.do("Go on")
        me.do("Deal")
        me.sees(re.compile("Stand|No thanks|Next round"), "#controls")
        me.page.reload()
        answers = re.compile("^(Go on|Deal.*|Stand|No thanks|Next round)$")
        while me.has_a_question():
            me.fits()
            me.answer("1") if me.button("Answer").count() else me.tap(answers)
        me.sees(re.compile("Played perfectly, this plan wins .*The running count", re.S), "#felt")
        me.meets_wcag_aa()
        me.page.goto(server.page("/checkout"))
        me.sees("Shoe 1, by round")
        me.fits()
        me.meets_wcag_aa()
        me.tap("Replay a round")
        me.sees("Which round")
    assert stats()["rounds"] == 0


def test_a_verdict_in_a_lesson_stays_and_so_does_the_lesson(visit):
    with serving() as server:
        me = visit(server, chromium.PHONE, "/learn")
        me.page.locator("[formaction$='name=table']").tap()
        while me.has_a_question() and me.button("Go on").count():
            me.tap("Go on")
        me.page.locator("#controls button").first.tap()
        me.page.wait_for_timeout(1500)
        me.sees(re.compile("Right|Wrong"), "#talk")
        me.page.goto(server.page("/rules?sign=H17"))
        me.tap("Save")
        me.sees("Saved")
        me.page.goto(server.page("/lesson"))
        me.sees("Lesson 8", "#bar")


def test_the_newest_remark_is_in_sight_on_the_smallest_phone(visit):
    with serving("T T 3 6 A A A A T", judge="count") as server:
        me = visit(server, chromium.PHONE | {"viewport": {"width": 320, "height": 640}}, "/table")
        me.do("Deal")
        for _ in range(5):
            me.do("Hit")
        me.sees("Hard 17 against 6", "#talk")
        expect(me.page.locator("#talk").get_by_text("Hard 17 against 6")).to_be_in_viewport()
        me.fits()


def test_the_game_that_a_sign_names_is_lit(visit):
    with serving() as server:
        me = visit(server, chromium.PHONE, "/rules")
        me.page.get_by_label("What the sign says").fill("Spanish 21")
        me.tap("Read it")
        expect(me.page.locator(".games [aria-current=true]")).to_have_text("Spanish 21")


@everywhere
def test_every_page_fits_and_meets_wcag_aa(visit, serving, size, format_1):
    def check(person):
        if not person.has_phone:
            for smaller in (chromium.PHONE, chromium.TABLET):
                person.page.set_viewport_size(smaller["viewport"])
                person.fits()
            person.page.set_viewport_size(size["viewport"])
        person.fits()
        person.meets_wcag_aa()

    with serving() as server:
        if server.invitation:
            check(visit(server, size, key=server.invitation))
        me = visit(server, size)
        me.sees("How much blackjack do you know?")
        check(me)
        for path, sign in {
            "/today": "How much blackjack",
            "/you": "Minutes a day",
            "/chart": "Hard, against",
            "/chart?memory": "not yet met",
            "/count": "Rank the tables",
            "/learn": "Counting",
            "/drills": "Exam",
            "/progress": "mastered",
            "/rules?open=counting": "House edge 0.",
            "/hand?cards=A+2+2+3&upcard=9": "Rule of thumb",
            "/rank?pick=european&pick=classic": "The best first",
            "/transfer": "Choose a file",
            "/plan": "Win an hour",
            "/sessions": "I lost it",
            "/friends": "Invite" if server.invitation else "needs a computer",
            "/lesson": "Go on",
            "/drill/decks": "Discards",
            "/drill/payouts": "Call an error",
            "/checkout": "checkout",
            "/table": "not over",
        }.items():
            me.page.goto(server.page(path))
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


@pytest.mark.parametrize("game", ["standard", "spanish-21", "switch", "double-exposure"])
def test_a_chart_prints_on_one_page_with_no_table_cut_from_its_header(browser, game, tmp_path):
    assert run("chart", "--rules", game, "--output", tmp_path / "chart.html").code == 0
    with browser.new_page() as page:
        page.set_content((tmp_path / "chart.html").read_text())
        pieces = page.locator("table").evaluate_all(
            "all => all.map(t => t.getClientRects().length)"
        )
        assert set(pieces) == {1}
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
