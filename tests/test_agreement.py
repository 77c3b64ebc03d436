"""The drill, the coach, the printed indices and the simulator give one move, at every count."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement, cycle, product

import pytest

from blackjack import Action, Card, Hand, Rules, best_chart
from blackjack.analysis.charts.chart import CODES, Spot
from blackjack.analysis.counting.counter import CardCounter
from blackjack.analysis.counting.index_sets import why_no_indices
from blackjack.analysis.simulator.moves import moves_by_count
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.engine.actions import MOVES, open_moves
from blackjack.engine.graph import graph_of
from blackjack.engine.rules import PRESETS
from blackjack.engine.state import HandState
from blackjack.training.coach.coach import Coach
from blackjack.training.drills.hands import Question
from tests.support import run
from tests.training.drilling import drill, is_right, question_in

pytestmark = pytest.mark.usefixtures("hands_solved_once")


TABLES = [
    (name, soft, surrender)
    for name, rules in PRESETS.items()
    if not why_no_indices(rules)
    for soft, surrender in product(("H17", "S17"), ("none", "late"))
]
COUNTS = range(-12, 13)
RUNNING_COUNTS = range(-28, 9)
RANKS = ["A", *map(str, range(2, 11))]
MOVE = "hit|stand|double|split|surrender|insure|decline"
ROW = re.compile(rf"^(any hand|\w+ \d+|\w+,\w+) +(\w+) +({MOVE}) +(\S+) +({MOVE})", re.MULTILINE)
IN_TURN = ("surrender", "split", "double", "stand")


def rank(card):
    return RANKS[card.card_value - 1]


class Reader:
    """Someone who has only the printed list and the chart, and asks each question in turn."""

    def __init__(self, printed, rules):
        self.rules, self.chart, self.rows = rules, best_chart(rules), {}
        for hand, upcard, play, index, below in ROW.findall(printed):
            question = next((move for move in IN_TURN if move in (play, below)), "insure")
            self.rows[hand, upcard, question] = play, int(index), below

    def moves(self, question, counts):
        if "insure" in question.legal:
            return [self._by_row(("any hand", "A", "insure"), at) or "decline" for at in counts]
        hand, upcard = question.hand, rank(question.upcard)
        spot = Spot.of(question.view(self.rules))
        charted = self._charted(spot)
        if self.chart.differs(self.chart.cell(spot)):
            return [self.chart.move(spot) for _ in counts]
        names = [f"{'soft' if hand.soft else 'hard'} {hand.score}"]
        if spot.pair:
            names.insert(0, f"{rank(hand.cards[0])},{rank(hand.cards[0])}")
        asked = [move for move in IN_TURN if move in question.legal]
        return [self._move(asked, names, upcard, charted, count) for count in counts]

    def _move(self, asked, names, upcard, charted, count):
        for move in asked:
            its_names = names[:1] if move == "surrender" and "split" in charted else names
            by_rows = [self._by_row((name, upcard, move), count) for name in its_names]
            answer = next(filter(None, by_rows), move if move in charted else None)
            if answer == move:
                return move
        return "hit"

    def _by_row(self, key, count):
        if key not in self.rows:
            return None
        play, index, below = self.rows[key]
        return play if count >= index else below

    def _charted(self, spot):
        moves = CODES[self.chart.code(self.chart.cell(spot))]
        as_total = CODES[self.chart.code(self.chart.cell(spot._replace(pair=0)))]
        return {*moves, *(move for move in as_total if "split" in moves and move != "surrender")}


def first_hands(rules):
    """Each total and pair against each upcard. The ways to make a total take turns."""
    cards, alike = [Card("♠", name) for name in RANKS], defaultdict(list)
    for two in combinations_with_replacement(cards, 2):
        if (hand := Hand(list(two))).score < 21:
            alike[hand.score, hand.soft, hand.pair].append(hand)
    for hands in alike.values():
        for upcard, hand in zip(cards, cycle(hands)):
            yield Question(hand, upcard, open_moves(rules, hand, upcard.card_value))


class QuickCounter(CardCounter):
    """It counts each shoe once, since the same few come with every hand."""

    playing_count = cache(CardCounter.playing_count)


def at_count(view, count):
    """Exactly one deck is unseen, so that its Hi-Lo count is the true count. Without the 10s, the
    running count ends at +4, and so two decks are, with some small cards more or less."""
    if view.rules.spanish_decks:
        small = [8 - (count + 4 + step) // 5 for step in range(5)]
        return replace(view, unseen=(8, *small, 8, 8, 8, 24))
    small = [4 - (count + step) // 5 for step in range(5)]
    neutral = [4 + (count + step) // 3 for step in range(3)]
    return replace(view, unseen=(4, *small, *neutral, 16))


@pytest.fixture(autouse=True)
def no_measures(tmp_path, monkeypatch):
    """They are slow, and no move goes by them. What lacks them stays out of the run's cache."""
    monkeypatch.setattr("blackjack.analysis.counting.efficiency.measures", lambda rules, system: {})
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.mark.parametrize(("preset", "soft", "surrender"), TABLES)
def test_one_move_at_every_count(preset, soft, surrender):
    rules = Rules.preset(preset).replace(hit_soft_17=soft == "H17", surrender=surrender)
    flags = ["--rules", preset, "--surrender", surrender]
    printed = run("indices", *flags, "--hit-soft-17" if soft == "H17" else "--no-hit-soft-17")
    reader = Reader(printed.out, rules)
    assert len(reader.rows) >= 18, printed

    coach = Coach(rules, QuickCounter(), "count")
    graph, counts = graph_of(rules), RUNNING_COUNTS if rules.spanish_decks else COUNTS
    simulated = Scenario.of(rules, indices="top:22").strategy
    kernels_moves = moves_by_count(graph, simulated, range(-99, 100))
    for question in first_hands(rules):
        view, number = question.view(rules), graph.numbers[HandState.of(rules, question.hand)]
        for count, move in zip(counts, map(Action, reader.moves(question, counts)), strict=True):
            in_the_kernel = kernels_moves[count + 99, number, question.upcard.card_value - 1, 0]
            assert MOVES[in_the_kernel] is move, (question, count)
            verdict = coach.judge(at_count(view, count), move, 1)
            assert (verdict.count, verdict.better, verdict.is_mistake) == (count, move, False)

    with drill("deviations", rules, saved=False) as hands:
        for number in range(120):
            question = question_in(hands)
            count = int(re.search(r"count (\S+)\.", hands.state().situation)[1])
            (move,) = reader.moves(question, [count])
            other = next(action for action in question.legal if action != move)
            assert is_right(hands, other if number % 3 else move) == (number % 3 == 0)
