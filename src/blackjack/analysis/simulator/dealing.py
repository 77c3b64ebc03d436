"""Packing a game and a player into arrays, and running the compiled simulation loop on them."""

import math
from collections.abc import Hashable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import product

import numpy as np

from blackjack.analysis.charts.best import solve
from blackjack.analysis.charts.points import points_by_cards
from blackjack.analysis.counting.deviations import NO_INDICES, Deviations
from blackjack.analysis.counting.index_sets import NONE
from blackjack.analysis.counting.systems import System
from blackjack.analysis.simulator import count_luck, layout, richness
from blackjack.analysis.simulator.effort import effort_by_count
from blackjack.analysis.simulator.guesses import make_guesses
from blackjack.analysis.simulator.layout import Array, Record
from blackjack.analysis.simulator.loading import LOADER
from blackjack.analysis.simulator.moves import counts_that_matter, kernel_columns, moves_by_count
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.analysis.simulator.totals import ALL_COUNTS, Totals, hands_of
from blackjack.engine.actions import INSURE, SURRENDER, offers
from blackjack.engine.cards import ACE, VALUES, Card
from blackjack.engine.columns import column_of
from blackjack.engine.graph import Graph
from blackjack.engine.payout import HOUSE_BLACKJACK, OTHER_BUST, insurance_rate
from blackjack.engine.rules import (
    Rules,
    boxes_a_bet,
    deck_size,
    full_shoe,
    one_deck,
    shoe_size,
    without_stakes,
)
from blackjack.engine.state import HandState

_FINE_COUNT = System("fine", (-9, 5, 6, 8, 11, 6, 4, 0, -3, -7), scale=2)
"""Peter Griffin's closest whole tags. They sort the shoes of a player who does not count."""
_NEVER = 10**9
NO_LOG = np.zeros(0, layout.LOG)


@lru_cache(maxsize=4)
def _graph(rules: Rules) -> Graph:
    """The graph of hand states. It lets the dealer stop on any total, in case the cards run out."""
    return Graph(rules, may_run_out=True)


def _as_dealt(rules: Rules) -> Rules:
    return without_stakes(rules).replace(face_down=rules.face_down)


def dealing_key(scenario: Scenario) -> Hashable:
    """A cache key for a scenario: all that affects the rounds dealt, so no bankroll or limits."""
    strategy = scenario.strategy
    return (
        _as_dealt(scenario.rules),
        scenario.system,
        replace(scenario.counter, ramp=None, indices=NONE),
        scenario.seated,
        scenario.miss_rate,
        repr(scenario.chart),
        frozenset(replace(play, worth=0) for play in strategy.indices.plays),
        strategy.indices.insurance,
        hands_of(scenario.ramp).tobytes(),
        None if scenario.bets else scenario.ramp,
    )


class Dealing:
    """A game and player packed into arrays for the compiled simulation loop, ready to play rounds.
    `raw` turns off variance reduction. `cards` maps each card code in the arrays to a `Card`."""

    def __init__(self, scenario: Scenario, *, raw: bool = False) -> None:
        tables = np.zeros(1, layout.TABLE)
        self.table: Record = tables[0]
        self._is_raw = raw
        self._scenario = scenario
        rules = scenario.rules
        self._graph = _graph(_as_dealt(rules))
        system = scenario.system or _FINE_COUNT
        self._kinds = _kinds(rules, system)
        self.cards = {number: alike[0] for number, alike in self._kinds.items()}
        self._fill_rules(self._graph)
        self._fill_count(system)
        moves = self._fill_players()
        self.table["times_played"] = 1
        guesses = (np.zeros((0, 0, 0)),) * 3 if raw else self._guess(moves)
        self.table["moves"] = moves.shape[:3]
        self.table["guesses"] = [array.shape[:3] for array in guesses]
        self._read = tables, *guesses, moves

    def new_state(self, seed: np.random.SeedSequence) -> Array:
        """A new shoe and seeded random generator for `play`, as an array of one `STATE`."""
        state = np.zeros(1, layout.STATE)
        copies = np.array(list(map(len, self._kinds.values()))) * self._scenario.rules.decks
        state["cards"][0, : copies.sum()] = np.repeat(list(self.cards), copies)
        words = seed.generate_state(6, np.uint64)
        state["random"], state["lottery"], state["slips"] = words[:4], words[4], words[5]
        return state

    def play(self, state: Array, rounds: int, sittings: int = 1, log: Array = NO_LOG) -> Array:
        """Play `rounds` rounds from a new shoe, `sittings` times. Return the `TALLY` of summed
        results, as a flat array of floats."""
        tally = np.zeros(1, layout.TALLY)
        LOADER.load()(self._read, (state, tally, log), rounds if log.size else 0, sittings, rounds)
        return tally.view(float)

    def play_chunk(self, seed: np.random.SeedSequence, rounds: int) -> Array:
        return self.play(self.new_state(seed), rounds)

    def totals(self, batches: Array) -> Totals:
        tallies = batches.view(layout.TALLY)[:, 0]
        rounds, wins, squares, luck = np.moveaxis(tallies["by_count"], 2, 0)
        left = float(tallies["shoes_left"].sum() / rounds.sum())
        played = tallies["nets"].sum(axis=0)
        nets = {
            (int(step) - layout.NETS // 2) / float(self.table["steps_a_bet"]): float(played[step])
            for step in np.flatnonzero(played)
        }
        if self._is_raw:
            return Totals(rounds, wins, squares, left, nets)
        lucky = count_luck.lucky_rounds(self.table, tallies["drift"], rounds.sum())
        return Totals(rounds, wins - luck, squares, left, nets).without(lucky)

    def _guess(self, moves: Array) -> tuple[Array, Array, Array]:
        """Set up variance reduction. Return three tables of the approximate EV after each card: for
        the initial deal, the player's draws and the dealer's draws."""
        table, cut_card = self.table, self._scenario.rules.cut_card
        self._put("depth", np.arange(cut_card) * layout.DEPTHS // cut_card)
        effort = effort_by_count(self._scenario)
        table["chance_measured"], table["times_played"] = effort.clip(max=1), effort.round().clip(1)
        richness.set_levels(table)
        chances, counts = richness.sample_shoes(table)
        planes = (counts.ravel() - table["lowest_count"]).clip(0, len(moves) - 2)
        return make_guesses(table, np.concatenate(chances), moves[planes, :, :, 0].swapaxes(1, 2))

    def _put(self, name: str, values: object) -> None:
        """Copy `values` to the start of the array `self.table[name]`, which may be longer."""
        array = np.asarray(values)
        self.table[name][tuple(map(slice, array.shape))] = array

    def _fill_rules(self, graph: Graph) -> None:
        rules, table, cards = self._scenario.rules, self.table, list(self.cards)
        kind_of = {HandState().taking(rules, card): kind for kind, card in enumerate(graph.cards)}
        kinds = [kind_of[HandState().taking(rules, card)] for card in self.cards.values()]
        pays, classes = np.unique([node.pays for node in graph.hands], axis=0, return_inverse=True)
        self._put("pays", pays)
        for hand, node, pay_class in zip(
            table["hands"], graph.hands, classes.ravel(), strict=False
        ):
            hand["after"][0, cards] = [node.hit[kind] for kind in kinds] if node.hit else 0
            hand["after"][1, cards] = [node.double[kind] for kind in kinds] if node.double else 0
            hand["split"] = node.split or 0
            hand["given_up"] = node.surrender[0] if node.surrender else 0
            hand["switched"] = node.switched[0] if node.switched else 0
            hand["is_face_down"] = node.is_face_down
            hand["pair_rank"] = max(node.state.pair - 1, 0)
            hand["pay_class"] = pay_class
            hand["needs_house"] = node.needs_house
        table["hands"]["may_insure"] = True
        table["hands"]["may_insure"][table["hands"]["given_up"]] = False
        for number, node in enumerate(graph.house):
            table["house_after"][number, cards] = (
                [node.hit[kind] for kind in kinds] if node.hit else number
            )
            table["house_hits"][number] = bool(node.hit)
            table["house_ending"][number] = graph.endings.index(node.ending or OTHER_BUST)
        table["blackjack_rank"] = layout.NO_RANK
        columns = kernel_columns(graph)
        for upcard, face_down in product(VALUES, VALUES):
            shown = (face_down, upcard)[-rules.house_shows :]
            column = table["column"][face_down - 1, upcard - 1] = columns.index(
                column_of(rules, shown)
            )
            table["peeks"][column] = graph.peeked[tuple(sorted(shown))]
            if graph.house[graph.house_node([upcard, face_down])].ending == HOUSE_BLACKJACK:
                table["blackjack_rank"][upcard - 1] = face_down - 1
        self._put("insurance_pays", [float(insurance_rate(False)), float(insurance_rate(True))])
        self._put("full_shoe", full_shoe(rules))
        table["blackjack_ending"] = graph.endings.index(HOUSE_BLACKJACK)
        table["exposed"] = rules.house_shows == 2
        table["pitched"] = rules.face_down and self._scenario.seated > 0
        table["switches"] = rules.switch
        table["size"] = shoe_size(rules)
        table["cut_card"] = rules.cut_card

    def _fill_count(self, system: System) -> None:
        rules, counter, table = self._scenario.rules, self._scenario.counter, self.table
        unseen = np.arange(layout.MOST_CARDS + 1)
        judged = np.array([counter.judged(cards, rules) for cards in unseen.tolist()])
        decks = judged / deck_size(rules)
        table["tags"][list(self.cards)] = list(map(system.steps_of, self.cards.values()))
        table["mean_tags"] = system.steps
        table["nudges"] = system.nudges if system.is_balanced(rules) else 0
        table["first_count"] = system.first_step(rules)
        table["last_count"] = table["first_count"] + np.dot(system.steps, full_shoe(rules))
        table["ace_steps"] = float(counter.ace_side_count) * system.scale
        table["usual_aces"] = table["ace_steps"] * (full_shoe(rules)[ACE - 1] / rules.decks) * decks
        table["per_step"] = 1 / (system.scale * (decks if system.is_balanced(rules) else 1))
        table["miss_chance"] = self._scenario.miss_rate
        table["one_in"] = 1 / np.maximum(unseen, 1)

    def _fill_players(self) -> Array:
        """Write the players' settings to `self.table`, and return the strategy as an array. Its
        first axis has an entry for each count, then one for the other players."""
        scenario, table, rules = self._scenario, self.table, self._scenario.rules
        counts = counts_that_matter(scenario.strategy)
        table["others"] = scenario.seated * boxes_a_bet(rules)
        table["boxes"] = [scenario.boxes_at(count) for count in ALL_COUNTS.tolist()]
        table["is_played"] = hands_of(scenario.ramp) > 0
        table["steps_a_bet"] = _steps_a_bet(table)
        leave_at = scenario.counter.leave_at
        table["leave_at"] = -_NEVER if leave_at is None else leave_at
        table["lowest_count"] = counts[0]
        index = scenario.strategy.indices.insurance
        for upcard in VALUES:
            offered = offers(rules, HandState(score=5, cards=2), upcard)
            table["offers_surrender"][upcard - 1] = SURRENDER in offered
            insures = INSURE in offered and index is not None
            table["insure_at"][upcard - 1] = index if insures else _NEVER

        if rules.switch:
            charts = solve(rules).chart, scenario.strategy.chart
            table["points"] = [points_by_cards(chart, rules) for chart in charts]
        own = moves_by_count(self._graph, scenario.strategy, counts)
        others = own[:1]
        if scenario.others:
            by_the_chart = Deviations(solve(rules).chart, NO_INDICES)
            others = moves_by_count(self._graph, by_the_chart, range(1))
        return np.concatenate([own, others])


def _steps_a_bet(table: Record) -> float:
    """The bins per unit bet in the histogram of round results, so that each result has its own bin.
    Very odd payouts would need more bins than there is room for, and then results are rounded."""
    pays = np.unique(np.append(table["pays"], table["insurance_pays"]))
    exact = math.lcm(*(Fraction(pay).limit_denominator(10**4).denominator for pay in pays.tolist()))
    most = max(table["boxes"].max(), 1) * (layout.MOST_HANDS * np.abs(pays).max() + 1)
    return min(exact, layout.NETS // 2 / float(most))


def _kinds(rules: Rules, system: System) -> dict[int, list[Card]]:
    """A deck's cards in groups that the rules and count treat alike, keyed by an integer code."""
    alike: dict[object, list[Card]] = {}
    for card in sorted(one_deck(rules), key=lambda card: card.card_value):
        alike.setdefault((HandState().taking(rules, card), system.steps_of(card)), []).append(card)
    numbered: dict[int, list[Card]] = {}
    for cards in alike.values():
        number = cards[0].card_value - 1
        while number in numbered:
            number += layout.NEXT_KIND
        numbered[number] = cards
    return numbered
