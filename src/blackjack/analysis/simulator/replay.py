"""Playing the simulator's shoes again on the game engine, so each round can be read and checked."""

import math
from collections.abc import Iterator, MutableSequence
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

import numpy as np

from blackjack.analysis.charts.best import solve
from blackjack.analysis.counting.company import CountersTable
from blackjack.analysis.simulator import layout
from blackjack.analysis.simulator.dealing import Dealing
from blackjack.analysis.simulator.layout import Array
from blackjack.analysis.simulator.runner import Run, chunk_seed, chunk_size
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.engine.actions import Action
from blackjack.engine.cards import Card
from blackjack.engine.dealer import Dealer
from blackjack.engine.players import Player
from blackjack.engine.results import Result
from blackjack.engine.rules import boxes_a_bet, new_deck
from blackjack.errors import BlackjackError


class Replayed(NamedTuple):
    """One replayed round: the player's result and moves. `bet_count` is the count before the deal,
    or None if the player does not count cards."""

    result: Result
    moves: list[Action]
    bet_count: int | None


class SameOrder(Random):
    """A fake `Random` whose shuffles put the shoe, and then its discards, in the order `dealt`."""

    def __init__(self, dealt: list[Card]) -> None:
        super().__init__()
        self._dealt = dealt

    def shuffle(self, cards: MutableSequence[Any]) -> None:
        order, self._dealt = self._dealt[: len(cards)], self._dealt[len(cards) :]
        cards[:] = order[::-1]


def replay(scenario: Scenario, run: Run) -> Iterator[Replayed]:
    """Yield each simulated round, without variance reduction, as the game engine replays it. Raise
    BlackjackError if the engine and the simulator pay differently."""
    for cards, rounds in _shoes(Dealing(scenario, raw=True), run):
        table = _table(scenario, cards)
        for net, count in rounds[["net", "count"]].tolist():
            played, bet = _play(table, scenario, count), scenario.ramp.at(count).bet
            if not math.isclose(played.result.net, net * bet, abs_tol=1e-9):
                raise BlackjackError(f"the engine pays {played.result.net}, not {net * bet}.")
            yield played


def _shoes(dealing: Dealing, run: Run) -> Iterator[tuple[list[Card], Array]]:
    """Yield a pair for each simulated shoe: its cards in order, and a `LOG` array of its rounds."""
    size = chunk_size(run.rounds)
    for chunk, first in enumerate(range(0, run.rounds, size)):
        log = np.zeros(min(size, run.rounds - first), layout.LOG)
        dealing.play(dealing.new_state(chunk_seed(run, chunk)), len(log), log=log)
        # Once more, shoe by shoe, to stop while the cards lie as they were dealt.
        state = dealing.new_state(chunk_seed(run, chunk))
        for rounds in np.split(log, np.flatnonzero(log["start"] == 0)[1:]):
            dealing.play(state, len(rounds))
            yield [dealing.cards[card] for card in state["cards"][0].tolist()], rounds


def _table(scenario: Scenario, cards: list[Card]) -> CountersTable:
    """A game table with the scenario's players, whose dealer deals `cards` in order."""
    dealer, chart = Dealer(scenario.rules, Player("")), solve(scenario.rules).chart
    dealer.deck = new_deck(scenario.rules, SameOrder(cards))
    dealer.deck.shuffle()
    return CountersTable(dealer, scenario.seated, scenario.counter, scenario.strategy, chart)


def _play(table: CountersTable, scenario: Scenario, count: int) -> Replayed:
    boxes = scenario.boxes_at(count) // boxes_a_bet(scenario.rules)
    choices = table.play_round(Fraction(str(scenario.ramp.at(count).bet)), boxes)
    house = table.dealer.house.hand
    watched = Result("push", 0, 0, 0, (), tuple(house.cards), house.score)
    result = table.dealer.result_for(table.player) or watched
    return Replayed(result, [move for _, move in choices], count if scenario.system else None)
