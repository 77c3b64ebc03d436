"""How many questions the strategy drill needs to teach the chart, against cells picked at random.

    python benchmarks/learner.py

The learner starts by playing like the house, and remembers each correction. It has learned the
chart once its play is within 0.1% of the chart's value.
"""

import statistics
from random import Random

from blackjack import Rules, best_chart, table_value
from blackjack.activities.drills.hands import deal
from blackjack.activities.drills.marking import mark
from blackjack.activities.drills.strategy import StrategyQuestions
from blackjack.charts.chart import CellChart, Spot
from blackjack.coach.hands import candidates
from blackjack.store.recall import Recall

RULES, SEEDS, CLOSE_ENOUGH = Rules(), 15, 0.001
BEST = best_chart(RULES)


class RandomQuestions:
    def __init__(self, rng):
        self.rng, self.cells = rng, list(candidates(RULES).values())

    def ask(self):
        _, self.question = deal(self.rng.choice(self.cells), self.rng)
        return self.question

    def answer(self, action):
        return mark(RULES, self.question, action)


def questions_needed(questions):
    codes = {cell: "H" if cell.as_total.hand < 17 else "S" for cell in BEST.codes}
    asked = 0
    while True:
        question = questions.ask()
        spot = Spot.of(question.view(RULES))
        feedback = questions.answer(CellChart(codes).move(spot))
        asked += 1
        if not feedback.right:
            codes[BEST.cell(spot)] = BEST.code(BEST.cell(spot))
            if table_value().chart_ev - table_value(chart=CellChart(codes)).chart_ev < CLOSE_ENOUGH:
                return asked


drill = [questions_needed(StrategyQuestions(RULES, Random(n), Recall())) for n in range(SEEDS)]
uniform = [questions_needed(RandomQuestions(Random(n))) for n in range(SEEDS)]
for name, needed in (("the drill", drill), ("uniformly random", uniform)):
    print(f"{name:18}median {statistics.median(needed):5}, from {min(needed)} to {max(needed)}")
print(f"the drill needs {statistics.median(drill) / statistics.median(uniform):.2f} as many")
