"""Any kind of tabular file, as sheets."""

from collections.abc import Callable

from blackjack.errors import InputError
from blackjack.files.separated import split_text
from blackjack.files.sheets import Sheet
from blackjack.files.text import decode
from blackjack.files.workbook import is_workbook, read_workbook

_PICTURES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")


def read_sheets(
    data: bytes,
    is_wanted: Callable[[str], bool],
    read_first: Callable[[str], Sheet | None] = lambda _text: None,
) -> list[Sheet]:
    """`is_wanted` knows the cells that the file should have. `read_first` may know its text."""
    if data.startswith(_PICTURES):
        raise InputError("this is a picture or a PDF, and only text can be read.")
    if is_workbook(data):
        return read_workbook(data)
    text = decode(data)
    if not text.strip():
        raise InputError("the file is empty.")
    return [read_first(text) or split_text(text, is_wanted)]
