"""Loading the compiled simulation loop on first use.

It is native code, except in the phone's app, which sets `Loader.kernel` to a WebAssembly build.
"""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Protocol

from blackjack.analysis.simulator.layout import Array
from blackjack.errors import BlackjackError


class Kernel(Protocol):
    def __call__(self, read: Sequence[Array], written: Sequence[Array], *numbers: int) -> None:
        """Run the compiled simulation loop on read-only arrays, writable arrays and integers."""


class Loader:
    def __init__(self) -> None:
        self.kernel: Kernel | None = None
        self.on_compiling: Callable[[], object] = lambda: None
        self._loading = threading.Lock()

    def load(self) -> Kernel:
        with self._loading:
            if not self.kernel:
                from blackjack.analysis.simulator.native import NativeKernel  # a phone has no LLVM

                self.kernel = NativeKernel(self.on_compiling)
            return self.kernel

    def load_in_background(self) -> None:
        """Start loading the compiled simulation loop on a thread, so that other work can go on."""
        if not self.kernel:
            threading.Thread(target=self._load_quietly, daemon=True).start()

    def _load_quietly(self) -> None:
        with suppress(BlackjackError):  # `load` raises it again for its caller
            self.load()


LOADER = Loader()
