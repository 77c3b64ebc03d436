"""What only the phone's app has to do. Its pages are tested with the server's."""

import base64
import gzip
import hashlib
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support import ROOT, in_the_save, play_saved, profile, run
from tests.ui.web import app_host, chromium, support
from tests.ui.web.app_host import Host
from tests.ui.web.kill_tabs import kill_tabs
from tests.ui.web.person import Person

TRANSITION = "name => dispatchEvent(new PageTransitionEvent(name, {persisted: true}))"


@pytest.fixture
def app(browser, built_app):
    return built_app


def test_it_is_an_app_that_starts_and_plays_with_its_host_stopped(visit, app):
    with Host(app, cards="8s Th 8d 7c 3s Kh Qd") as host:
        me = visit(host, chromium.PHONE)
        me.sees("against the law in places such as Nevada")
        me.tap("Understood")
        me.unfold("This app")
        for words in ("Ready to work offline", "Add to Home Screen", "has not promised to keep"):
            me.sees(words)
        chrome = me.page.context.new_cdp_session(me.page)
        assert chrome.send("Page.getAppManifest")["errors"] == []
        faults = chrome.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}

    # This Chromium keeps no page for the back button, so it is told that it has.
    with me.page.workers[0].expect_event("close"):
        me.page.evaluate(TRANSITION, "pagehide")
    with me.page.expect_event("load"):
        me.page.evaluate(TRANSITION, "pageshow")
    me.follow("Just deal me in")
    (worker,) = me.page.workers
    me.do("Deal")
    me.do("Split")
    me.holds("8", "3", "8")
    me.follow("Blackjack, home")
    me.follow("Learn")
    expect(me.page.get_by_text("Nevada")).to_be_hidden()
    me.page.go_back()
    me.page.go_back()
    me.holds("8", "3", "8")
    assert me.page.workers == [worker]

    me.page.reload()
    me.do("Advice")
    me.sees("Best for the cards unseen: double", "#talk")
    me.do("Double")
    me.do("Stand")
    me.sees("You win 30.", ".caption")


def test_its_first_page_needs_no_python_and_says_what_fails(visit, app, tmp_path):
    broken = shutil.copytree(app, tmp_path / "app", ignore=shutil.ignore_patterns("game.zip"))
    with Host(broken) as host:
        me = visit(host, chromium.PHONE)
        me.sees(re.compile("could not be started: .*game.zip gave 404"))
        me.meets_wcag_aa()
        shutil.copytree(app, broken, dirs_exist_ok=True)
        me.tap("Try again")
        me.sees("Ready to work offline")


def test_progress_goes_to_the_terminal_and_back(visit, app, home, tmp_path):
    with Host(app, offline=True, cards="5 T 4 8 2 T") as host:
        me = visit(host, chromium.PHONE, "/table")
        me.do("Deal")
        me.do("Hit")
        me.holds("5", "4", "2")
        me.page.goto(host.page("/transfer"))
        assert run("progress", "merge", me.save("Save it as a file", tmp_path)).code == 0

        assert "You win 10." in run("play", typed="h").out
        run("settings", "--rules", "2D H17 6:5")
        me.page.get_by_label("Choose a file").set_input_files(home / "progress.sqlite")
        me.sees("no longer open")
        me.tap("Merge")
        me.sees("Merged.")
        me.follow("Play")
        me.sees("Bankroll 110")
        me.follow("Blackjack, home")
        me.follow("Your table")
        me.sees("House edge 1.7")


def test_a_seed_gives_the_same_table_and_the_same_values_as_on_a_computer(visit, app):
    def sights(server):
        page, seen = visit(server, chromium.DESKTOP, "/table").page, []
        page.on("console", lambda message: seen.append(message.text))
        page.wait_for_selector("#stage")
        page.evaluate(app_host.AUTOPLAY, {"rounds": 12, "advises": True})
        return seen[:], page.locator("#said").text_content().partition("Best for")[2][-900:]

    settings = {"others": 1, "buy_in": 1000, "pace": "instant"}
    with support.serving(saved=False, others=1, buy_in=1000) as server:
        on_a_computer = sights(server)
    profile(saved=True).change(**settings)
    with Host(app, seed=1) as host:
        seen, said = sights(host)
    assert seen == on_a_computer[0]
    assert said == on_a_computer[1]
    assert re.search(r"(wins|loses) \d+\.\d\d", on_a_computer[1])


def new_version(folder):
    """Gives the new index.html, which is left for the caller to put on the host."""

    def integrity(text):
        return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()

    old = (folder / "index.html").read_text()
    new = old.replace('<html lang="en"', '<html lang="en" data-new')
    worker = (folder / "offline.js").read_text().replace(integrity(old), integrity(new))
    (folder / "offline.js").write_text(worker.replace('VERSION = "', 'VERSION = "new'))
    return new


def test_a_new_version_is_taken_whole_between_rounds_and_over_saved_progress(visit, app, tmp_path):
    look_for_one = """async () => {
        const found = (await (await navigator.serviceWorker.ready).update()).installing;
        while (found.state === "installing") await new Promise((go) => setTimeout(go, 20));
        return found.state;
    }"""
    play_saved("T T T 8", "60 s")
    with Host(hosted := shutil.copytree(app, tmp_path / "app"), cards="T T T 8") as host:
        me = visit(host, chromium.PHONE, "/table")
        me.do("Deal")
        me.page.wait_for_selector("html[data-offline=yes]")
        index = new_version(hosted)
        assert me.page.evaluate(look_for_one) == "redundant"  # the host has only half of it
        (hosted / "index.html").write_text(index)
        assert me.page.evaluate(look_for_one) == "installed"

    me.page.wait_for_selector("html[data-outdated]:not([data-new])")
    expect(me.button("Update")).to_be_hidden()
    me.follow("Blackjack, home")
    me.tap("Update")
    me.sees("Finish your round first.")
    me.follow("Back to it")
    me.do("Stand")
    me.sees("You win 60.", ".caption")
    me.tap("Update")
    me.page.wait_for_selector("html[data-new]:not([data-outdated])")
    me.sees("Bankroll 220")
    assert len(me.page.evaluate("caches.keys()")) == 1


def test_a_second_tab_takes_the_round_over_and_can_give_it_back(visit, app):
    with Host(app, cards="2 T 2 T 3 4 5") as host:
        me = visit(host, chromium.PHONE, "/table")
        me.do("Deal")
        me.holds("2", "2")
        tab = Person(me.page.context.new_page(), chromium.PHONE)
        tab.page.goto(me.page.url)
        me.sees("The game has moved to another tab.")
        tab.do("Hit")
        tab.holds("2", "2", "3")
        me.tap("Play here")
        me.holds("2", "2", "3")
        tab.sees("The game has moved to another tab.")


def test_full_storage_shows_nothing_that_it_cannot_save(visit, app):
    play_saved("T T 6 T 5", "10")
    with Host(app, offline=True) as host:
        me = visit(host, chromium.PHONE, "/table")
        me.holds("10", "6")
        chrome = me.page.context.new_cdp_session(me.page)
        origin = {"origin": host.address.removesuffix(app_host.PLACE)}
        chrome.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
        me.page.reload()
        me.sees("Carry on in practice")
        me.sees("is full")
        expect(me.page.locator(".own .card")).to_have_count(0)
        chrome.send("Storage.overrideQuotaForOrigin", origin)
        me.do("Hit")
        me.sees("You win 10.", ".caption")
        host.leave_the_app(me.page)
        app_host.copy_to_the_terminal(me.page)
    assert in_the_save("SELECT moves FROM rounds") == [("hit",)]


def test_a_window_with_no_storage_says_so_and_can_still_save_a_file(visit, app, home, tmp_path):
    bare = shutil.copytree(app, tmp_path / "app")
    (disk,) = bare.glob("*/disk.js")
    no_files = "delete StorageManager.prototype.getDirectory;"
    a_cache_that_never_answers = "indexedDB.open = () => ({});"
    files_that_never_open = """FileSystemFileHandle.prototype.createSyncAccessHandle =
        () => Promise.reject(new DOMException("", "NotSupportedError"));"""
    script = disk.read_text()
    disk.write_text(no_files + a_cache_that_never_answers + script)
    with Host(bare) as host:
        me = visit(host, chromium.PHONE, "/drill/strategy", service_workers="block")
        me.do("Stand")
        me.sees(re.compile("right|wrong", re.I), "#talk")
        me.follow("Blackjack, home")
        me.sees("nowhere to save")
        me.sees("needs the network to start")
        me.follow("Save a file")
        home.mkdir()
        shutil.copy(me.save("Save it as a file", tmp_path), home / "progress.sqlite")

        disk.write_text(files_that_never_open + script)
        me.page.reload()
        me.sees("nowhere to save")
    assert in_the_save("SELECT taken FROM choices") == [("stand",)]


def test_killed_tabs_lose_nothing(browser, app, tmp_path):
    rounds, _ = kill_tabs(browser, app, 5, tmp_path / "browser")
    assert rounds >= 1


def test_it_is_under_12_mb_compressed(app):
    files = [path for path in app.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 12_000_000


def test_a_folder_of_other_files_is_not_built_into(app, tmp_path):
    (tmp_path / "letter.txt").write_text("Dear Ann")
    ran = subprocess.run([ROOT / "scripts" / "build-app", tmp_path], capture_output=True, text=True)
    assert (ran.returncode, "holds other files" in ran.stderr) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["letter.txt"]
