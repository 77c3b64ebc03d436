"""The full-screen Textual app that shows any game, lesson or drill. It has no game logic."""

import math
import os
import string
import time
from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.message import Message
from textual.widgets import Button, Input, OptionList, Static

from blackjack.errors import BlackjackError
from blackjack.training.activity import CATCH_UP, LEAVE, Activity
from blackjack.training.state import Choice, Gauge, Notice, State, Tone
from blackjack.training.table.bets import in_all
from blackjack.ui.tui import colours
from blackjack.ui.tui.controls import AnswerField, ChoiceButton, offer
from blackjack.ui.tui.felt import FeltView
from blackjack.ui.tui.playback import Playback

_FRAME = 1 / 30
_NOTICEABLE = 0.4
"""How many seconds a wait lasts before a notice says so."""
_LEAST_WIDTH, _LEAST_HEIGHT = 80, 24
_MOST_ANSWERS, _MOST_ASIDES = 5, 9
_TALK_LINES, _MOST_NOTICES = 3, 6
_ARROWS = ("up", "down", "left", "right")
_KEYS = (*string.ascii_letters, *_ARROWS, "enter", "space", "escape", "ctrl+s", "ctrl+o")


class News(Message):
    """A Textual message that background work has finished, so there may be more to show."""


class ActivityApp(App[BaseException | None]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = "ScrollableContainer"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("ctrl+q", "press('leave')", priority=True),
        Binding("question_mark", "press('?')"),
        *(Binding(key, f"press('{key.lower()}')") for key in _KEYS),
    ]

    def __init__(self, activity: Activity, playback: Playback | None = None) -> None:
        # Without this, Textual answers NO_COLOR with greys, not the terminal's own colours.
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self._activity = activity
        self._playback = playback or Playback()
        self._has_begun = False
        self._waiting_since: float | None = None
        self._timed_question = ""
        self._deadline: float | None = None
        self._felt = FeltView()
        self._menu = OptionList(markup=False)
        self._menu.can_focus = False
        self._listed: tuple[Choice, ...] = ()
        self._field = AnswerField()
        self._buttons = [ChoiceButton("answer") for _ in range(_MOST_ANSWERS)]
        self._asides = [ChoiceButton("aside") for _ in range(_MOST_ASIDES)]
        self._texts = {
            name: Static(id=name, markup=False)
            for name in ("small", "status", "gauge", "about", "talk")
        }

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {
            "felt": colours.FELT,
            "bar": colours.BAR,
            "ink": colours.INK,
            "faint": colours.FAINT,
            "gold": colours.GOLD,
        }

    def compose(self) -> ComposeResult:
        self._draw_controls(self._activity.state())  # now, so that they are styled only once
        yield self._texts["small"]
        yield Horizontal(self._texts["status"], self._texts["gauge"], id="top")
        yield from (self._texts["about"], self._felt, self._texts["talk"])
        yield Horizontal(self._field, *self._buttons, id="answers")
        yield Horizontal(*self._asides, id="asides")

    def on_mount(self) -> None:
        self._timer = self.set_interval(_FRAME, self._tick, pause=True)
        self._activity.listen(lambda: self.post_message(News()))
        self._draw()
        self.call_after_refresh(self._begin)

    def _begin(self) -> None:
        """Start the game or drill, once: after the first draw, or sooner if a key is pressed."""
        if not self._has_begun:
            self._has_begun = True
            self._send(CATCH_UP)

    # What the user does

    def on_key(self, event: events.Key) -> None:
        """Handle a key press, which skips any animation that is playing.

        A move's key then also makes the move, unless the animation showed other players' turns.
        Enter, space, y and n only skip, so that a hasty press cannot clear a result unseen.
        """
        self._begin()
        if self._acts_at_once(event.key) or len(self.screen_stack) > 1:
            return
        if showing := self._playback.showing:
            was_others_turn = self._playback.has_pauses
            self._skip()
            is_hasty = event.key in ("enter", "space", "y", "n")
            if showing.hold or self._playback.showing or is_hasty:
                event.prevent_default()
                return
            if was_others_turn and not self._field.entry:
                event.prevent_default()
        # A key that was typed before the field had the focus.
        if event.character and self._field.check_consume_key(event.key, event.character):
            self._field.replace(event.character, *self._field.selection)
            event.prevent_default()

    def on_click(self) -> None:
        if self._playback.showing and not self._playback.showing.hold:
            self._skip()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if isinstance(event.button, ChoiceButton) and event.button.choice:
            if self._playback.showing and not self._acts_at_once(event.button.choice.key):
                self._skip()
            else:
                self.action_press(event.button.choice.key)

    def _acts_at_once(self, key: str) -> bool:
        """Whether a key does its job without first skipping the animation or clearing a result.

        q always does. So do keys such as the glossary's, while a result is waiting to be dismissed.
        """
        is_held = bool(self._playback.showing and self._playback.showing.hold)
        return key == "q" or (
            is_held and key in [aside.key for aside in self._activity.state().asides]
        )

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._send(self._listed[event.option_index].command)

    def on_input_changed(self, _event: Input.Changed) -> None:
        self._draw()

    def action_press(self, key: str) -> None:
        state = self._activity.state()
        chosen = [choice for choice in (*state.choices, *state.asides) if choice.key == key]
        if key in ("q", "leave"):
            self._send(LEAVE)
            self.exit(self.return_value)
        elif chosen and not (state.menu and self._field.value and key != "escape"):
            self._send(chosen[0].command)
        elif state.menu and not self._field.value:
            self._move_in_menu(key)
        elif state.entry and (chosen or key in ("enter", "space")):  # what is typed comes first
            typed = self._field.value
            self._field.start_over()
            self._send(typed)
        elif key in _ARROWS:
            self._field.step(up=key in ("up", "right"))

    def action_interrupt(self) -> None:
        self.exit(KeyboardInterrupt())

    def _move_in_menu(self, key: str) -> None:
        if key == "enter":
            self._menu.action_select()
        elif key == "up":
            self._menu.action_cursor_up()
        elif key == "down":
            self._menu.action_cursor_down()

    def _skip(self) -> None:
        self._playback.skip()
        self._draw()

    # What the activity does

    def on_news(self) -> None:
        self._send(CATCH_UP)

    def _send(self, command: str) -> None:
        try:
            moments = self._activity.send(command)
        except BlackjackError as error:
            self.exit(error)
            return
        is_held = self._playback.showing and self._playback.showing.hold
        if is_held and command != CATCH_UP and not any(moment.page for moment in moments):
            self._playback.skip()  # a page only covers what is held
        self._playback.add(moments)
        self._time(self._activity.state())
        self._draw()
        for moment in moments:
            if moment.page:
                from blackjack.ui.tui.pages import PageScreen  # it would slow the first screen

                self.push_screen(PageScreen(moment.page))

    def _time(self, state: State) -> None:
        """Start a timed question's countdown, when the question is first asked."""
        if state.question_id != self._timed_question:
            self._timed_question, seconds = state.question_id, state.seconds_left
            self._deadline = None if seconds is None else time.monotonic() + seconds

    def _tick(self) -> None:
        self._playback.tick()
        self._draw()

    # Drawing

    def on_resize(self, event: events.Resize) -> None:
        small = self._texts["small"]
        small.display = event.size.width < _LEAST_WIDTH or event.size.height < _LEAST_HEIGHT
        small.update(f"Too small: make it {_LEAST_WIDTH}×{_LEAST_HEIGHT}, or use --plain.")
        self.call_after_refresh(self._draw)

    def _draw(self) -> None:
        state, moment = self._activity.state(), self._playback.showing
        if state.is_over and not moment:
            self.exit(self.return_value)
            return
        if moment and moment.felt:
            self._felt.show(moment.felt, moment, self._playback.progress)
        else:
            self._felt.show(state.felt)
        is_moving = moment is not None and not moment.hold
        if not is_moving:  # or the figures would tell the result before the cards do
            self._update("status", _joined(state.status, "   "))
            if state.shoe:
                self._update("gauge", _gauge(state.shoe, self.size.width // 10))
            else:
                self._update("gauge", Text(state.progress, colours.GOLD))
            self._update("about", Text(state.about))
            self._felt.printed = state.printed[2:]
        if moment:
            self._update("talk", _joined(moment.notices if moment.hold else (), "\n"))
        else:
            self._update("talk", self._talk(state))
        self._draw_menu(state.menu)
        self._draw_controls(state)
        self.screen_stack[0].set_focus(self._field if self._field.entry else None)
        if is_moving or state.waiting or time.monotonic() < (self._deadline or 0):
            self._timer.resume()
        else:
            self._timer.pause()

    def _update(self, name: str, text: Text) -> None:
        if self._texts[name].content != text:
            self._texts[name].update(text)

    def _talk(self, state: State) -> Text:
        notices = list(state.notices)
        if state.count_line:
            notices.append(Notice(state.count_line, Tone.CALL))
        if self._deadline is not None:
            left = math.ceil(self._deadline - time.monotonic())
            notices.append(Notice(f"{left} s", Tone.CALL) if left > 0 else Notice("Late", Tone.BAD))
        if not state.waiting:
            self._waiting_since = None
        elif self._waiting_since is None:
            self._waiting_since = time.monotonic()
        elif time.monotonic() - self._waiting_since > _NOTICEABLE:
            notices.append(Notice(state.waiting, Tone.FAINT))
        talk = _joined(notices[-_MOST_NOTICES:], "\n")
        if state.entry and state.entry.hint:
            with_hint = _joined([*notices, Notice(state.entry.hint, Tone.FAINT)], "\n")
            if len(with_hint.wrap(self.console, max(self.size.width - 2, 1))) <= _TALK_LINES:
                return with_hint
        return talk

    def _draw_menu(self, menu: tuple[Choice, ...]) -> None:
        if menu and not self._menu.parent:  # not at the start, which it would slow
            self.screen_stack[0].mount(self._menu, after=self._felt)
        self._menu.display = bool(menu)
        self._felt.display = not menu
        lines = [f"{choice.command:>2}  {choice.label}" for choice in menu]
        if len(menu) != len(self._listed):
            self._menu.clear_options().add_options(lines)
            self._menu.highlighted = 0 if menu else None
        elif menu != self._listed:
            for number, line in enumerate(lines):
                self._menu.replace_option_prompt_at_index(number, line)
        self._listed = menu

    def _draw_controls(self, state: State) -> None:
        moment = self._playback.showing
        self._field.offer(None if moment else state.entry)
        offer(self._asides, state.asides)
        if moment and moment.hold:
            offer(self._buttons, [Choice("", moment.hold, "enter")])
        elif moment:
            shown = [button.choice for button in self._buttons if button.choice]
            offer(self._buttons, [choice._replace(why_not="dealing") for choice in shown])
        elif state.entry and state.entry.steps:
            typed = self._field.value
            total = in_all(typed, state.entry.boxes_a_bet)
            submit = Choice("", f"{state.entry.label} {typed}{total}", "enter")
            offer(self._buttons, [Choice("", "Less", "down"), Choice("", "More", "up"), submit])
        elif state.entry and not state.choices:
            offer(self._buttons, [Choice("", state.entry.label, "enter")])
        else:
            offer(self._buttons, state.choices)


def _joined(notices: Iterable[Notice], between: str) -> Text:
    return Text(between).join(Text(notice.text, colours.TONES[notice.tone]) for notice in notices)


def _gauge(shoe: Gauge, width: int) -> Text:
    """Draw the shoe as a bar of the cards left, with the cut card marked."""
    if not shoe.size:
        return Text(shoe.words, colours.FAINT)
    behind = round(width * (shoe.size - shoe.cut_card) / shoe.size)
    to_cut = shoe.cut_card - shoe.dealt
    before = max(1, round(width * to_cut / shoe.size)) if to_cut else 0
    return Text.assemble(
        (f"{shoe.words} ", colours.FAINT),
        ("·" * (width - behind - before), colours.FAINT),
        "■" * before,
        ("┃", colours.TONES[Tone.BAD]),
        ("■" * behind, colours.FAINT),
    )
