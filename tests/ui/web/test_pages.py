"""The pages that are not an activity's, and the parts that pages are drawn from."""

import re

import lxml.html
import pytest

from blackjack import Rules, load_rules
from blackjack.engine.rules import PRESETS
from blackjack.training.store.training import Exam, save_exam
from blackjack.ui.cli.saved import saved_store
from blackjack.ui.web import pieces
from tests.support import SPANISH, play_saved, run, stats
from tests.ui.web.support import Visitor, filled_in, serving, words, worked_out


@pytest.fixture
def host():
    with serving() as server:
        yield Visitor(server.port, server.key)


def test_a_first_visit_leads_to_the_first_minute_and_then_has_one_button(host):
    first = lxml.html.fromstring(host.ask("/").text).find_class("primary")[0]
    assert host.ask(first.get("formaction"), {}).onward == "/today"
    assert "Where will you play?" in host.open("/today").text
    run("settings", "--level", "plays")
    (button,) = lxml.html.fromstring(host.ask("/").text).find_class("primary")
    assert button.text == "Start today's practice"


@pytest.mark.parametrize("preset", PRESETS)
def test_the_form_gives_back_the_table_that_it_was_given(host, preset):
    run("settings", "--rules", preset, "--side-bet", "royal-match:20,3", "--side-bet", "21+3")
    before = run("settings", "--json").json["rules"]
    assert "html" in worked_out(host, "/rules/save", filled_in(host.ask("/rules").text))
    assert run("settings", "--json").json["rules"] == before


def test_the_edge_the_chart_and_the_trip_follow_the_form(host):
    """The edges are Eric Farmer's for these tables."""
    form = host.ask("/rules").text
    for hits, edge, against_an_ace in (("False", "0.41%", "H"), ("True", "0.62%", "Dh")):
        answer = worked_out(host, "/rules/chart", filled_in(form, hit_soft_17=hits))
        assert answer["edge"] == f"House edge {edge}"
        eleven = lxml.html.fromstring(answer["html"]).xpath("//tr[th='11']/td")
        assert eleven[-1].text == against_an_ace
    trip = worked_out(host, "/rules/trip", filled_in(form, hours="8", bet="$15", bankroll="300"))
    lost = float(re.search(r"all 800 rounds, you lose ([\d.]+) on", trip["html"])[1])
    assert lost == pytest.approx(800 * 15 * 0.0043, rel=0.1)
    assert "With 300, you run out" in trip["html"]
    assert "<svg" in trip["html"]
    assert not run("settings", "--json").json["rules"]


def test_a_sign_fills_in_the_form_and_saving_changes_the_table(host):
    at_the_table = host.open()
    form = host.ask("/rules?sign=2D+H17+6:5+$15+21%2B3").text
    assert "html" in worked_out(host, "/rules/save", filled_in(form, others="2", buy_in="$300"))
    saved = run("settings", "--json").json
    signed = Rules(decks=2, hit_soft_17=True, blackjack_pays="6:5", min_bet=15, side_bets=["21+3"])
    assert (Rules(**saved["rules"]), saved["others"], saved["buy_in"]) == (signed, 2, 300)
    at_the_table.until("pays 6 to 5")
    assert re.search("Bankroll 300.*pays 6 to 5.*Bot 2", host.open().text)
    refused = host.ask("/rules?sign=6D+<b>purple")
    assert (refused.status, "<b>purple" in refused.text) == (400, False)
    assert "purple" in lxml.html.fromstring(refused.text).find_class("bad")[0].text


def test_three_hands_from_a_split_can_be_chosen(host):
    form = host.ask("/rules").text
    offered = lxml.html.fromstring(form).xpath("//select[@name='split_hands']/option/@value")
    assert offered == ["1", "2", "3", "4"]
    worked_out(host, "/rules/save", filled_in(form, split_hands="3"))
    assert run("settings", "--json").json["rules"]["split_hands"] == 3


def test_a_saved_ramp_comes_back_in_its_rows_and_is_saved_as_it_was(host):
    run("settings", "--min-bet", 10, "--ramp=-99:15,2:40,4:2x60")
    before = run("settings", "--json").json["ramp"]
    form = host.ask("/rules").text
    rows = lxml.html.fromstring(form).xpath("//fieldset[@class='ramp']//input/@value")
    assert list(filter(None, rows)) == ["15", "+2", "40", "+4", "2x60"]
    assert "html" in worked_out(host, "/rules/save", filled_in(form))
    assert run("settings", "--json").json["ramp"] == before


@pytest.mark.parametrize(
    ("path", "changes", "cause"),
    [
        ("save", {"decks": "9"}, "1 to 8"),
        ("save", {"decks": "True"}, "1 to 8"),
        ("save", {"min_bet": "lots"}, "lots"),
        ("save", {"min_bet": "50", "max_bet": "10"}, "under"),
        ("save", {"min_bet": "500", "buy_in": "100"}, "buy-in of 100"),
        ("save", {"others": "7"}, "0 to 6"),
        ("save", {"buy_in": ""}, "buy-in"),
        ("save", {"count": "mine"}, "mine"),
        ("save", {"judge": "you"}, "judges by"),
        ("save", {"ramp_lowest": "2-20"}, "2-20"),
        ("save", {"ramp_count": "two", "ramp_bet": "20"}, "two"),
        ("save", {"min_bet": "25", "ramp_count": "2", "ramp_bet": "5"}, "minimum"),
        ("save", {"count": "ko", "indices": "i18"}, "for Hi-Lo"),
        ("save", {"max_bet": "lots"}, "The largest first bet on a hand"),
        ("save", {"sign": "min 0"}, "The least first bet on a hand"),
        ("save", {"side_bets": "bingo"}, "bingo"),
        ("chart", {"penetration": "9" * 400}, "0.95"),
        ("trip", {"hours": "0"}, "hours"),
        ("trip", {"bet": "1e999"}, "bet"),
        ("trip", {"min_bet": "25", "bet": "5"}, "minimum of 25"),
    ],
)
def test_what_cannot_be_is_named_and_nothing_is_saved(host, path, changes, cause):
    answer = worked_out(host, f"/rules/{path}", filled_in(host.ask("/rules").text, **changes))
    assert cause in answer["trouble"]
    assert "--" not in answer["trouble"]
    assert not run("settings", "--json").json["rules"]


@pytest.mark.parametrize(
    ("path", "fields", "status", "cause"),
    [
        ("/drill/poker", None, 404, "no such page"),
        ("/drill/strategy?only=wild", None, 400, "wild"),
        ("/lesson?name=poker", {}, 400, "not a lesson"),
    ],
)
def test_a_page_that_cannot_be_shown_says_why(host, path, fields, status, cause):
    answer = host.ask(path, fields)
    assert (answer.status, cause in words(answer.text)) == (status, True)


def test_progress_shows_what_the_first_release_saved(format_1):
    saved = stats()
    with serving() as server:
        html = Visitor(server.port, server.key).ask("/progress").text
    assert f"{saved['mastered']} of 280 hands mastered" in words(html)
    assert f"Result of {saved['rounds']} rounds {saved['net']:+,.2f}" in words(html)
    assert len(lxml.html.fromstring(html).xpath("//td[@class='fading']")) == saved["mastered"]
    assert html.count("<polyline") == 2


@pytest.mark.parametrize("path", ["/", "/table"])
def test_a_first_page_is_under_200_kb(host, path):
    fetched, waiting = {}, [path]
    while waiting:
        path = waiting.pop()
        text = fetched[path] = host.ask(path).text
        names = re.findall(r'(?:/static/|from "\./|url\(")([\w.]+)"', text)
        waiting += {f"/static/{name}" for name in names} - {*fetched, *waiting}
    assert "/static/base.css" in fetched
    assert ("/static/memory.js" in fetched) == ("/table" in fetched)
    assert sum(len(text.encode()) for text in fetched.values()) < 200_000


def test_a_card_has_as_many_pips_as_it_says():
    for rank in range(2, 11):
        upright, upside_down = pieces.pips(str(rank))
        assert len({*upright, *upside_down}) == rank


def test_chips():
    assert pieces.stack_of(135) == [100, 25, 5, 5]
    assert pieces.stack_of(10**12) == [25000] * 6
    smallest = {1: 1, 5: 1, 7: 1, 15: 5, 25: 5, 100: 25, 10**9: 500}
    for least, chip in smallest.items():
        assert pieces.rack_for(least, has_side_bets=False)[0] == chip
        assert pieces.rack_for(least, has_side_bets=True)[0] == 1


def test_a_screen_reader_is_told_each_card_by_name():
    with serving("As 9d Th 7c") as server:
        page = Visitor(server.port, server.key).open()
        page.answer("10")
    heard = " ".join(frame["said"] for frame in page.frames)
    assert "You: ace of spades, 10 of hearts" in heard
    assert not re.search("[♠♥♦♣]", heard)


def test_what_to_study_next_is_a_way_to_its_page(host):
    play_saved("T T T 8", "10 s")
    with saved_store().transaction(write=True) as sql:
        save_exam(sql, 1, 1, Exam(50, 5, 0.01, -0.004, 10, "soft"))
    ways = re.findall(f'formaction="{host.root}(.*?)"', host.ask("/progress").text)
    assert ways[:2] == ["/lesson?name=soft", "/drill/strategy?only=soft"]
    assert [host.ask(way, {}).status for way in ways[:2]] == [303, 303]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/hand?cards=T+X", '"X" is not a card'),
        ("/hand?cards=T+6&upcard=2+3", "one card"),
        ("/rank?signs=", "Type the sign of a table"),
        ("/rank?signs=6D%0A2D+<b>purple</b>", 'In "2D <b>purple</b>": unknown word'),
        ("/rank?pick=standard&bet=-5", "bet"),
        (
            "/rank?signs=" + "%0A".join(f"min {n}" for n in range(1, 26)).replace(" ", "+"),
            "24 tables",
        ),
    ],
)
def test_a_hand_or_a_table_that_cannot_be_is_named(host, path, cause):
    answer = host.ask(path)
    assert (answer.status, cause in words(answer.text)) == (400, True)


def test_a_hand_is_looked_up_with_its_suits_where_they_count(host):
    """The Wizard of Odds' chart for Spanish 21 hits 6,8 against a 6 only in spades."""
    run("settings", "--rules", SPANISH)
    for suits, move in (("mixed", "Stand"), ("suited", "Stand"), ("spades", "Hit")):
        page = lxml.html.fromstring(host.ask(f"/hand?cards=6+8&upcard=6&suits={suits}").text)
        assert page.xpath("//*[@id='answer']/h2")[0].text == move


def test_damaged_progress_is_no_dead_end_and_sound_progress_is_never_set_aside(host, home):
    play_saved("T T T 8", "60 s")
    host.ask("/transfer/afresh", {})
    assert stats()["bankroll"] == 160
    (home / "progress.sqlite").write_bytes(b"scribbled over" * 99)
    assert "Go back to a backup" in host.ask("/progress").text
    assert "start afresh" in host.ask("/transfer").text
    assert host.ask("/transfer/afresh", {}).status == 200
    assert stats()["bankroll"] == 100
    assert host.ask("/transfer/kept").text == "scribbled over" * 99


def test_your_own_table_is_kept_while_you_play_another_game(host):
    run("settings", "--rules", "8D H17 6:5")
    run("settings", "--rules", "spanish-21")
    worked_out(host, "/rules/save", filled_in(host.ask("/rules?game=blackjack").text))
    assert Rules(**run("settings", "--json").json["rules"]) == load_rules("8D H17 6:5")


def test_home_says_that_a_round_is_open(host):
    assert "A round is open" not in host.ask("/").text
    play_saved("T 9 6 T", "10")
    assert "A round is open" in host.ask("/").text


def test_progress_is_of_your_own_game_after_a_lesson_on_another(host):
    run("learn", SPANISH, "--plain", typed=[""] * 12 + ["s", "h"])
    assert stats()["game"] == SPANISH
    lit = lxml.html.fromstring(host.ask("/progress").text).xpath("//nav/a[@aria-current='true']")
    assert [link.text for link in lit] == ["Blackjack"]


def test_of_several_tables_that_are_saved_only_the_last_is_told(host):
    page = host.open()
    for decks in "1248":
        worked_out(host, "/rules/save", filled_in(host.ask("/rules").text, decks=decks))
    page.until("8 decks")
    assert not re.findall("[124] deck", page.text)
