"""The command itself. What is shared here is shared on loopback."""

import os
import re
import signal
import socket
import subprocess
from contextlib import closing, contextmanager

import pytest

from blackjack.files.paths import progress_path, secret_path
from blackjack.ui.web import addresses
from tests.support import COMMAND, run, run_apart, stats
from tests.ui.web.support import Visitor, friend, until


@contextmanager
def started(*flags, **env):
    command = [*COMMAND, "web", *map(str, flags)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | env, **pipes) as server:
        try:
            server.link = server.stdout.readline()
            found = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/\?key=([\w-]{24})\n", server.link)
            server.port, server.key = int(found[1]), found[2]
            yield server
        finally:
            server.kill()


def test_it_prints_its_link_opens_the_browser_and_ends_at_ctrl_c(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    with started("--port", 0, "--profile", "Ann", "--decks", 2, BROWSER=str(browser)) as server:
        until(lambda: opened.exists() and opened.read_text() == server.link)
        page = Visitor(server.port, server.key).open()
        assert "2 decks" in page.text
        server.send_signal(signal.SIGINT)
        out, err = server.communicate()
    assert (server.returncode, out) == (130, "")
    assert re.fullmatch(r"The game is open until you press Ctrl-C\..* web --share", err.strip())
    assert not run("settings", "--profile", "Ann", "--json").json["rules"]


def test_a_kill_loses_nothing_and_only_renewing_changes_the_link():
    with started("--port", 0, "--no-open") as server:
        visitor = Visitor(server.port, server.key)
        page = visitor.open()
        while "Stand" not in page.text:
            page.answer("decline" if "No thanks" in page.text else "1")
    with started("--port", server.port, "--no-open") as again:
        resumed = visitor.open()
        assert (again.link, resumed.cards) == (server.link, page.cards)
        assert [resumed.post("stand", page.turn) for _ in range(2)] == [204, 409]
    with started("--port", server.port, "--no-open", "--renew") as renewed:
        assert renewed.key != server.key
        assert visitor.ask("/").status == 403


def test_sharing_shows_a_code_and_an_invitation_and_practice_saves_nothing():
    flags = ["--port", 0, "--no-open", "--share", "--address", "127.0.0.1", "--cards", "A 9 K 9"]
    with started(*flags) as server:
        shown = ""
        while shown.count("http://") < 2:
            shown += server.stdout.readline()
        own, server.invitation = re.findall(r"key=(\S+)", shown)
        assert own == server.key != server.invitation
        assert shown.count("▀") > 50
        ann = friend(server, "Ann").open()
        ann.answer("10")
        ann.until("You win 15")
        assert "<svg" in Visitor(server.port, server.key).ask("/friends").text.partition('"qr"')[2]
    assert not progress_path().exists()


def test_no_page_waits_for_the_solver(tmp_path):
    """Here the solver can never finish loading."""
    (tmp_path / "numpy.py").write_text("import threading; threading.Event().wait()")
    with started("--port", 0, "--no-open", PYTHONPATH=str(tmp_path)) as server:
        visitor = Visitor(server.port, server.key)
        assert visitor.ask("/rules/chart", {}).status == 202
        visitor.connect("/rules/trip", {"hours": 1, "bet": 1})  # and it is never answered
        assert "Working out" in visitor.open("/drill/strategy").text
        for path in (
            "/",
            "/learn",
            "/drills",
            "/progress",
            "/rules",
            "/plan",
            "/friends",
            "/lesson",
        ):
            assert visitor.ask(path).status == 200
        page = visitor.open()
        while not stats()["rounds"]:
            offered = re.findall('data-command="(stand|decline)"', page.regions["controls"])
            page.answer(offered[0] if offered else "1")


def test_a_port_in_use_is_named_or_passed_over(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert run("web", "--no-open", "--port", port).refused(f"port {port} is in use")
        monkeypatch.setattr(addresses, "USUAL_PORT", port)
        with closing(addresses.listen(None, None)) as listening:
            assert port < listening.port < port + 20
            assert [each.getsockname()[0] for each in listening.sockets] == ["127.0.0.1"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--port 70000", "--port"),
        ("--address 127.0.0.1", "--share"),
        ("--share --address sofa", "sofa"),
        ("--cards Z", "not a card"),
        ("--count mine", "mine"),
        ("--min-bet 25 --ramp 2:5", "minimum"),
        ("--count ko --indices i18", "KO"),
    ],
)
def test_bad_flags_are_refused_before_it_listens(flags, cause):
    assert run("web", "--no-open", *flags.split()).refused(cause)
    assert not secret_path().exists()


@pytest.mark.parametrize("address", ["0.0.0.0", "8.8.8.8", "224.0.0.1"])
def test_only_a_private_address_may_be_shared(address):
    with pytest.raises(ValueError, match="private network"):
        addresses.read_address(address)


@pytest.mark.parametrize(
    ("interfaces", "chosen"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.7"}, "192.168.1.7"),
        ({"virbr0": "192.168.122.1", "en0": "10.0.0.5"}, "10.0.0.5"),
        ({"VirtualBox Host-Only": "192.168.56.1", "Wi-Fi": "172.20.10.2"}, "172.20.10.2"),
        ({"lo": "127.0.0.1", "eth0": "203.0.113.9", "eth1": "169.254.3.3"}, None),
    ],
)
def test_the_shared_address_is_the_one_that_a_phone_can_reach(interfaces, chosen):
    assert addresses.home_address(interfaces.items()) == chosen


def test_the_machines_addresses_are_listed_without_connecting(monkeypatch):
    monkeypatch.delattr(socket, "socket")
    assert "127.0.0.1" in [address for _, address in addresses.own_addresses()]


def test_the_quick_round_loads_nothing_of_the_browsers():
    loaded = run_apart("--cards", "A 9 K 9", PYTHONPROFILEIMPORTTIME="1").err
    assert "click" in loaded
    assert not re.search("starlette|uvicorn|jinja2|asyncio|blackjack.ui.web", loaded)
