"""A lesson or a verdict names commands for the terminal. Here each becomes a way to its page."""

import re

from markupsafe import Markup, escape

from blackjack.program import command

_BUTTON = Markup('<button class="link" form="start" formaction="{}">{}</button>')
_LINK = Markup('<a href="{}">{}</a>')
_PAGES = {
    r"train exam": _BUTTON.format("/drill/exam", "the exam"),
    r"train --only (\w+)": _BUTTON.format(r"/drill/strategy?only=\1", "its drill"),
    r"train": _BUTTON.format("/drill/strategy", "the strategy drill"),
    r"learn (\w+)": _BUTTON.format(r"/lesson?name=\1", "the lesson"),
    r"play --judge count": _LINK.format("/rules#coach", "set it to judge by the count"),
    r"play": _LINK.format("/table", "play"),
    r"settings --ramp": _LINK.format("/rules#coach", "the form for your table"),
    r"(plan(?: --bankroll N --save)?)": Markup(r"<code>blackjack \1</code> in a terminal"),
}


def linked(text: str) -> Markup:
    """Only for the program's own sentences, and never for a name."""
    html = str(escape(text))
    program = re.escape(str(escape(command())))
    for arguments, replacement in _PAGES.items():
        html = re.sub(rf"{program} {arguments}\b", str(replacement), html)
    return Markup(html)
