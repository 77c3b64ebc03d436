"""Runs the coach in the background, and collects its remarks as they become ready."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from blackjack.analysis.counting.counter import CardCounter
from blackjack.engine.rules import Rules
from blackjack.training.activity import Scheduler, new_coach
from blackjack.training.coach.verdicts import CHART
from blackjack.training.state import Moment, Notice, TextPage, Tone
from blackjack.training.table.seating import Person

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach

_T = TypeVar("_T")
_ROUNDS_KEPT, _EARLIER_SHOWN = 20, 2
_LATE = "The coach has a word on an earlier round. It is among the last rounds."


class Coaching:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._coaches: dict[tuple[Rules, CardCounter, str], Future[Coach]] = {}

    def coach(self, rules: Rules, person: Person | None = None) -> "Future[Coach]":
        """Return a cached future of the coach for `rules`, with any `person`'s counting options."""
        key = (rules, person.counter, person.judge) if person else (rules, CardCounter(), CHART)
        if key not in self._coaches:
            self._coaches[key] = self._scheduler.run(lambda: new_coach(*key))
        return self._coaches[key]

    def ask(
        self,
        rules: Rules,
        person: Person,
        question: "Callable[[Coach], _T]",
        *,
        urgent: bool = True,
    ) -> Future[_T]:
        coach = self.coach(rules, person)
        return self._scheduler.run(lambda: question(coach.result()), urgent=urgent)


class Remark(NamedTuple):
    """A coach's comment. The first line is the verdict, and any others say why."""

    lines: list[str]
    tone: Tone


@dataclass(eq=False)
class _Round:
    number: int
    result: str = ""
    remarks: list[Remark] = field(default_factory=list)


class _Awaited(NamedTuple):
    """A coach's comment that is still being computed. `name` is set if players share a display."""

    record: _Round
    name: str
    verdict: Future[Any]
    in_words: Callable[[Any], Remark]
    is_muted: bool


class Journal:
    """A history of the recent rounds at one display, with their results and the coach's remarks."""

    def __init__(self) -> None:
        self._rounds: deque[_Round] = deque([_Round(0)], maxlen=_ROUNDS_KEPT)
        self._awaited: deque[_Awaited] = deque()
        self._has_late_remark = False
        self._is_latest_fresh = False

    @property
    def is_waiting(self) -> bool:
        return any(not awaited.is_muted for awaited in self._awaited)

    @property
    def is_done(self) -> bool:
        return not self._awaited

    def begin_round(self) -> None:
        self._rounds.append(_Round(self._rounds[-1].number + 1))
        self._has_late_remark = False

    def end_round(self, result: str) -> None:
        self._rounds[-1].result = result

    def expect(
        self, name: str, verdict: Future[_T], in_words: Callable[[_T], Remark], *, is_muted: bool
    ) -> None:
        self._is_latest_fresh = False
        self._awaited.append(_Awaited(self._rounds[-1], name, verdict, in_words, is_muted))

    def catch_up(self) -> list[Moment]:
        moments = []
        while self._awaited and self._awaited[0].verdict.done():
            record, name, verdict, in_words, is_muted = self._awaited.popleft()
            lines, tone = in_words(verdict.result())
            if not lines:
                continue
            shown = [f"{name}: {lines[0]}" if name else lines[0], *lines[1:]]
            record.remarks.append(Remark(shown, Tone.FAINT if is_muted else tone))
            if is_muted:
                continue
            if record is self._rounds[-1]:
                self._is_latest_fresh = True
                moments.append(Moment(f"Coach{f' to {name}' if name else ''}: " + "\n".join(lines)))
            else:
                self._has_late_remark = True
        return moments

    def notices(self) -> list[Notice]:
        """Return this round's latest coach comment, its reason, and up to two earlier mistakes."""
        latest = self._rounds[-1]
        remarks = [said for said in latest.remarks if said.tone is not Tone.FAINT]
        mistakes = [said for said in remarks if said.tone is Tone.BAD]
        newest = remarks[-1:] if self._is_latest_fresh else mistakes[-1:]
        notices = [Notice(said.lines[0], said.tone) for said in newest]
        if newest and (self._is_latest_fresh or latest.result):
            notices += map(Notice, newest[0].lines[1:])
        earlier = [said for said in reversed(mistakes) if said not in newest]
        notices += [Notice(said.lines[0], said.tone) for said in earlier[:_EARLIER_SHOWN]]
        return [Notice(_LATE, Tone.FAINT), *notices] if self._has_late_remark else notices

    def page(self) -> TextPage:
        """Return the recent rounds' results and the coach's remarks, even muted ones, as text."""
        self._has_late_remark = False
        entries = []
        for played in reversed(self._rounds):
            lines = played.result.splitlines()
            lines += [line for said in played.remarks for line in said.lines]
            if lines:
                entries.append((f"Round {played.number}", "\n".join(["", *map(str.strip, lines)])))
        return TextPage("The last rounds", tuple(entries) or (("", "None is played yet."),))
