"""The browser speaks a player's words: never a flag, a key or a terminal's command."""

import re
from contextlib import closing
from dataclasses import fields

import pytest

from blackjack import InputError, Rules
from blackjack.files.paths import progress_path
from blackjack.training.course.lessons import LESSONS
from blackjack.training.drills.catalogue import DRILLS
from tests.support import run, table
from tests.ui.web.support import Visitor, filled_in, serving, words, worked_out

NOT_A_PLAYERS = re.compile(
    r"--[a-z]|[a-z]_[a-z]|-99|top:|i18|fab4|perfect-pair|lucky-l|royal-match|match-the"
    r"|blackjack (play|web|train|learn|settings|plan|stats)|\b[Tt]ype [a-z]\b"
)
"""A flag, a key, a name that is only typed, or a terminal's command."""
COUNTER = {
    "rules": Rules(min_bet=15, surrender="late", side_bets=("perfect-pairs", "lucky-ladies")),
    "buy_in": 500,
    "judge": "count",
    "ramp": "-99:15,2:40",
}
PAGES = ("/", "/learn", "/drills", "/progress", "/rules", "/friends", "/nothing")
MOST_ANSWERS = 12


def strange_words(*htmls):
    """Each with what stands around it. What is only spoken, or shown as a hint, counts too."""
    html = " ".join(htmls)
    hints = re.findall('(?:title|aria-label|placeholder)="(.*?)"', html)
    text = re.sub(r"http://\S+|\S+\.sqlite", "", " ".join([words(html), *hints]))
    return [text[max(it.start() - 30, 0) : it.end() + 30] for it in NOT_A_PLAYERS.finditer(text)]


def all_shown(page):
    frames = [frame[part] for frame in page.frames for part in ("felt", "page", "talk", "said")]
    return [*page.regions.values(), *frames]


def stumble_through(page):
    """Give the first answer on offer to each question, and then stop. Returns all that was seen."""
    seen = []
    for _ in range(MOST_ANSWERS):
        while not page.regions["controls"].strip() and 'class="waiting' in page.regions["talk"]:
            page.read()
        if not page.regions["controls"].strip():
            break
        seen += page.regions.values()
        offered = re.findall(r'data-command="([^"]*)"', page.regions["controls"])
        number = "15" if "Your bet?" in page.regions["felt"] else "2"
        page.answer(offered[0] if offered else number)
    page.post("quit")
    page.until("Your progress")
    page.close()
    return [*seen, *all_shown(page)]


@pytest.mark.parametrize("share", [False, True])
def test_the_pages(share, format_3):
    with serving(share=share, **COUNTER) as server:
        host = Visitor(server.port, server.key)
        shown = [host.ask(path).text for path in PAGES]
        shown.append(Visitor(server.port, server.invitation if share else None).ask("/join").text)
    assert "Perfect Pairs" in words(shown[PAGES.index("/rules")])
    assert strange_words(*shown) == []


def test_the_table_with_all_that_can_be_asked_and_refused():
    with serving("9h T 9c 8", **COUNTER) as server:
        page = Visitor(server.port, server.key).open()
        page.answer("", "lots", "5", "15+1+1+1", "9x15", "advice", "buy", "help")
        page.answer("15+5")
        assert [page.post(refused) for refused in ("fold", "table")] == [204, 204]
        page.answer("stand")
        for aside in ("count", "rules", "last", "review", "words", "chart"):
            page.post(aside)
        while not any("Your count" in frame["page"] for frame in page.frames):
            page.read()
        assert "Perfect Pairs" in page.text
        assert strange_words(*all_shown(page)) == []


def test_the_lessons_and_the_drills():
    seen = []
    with serving(**COUNTER) as server:
        host = Visitor(server.port, server.key)
        for lesson in LESSONS:
            host.ask(f"/lesson?name={lesson.name}", {})
            seen += stumble_through(host.open("/lesson"))
        for name in DRILLS:
            seen += stumble_through(host.open(f"/drill/{name}"))
    assert strange_words(*seen) == []


def test_the_forms_refusals():
    signs = ["9D", "min 0", "max 0", "sp9", "99:1", "99%", "3 cards win", "15", "mine.toml"]
    signs += ["21+3 21+3", "perfect pairs:1", "lucky ladies:1.234", "perfect pears"]
    with serving() as server:
        host = Visitor(server.port, server.key)
        form = host.ask("/rules").text
        wrong = [{key.name: "purple"} for key in fields(Rules) if key.name != "side_bets"]
        wrong += [{"sign": sign} for sign in signs]
        wrong += [{"ramp_lowest": "lots"}, {"ramp_lowest": "5", "min_bet": "25"}]
        said = [worked_out(host, "/rules/save", filled_in(form, **one))["trouble"] for one in wrong]
        said.append(host.ask("/rules?sign=mine.toml").text)
    assert strange_words(*said) == []


def test_the_library_still_names_the_key():
    with pytest.raises(InputError, match=r"^min_bet must be a whole number"):
        Rules(min_bet=0)


def test_a_save_that_is_damaged_or_in_use():
    run("settings", "--decks", 2)
    with serving() as server:
        host = Visitor(server.port, server.key)
        with closing(table(saved=True)):
            said = [host.open().trouble]
        progress_path().write_text("not a database")
        said += [host.open("/lesson").trouble, host.ask("/").text]
    assert "damaged" in said[1]
    assert strange_words(*said) == []
