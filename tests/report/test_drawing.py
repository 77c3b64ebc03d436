import lxml.html
import pytest

from blackjack.report.html import as_html
from blackjack.report.parts import Aside, Bars, Curve, Figure, Figures, Table, Tip, ticks
from blackjack.ui.plain.lines import show

TEXT = "<b>[bold]&'\""
REPORT = [
    TEXT,
    Aside(TEXT),
    Table([TEXT, f">{TEXT}"], [[TEXT, TEXT]]),
    Figures([Figure(TEXT, TEXT, TEXT)]),
    Curve(TEXT, [0, 1], [0, 0]),
    Bars(TEXT, [1], [-2], [TEXT]),
]


def test_all_text_stays_text_in_each_drawing(capsys):
    page = lxml.html.fromstring(as_html(REPORT))
    show(*REPORT)
    assert page.text_content().count(TEXT) == capsys.readouterr().out.count(TEXT) == 12


def test_a_tip_is_only_for_the_terminal(capsys):
    show(Tip("Give --rounds."))
    assert (capsys.readouterr().out, as_html([Tip("Give --rounds.")])) == ("Give --rounds.\n", "")


def test_a_curve_puts_its_points_on_its_ticks():
    plot = lxml.html.fromstring(as_html([Curve("", [0, 10, 20], [0, 40, -20])]))
    across = {it.text: it.get("x") for it in plot.xpath("//text[@text-anchor='middle']")}
    rules = [path.split()[1].partition("H")[0] for path in plot.xpath("//path/@d")]
    up = dict(zip(plot.xpath("//text[@text-anchor='end']/text()"), rules, strict=True))
    places = [(across["0"], up["0"]), (across["10"], up["40"]), (across["20"], up["-20"])]
    assert plot.xpath("//polyline/@points") == [" ".join(map(",".join, places))]
    assert float(up["40"]) < float(up["0"]) < float(up["-20"])


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [(0, 2, "0 1 2"), (0, 0.42, "0 0.1 0.2 0.3 0.4"), (-25_000, 31_000, "-20k -10k 0 10k 20k 30k")],
)
def test_ticks_are_at_round_numbers(low, high, labels):
    assert [label for _, label in ticks(low, high)] == labels.split()
