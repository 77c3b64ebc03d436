"""A table, a strategy and a count, made into the kernel's tables by asking the engine."""

import numpy as np

from blackjack.charts.chart import Spot
from blackjack.counting.deviations import Deviations
from blackjack.counting.systems import System
from blackjack.engine.actions import INSURE, MOVES, STAND, offers, open_moves, surrenders_early
from blackjack.engine.cards import DECK_SIZE, TEN, VALUES
from blackjack.engine.deck import cards_in
from blackjack.engine.payout import Ending, Finished, needs_the_house
from blackjack.engine.rules import Rules, house_hits
from blackjack.sim import kernel
from blackjack.sim.hands import HandList, house_hands, player_hands
from blackjack.sim.kernel import Array, Game
from blackjack.sim.machine import Machine
from blackjack.sim.payouts import ENDINGS, insurance_pays, pay_table, surrender_pays
from blackjack.solver.tables import holding


def build_game(rules: Rules, strategy: Deviations, system: System | None) -> Game:
    player = player_hands(rules)
    house = house_hands(rules)
    finished = [Finished.of(rules, hand) for hand in player.samples]
    endings = [Ending.of(rules, hand) for hand in house.samples]
    size = cards_in(rules.decks)
    indices = [play.index for play in strategy.indices.plays] + [strategy.indices.insurance]
    known = [index for index in indices if index is not None]
    counts = range(min(known) - 1, max(known) + 1) if known else range(1)
    per_deck = bool(system and system.balanced)
    scale = system.scale if system else 1
    game = Game(
        size=size,
        cut_card=rules.cut_card,
        peek=rules.peek,
        surrenders_early=np.array([surrenders_early(rules, upcard) for upcard in VALUES]),
        hand_after=np.array(player.after, np.uint16),
        split_hand=np.array(VALUES, np.uint16),
        needs_house=np.array([needs_the_house(rules, hand) for hand in finished]),
        pays=pay_table(rules, finished),
        surrender_pays=surrender_pays(rules),
        insurance_pays=insurance_pays(),
        house_after=np.array(house.after, np.uint16),
        house_hits=np.array([house_hits(rules, *h.total, len(h.cards)) for h in house.samples]),
        house_ending=np.array([ENDINGS.index(ending) for ending in endings], np.uint8),
        house_blackjack=np.array([ending.blackjack for ending in endings], np.uint8),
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
    limits = machine.limits if known else game.limits
    return game._replace(steps=machine.steps, limits=limits)


def _moves(rules: Rules, player: HandList, strategy: Deviations, counts: range) -> Array:
    shape = len(player.samples), rules.split_hands, TEN, len(counts)
    moves = np.full(shape, kernel.STAND, np.uint8)
    for number, hand in enumerate(player.samples):
        if len(hand.cards) < 2:
            continue
        # Only a pair's moves go by how many other hands its box holds.
        for others in range(rules.split_hands if hand.pair else 1):
            for upcard in VALUES:
                legal = open_moves(rules, hand, upcard, others + 1) or (STAND,)
                spot = Spot.holding(hand, upcard, legal)
                changes = {play.index for play in strategy.plays_for(spot) if play}
                for count in sorted({counts[0], *changes}):
                    move = MOVES.index(strategy.move(spot, count))
                    moves[number, others:, upcard - 1, count - counts[0] :] = move
    return moves


def _insures(rules: Rules, index: int | None, counts: range) -> Array:
    offered = [INSURE in offers(rules, holding(2, 3), upcard) for upcard in VALUES]
    return np.outer(offered, [index is not None and count >= index for count in counts])
