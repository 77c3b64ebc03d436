"""Running a kernel on all cores, with results that do not depend on how many there are."""

import os
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from blackjack.sim.kernel import Array

BATCHES = 100
_SMALLEST_CHUNK, _LARGEST_CHUNK = 1_000, 1_000_000
_PATIENCE = 0.5  # seconds that a stop waits for the chunks under way
PlayChunk = Callable[[np.random.SeedSequence, int], Array]
"""Plays so many rounds, and returns numbers that can be added to those of other chunks."""


class Run(NamedTuple):
    """`progress` is told the rounds done, and setting `stop` ends the run with those."""

    rounds: int
    seed: int
    threads: int
    progress: Callable[[int], object] | None = None
    stop: threading.Event | None = None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_batches(play: PlayChunk, run: Run) -> tuple[Array, int]:
    """The sums of up to BATCHES independent batches, and how many rounds were played.

    Memory does not grow with the rounds.
    """
    size = min(max(-(-run.rounds // BATCHES), _SMALLEST_CHUNK), _LARGEST_CHUNK)
    batches: list[Array] = []

    def add(chunk: int, tally: Array) -> None:
        if chunk < BATCHES:
            batches.append(tally)
        else:
            batches[chunk % BATCHES] += tally

    done = in_chunks(play, add, size, run)
    return np.array(batches), done


def in_chunks(play: PlayChunk, take: Callable[[int, Array], None], size: int, run: Run) -> int:
    """Play chunks of `size` rounds on all threads, and return how many rounds were played.

    Each has its own seed, and they are given to `take` in order. So threads change nothing.
    """
    chunks = -(-run.rounds // size)
    waiting = iter(range(chunks))
    finished: dict[int, Array] = {}
    lock, over = threading.Lock(), threading.Event()
    failures: list[BaseException] = []
    taken = 0
    is_taking = True

    def work() -> None:
        nonlocal taken
        try:
            while not over.is_set():
                with lock:
                    if (chunk := next(waiting, None)) is None:
                        return
                seed = np.random.SeedSequence(run.seed, spawn_key=(chunk,))
                tally = play(seed, min(size, run.rounds - chunk * size))
                with lock:
                    finished[chunk] = tally
                    while is_taking and taken in finished:
                        take(taken, finished.pop(taken))
                        taken += 1
        except BaseException as failure:
            failures.append(failure)
            over.set()

    # Daemons and not a pool, which could not be left while a thread is still compiling.
    workers = [
        threading.Thread(target=work, name="blackjack-sim", daemon=True)
        for _ in range(min(run.threads, chunks))
    ]
    try:
        for worker in workers:
            worker.start()
        for worker in workers:
            while worker.is_alive() and not (run.stop and run.stop.is_set()):
                worker.join(0.1)
                if run.progress:
                    run.progress(min(taken * size, run.rounds))
    finally:
        over.set()
    deadline = time.monotonic() + _PATIENCE
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
    if failures:
        raise failures[0]
    with lock:
        is_taking = False
        return min(taken * size, run.rounds)
