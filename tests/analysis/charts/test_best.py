import pytest

from blackjack import Rules, best_chart, hand_value, read_chart, table_value
from blackjack.analysis.solver.rounds import round_value
from blackjack.analysis.solver.variations import variations
from blackjack.engine.rules import PRESETS
from tests.support import SPANISH, forget_the_solvers_work, reference, rules_of, run


@pytest.mark.parametrize(("decks", "hits"), [("6", "false"), ("6", "true"), ("1", "false")])
def test_the_chart_is_the_published_one(decks, hits):
    rows = [r for r in reference("charts.csv") if (r["decks"], r["hit_soft_17"]) == (decks, hits)]
    expected = {"hard": {}, "soft": {}, "pairs": {}}
    for row in rows:
        expected[row["table"]][row["hand"]] = dict(list(row.items())[4:])
    assert best_chart(rules_of(rows[0]).replace(surrender="late")).as_dict() == expected


@pytest.mark.parametrize("preset", PRESETS)
def test_a_chart_falls_just_short_of_best_play(preset):
    value = table_value(preset)
    assert 0 < value.player_ev - value.chart_ev < 0.0005


def test_early_ten_has_earlys_chart_but_for_the_ace():
    charts = [
        best_chart(Rules(surrender=kind)).as_dict() for kind in ("early-ten", "early", "none")
    ]
    for table, rows in charts[0].items():
        for hand, codes in rows.items():
            assert codes == charts[1][table][hand] | {"A": charts[2][table][hand]["A"]}
    assert charts[0]["hard"]["14"]["10"] == "Rh"


def test_where_a_22_pushes_the_chart_hits_more():
    """A 2 or a 4 often ends on 22, so standing on a low total gains less."""
    hard = best_chart(Rules(house_22_pushes=True)).as_dict()["hard"]
    assert [hard["12"]["4"], hard["13"]["2"], hard["13"]["6"]] == ["H", "H", "S"]


def test_without_splits_a_pair_plays_as_its_total():
    chart = best_chart("classic").as_dict()
    assert chart["pairs"]["8"] == chart["hard"]["16"]
    assert set(chart["pairs"]["A"].values()) == {"H"}


def test_near_a_charlie_the_move_goes_by_the_cards_held():
    chart = run("chart", "--rules", "charlie", "--json").json
    assert chart["soft"]["21"]["6"] == "S"
    assert set(chart["by_cards"]["4"]["soft"]["21"].values()) == {"H"}  # it cannot bust, so it wins
    assert "soft 21 (4 cards) H H H" in run("chart", "--rules", "charlie").words


@pytest.mark.parametrize("preset", ["atlantic-city", "charlie"])
def test_the_card_fits_80_columns_and_has_a_legend(preset):
    out = run("chart", "--rules", preset).out
    assert max(map(len, out.splitlines())) <= 80
    assert "double, else hit" in out


def test_a_file_that_cannot_be_written(tmp_path):
    assert run("chart", "--output", tmp_path / "card.pdf").refused(".html")
    assert run("chart", "--output", tmp_path / "none" / "card.csv").refused("cannot write")


def test_the_edge_command():
    assert run("edge", "--json").json["player_ev"] == pytest.approx(-0.004028702361, abs=1e-9)
    text = run("edge").words
    assert "Best for the cards held 0.403%" in text
    assert "dealer hits soft 17 0.615% +0.213%" in text  # both edges are in edges.csv


def test_tables_that_share_the_houses_odds_are_worth_what_they_are_alone():
    rules = Rules(decks=1, surrender="late")
    for variation in variations(rules, round_value(rules))[::3]:
        forget_the_solvers_work()
        assert variation.player_ev == pytest.approx(round_value(variation.rules), abs=1e-12)


def test_split_aces_that_may_split_again_are_valued_so_near_a_charlie():
    """They take one card each whatever the Charlie, so it cannot change their worth."""
    with_charlie, without = (Rules(resplit_aces=True, charlie=cards) for cards in (5, 0))
    splits = [hand_value("A A", "6", rules).ev["split"] for rules in (with_charlie, without)]
    assert splits[0] == pytest.approx(splits[1], abs=1e-12)
    assert best_chart(with_charlie).as_dict()["pairs"]["A"]["6"] == "P"


def test_a_spanish_chart_has_the_published_finer_rows():
    """The Wizard of Odds' chart for Spanish 21, where the dealer hits a soft 17."""
    chart = best_chart(SPANISH).as_dict()
    assert chart["hard"]["11"]["10"] == "Dh"
    assert chart["by_cards"]["3"]["hard"]["11"]["10"] == "H"
    assert chart["hard"]["14"]["6"] == chart["by_bonus"]["suited"]["hard"]["14"]["6"] == "S"
    assert chart["by_bonus"]["spades"]["hard"]["14"]["6"] == "H"
    rescued = [upcard for upcard, code in chart["doubled hard"]["16"].items() if code == "Rs"]
    assert rescued == ["8", "9", "10", "A"]
    words = run("chart", "--rules", SPANISH).words
    assert "doubled hard 6-16 S S S S S S Rs Rs Rs Rs" in words
    assert "hard 13 (4+ cards) H H H H H H H H H H" in words


@pytest.mark.parametrize("form", ["csv", "md", "html", "json"])
def test_a_chart_with_every_kind_of_row_is_read_back_whole(tmp_path, form):
    rules, file = f"{SPANISH}, redoubling", tmp_path / f"card.{form}"
    if form == "json":
        file.write_text(run("chart", "--rules", rules, "--json").out)
    else:
        assert run("chart", "--rules", rules, "--output", file).code == 0
    reading = read_chart(file, rules=rules)
    assert reading.chart.as_dict() == best_chart(rules).as_dict()
    assert not [note for note in reading.notes if "Not in the chart" in note]
    notes = " ".join(read_chart(file).notes)
    assert all(f"Rows {kind}" in notes for kind in ("by the number", "for bonus", "for a doubled"))
