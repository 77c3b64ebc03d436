"""Running the kernel on all cores, with results that do not depend on how many there are."""

import math
import os
import threading
import time
from collections.abc import Callable

import numpy as np

from blackjack.engine.cards import DECK_SIZE, TEN
from blackjack.engine.deck import full_shoe
from blackjack.sim import kernel
from blackjack.sim.kernel import COUNTS, LANES, OUTCOMES, Array, Game, Lanes

BATCHES = 100
_SMALLEST_CHUNK, _LARGEST_CHUNK = 1_000, 2_000_000
_PATIENCE = 0.5  # seconds that a stop waits for the chunks under way


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def new_lanes(game: Game, seed: np.random.SeedSequence, *, log: bool = False) -> Lanes:
    shoe = np.repeat(np.arange(TEN, dtype=np.uint8), full_shoe(game.size // DECK_SIZE))
    spare = np.zeros((game.size + kernel.LONGEST_ROUND) * LANES, np.uint8)
    replays, words = np.zeros(LANES, np.uint8), np.zeros(LANES, np.uint32)
    signed = ("step", "limit", "running", "opened", "closed", "counts")
    return Lanes(
        shoes=np.concatenate([np.repeat(shoe, LANES), spare]),
        random=seed.generate_state(4 * LANES),
        **{name: np.zeros(LANES, np.uint32) for name in ("state", "slots")},
        random_words=words,
        draws=words.view(np.uint16),
        picks=np.zeros(LANES, np.uint16),
        **{name: np.zeros(LANES, np.int32) for name in signed},
        replays=replays,
        replay_words=replays.view(np.uint64),
        hands=np.zeros(LANES, np.uint16),
        bets=np.zeros(LANES, np.uint8),
        tally=np.zeros(COUNTS * OUTCOMES, np.int64),
        log=np.zeros((game.size if log else 0, LANES), np.int32),
    )


def play_chunk(game: Game, seed: np.random.SeedSequence, rounds: int) -> Array:
    """How often each outcome came at each count, in just so many rounds."""
    lanes = new_lanes(game, seed)
    most_in_a_deal = LANES * math.ceil(game.cut_card / kernel.SHORTEST_ROUND)
    while rounds:
        deals = rounds // most_in_a_deal
        rounds -= kernel.play(game, lanes, max(deals, 1), 0 if deals else rounds)
    tally = lanes.tally.reshape(COUNTS, OUTCOMES)
    tally[:, kernel.GOES_ON] = 0
    return tally


def run(
    game: Game,
    rounds: int,
    seed: int,
    threads: int,
    progress: Callable[[int], object] | None,
    stop: threading.Event | None,
) -> Array:
    """Tallies by batch, count and outcome.

    Each chunk of rounds has its own seed and its own batch, and whole numbers add up alike in
    any order. So threads change nothing, nothing is rounded, and memory does not grow.
    """
    size = min(max(-(-rounds // BATCHES), _SMALLEST_CHUNK), _LARGEST_CHUNK)
    chunks = -(-rounds // size)
    waiting = iter(range(chunks))
    batches = np.zeros((min(chunks, BATCHES), COUNTS, OUTCOMES), np.int64)
    lock, over = threading.Lock(), threading.Event()
    failures: list[BaseException] = []
    done = 0

    def work() -> None:
        nonlocal done
        try:
            while not over.is_set():
                with lock:
                    if (chunk := next(waiting, None)) is None:
                        return
                share = min(size, rounds - chunk * size)
                tally = play_chunk(game, np.random.SeedSequence(seed, spawn_key=(chunk,)), share)
                with lock:
                    batches[chunk % BATCHES] += tally
                    done += share
        except BaseException as failure:
            failures.append(failure)
            over.set()

    # Daemons and not a pool, which could not be left while a thread is still compiling.
    workers = [
        threading.Thread(target=work, name="blackjack-sim", daemon=True)
        for _ in range(min(threads, chunks))
    ]
    try:
        for worker in workers:
            worker.start()
        for worker in workers:
            while worker.is_alive() and not (stop and stop.is_set()):
                worker.join(0.1)
                if progress:
                    progress(done)
    finally:
        over.set()
    deadline = time.monotonic() + _PATIENCE
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
    if failures:
        raise failures[0]
    with lock:
        return batches.copy() if done < rounds else batches
