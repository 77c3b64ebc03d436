"""The phone's app keeps its progress, and itself, through what browsers and networks do."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support import DATA, in_the_save, play_saved
from tests.ui.web import app_host, chromium
from tests.ui.web.app_host import Host
from tests.ui.web.person import Person

NOTE_EACH_FILE = """const open = FileSystemFileHandle.prototype.createSyncAccessHandle;
self.opened = [];
FileSystemFileHandle.prototype.createSyncAccessHandle = async function () {
    self.opened.push(await open.call(this));
    return self.opened.at(-1);
};"""
A_SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({files: [file]}) => {
    if (window.refuses) throw new DOMException("", "NotAllowedError");
    window.shared = [file.name, await file.slice(0, 6).text()];
};
undefined"""


@pytest.fixture
def app(browser, built_app):
    return built_app


def moves_saved(host, page):
    host.leave_the_app(page)
    app_host.copy_to_the_terminal(page)
    return in_the_save("SELECT moves FROM rounds")


def test_play_goes_on_after_the_browser_has_closed_the_files(visit, app, tmp_path):
    (disk,) = shutil.copytree(app, tmp_path / "app").glob("*/disk.js")
    disk.write_text(NOTE_EACH_FILE + disk.read_text())
    with Host(tmp_path / "app", cards="2 T 2 T 3 4") as host:
        me = visit(host, chromium.PHONE, "/table", service_workers="block")
        me.do("Deal")
        for cards in (("2", "2"), ("2", "2", "3")):
            me.holds(*cards)
            me.page.workers[0].evaluate("opened.forEach((file) => file.close())")
            me.do("Hit")
        me.do("Stand")
        me.sees("You lose 10.", ".caption")
        assert moves_saved(host, me.page) == [("hit hit stand",)]


def test_a_tab_that_is_frozen_out_of_sight_has_let_the_game_go(visit, app):
    with Host(app, cards="2 T 2 T 3 4") as host:
        me = visit(host, chromium.PHONE, "/table")
        me.do("Deal")
        me.holds("2", "2")
        me.set_hidden(True)
        chrome = me.page.context.new_cdp_session(me.page)
        chrome.send("Page.setWebLifecycleState", {"state": "frozen"})
        tab = Person(me.page.context.new_page(), chromium.PHONE)
        tab.page.goto(host.page("/table"))
        tab.do("Hit")
        tab.do("Stand")
        tab.sees("You lose 10.", ".caption")
        assert moves_saved(host, tab.page) == [("hit stand",)]


def test_a_tab_that_comes_back_into_sight_saves_again(visit, app):
    with Host(app, cards="2 T 2 T 3") as host:
        me = visit(host, chromium.PHONE, "/table")
        me.do("Deal")
        for move in ("Hit", "Stand"):
            me.ready()
            me.set_hidden(True)
            me.page.wait_for_timeout(300)
            me.set_hidden(False)
            me.do(move)
        me.sees("You lose 10.", ".caption")
        assert moves_saved(host, me.page) == [("hit stand",)]


def test_it_says_that_it_works_offline_only_while_that_is_so(visit, app):
    ready = "Ready to work offline"
    with Host(app) as host:
        host.drop(lambda path: path.endswith("plan.js"))
        me = visit(host, chromium.PHONE)
        me.sees("Not all of it is stored yet")
        host.drop(lambda _: False)
        me.sees(ready)

        host.drop(lambda _: True)
        me.page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
        me.sees("Not all of it is stored yet")
        expect(me.page.get_by_text(ready)).to_be_hidden()
        host.drop(lambda _: False)
        me.sees(ready)
    me.page.goto(host.address.rstrip("/"))
    me.sees(ready)
    me.follow("Just deal me in")
    me.do("Deal")


def test_it_asks_to_be_installed_and_for_a_backup_once_there_is_progress_to_lose(visit, app):
    with Host(app) as host:
        me = visit(host, chromium.PHONE)
        me.sees("Ready to work offline")
        expect(me.page.locator(".safety h2:visible")).to_have_count(0)
        me.page.goto(host.page("/sessions"))
        me.page.get_by_label("Hours", exact=True).fill("2")
        me.page.get_by_label("Amount").fill("250")
        me.tap("I won it")
        me.sees("Is it luck?")
        me.follow("Blackjack, home")
        me.sees("seven days unused", ".safety")
        me.fits()
        me.meets_wcag_aa()
        me.tap("Not now: installing")
        me.page.evaluate(A_SHARE_SHEET)
        me.tap("Save a backup")
        expect(me.page.locator(".safety h2:visible")).to_have_count(0)
        name, start = me.page.evaluate("shared")
        assert (name.endswith(".sqlite"), start) == (True, "SQLite")

        me.page.goto(host.page("/transfer"))
        me.page.evaluate("window.refuses = true")  # as Chrome does, for this kind of file
        with me.page.expect_download():
            me.tap("Save it as a file")


def test_it_asks_whose_progress_it_is_for_and_that_can_be_changed(visit, app, home):
    play_saved("T T T 8", "60 s")
    play_saved("T T 7 T", "30 s", names=["Bob"])
    file = shutil.move(home / "progress.sqlite", home / "moved.sqlite")
    with Host(app) as host:
        me = visit(host, chromium.PHONE, "/transfer")
        me.page.get_by_label("Choose a file").set_input_files(file)
        me.page.get_by_label("Whose progress is this app for?").select_option("default")
        me.tap("Merge")
        me.sees("Merged.")
        me.page.reload()
        me.follow("Play")
        me.sees("Bankroll 160")
        me.page.goto(host.page("/transfer"))
        me.page.get_by_label("This app plays as").select_option("Bob")
        expect(me.page.locator("#offer")).to_be_empty()
        me.follow("Play")
        me.sees("Bankroll 70")


def test_a_damaged_save_names_no_path_and_has_a_way_out(visit, app, home):
    home.mkdir()
    (home / "progress.sqlite").write_bytes(b"scribbled over" * 99)
    with Host(app) as host:
        me = visit(host, chromium.PHONE, "/table")
        me.sees("damaged")
        assert not re.search("/saved|Move it away", me.page.locator("body").inner_text())
        me.follow("Go back to a backup")
        me.tap("Set it aside, and start afresh")
        me.page.get_by_label("Choose a file").set_input_files(DATA / "progress-v6.sqlite")
        me.tap("Merge")
        me.sees("3 real sessions", "#here")
        with me.page.expect_download() as kept:
            me.button(re.compile("^Save the backup")).last.tap()
        assert kept.value.path().read_bytes() == b"scribbled over" * 99
