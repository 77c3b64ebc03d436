"""The in-game menu that changes the table's rules and shows the new house edge."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from blackjack.analysis.charts.words import quick_edge
from blackjack.analysis.planning.signs import read_game
from blackjack.engine.rule_descriptions import about
from blackjack.engine.rule_words import heading, phrase
from blackjack.engine.rules import Rules
from blackjack.engine.seats import most_bets
from blackjack.engine.side_bet_kinds import KINDS
from blackjack.engine.sign import read_sign
from blackjack.errors import InputError
from blackjack.report.figures import as_sentence, counted
from blackjack.training.state import Choice, Entry, Notice, State, Tone
from blackjack.training.table.coaching import Coaching

USUAL_VALUES: dict[str, tuple[Any, ...]] = {
    **{key.name: about(key).usual for key in fields(Rules)},
    "split_hands": (1, 2, 3, 4),
    "insurance": (False, True),
    "face_down": (False, True),
    "penetration": (0.5, 0.65, 0.75, 0.85, 0),
    "min_bet": (1, 5, 10, 15, 25, 50, 100),
    "max_bet": (None, 100, 200, 500, 1000, 5000),
    "side_bets": ((), *((name,) for name in KINDS)),
}
"""The values that each line of the menu cycles through. Any other can be typed."""
_LINES = [
    *(key.name for key in fields(Rules) if not about(key).is_rare),
    "others",
    *(key.name for key in fields(Rules) if about(key).is_rare),
]
SAVE, ONCE, CANCEL = "save", "once", "cancel"


class RuleEditor:
    """The in-game menu for editing the rules, by menu number or by a typed rules string."""

    def __init__(self, rules: Rules, others: int, people: int, coaching: Coaching) -> None:
        self.rules = rules
        self.others = others
        self._people = people
        self._coaching = coaching
        self._told: tuple[Rules, int] | None = None

    @property
    def menu(self) -> tuple[Choice, ...]:
        others = counted(self.others, "other player")
        labels = [phrase(self.rules, key) if key in USUAL_VALUES else others for key in _LINES]
        return tuple(
            Choice(str(number), as_sentence(label)) for number, label in enumerate(labels, start=1)
        )

    def change(self, answer: str) -> None:
        if answer in [choice.command for choice in self.menu]:
            self._next_value(int(answer) - 1)
            return
        sign, others, speed, _ = read_game(answer)
        if speed is not None:
            raise InputError("This table goes as fast as you play.")
        rules = read_sign(sign, self.rules) if sign else self.rules
        if others is not None and others > self._room_at(rules):
            raise InputError(f"There is room for {counted(self._room_at(rules), 'other player')}.")
        self._take(rules, self.others if others is None else others)

    def news(self) -> str | None:
        """Return the edited rules and their house edge as text, once after each change.

        Return None if the edge is still being computed, or if this text was the last returned.
        """
        if self._told == (self.rules, self.others) or not (edge := self._edge()):
            return None
        self._told = self.rules, self.others
        return f"{heading(self.rules)}, {counted(self.others, 'other player')}. {edge}."

    def describe(self, table: State, own: Sequence[Notice], *, can_save: bool) -> State:
        """Return the `State` that displays the rules menu and the house edge.

        To save room, it shows the display's `own` messages in place of those in the `table` state.
        """
        edge = self._edge()
        ways_out = [Choice(ONCE, "Play here", "ctrl+o"), Choice(CANCEL, "Cancel", "escape")]
        if can_save:
            ways_out[:1] = [
                Choice(SAVE, "Save and play", "ctrl+s"),
                Choice(ONCE, "Play this once", "ctrl+o"),
            ]
        hint = 'Pick a line, or type what the sign says, like "6D H17 $15" or "free bet".'
        return State(
            status=table.status,
            about=heading(self.rules),
            notices=(Notice(edge or "House edge ...", Tone.GOOD), *own),
            prompt="Change",
            choices=tuple(ways_out),
            entry=Entry("Change", hint=hint),
            menu=self.menu,
            waiting="" if edge else "Working out the house edge.",
        )

    def _edge(self) -> str | None:
        coach = self._coaching.coach(self.rules)
        if not coach.done():
            return None
        edge = quick_edge(self.rules, coach.result().value.chart_ev)
        return f"{as_sentence(edge)} by the best chart"

    def _next_value(self, line: int) -> None:
        if (key := _LINES[line]) not in USUAL_VALUES:
            self.others = (self.others + 1) % (self._room_at(self.rules) + 1)
            return
        values, now = USUAL_VALUES[key], getattr(self.rules, key)
        start = values.index(now) + 1 if now in values else 0
        for value in (*values[start:], *values[:start]):
            try:
                self._take(self.rules.replace(**{key: value}), self.others)
            except InputError:  # such as two limits that would cross
                if len(values) == 2:
                    raise
                continue
            return

    def _room_at(self, rules: Rules) -> int:
        """Return how many computer players fit at a table."""
        if self._people > most_bets(rules):
            raise InputError(f"That table seats only {most_bets(rules)} people.")
        return most_bets(rules) - self._people

    def _take(self, rules: Rules, others: int) -> None:
        self.others = min(others, self._room_at(rules))
        self.rules = rules
