"""Renders the state and events of a game, lesson or drill as HTML fragments for its page."""

from functools import lru_cache
from typing import Any, TypedDict

from markupsafe import Markup, escape

from blackjack.report.figures import Currency
from blackjack.training.drills.script import Summary
from blackjack.training.state import ChartPage, Felt, Moment, ShownBox, State, TextPage
from blackjack.training.table.seating import Person
from blackjack.ui.web import grids
from blackjack.ui.web.speech import spoken
from blackjack.ui.web.templating import drawn, macro

REGIONS = ("bar", "furniture", "felt", "count", "talk", "controls", "asides")
_KEPT = 512


class Frame(TypedDict):
    """One game event, such as a deal, as it is sent to the browser.

    Three fields are HTML, or "" if unused: `felt` is the table, `page` is a help page or chart
    shown over the table, and `talk` is the messages shown beside it.
    """

    felt: str
    page: str
    said: str
    motion: str
    seconds: float
    is_timed: bool
    hold: str
    talk: str


def frames(moments: list[Moment]) -> list[Frame]:
    return [
        Frame(
            felt=_felt(moment.felt) if moment.felt else "",
            page=_page(moment.page) if moment.page else "",
            said=spoken(moment),
            motion=moment.motion.name.lower(),
            seconds=moment.seconds,
            is_timed=moment.is_timed,
            hold=moment.hold,
            talk=_part("talk", moment.notices, "", "", False) if moment.hold else "",
        )
        for moment in moments
        if moment.felt or moment.page or moment.said
    ]


def regions(state: State, ending: str | None) -> dict[str, str]:
    """Return the HTML of each region of the page, by region name.

    `ending` is the HTML to show once play is over. If given, it replaces the table and controls.
    """
    parts: dict[str, str] = dict.fromkeys(REGIONS, "")
    parts["bar"] = _part("bar", state.status, state.progress, state.shoe)
    if ending is not None:
        return parts | {"felt": ending}
    return parts | {
        "furniture": _part("furniture", state.shoe, state.printed),
        "count": escape(state.count_line),
        "felt": _part("menu", state.menu) if state.menu else _felt(state.felt),
        "talk": _part("talk", state.notices, state.waiting, state.about, bool(state.shoe)),
        "controls": ""
        if state.menu
        else _part("controls", state.choices, state.entry, state.felt.answers),
        "asides": _part("asides", state.asides),
    }


def review(person: Person, has_open_round: bool, is_host: bool) -> Markup:
    return macro(
        "parts/endings", "leaving", person.review, person.saved_tokens, has_open_round, is_host
    )


def summary(said: Summary, way_back: str) -> Markup:
    return macro("parts/endings", "stopping", said, drawn(said.report), way_back)


# Seven people are shown much the same thing, again and again, so each part is drawn only once.


@lru_cache(maxsize=_KEPT)
def _part(name: str, *values: Any) -> Markup:
    return macro("parts/stage", name, *values)


@lru_cache(maxsize=_KEPT)
def _box(box: ShownBox, number: int, boxes: int, _currency: str) -> Markup:
    return macro("parts/felt", "box", box, number, boxes)


@lru_cache(maxsize=_KEPT)
def _around_the_boxes(felt: Felt) -> Markup:
    return macro("parts/felt", "house_and_caption", felt)


def _felt(felt: Felt) -> Markup:
    if not felt.house:
        return macro("parts/felt", "loose", felt)
    boxes = [
        _box(box, number, len(felt.boxes), Currency.sign) for number, box in enumerate(felt.boxes)
    ]
    above = _around_the_boxes(felt._replace(boxes=()))
    has_others = any(box.is_computer or box.is_friend for box in felt.boxes)
    return macro("parts/felt", "table", above, boxes, has_others)


def _page(page: TextPage | ChartPage) -> Markup:
    if isinstance(page, TextPage):
        return macro("parts/reading", "text", page)
    return macro(
        "parts/reading", "chart", page, grids.of_chart(page.chart, page.marked, page.how_to_read)
    )
