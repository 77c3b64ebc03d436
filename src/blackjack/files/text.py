"""Reads users' files with a size limit, and decodes them in any common text encoding."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path

from blackjack.errors import InputError, printable, reason, tip_of, with_tip

MEGABYTE = 1_000_000
# Among all the encodings that it knows, the library would misjudge a short Western file.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Prefix the file's name to any `InputError` raised inside the block."""
    try:
        yield
    except InputError as error:
        raise with_tip(InputError(f"{printable(source)}: {error}"), tip_of(error)) from None


def read_bytes(path: Path, megabytes: int = 1) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {reason(error)}.") from None
    check_size(data, megabytes)
    return data


def check_size(data: bytes, megabytes: int) -> None:
    if len(data) > megabytes * MEGABYTE:
        raise InputError(f"the file is over {megabytes} MB, which is far too large.")


def decode(data: bytes) -> str:
    """Decode a file's bytes in a detected encoding, with "\\n" line ends and no null characters."""
    from charset_normalizer import from_bytes  # slow to import

    # Its statistics mistake a chart's signs for noise. With next to no sample, and no threshold,
    # it takes the first encoding in which the whole file is valid.
    guesses = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=inf,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    )
    return str(guesses.best()).replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
