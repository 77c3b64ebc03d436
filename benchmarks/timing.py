"""Timing for the benchmarks: the contestants take turns, and each keeps its best time."""

import subprocess
import time


def best_of(turns, **contestants):
    """Each contestant is a function that returns its own time."""
    times = {name: [] for name in contestants}
    for _ in range(turns):
        for name, contestant in contestants.items():
            times[name].append(contestant())
    return {name: min(taken) for name, taken in times.items()}


def cpu_time(work, *args, **options):
    start = time.process_time()
    work(*args, **options)
    return time.process_time() - start


def wall_time(work, *args, **options):
    start = time.perf_counter()
    work(*args, **options)
    return time.perf_counter() - start


def reported_by(command):
    """The number that a peer's command prints last."""
    return float(subprocess.check_output(command, shell=True, text=True).split()[-1])
