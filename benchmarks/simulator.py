"""The simulator against NumPy's shuffle alone, and against any peers.

    python benchmarks/simulator.py [NAME=COMMAND ...]

A COMMAND plays the standard table at flat bets on one core, and prints rounds a CPU-second last.
"""

import resource
import sys

import numpy as np
from timing import best_of, cpu_time, reported_by, wall_time

from blackjack import simulate

ROUNDS = 200_000_000
SHOES, ROUNDS_A_SHOE = 20_000, 43.4
COUNTING = {"count": "hi-lo", "ramp": "2:2,3:4,4:6,5:8", "deviations": True}
shoes, rng = np.tile(np.arange(312, dtype=np.uint8), (SHOES, 1)), np.random.default_rng(0)


def baseline():
    fastest = min(cpu_time(rng.permuted, shoes, axis=1, out=shoes) for _ in range(5))
    return fastest / (SHOES * ROUNDS_A_SHOE)


def ours(timer, rounds=ROUNDS, **options):
    return timer(simulate, rounds=rounds, seed=1, **options) / rounds


def peak_memory():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


simulate(rounds=1000, **COUNTING)
times = best_of(
    4,
    **{
        "NumPy baseline": baseline,
        "flat bets": lambda: ours(cpu_time, threads=1),
        "Hi-Lo, ramp, deviations": lambda: ours(cpu_time, threads=1, **COUNTING),
        "flat bets, two threads": lambda: ours(wall_time, threads=2),
    },
)
for peer in sys.argv[1:]:
    name, command = peer.split("=", 1)
    times[name] = 1 / reported_by(command)
for name, seconds in times.items():
    rate, ratio = 1e-6 / seconds, times["NumPy baseline"] / seconds
    lead = seconds / times["flat bets"]
    print(f"{name:26}{rate:6.1f} M a second {ratio:6.2f} × baseline; flat bets are {lead:.1f} × it")

before = peak_memory()
longer = ours(cpu_time, 10 * ROUNDS, threads=1) / times["flat bets"]
print(f"ten times the rounds: {10 * longer:.1f} × the time, {before:.0f} to {peak_memory():.0f} MB")
