"""How well a day's practice teaches, and how honest its forecast is.

    python benchmarks/practice.py [LEARNERS]

Each of the scripted `learners` gets 60 questions a day for 14 days. The cost of their mistakes on
the next day is set against what a schedule by question count leaves, as release 1.2.0 had it.
"""

import math
import sys
from datetime import date, timedelta
from random import Random
from statistics import mean

from learners import SHARE_OF_RULES_KNOWN, Learner

from blackjack import Rules
from blackjack.analysis.charts.chart import Spot
from blackjack.analysis.counting.counter import CardCounter
from blackjack.analysis.counting.index_sets import NONE
from blackjack.engine.actions import DECLINE, INSURE
from blackjack.training.coach.coach import Coach
from blackjack.training.coach.forecast import Student
from blackjack.training.coach.memory import Memory
from blackjack.training.coach.syllabus import syllabus
from blackjack.training.coach.topics import INSURANCE, cells_that_matter
from blackjack.training.drills.hands import deal
from blackjack.training.drills.picker import Picker
from blackjack.training.drills.script import Pupil
from blackjack.training.store.settings import Settings
from blackjack.training.today.budget import HANDS_IN_A_DAY, REPEATS_EVERY

DAYS, QUESTIONS, FIRST_DAY = 14, 60, date(2027, 1, 1)
FORECAST_ON = (0, 1, 3, 7, 13)
RULES, COUNTER = Rules(), CardCounter(indices=NONE)
COACH = Coach(RULES, COUNTER)
ITEMS = syllabus(COACH)


def is_missed(learner, question, day):
    """Ask a question. Return its cell, and whether it was missed."""
    if INSURE in question.legal:
        return INSURANCE, learner.answer(None, DECLINE, question.legal, day) != DECLINE
    spot = Spot.of(question.view(RULES))
    cell, right = COACH.chart.cell(spot), COACH.chart.move(spot)
    return cell, learner.answer(cell, right, question.legal, day) != right


def by_days(level, seed):
    """Return the learner after 14 days, and by day: the forecast then, and the true cost then."""
    learner, forecasts = Learner(COACH, level, seed), {}
    pupil = Pupil(RULES, COUNTER, Random(seed), Settings(level=level), Memory(FIRST_DAY))
    for day in range(DAYS):
        pupil.memory.today = FIRST_DAY + timedelta(day)
        if day in FORECAST_ON:
            to_come = [round(HANDS_IN_A_DAY * QUESTIONS)] * (DAYS - day)
            forecasts[day] = Student(ITEMS, pupil.memory, level).costs(to_come), learner.cost(day)
        picker = Picker(COACH, pupil, ITEMS, REPEATS_EVERY)
        for number in range(QUESTIONS):
            cell, missed = is_missed(learner, picker.next_question(), day + number / 8640)
            pupil.memory.note(cell, missed=missed)
    return learner, forecasts


def by_question_count(level, seed):
    """A miss comes back after 3, 8, 20, 50, 120 and 300 questions, between the new hands."""
    learner, rng, intervals = Learner(COACH, level, seed), Random(seed), (3, 8, 20, 50, 120, 300)
    new, due, owed, since_a_miss = cells_that_matter(RULES), {}, {}, 2
    weights = {}
    for cell, hands in COACH.hands.items():
        margin = max(hands, key=lambda hand: hand.chance).margin
        weights[cell] = (
            sum(h.chance for h in hands) ** 0.5 * (margin + 0.03) / math.exp(margin / 0.12)
        )
    for number in range(DAYS * QUESTIONS):
        soonest = min(due, key=lambda cell: due[cell][0], default=None)
        since_a_miss += 1
        if soonest and due[soonest][0] <= number and (since_a_miss > 2 or not new):
            cell, since_a_miss = soonest, 0
        else:
            cells = new or [cell for cell in weights if cell not in due]
            (cell,) = rng.choices(cells, [weights[c] * (30 if owed.get(c) else 1) for c in cells])
        new = [other for other in new if other != cell]
        hands = COACH.hands[cell]
        hands = [hand for hand in hands if hand.best is COACH.chart.first_choice(cell)] or hands
        day = number // QUESTIONS + number % QUESTIONS / 8640
        _, missed = is_missed(learner, deal(RULES, hands, rng), day)
        owed[cell] = 2 if missed else max(owed.get(cell, 0) - 1, 0)
        _, step = due.pop(cell, (0, len(intervals)))
        step = 0 if missed else step + 1
        if step < len(intervals):
            due[cell] = number + intervals[step], step
    return learner


def of_the_chart(learner):
    """Without insurance, which the schedule by question count never asked."""
    learner.insures = False
    return learner.cost(DAYS)


def main(learners):
    inside = {(day, when): [] for day in FORECAST_ON for when in ("now", "on the trip")}
    print("Level    At first  By question count  By days  Ratio")
    for level in SHARE_OF_RULES_KNOWN:
        seeds = range(1000, 1000 + learners)  # the model was tuned on those from 0
        first = mean(Learner(COACH, level, seed).cost(0) for seed in seeds)
        old = mean(of_the_chart(by_question_count(level, seed)) for seed in seeds)
        costs = []
        for seed in seeds:
            learner, forecasts = by_days(level, seed)
            for day, (ranges, now) in forecasts.items():
                inside[day, "now"].append(ranges[0].least <= now <= ranges[0].most)
                then = ranges[-1].least <= learner.cost(DAYS) <= ranges[-1].most
                inside[day, "on the trip"].append(then)
            costs.append(of_the_chart(learner))
        print(f"{level:8}{first:9.2%}{old:19.3%}{mean(costs):9.3%}{mean(costs) / old:7.2f}")
    print("\nThe true cost is inside the range, which claims 80%")
    for (day, when), held in inside.items():
        print(f"After {day:2} days, the cost {when:12}{mean(held):5.0%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 40)
