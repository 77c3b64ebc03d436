"""The solver, from the rules alone: nothing is cached, not even the graph of hands.

    python benchmarks/solver.py [COMMAND]

COMMAND is a peer that solves the standard table and prints its CPU seconds last.
"""

import os
import resource
import sys
import tempfile
from functools import cache, partial

from timing import best_of, cpu_time, reported_by, wall_time

from blackjack import Dealer, Rules, Shark, hand_value, table_value
from blackjack.analysis.counting.counter import CardCounter
from blackjack.analysis.counting.efficiency import measures
from blackjack.analysis.counting.indices import compute_indices
from blackjack.analysis.counting.systems import HI_LO
from blackjack.analysis.solver.rounds import round_value
from blackjack.engine.games import VARIANTS
from blackjack.training.coach.coach import Coach

SEEN = "A 2 2 3 4 5 5 6 7 8 9 9 T T T T T K Q J " * 3
ROUNDS_ADVISED = 150
caches = tempfile.TemporaryDirectory()


def forget():
    os.environ["BLACKJACK_CACHE"] = tempfile.mkdtemp(dir=caches.name)
    for name, module in list(sys.modules.items()):
        for member in vars(module).values() if name.startswith("blackjack.") else ():
            if isinstance(member, type(cache(int))):
                member.cache_clear()


def from_nothing(work, *args, timer=cpu_time):
    forget()
    return timer(work, *args)


def advice(game):
    """The mean time for a choice, in rounds that a Shark plays."""
    dealer = Dealer(game, Shark("Ann"), seed=1)
    dealer.player.tokens = dealer.house.tokens = 10**6
    coach, times = Coach(dealer.rules, CardCounter()), []
    dealer.place_bet(1)
    for _ in range(ROUNDS_ADVISED):
        dealer.deal()
        while dealer.legal_actions:
            times.append(cpu_time(coach.advise, dealer.view))
            dealer.act(dealer.player.decide(dealer.view))
        dealer.settle()
    return sum(times) / len(times)


table_value()
contestants = {
    "every hand and split": lambda: from_nothing(round_value, Rules()),
    "that, the chart and its value": lambda: from_nothing(table_value),
}
if len(sys.argv) > 1:
    contestants["peer"] = lambda: reported_by(sys.argv[1])
times = best_of(15, **contestants)
for name, work in {"indices": compute_indices, "effects of removal": measures}.items():
    times[name] = min(from_nothing(work, Rules(), HI_LO, timer=wall_time) for _ in range(3))
for name, seconds in times.items():
    ratio = f"{seconds / times['peer']:6.2f} of the peer's" if "peer" in times else ""
    print(f"{name:34}{1000 * seconds:6.0f} ms{ratio}")

ranks = "A23456789T"
hand_value("T 6", "T")
slowest = max(
    (cpu_time(hand_value, f"{rank} {rank}", up, seen=SEEN), rank, up)
    for rank in ranks
    for up in ranks
)
print(
    f"slowest pair, part-dealt shoe     {1000 * slowest[0]:6.0f} ms ({slowest[1]}s v {slowest[2]})"
)
print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")

games = ["standard", *VARIANTS]
for what, work in (("table and chart", partial(from_nothing, table_value)), ("advice", advice)):
    times = best_of(3, **{game: partial(work, game) for game in games})
    for game, seconds in times.items():
        ratio = seconds / times["standard"]
        print(f"{f'{game}: {what}':34}{1000 * seconds:6.0f} ms{ratio:6.1f} times the standard's")
