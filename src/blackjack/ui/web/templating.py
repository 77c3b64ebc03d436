"""Sets up and renders the Jinja templates, with their filters and globals. Values are escaped."""

from collections import UserString
from typing import Any

from jinja2 import Environment, ModuleLoader, PackageLoader, StrictUndefined
from markupsafe import Markup

from blackjack.engine.cards import Card
from blackjack.engine.deck import ONE_DECK
from blackjack.report.figures import as_sentence, counted, exact_money, money, percent
from blackjack.report.html import as_html
from blackjack.report.parts import Report
from blackjack.report.svg import as_svg
from blackjack.training.coach.words import correction, spot_name
from blackjack.training.money import in_money, show_money
from blackjack.training.pictures import PICTURES
from blackjack.training.progress import words as progress
from blackjack.ui.web import pieces
from blackjack.ui.web.speech import SUIT_NAMES, card_name

_ROOT, _STATIC, _GAME = UserString(""), UserString("/static"), UserString("")
"""Jinja copies its globals into each file of macros, so these are changed in place."""
_TEMPLATES = Environment(
    loader=PackageLoader("blackjack.ui.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters.update(
    card_name=card_name,
    correction=correction,
    counted=counted,
    exact_money=exact_money,
    face=pieces.face_of,
    in_money=in_money,
    money=money,
    percent=percent,
    plot=lambda plot: Markup(as_svg(plot)),
    sentence=as_sentence,
    spot_name=spot_name,
    show_money=show_money,
)
_TEMPLATES.globals.update(
    is_app=False,
    root=_ROOT,
    static=_STATIC,
    game_key=_GAME,
    Card=Card,
    ONE_DECK=ONE_DECK,
    SUIT_NAMES=SUIT_NAMES,
    PICTURES=PICTURES,
    pieces=pieces,
    wording=progress,
)


def compile_templates() -> None:
    """Compile all templates now, so that the first page need not while the solver is loading."""
    for name in _TEMPLATES.list_templates():
        _TEMPLATES.get_template(name)


def write_compiled(folder: str) -> None:
    """Precompile the templates to Python modules in `folder`, to save a phone a second at start."""
    _TEMPLATES.compile_templates(folder, zip=None, ignore_errors=False)


def draw_under(root: str, game: str) -> None:
    """Make templates prefix every link with `root`, the secret URL prefix.

    `game` identifies this server's profile. Browsers save `root` under it, so bookmarks still work.
    """
    _ROOT.data, _STATIC.data, _GAME.data = root, f"{root}/static", game


def draw_for_the_app(static: str, compiled: str | None = None) -> None:
    """Set the templates up for the single-page phone app, in which every link starts with "#"."""
    _TEMPLATES.globals.update(is_app=True)
    _ROOT.data, _STATIC.data = "#", static
    if compiled:
        _TEMPLATES.loader = ModuleLoader(compiled)


def is_app() -> bool:
    return bool(_TEMPLATES.globals["is_app"])


def render(template: str, **values: Any) -> Markup:
    return Markup(_TEMPLATES.get_template(f"{template}.html").render(values))


def macro(template: str, name: str, *values: Any) -> Markup:
    return Markup(getattr(_TEMPLATES.get_template(f"{template}.html").module, name)(*values))


def drawn(report: Report) -> Markup:
    return Markup(as_html(report))
