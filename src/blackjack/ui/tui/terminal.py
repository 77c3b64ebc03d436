"""Running a full-screen app so that the terminal is put back however it ends."""

import asyncio
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from textual.app import App

from blackjack.errors import Signalled

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")
_STDIN = 0
_HUNG_UP = Signalled(1).exit_code
_LOOK_EVERY = 0.5  # seconds


def run_on_screen(app: App[BaseException | None]) -> None:
    """Run the app full-screen. If an error or signal ends it, restore the terminal, then raise."""

    async def run() -> BaseException | None:
        with _ending_on_signals(app), _ending_with_the_terminal():
            return await app.run_async()

    if stopped_by := asyncio.run(run()):
        raise stopped_by
    if app.return_code:
        raise SystemExit(app.return_code)


@contextmanager
def _ending_on_signals(app: App[BaseException | None]) -> Iterator[None]:
    loop = asyncio.get_running_loop()

    def end(number: int, _frame: object) -> None:
        loop.call_soon_threadsafe(app.exit, Signalled(number))

    numbers = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
    heeded = [number for number in numbers if signal.getsignal(number) is not signal.SIG_IGN]
    before = {number: signal.signal(number, end) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _ending_with_the_terminal() -> Iterator[None]:
    """Exit the process if the terminal closes during the `with` block. No progress is lost.

    Textual would otherwise hang.
    """
    is_running = True

    def watch() -> None:
        while is_running:
            if not os.isatty(_STDIN):
                os._exit(_HUNG_UP)
            time.sleep(_LOOK_EVERY)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        is_running = False
