"""The phone app's second web worker, which runs simulations so that the page stays responsive."""

import pickle
from collections.abc import Callable, Sequence

import numpy as np

from blackjack.analysis.simulator.layout import Array
from blackjack.analysis.simulator.loading import LOADER
from blackjack.errors import BlackjackError
from blackjack.report.figures import Currency
from blackjack.ui.phone.archive import unpack_cache


def start(play: Callable[[list[Array], int, list[int]], object]) -> Callable[[bytes], bytes]:
    """Make the simulator use the WebAssembly function `play`. Return a function that runs jobs.

    That function takes a pickled job and returns a pickled result. `play` takes a list of byte
    arrays (read-only ones first), the number that are read-only, and a list of integer arguments.
    """

    def kernel(read: Sequence[Array], written: Sequence[Array], *numbers: int) -> None:
        arrays = [array.reshape(-1).view(np.uint8) for array in (*read, *written)]
        play(arrays, len(read), list(numbers))

    LOADER.kernel = kernel
    unpack_cache()
    return answer


def answer(job: bytes) -> bytes:
    """Run a pickled job, and return its pickled result. Jobs come only from the app itself."""
    work, currency = pickle.loads(job)
    Currency.use(currency)
    try:
        return pickle.dumps(work())
    except BlackjackError as error:
        return pickle.dumps(error)
