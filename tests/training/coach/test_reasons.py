"""In every cell: the reason is true, and so is the rule of thumb."""

import re
from collections import Counter

import pytest

from blackjack import Rules, best_chart, hand_value, read_chart, table_value
from blackjack.analysis.charts.chart import PAIRS, ROWS, Cell
from blackjack.analysis.counting.counter import CardCounter
from blackjack.analysis.solver.typed import typed_view
from blackjack.engine.cards import value_name
from blackjack.engine.columns import column_name, columns_of
from blackjack.engine.rules import PRESETS
from blackjack.training.coach.coach import Coach
from blackjack.training.coach.hands import candidates
from blackjack.training.coach.reasons import DOING, reason, values_text
from blackjack.training.coach.short_list import short_list
from blackjack.training.coach.thumb_words import exceptions_text, rule_for
from tests.support import run

TABLES = PRESETS | {"odd": Rules(surrender="early", house_22_pushes=True, peek=False)}
NAMES = {
    "stand": "[Ss]tand|take the risk|keep what you have|wins \\d+% of the time",
    "hit": "[Hh]it|(?:take a|[Aa]nother|[Aa]ny|[Aa]|more) card|cards would raise",
    "double": "[Dd]oubl",
    "split": "[Ss]plitting|two hands|Apart",
    "surrender": "Giving up",
}
"""The words in which a reason may speak of each move."""
ARGUES_FOR = {
    "stand": "take the risk|standing loses less|keep what you have|would trade|already wins",
    "hit": "smaller risk|take a card|take it|so hit|and hit",
    "double": "so double the bet|Even with twice the bet|and double",
    "split": "Even with a second bet|Apart, each makes 21",
    "surrender": "Giving up loses just",
}


def total(values):
    return sum(values) + 10 * (1 in values and sum(values) <= 11)


def true_figures(rules, values, upcard, value):
    """Each pattern that a reason may have, with its figure worked out afresh."""
    left = Counter({card: 4 * rules.decks * (4 if card == 10 else 1) for card in range(1, 11)})
    left.subtract([*values, upcard])

    def next_card(test):
        return sum(n for card, n in left.items() if test(total([*values, card]))) / left.total()

    house, mine = value.house_chances, total(values)
    beaten = sum(chance for end, chance in house.items() if end.isdecimal() and int(end) < mine)
    return {
        r"dealer busts (?:only )?(\d+)%": house["bust"],
        r"wins (?:only )?(\d+)%": house["bust"] + beaten,
        r"busts? you (\d+)%": next_card(lambda score: score > 21),
        r"18 or more (\d+)%": next_card(lambda score: 18 <= score <= 21),
        r"(\d+)% of the cards would leave you under 17": next_card(lambda score: score < 17),
        r"[Oo]nly (\d+)% of the cards would raise": next_card(lambda score: mine < score <= 21),
        r"next card (\d+)%": left[10] / left.total(),
    }


# The other presets give no kind of reason that these do not.
@pytest.mark.parametrize("table", ["standard", "charlie", "atlantic-city", "odd"])
@pytest.mark.usefixtures("hands_solved_once")
def test_each_reason_has_the_solvers_figures_and_answers_the_move_that_was_made(table):
    rules = TABLES[table]
    coach = Coach(rules, CardCounter())
    for cell, hands in candidates(rules).items():
        values = max(hands, key=lambda hand: hand.chance).values
        typed = [*map(value_name, values)], value_name(cell.upcard), rules
        value, view = hand_value(*typed), typed_view(*typed, "")
        figures = true_figures(rules, values, cell.upcard, value)
        for made in set(value.ev) - {value.best}:
            why = coach.why(view, value.best, made)
            text = reason(why)
            argued = {move for move, words in ARGUES_FOR.items() if re.search(words, text)}
            assert argued <= {value.best}, text
            assert argued or made in ("double", "surrender"), text
            assert re.search(NAMES[made], text) or re.search("at once", text), (made, text)
            assert "Doubling" not in text or made == "double", text
            assert text.count(". ") <= 1 + rules.house_22_pushes

            checked = 0
            for pattern, share in figures.items():
                for figure in re.findall(pattern, text):
                    assert int(figure) == pytest.approx(100 * share, abs=0.5001), text
                    checked += 1
            assert checked == text.count("%"), text
            if found := re.search(r"from an? (\w+) up would bust", text):
                assert sum(values) + int(found[1].replace("ace", "1")) == 22
            if value.best == "surrender":
                assert f"{DOING[made]} loses {-10 * value.ev[made]:.2f} of every 10" in text
            assert "favourite" not in text or value.ev["double"] > 0
            assert rule_for(why).startswith("Rule of thumb: ")


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_each_rule_of_thumb_agrees_with_the_chart_except_where_it_says(rules):
    short, chart = short_list(rules), best_chart(rules).as_dict()

    def by_the_rules(cell):
        for thumb in (
            it for it in short.thumbs if it.table == cell.table and cell.hand in it.hands
        ):
            code = dict(thumb.exceptions).get(cell, thumb.code_against(cell.upcard))
            return by_the_rules(cell.as_total) if code == "N" else code
        return by_the_rules(cell.as_total) if cell.table == PAIRS else "H"

    rows = [Cell(table, hand, 0) for table in ROWS for hand in ROWS[table]]
    for cell in (row.against(column) for row in rows for column in columns_of(rules)):
        code = by_the_rules(cell)
        if cell in short.surrenders:
            code = f"R{code[-1].lower()}"
        assert code == chart[cell.table][cell.hand_name][column_name(cell.upcard)], cell
    assert len(short.thumbs) <= 15 * rules.house_shows
    for thumb in short.thumbs:
        assert ("But" in exceptions_text(thumb)) == bool(thumb.exceptions)


def test_the_rules_read_as_a_book_has_them():
    listed = run("chart", "--short", "--rules", "atlantic-city", "--json").json["rules"]
    rules = [f"{item['rule']} {item['exceptions']}".strip() for item in listed]
    for rule in (
        "Surrender hard 15 against 10, and hard 16 against 9, 10 or ace. "
        "But not a pair of 8s against 9, 10 or ace.",
        "With hard 13 to 16, stand against 2 to 6, and otherwise hit.",
        "With a pair of 4s, 5s or 10s, do not split. But split a pair of 4s against 5 or 6.",
    ):
        assert rule in rules


def test_no_rule_names_a_double_that_the_table_forbids():
    listed = run("chart", "--short", "--rules", "D9", "--json").json["rules"]
    assert listed[0] == {"rule": "With hard 8 or less, always hit.", "exceptions": ""}


@pytest.mark.parametrize("name", ["short.csv", "short.md", "short.html"])
def test_the_card_says_what_it_costs(tmp_path, name):
    assert run("chart", "--short", "--output", tmp_path / name).code == 0
    cost = run("chart", "--short", "--json").json["cost"]
    assert 0 < cost < 0.0005
    if name.endswith(".csv"):
        chart = read_chart(tmp_path / name).chart
        assert table_value().chart_ev - table_value(chart=chart).chart_ev == pytest.approx(cost)
    else:
        assert f"cost {cost:.2%} of your bet" in (tmp_path / name).read_text()


def test_hand_gives_the_reason():
    assert run("hand", "T 3", "5", "--json").json["why"] == (
        "With a 5 showing, the dealer busts 42% of the time. "
        "Any card from a 9 up would bust you, so let the dealer take the risk."
    )
    assert "Just these cards are an exception" in run("hand", "T 2", "4").words


def test_values_cannot_be_taken_for_chances():
    assert values_text({"hit": -0.45, "stand": -0.5}, 10) == (
        "Hitting loses 4.50 of your 10, on average. Standing loses 5.00."
    )
