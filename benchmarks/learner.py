"""How many questions the strategy drill needs to teach the chart, against cells picked at random.

    python benchmarks/learner.py

The learner starts by playing like the house, and remembers each correction. It has learned the
chart once its play is within 0.1% of the chart's value.
"""

import statistics
from random import Random

from blackjack import Rules, best_chart, table_value
from blackjack.analysis.charts.chart import CellChart, Spot
from blackjack.analysis.counting.counter import CardCounter
from blackjack.analysis.counting.index_sets import NONE
from blackjack.training.coach.coach import Coach
from blackjack.training.coach.verdicts import CHART
from blackjack.training.drills.drill import Pupil
from blackjack.training.drills.hands import deal
from blackjack.training.drills.strategy import Picker
from blackjack.training.store.recall import Answer

RULES, SEEDS, CLOSE_ENOUGH = Rules(), 15, 0.001
BEST = best_chart(RULES)
COUNTER = CardCounter(indices=NONE)
COACH = Coach(RULES, COUNTER, CHART)


def by_the_drill(pupil):
    return Picker(COACH, pupil, chart=None, topic=None).next_question


def at_random(pupil):
    cells = list(COACH.hands.values())
    return lambda: deal(RULES, pupil.rng.choice(cells), pupil.rng)


def questions_needed(source, seed):
    pupil = Pupil(RULES, COUNTER, Random(seed))
    next_question = source(pupil)
    codes = {cell: "H" if cell.as_total.hand < 17 else "S" for cell in BEST.codes}
    asked = 0
    while True:
        view = next_question().view(RULES)
        spot = Spot.of(view)
        verdict = COACH.judge(view, CellChart(codes).move(spot), 1)
        pupil.recall.note(Answer(verdict.cell.general, verdict.is_mistake, verdict.tests_chart))
        asked += 1
        if verdict.is_mistake:
            codes[BEST.cell(spot)] = BEST.code(BEST.cell(spot))
            if table_value().chart_ev - table_value(chart=CellChart(codes)).chart_ev < CLOSE_ENOUGH:
                return asked


drill = [questions_needed(by_the_drill, seed) for seed in range(SEEDS)]
uniform = [questions_needed(at_random, seed) for seed in range(SEEDS)]
for name, needed in (("the drill", drill), ("uniformly random", uniform)):
    print(f"{name:18}median {statistics.median(needed):5}, from {min(needed)} to {max(needed)}")
print(f"the drill needs {statistics.median(drill) / statistics.median(uniform):.2f} as many")
