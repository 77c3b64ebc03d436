"""Stand-ins for the characters that an output's encoding lacks."""

import codecs

STAND_INS = "blackjack-stand-ins"
"""The name of an error handler for `str.encode` and text streams."""

_NEAREST = {
    **dict(zip("♠♥♦♣", "SHDC", strict=True)),
    **dict.fromkeys("─━–−·", "-"),
    **dict.fromkeys("│┃", "|"),
    **dict.fromkeys("┌┐└┘├┤┬┴┼╭╮╰╯", "+"),
    "\ufe0e": "",
    **dict.fromkeys("▁▂▃", "_"),
    **dict.fromkeys("▄▅▆", "="),
    **dict.fromkeys("▇█", "#"),
    "░": ".",
    "•": "*",
    "✓": "+",
    "±": "+/-",
    "×": "x",
    "≥": ">=",
}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    missing = error.object[error.start : error.end]
    return "".join(_NEAREST.get(char, "?") for char in missing), error.end


codecs.register_error(STAND_INS, _stand_in)


def can_show(text: str, encoding: str | None) -> bool:
    try:
        text.encode(encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True
