"""Parses the bet planner's form: the bankroll and risk, and up to three games to compare."""

from typing import Any, NamedTuple

from starlette.datastructures import QueryParams

from blackjack.analysis.counting.index_sets import NONE, why_no_indices
from blackjack.analysis.planning.signs import read_game
from blackjack.analysis.simulator.scenario import usual_speed
from blackjack.engine.rules import Rules
from blackjack.engine.sign import read_sign
from blackjack.training.store.settings import NOT_GIVEN, Settings
from blackjack.ui.web.table_form import number_if_given, read_number, read_per_cent, read_seed

GAMES = 1, 2, 3
_AIM = {
    "spread": "the spread",
    "chip": "the chip",
    "two_hands_at": "the count for two hands",
    "enter_at": "the count to watch until",
}
_OF_A_GAME = {
    "least": "the minimum",
    "most": "the maximum",
    "others": "the other players",
    "speed": "the speed",
}


class Game(NamedTuple):
    """One game on the plan form. `hints` are the values that its blank fields stand for."""

    settings: Settings
    hints: dict[str, str]


def read_aim(sent: QueryParams) -> dict[str, Any]:
    """Read the bankroll, risk, spread, seed and so on from the form, as arguments for `plan`."""
    aim = {name: number_if_given(sent, name, in_words) for name, in_words in _AIM.items()}
    if sent.get("risk", "").strip():
        aim["risk"] = read_per_cent(sent, "risk", "the risk")
    return aim | {
        "bankroll": read_number(sent, "bankroll", "the bankroll"),
        "seed": read_seed(sent),
    }


def read_games(sent: QueryParams, saved: Settings) -> dict[int, Game]:
    """Return the games on the bet planner's form, keyed by their number, 1 to 3.

    A game with no rules string is left out, except the first, which is then the user's own table.
    """
    shown = [n for n in GAMES if n == GAMES[0] or sent.get(f"sign{n}", "").strip()]
    return {number: _read_game(sent, number, saved) for number in shown}


def _read_game(sent: QueryParams, number: int, saved: Settings) -> Game:
    words = read_game(sent.get(f"sign{number}", ""))
    signed = read_sign(words.sign, Rules()) if words.sign.strip() else saved.table
    least, most, others, speed = (
        number_if_given(sent, f"{name}{number}", in_words) for name, in_words in _OF_A_GAME.items()
    )
    changes = {"min_bet": least, "max_bet": most}
    if sent.get(f"dealt{number}", "").strip():
        changes["penetration"] = read_per_cent(sent, f"dealt{number}", "the share dealt")
    rules = signed.replace(**{key: value for key, value in changes.items() if value is not None})
    others = others if words.others is None else words.others
    speed = speed if words.per_hour is None else words.per_hour
    has_none = sent.get("indices") == NONE.name or why_no_indices(rules)
    settings = saved.overlaid(
        rules=rules,
        others=NOT_GIVEN if others is None else others,
        rounds_per_hour=NOT_GIVEN if speed is None else speed,
        indices=NONE if has_none else saved.indices or NOT_GIVEN,
    )
    hints = {
        "least": signed.min_bet,
        "most": signed.max_bet or "None",
        "dealt": f"{100 * signed.penetration:.3g}",
        "others": "Not given" if words.others is None else words.others,
        "speed": words.per_hour or usual_speed(others),
    }
    return Game(settings, {f"{name}{number}": str(hint) for name, hint in hints.items()})
