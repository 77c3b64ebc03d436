"""Nobody else gets in. Every server here is the test's own, on loopback."""

import re
import socket
import stat
from contextlib import ExitStack

import pytest

from blackjack import Rules
from blackjack.files.paths import secret_path
from blackjack.ui.web.keys import Keys
from blackjack.ui.web.limits import Limits, Rates
from blackjack.ui.web.routes import (
    activities,
    friends,
    pages,
    planning,
    ranking,
    sessions,
    transfer,
    your_table,
)
from tests.support import stats
from tests.ui.web.support import Page, Visitor, friend, serving, until, words

ROUTES = [
    (route.path.replace("{name}", "strategy"), method)
    for module in (activities, friends, pages, planning, ranking, sessions, transfer, your_table)
    for route in module.ROUTES
    for method in sorted(route.methods - {"HEAD"})
]


def statuses(visitor, routes):
    return {visitor.ask(path, {} if method == "POST" else None).status for path, method in routes}


def raw(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as line:
        line.sendall(request)
        return line.recv(200)


def test_every_request_needs_the_secret():
    everything = [*ROUTES, ("/static/stage.js", "GET"), ("/nothing", "GET")]
    with serving() as server:
        stranger, host = Visitor(server.port), Visitor(server.port, server.key)
        name = host.cookie.partition("=")[0]
        for cookie in ("", f"{name}=", f"{name}={server.key[:-1]}", f"{name}=\xff", "=;;="):
            stranger.cookie = cookie
            assert statuses(stranger, everything) == {403}
        for key in ("", server.key[:-1], "%C3%A9", "61.x", "zz.x"):
            assert stranger.ask(f"/?key={key}").status == 403
        assert host.ask("/static/stage.js").status == 200
        assert host.ask("/static/../keys.py").status == 404


def test_the_secret_goes_into_a_cookie_and_out_of_the_address():
    with serving() as server:
        answer = Visitor(server.port).ask(f"/table?key={server.key}")
    assert answer.headers["Location"] == f"{server.root}/"
    kept = answer.headers.get_all("Set-Cookie")[-1]
    assert re.search(f"HttpOnly.*Max-Age=.*Path={server.root};.*SameSite=lax", kept)
    assert stat.S_IMODE(secret_path().stat().st_mode) == 0o600


def test_a_stranger_is_never_told_the_cookies_path():
    with serving() as server:
        stranger = Visitor(server.port)
        for path in ("/", "/table", "/?key=old", "/at/wrong/", "/static/door.js", "/static/"):
            answer = stranger.ask(path)
            assert server.root.rpartition("/")[2] not in f"{answer.text} {answer.headers}"


def test_a_cookie_for_every_path_is_swapped_for_one_under_the_root():
    """Release 1.2.0 gave such a cookie."""
    with serving() as server:
        old = Visitor(server.port, server.key)
        old.root = ""
        answer = old.ask("/progress?game=blackjack")
    assert (old.root, answer.onward) == (server.root, "/progress?game=blackjack")
    assert re.search("Max-Age=0; Path=/;", answer.headers["Set-Cookie"])


def test_a_cookie_outlives_a_restart_but_not_a_renewal():
    with serving() as server:
        host, other, ann = (
            Visitor(server.port, server.key),
            Visitor(server.port, server.key),
            friend(server, "Ann"),
        )
    with serving(port=server.port):
        assert [each.ask("/alive").status for each in (host, other, ann)] == [204] * 3
        watching = ann.open()
        host.ask("/renew", {})
        while watching.read():
            pass
        assert [each.ask("/alive").status for each in (host, other, ann)] == [204, 403, 403]
        for key in (server.key, server.invitation):
            assert Visitor(server.port).ask(f"/?key={key}").status == 403


def test_links_renewed_by_another_run_end_the_old_ones_at_once():
    with serving() as server:
        host, ann = Visitor(server.port, server.key), friend(server, "Ann")
        watching = ann.open()
        renewed = Keys(secret_path(), "default", lets_friends_in=True)
        renewed.renew()
        assert [each.ask("/alive").status for each in (host, ann)] == [403, 403]
        while watching.read():
            pass
        assert "Ann" not in Visitor(server.port, renewed.host_key).open().text


def test_a_key_is_for_one_profile_and_a_damaged_secret_is_replaced():
    def key(profile):
        keys = Keys(secret_path(), profile, lets_friends_in=False)
        keys.load()
        return keys.host_key

    first = key("Ann")
    assert key("ANN") == first != key("Bo")
    secret_path().write_bytes(b"")
    assert first != key("Ann") == key("Ann")


def test_an_invitation_is_to_ones_own_box_and_nothing_of_the_hosts():
    table = ("/table", "/table/events", "/table/send", "/table/here", "/alive")
    the_hosts = [route for route in ROUTES if route[0] not in ("/", "/join", *table)]
    with serving("T T T T T 8") as server:
        invited, ann = Visitor(server.port, server.invitation), friend(server, "default")
        assert statuses(invited, [*the_hosts, *((path, "GET") for path in table)]) == {403}
        assert statuses(ann, the_hosts) == {403}
        host, theirs = Visitor(server.port, server.key).open(), ann.open()
        host.until("default 100")
        host.answer("10")
        theirs.answer("50")
        host.until("Your move")
        assert theirs.post("stand", turn=host.turn) == 409
        theirs.answer("stand")
        theirs.until("It is Host's turn")
        assert server.key not in ann.ask("/table").text + "".join(theirs.heard)
        assert server.invitation not in ann.ask("/table").text
    assert stats()["rounds"] == 0


def test_a_pass_cannot_be_made_over_to_another_name():
    with serving() as server:
        ann = friend(server, "Ann")
        signature = ann.cookie.rpartition(".")[2]
        ann.cookie = f"{ann.cookie.partition('=')[0]}={b'default'.hex()}.{signature}"
        assert ann.ask("/table").status == 403


def test_a_second_look_at_the_invitation_costs_nobody_their_key():
    with serving() as server:
        for visitor in (friend(server, "Ann"), Visitor(server.port, server.key)):
            before = visitor.cookie
            visitor.ask(f"/?key={server.invitation}")
            visitor.ask("/join", {"name": "Another"})
            assert visitor.cookie == before


def test_without_sharing_no_friend_gets_in():
    with serving() as server:
        ann = friend(server, "Ann")
    with serving(port=server.port, share=False):
        assert ann.ask("/table").status == 403
        assert Visitor(server.port).ask(f"/?key={server.invitation}").status == 403


def test_another_sites_page_is_refused_even_with_the_cookie():
    with serving() as server:
        host, port = Visitor(server.port, server.key), server.port
        assert host.ask("/", None, {"Host": f"localhost:{port}"}).status == 200
        for name in (f"other.invalid:{port}", f"127.0.0.1:{port + 1}", "127.0.0.1"):
            assert host.ask("/", None, {"Host": name}).status == 403
            assert host.ask(f"/?key={server.key}", None, {"Host": name}).status == 403
        for origin in ("http://other.invalid", f"http://127.0.0.1:{port + 1}", "null", None):
            assert host.ask("/renew", {}, {"Origin": origin}).status == 403
        assert host.ask("/alive", None, {"Origin": "http://other.invalid"}).status == 403
        embedded = {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "image"}
        assert host.ask("/table", None, embedded).status == 403
        assert host.ask("/", None, embedded | {"Sec-Fetch-Dest": "document"}).status == 200


def test_every_answer_has_the_policy_and_no_page_needs_more():
    shown = ["/", "/learn", "/drills", "/progress", "/rules", "/friends", "/table", "/lesson", "/x"]
    with serving() as server:
        host = Visitor(server.port, server.key)
        for answer in [*map(host.ask, shown), Visitor(server.port).ask("/")]:
            policy = answer.headers["Content-Security-Policy"]
            assert "default-src 'none'" in policy
            assert "frame-ancestors 'none'" in policy
            assert not re.search(r"unsafe|\*|http|data:", policy)
            assert not re.search(r' style=| on\w+=|<style|(src|href)="(http|//)', answer.text)


def test_a_name_stays_text():
    name = '<i x="{{7*7}}">&'
    with serving("T T T T T 8") as server:
        visitor = Visitor(server.port, server.key)
        host, theirs = visitor.open(), friend(server, name).open()
        host.until(name)
        host.answer("10")
        theirs.answer("10")
        host.until("Your move")
        host.answer("stand")
        theirs.until("Your move")
        theirs.answer("stand")
        host.post("last")
        while not any(frame["page"] for frame in host.frames):
            host.read()
        drawn = [*host.regions.values(), *(f["felt"] + f["page"] for f in host.frames)]
        drawn.append(visitor.ask("/friends").text)
        assert name in words(drawn[-1])
        assert name in words(host.frames[-1]["page"])
        assert "<i x=" not in "".join(drawn)
        invited = Visitor(server.port, server.invitation)
        for refused in ("", "  ", "x" * 17):
            assert invited.ask("/join", {"name": refused}).status == 400


@pytest.mark.parametrize(
    ("upcard", "holes"), [("A", ("5", "9")), ("T", ("2", "K")), ("6", ("A", "4"))]
)
def test_nothing_sent_depends_on_the_face_down_card_or_the_shoe(
    upcard, holes, monkeypatch, tmp_path, deals_alike
):
    def sent(hole, rest):
        monkeypatch.setenv("BLACKJACK_HOME", str(tmp_path / hole))
        secret_path().parent.mkdir()
        secret_path().write_bytes(bytes(32))
        cards = f"8s 9d {hole}c 8h 7d {upcard}s 3h 2s Td {rest}"
        with serving(cards, rules=Rules(side_bets=("lucky-ladies",))) as server:
            host = Visitor(server.port, server.key).open()
            host.until("house edge")
            ann = friend(server, "Ann").open()
            host.until("Ann 100")
            host.answer("10", side="5")
            ann.answer("10")
            if upcard == "A":
                for page in (host, ann):
                    page.until("No thanks")
                    page.answer("decline")
            host.until("Your move")
            host.answer("split", "hit", "stand", "stand")
            ann.until("Your move")
            ann.post("advice")
            ann.until("Best for")
            ann.post("count")
            ann.until("Running count")
            seen = [ann.frames, ann.regions, ann.visitor.ask("/table").text]
            seen += [frame for frame in host.frames if frame["felt"]]
            return seen, "".join(host.heard + ann.heard)

    (one, heard), (other, _) = sent(holes[0], "Jc Qc"), sent(holes[1], "4d 5d")
    assert one == other
    assert "hearts-3" in heard
    assert "clubs" not in heard


def test_a_request_that_is_too_large_is_refused_before_it_is_read():
    with serving() as server:
        host = Visitor(server.port, server.key)
        start = f"POST {server.root}/table/send HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
        start += f"Cookie: {host.cookie}\r\nOrigin: {server.address}\r\n"
        assert b" 413 " in raw(server, f"{start}Content-Length: 999999999\r\n\r\n".encode())
        chunk = f"{start}Transfer-Encoding: chunked\r\n\r\n4001\r\n{'x' * 16385}\r\n"
        assert b" 413 " in raw(server, chunk.encode())
        assert host.ask("/", None, {"Padding": "x" * 16400}).status in (400, 431)
        assert b" 400 " in raw(server, b"GET /" + b"x" * 17000)
        assert b" 400 " in raw(server, b"\x16\x03\x01 not HTTP\r\n\r\n")
        assert host.ask("/table/send", {"command": "x" * 4000}).status == 409


def test_a_request_that_never_ends_is_cut_off():
    with serving(seconds_to_ask=0.5) as server:
        cookie = Visitor(server.port, server.key).cookie
        assert raw(server, b"") == raw(server, b"GET / HT") == b""
        headers = f"Host: 127.0.0.1:{server.port}\r\nCookie: {cookie}\r\nContent-Length: 9"
        assert b" 408 " in raw(server, f"GET {server.root}/ HTTP/1.1\r\n{headers}\r\n\r\n".encode())


def test_too_many_requests_are_refused_and_cost_nobody_else_theirs():
    with serving(burst=10, requests_a_second=0.001) as server:
        host, stranger = Visitor(server.port, server.key), Visitor(server.port)
        assert [stranger.ask("/").status for _ in range(11)] == [403] * 9 + [429] * 2
        assert [host.ask("/alive").status for _ in range(11)] == [204] * 10 + [429]


def test_an_allowance_fills_up_again_at_its_rate():
    now = 0
    rates = Rates(Limits(burst=5, requests_a_second=2), lambda: now)
    allowed = []
    for now in (0, 1, 100):  # noqa: B007 (the clock reads it)
        allowed.append(sum(rates.allows("Ann") for _ in range(9)))
    assert allowed == [5, 2, 5]


@pytest.mark.parametrize("limit", ["connections", "connections_a_machine"])
def test_too_many_connections_are_refused(limit):
    with serving(**{limit: 3, "seconds_to_ask": 60}) as server:
        with ExitStack() as held:
            for _ in range(3):
                held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            assert b" 503 " in raw(server, b"")
        until(lambda: b" 403 " in raw(server, b"GET / HTTP/1.0\r\n\r\n"))


def test_the_oldest_of_too_many_pages_gives_way_whatever_it_shows():
    with serving(open_pages=2) as server:
        host = Visitor(server.port, server.key)
        oldest = Page(host, "/lesson")
        others = [Page(host, "/drill/decks") for _ in range(2)]
        assert oldest.read() is None
        others[0].answer("3")
        assert others[1].read()["turn"] == others[0].turn
