"""The live plan and the log of sessions, as their pages' scripts ask for them."""

import json
import re

import lxml.html
import pytest

from tests.support import run
from tests.ui.web.support import Visitor, friend, serving, words


@pytest.fixture
def server():
    with serving() as running:
        yield running


@pytest.fixture
def host(server):
    return Visitor(server.port, server.key)


def post(host, path, fields):
    return json.loads(host.ask(path, fields, {"Accept": "*/*"}).text)


def plan_form(host, **changes):
    (form,) = lxml.html.fromstring(host.ask("/plan").text).xpath("//form[@id='plan']")
    return dict(form.form_values()) | {"indices": "none"} | changes


def sharp(host, fields):
    while not (answer := post(host, "/plan/figures", fields))["is_sharp"]:
        pass
    return answer


def test_a_plan_follows_its_fields_and_is_saved_for_the_coach(host):
    sign = "2D H17 65% $25, 1 other, 140 an hour"
    fields = plan_form(host, sign2=sign, sign3="8D 6:5 50%", spread="4")
    answer = post(host, "/plan/figures", fields | {"bankroll": "90,000"})
    hints = [answer["fields"][f"{name}2"] for name in ("least", "dealt", "others", "speed")]
    assert hints == ["25", "65", "1", "140"]
    assert words(answer["parts"]["2"]).startswith("The best of these.")
    assert "cannot be beaten" in words(answer["parts"]["3"])
    poorer = post(host, "/plan/figures", fields | {"bankroll": "500"})["parts"]
    assert "No bets can hold the risk of losing 500" in words(poorer["2"])
    assert "do not win" in post(host, "/plan/save?game=3", fields)["trouble"]

    assert "It is for 20,000" in words(post(host, "/plan/save?game=2", fields)["html"])
    saved = run("settings", "--json").json
    assert (saved["judge"], saved["others"], saved["rules"]["decks"]) == ("count", 1, 2)
    assert "It is for 20,000" in host.ask("/plan/card").text


def test_the_page_opens_again_with_the_figures_that_were_saved(host):
    fields = plan_form(host, spread="6", least1="10", others1="2", two_hands_at="3", risk="2.5")
    shown = sharp(host, fields)["parts"]["1"]
    post(host, "/plan/save?game=1", fields)
    (form,) = lxml.html.fromstring(host.ask("/plan").text).xpath("//form[@id='plan']")
    assert post(host, "/plan/figures", dict(form.form_values()))["parts"]["1"] == shown


def test_pages_on_different_games_take_turns(host):
    def rounds_dealt(sign):
        part = post(host, "/plan/figures", plan_form(host, sign1=sign))["parts"]["1"]
        return int(re.search(r"From ([\d,]+) rounds", part)[1].replace(",", ""))

    signs = ["3D", "4D", "5D", "7D"]
    first, second = ([rounds_dealt(sign) for sign in signs] for _ in range(2))
    assert all(
        0 < before < after or after == 5_000_000
        for before, after in zip(first, second, strict=True)
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"bankroll": "lots"}, "must be a number"),
        ({"risk": "100"}, "under 100"),
        ({"dealt1": "150"}, "share dealt"),
        ({"least1": "5000", "most1": "2000"}, "maximum"),
        ({"two_hands_at": "1.5"}, "count for two hands"),
        ({"sign1": "switch", "others1": "5"}, "other"),
    ],
)
def test_a_bad_field_is_named(host, changes, cause):
    assert cause in post(host, "/plan/figures", plan_form(host, **changes))["trouble"]


def test_a_session_is_added_and_removed(host):
    session = {"date": "2025-03-04", "hours": "4:30", "amount": "$800", "bet": "25"}
    assert "won or lost" in post(host, "/sessions/add", session)["trouble"]
    lost = session | {"way": "lost", "note": "<b>tired"}
    assert "no plan saved" in post(host, "/sessions/add", lost | {"bet": ""})["trouble"]
    assert "above 0" in post(host, "/sessions/add", lost | {"bet": "-25"})["trouble"]
    html = post(host, "/sessions/add", lost)["html"]
    assert "800 down after 4.5 hours" in words(html)
    assert "<b>tired" in words(html)
    assert "2025-03-04,,4.5,-800,<b>tired" in host.ask("/sessions/file").text
    (number,) = lxml.html.fromstring(html).xpath("//@data-removes")
    assert post(host, f"/sessions/remove?id={number}", {})["said"] == "Removed."
    assert run("sessions", "--json").json["sessions"] == []


def test_a_form_that_is_sent_again_logs_one_session(host):
    (since,) = lxml.html.fromstring(host.ask("/sessions").text).xpath("//*[@name='since']/@value")
    session = {"date": "2025-03-04", "hours": "2", "amount": "50", "bet": "25", "way": "won"}
    session |= {"note": "漢" * 299, "casino": "漢" * 299, "since": since}
    answers = [post(host, "/sessions/add", session) for _ in range(2)]
    assert "logged already" in answers[1]["said"]
    assert run("sessions", "--json").json["net"] == 50
    post(host, "/sessions/add", session | {"since": answers[1]["since"]})
    assert run("sessions", "--json").json["net"] == 100


@pytest.mark.parametrize("bet", ["1e29", "1e300", "9" * 40])
def test_an_outsize_bet_is_refused_and_spoils_nothing(host, bet):
    session = {"date": "2025-03-04", "hours": "2", "amount": "50", "bet": bet, "way": "won"}
    assert re.search("at most|not an amount", post(host, "/sessions/add", session)["trouble"])
    assert host.ask("/drill/exam", {"bet": bet}).status == 400
    assert run("sessions", "--json").json["sessions"] == []
    assert host.ask("/progress").status == 200


def test_a_friend_reaches_none_of_it(server):
    guest = friend(server, "Bo")
    assert {guest.ask(path).status for path in ("/plan", "/sessions", "/sessions/file")} == {403}
    assert {guest.ask(path, {}).status for path in ("/plan/save", "/sessions/import")} == {403}
