"""A table, a strategy and a count, made into the kernel's tables by asking the engine."""

from dataclasses import replace

import numpy as np

from blackjack.charts.chart import Spot
from blackjack.counting.deviations import Deviations
from blackjack.counting.systems import System
from blackjack.engine.actions import INSURE, MOVES, STAND, offers, open_moves
from blackjack.engine.cards import DECK_SIZE, TEN, VALUES
from blackjack.engine.hand import TWENTY_ONE, Hand
from blackjack.engine.rules import Rules, house_hits, is_blackjack
from blackjack.engine.showdown import Outcome, compare, decided
from blackjack.sim import kernel
from blackjack.sim.hands import HandList, house_hands, player_hands
from blackjack.sim.kernel import Array, Game
from blackjack.sim.machine import Machine
from blackjack.solver.tables import holding

_BUST = TWENTY_ONE + 1


def build_game(rules: Rules, strategy: Deviations, system: System | None) -> Game:
    player, house = player_hands(rules), house_hands(rules)
    size, scores = rules.decks * DECK_SIZE, range(_BUST + 1)
    indices = [play.index for play in strategy.indices.plays] + [strategy.indices.insurance]
    known = [index for index in indices if index is not None]
    counts = range(min(known) - 1, max(known) + 1) if known else range(1)
    per_deck, scale = bool(system and system.balanced), system.scale if system else 1
    game = Game(
        size=size,
        cut_card=rules.cut_card,
        peek=rules.peek,
        early_surrender=rules.surrender == "early",
        hand_after=np.array(player.after, np.uint16),
        split_hand=np.array(VALUES, np.uint16),
        hand_score=_scores(player),
        settled=np.array([_settled(rules, hand) for hand in player.samples], np.int8),
        house_after=np.array(house.after, np.uint16),
        house_hits=np.array([house_hits(rules, *h.total, len(h.cards)) for h in house.samples]),
        house_score=_scores(house),
        house_blackjack=np.array([is_blackjack(rules, h) for h in house.samples], np.uint8),
        showdown=np.array([[2 * compare(rules, a, b) for b in scores] for a in scores], np.int8),
        moves=_moves(rules, player, strategy, counts),
        insures=_insures(rules, strategy.indices.insurance, counts),
        lowest_count=counts[0],
        counted=system is not None,
        tags=np.array(system.steps if system else [0] * TEN, np.int64),
        first_count=system.first_step(rules.decks) if system else 0,
        count_times=DECK_SIZE if per_deck else 1,
        count_over=scale * (np.arange(2 * size) if per_deck else np.ones(2 * size, np.int64)),
        steps=np.zeros(0, np.int32),
        limits=np.zeros(0, np.int32),
    )
    machine = Machine(game)
    return game._replace(steps=machine.steps, limits=machine.limits[: None if known else 0])


def outcome_values(rules: Rules) -> Array:
    """What each of the kernel's outcomes wins for a bet of 1."""
    values = (np.arange(kernel.OUTCOMES) - kernel.EVEN) / 2
    values[kernel.BLACKJACK] = float(rules.payout)
    values[kernel.BLACKJACK_LESS_INSURANCE] = float(rules.payout) - 0.5
    return values


def _scores(hands: HandList) -> Array:
    return np.array([min(hand.score, _BUST) for hand in hands.samples], np.uint8)


def _settled(rules: Rules, hand: Hand) -> list[list[int]]:
    def halves(surrendered: bool, house_blackjack: bool) -> int:
        known = decided(rules, replace(hand, surrendered=surrendered), house_blackjack)
        if known is None:
            return kernel.UNDECIDED
        return kernel.BLACKJACK if known[0] is Outcome.BLACKJACK else int(2 * known[1])

    return [[halves(gave_up, beaten) for beaten in (False, True)] for gave_up in (False, True)]


def _moves(rules: Rules, player: HandList, strategy: Deviations, counts: range) -> Array:
    moves = np.full(
        (len(player.samples), rules.split_hands, TEN, len(counts)), kernel.STAND, np.uint8
    )
    for number, hand in enumerate(player.samples):
        last = None
        for others in range(rules.split_hands if len(hand.cards) > 1 else 0):
            legal = open_moves(rules, hand, others + 1) or (STAND,)
            for upcard in VALUES if legal != last else ():
                spot = Spot.holding(hand, upcard, legal)
                changes = {play.index for play in strategy.plays_for(spot) if play}
                for count in sorted({counts[0], *changes}):
                    move = MOVES.index(strategy.move(spot, count))
                    moves[number, others:, upcard - 1, count - counts[0] :] = move
            last = legal
    return moves


def _insures(rules: Rules, index: int | None, counts: range) -> Array:
    offered = [INSURE in offers(rules, holding(2, 3), holding(up).cards[0]) for up in VALUES]
    return np.outer(offered, [index is not None and count >= index for count in counts])
