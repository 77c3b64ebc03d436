"""Running a simulation on all cores, with results that do not depend on how many there are."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

import numpy as np

from blackjack.analysis.simulator.layout import Array
from blackjack.analysis.simulator.run_cache import RunCache

BATCHES = 100
_SMALLEST_CHUNK, _LARGEST_CHUNK = 1_000, 1_000_000
_AHEAD = 4  # chunks for each thread that may be waiting to be taken
PlayChunk = Callable[[np.random.SeedSequence, int], Array]
"""A function that plays a number of rounds, and returns a tally that can be added to others."""


class Run(NamedTuple):
    """How to run a simulation. `progress` is called with the rounds done, and setting `stop` ends
    it early. With a cache in `kept`, repeating a simulation resumes it where it stopped."""

    rounds: int
    seed: int
    threads: int
    progress: Callable[[int], object] | None = None
    stop: threading.Event | None = None
    kept: RunCache | None = None

    @property
    def is_stopped(self) -> bool:
        return bool(self.stop and self.stop.is_set())


def cores() -> int:
    if sys.platform == "emscripten":  # Python has no threads in a browser
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def chunk_size(rounds: int) -> int:
    return min(max(-(-rounds // BATCHES), _SMALLEST_CHUNK), _LARGEST_CHUNK)


def chunk_seed(run: Run, chunk: int) -> np.random.SeedSequence:
    return np.random.SeedSequence(run.seed, spawn_key=(chunk,))


class Batches:
    """A simulation's summed results, kept in `sums` as up to BATCHES independent subtotals. Memory
    does not grow with the rounds."""

    def __init__(self) -> None:
        self.sums: list[Array] = []
        self.rounds = 0
        self._chunks = 0

    def play(self, play: PlayChunk, run: Run) -> None:
        """Simulate the rest of `run.rounds`, or until stopped, and add the results to `sums`."""
        size = chunk_size(run.rounds)
        for tally in in_chunks(play, size, run, self._chunks):
            if self._chunks < BATCHES:
                self.sums.append(tally)
            else:
                self.sums[self._chunks % BATCHES] += tally
            self._chunks += 1
            self.rounds = min(self._chunks * size, run.rounds)


def in_chunks(play: PlayChunk, size: int, run: Run, first: int = 0) -> Iterator[Array]:
    """Yield the result of `play` for each chunk of `size` rounds, from chunk number `first` on.

    Chunks have their own seeds and come in order, so the number of threads changes nothing.
    """

    def play_chunk(chunk: int) -> Array:
        return play(chunk_seed(run, chunk), min(size, run.rounds - chunk * size))

    chunks = range(first, -(-run.rounds // size))
    played = _on_threads(play_chunk, chunks, run.threads)
    with closing(played):
        for chunk in chunks:
            if run.is_stopped:
                return
            yield next(played)
            if run.progress:
                run.progress(min((chunk + 1) * size, run.rounds))


def _on_threads(
    play: Callable[[int], Array], chunks: range, threads: int
) -> Generator[Array, None, None]:
    """Like `Executor.map`, but it submits only a few chunks ahead."""
    if threads == 1:
        yield from map(play, chunks)
        return
    pool = ThreadPoolExecutor(threads, "blackjack-sim")
    under_way: deque[Future[Array]] = deque()
    try:
        for chunk in chunks:
            under_way.append(pool.submit(play, chunk))
            if len(under_way) == _AHEAD * threads:
                yield under_way.popleft().result()
        for waiting in under_way:
            yield waiting.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # a thread may still wait for the compiler
