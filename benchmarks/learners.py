"""Scripted learners who forget, for `practice.py` and the tests.

They forget by half-lives, which is not the scheduler's law, and they know nothing of the coach's
model. Each starts with habits, of which some are wrong. A hand that they were shown is played
rightly while they recall it, and by habit once they do not.
"""

import math
from random import Random

from blackjack.engine.actions import HIT, STAND

SHARE_OF_RULES_KNOWN = {"new": (0.0, 0.4), "plays": (0.4, 0.9), "counts": (0.85, 1.0)}
USUAL_HALF_LIFE = 2.0
"""In days, of a hand that was shown once. Nine learners in ten have from 0.7 to 5.4."""
LEARNS_THE_REST_OF_A_RULE = 0.3
"""After a miss the rule of thumb is shown. This is the chance that each of its hands sticks."""


class Learner:
    def __init__(self, coach, level, seed):
        self.rng = rng = Random(seed)
        self.first_half_life = USUAL_HALF_LIFE * rng.lognormvariate(0, 0.6)
        self.growth = rng.uniform(1.5, 3)
        self.traces = {}
        """By cell: the day on which it was last seen, and its half-life."""
        self.coach = coach
        self.rule_of = {cell: _run_of(coach.chart, cell) for cell in coach.hands}
        skill = rng.uniform(*SHARE_OF_RULES_KNOWN[level])
        knows = {rule: rng.random() < skill for rule in dict.fromkeys(self.rule_of.values())}
        self.habits = {
            cell: self._wrong_move(cell)
            for cell, rule in self.rule_of.items()
            if rng.random() < self._chance_of_a_wrong_habit(cell, knows[rule], skill)
        }
        self.insures = rng.random() > skill

    def recall(self, cell, day):
        if cell not in self.traces:
            return 0
        seen, half_life = self.traces[cell]
        return 0.5 ** ((day - seen) / half_life)

    def answer(self, cell, right, legal, day):
        """The learner's move. They are then shown the right one. Insurance has no cell."""
        recalls = self.rng.random() < self.recall(cell, day)
        habit = self.habits.get(cell) if cell else "insure" if self.insures else None
        move = right if recalls or habit not in legal else habit
        seen, half_life = self.traces.get(cell, (day, 0))
        if recalls:  # the longer the gap, the more it helps
            half_life *= 1.1 + self.growth * min((day - seen) / half_life, 1)
        else:
            half_life = max(self.first_half_life, half_life / 2)
        self.traces[cell] = day, half_life
        if move != right and cell:
            for other in self.rule_of[cell]:
                if other not in self.traces and self.rng.random() < LEARNS_THE_REST_OF_A_RULE:
                    self.traces[other] = day, self.first_half_life / 2
        return move

    def cost(self, day):
        """What their mistakes would lose a round on that day, for a bet of 1."""
        # An ace shows in one round of 13, and half a bet then loses 23 in 311.
        total = self.insures * (1 - self.recall(None, day)) / 13 * 0.5 * 23 / 311
        for cell, habit in self.habits.items():
            for hand in self.coach.hands[cell]:
                if habit in hand.ev:
                    loss = hand.ev[self.coach.chart.move(hand.spot)] - hand.ev[habit]
                    total += (1 - self.recall(cell, day)) * hand.chance * loss
        return total

    def _chance_of_a_wrong_habit(self, cell, knows_the_rule, skill):
        rule, hand = self.rule_of[cell], self._commonest(cell)
        is_natural = self.coach.chart.move(hand.spot) is _like_the_dealer(hand)
        if not (knows_the_rule or is_natural):
            return 0.85
        is_at_an_edge = (cell == rule[0] and cell.upcard != 2) or (
            cell == rule[-1] and cell.upcard != 1
        )
        doubt = 0.05 + 0.5 * (1 - skill)
        return doubt * (1 if is_at_an_edge else 0.3) * math.exp(-hand.margin / 0.15)

    def _wrong_move(self, cell):
        hand = self._commonest(cell)
        right = self.coach.chart.move(hand.spot)
        if _like_the_dealer(hand) is not right and self.rng.random() < 0.5:
            return _like_the_dealer(hand)
        return max((move for move in hand.ev if move is not right), key=hand.ev.get)

    def _commonest(self, cell):
        return min(self.coach.hands[cell], key=lambda hand: (len(hand.values), -hand.chance))


def _like_the_dealer(hand):
    return HIT if hand.spot.score < 17 else STAND


def _run_of(chart, cell):
    """The cells beside it in its row that have the same code."""
    row = [cell.against(upcard) for upcard in chart.columns]
    first = last = row.index(cell)
    while first and chart.code(row[first - 1]) == chart.code(cell):
        first -= 1
    while last + 1 < len(row) and chart.code(row[last + 1]) == chart.code(cell):
        last += 1
    return tuple(row[first : last + 1])
