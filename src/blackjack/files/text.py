"""Users' files as bytes and text, whatever saved them."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from blackjack.errors import InputError, printable, reason

MAX_BYTES = 1_000_000
# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put the file's name in front of any complaint about its contents."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{printable(source)}: {error}") from None


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {reason(error)}.") from None
    if len(data) > MAX_BYTES:
        raise InputError("the file is over 1 MB, far too large for a chart or rules.")
    return data


def decode(data: bytes) -> str:
    """The text, with "\\n" for every kind of line end."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and data.count(0) > len(data) / 3:  # UTF-16 without its mark
        encoding = "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
