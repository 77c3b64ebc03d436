"""The standard streams, made safe to use however the program was started."""

import errno
import io
import os
import sys

from blackjack.report.charset import STAND_INS


def prepare_streams() -> None:
    """Point closed standard streams at the null device, and make encoding errors non-fatal."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # This also takes the stream's number, which a user's file could otherwise get.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115 (open until the end)
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if name == "stdin" else STAND_INS)


def is_closed_pipe(error: OSError, platform: str = sys.platform) -> bool:
    """Whether the reader of our output has gone. Windows calls that an invalid argument."""
    if platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def drop_output() -> None:
    """Point standard output at the null device, so that Python's flush at exit cannot fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
