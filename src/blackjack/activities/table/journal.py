"""The last rounds, each with the coach's remarks on it."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from blackjack.activities.moments import Moment, TextPage
from blackjack.activities.state import Notice, Tone
from blackjack.activities.table.people import Person
from blackjack.coach.advice import BetVerdict, Verdict
from blackjack.wording.coach import bet_remark, miscount_remark, remark

_ROUNDS_KEPT = 20
_LATE = "The coach has a word on an earlier round, among the last rounds (l)."


class _Remark(NamedTuple):
    """The first line is the verdict, and any others say why."""

    lines: list[str]
    tone: Tone


@dataclass(eq=False)
class _Round:
    number: int
    result: str = ""
    remarks: list[_Remark] = field(default_factory=list)


class _Awaited(NamedTuple):
    its_round: _Round
    person: Person
    verdict: Future[Any]
    put_in_words: Callable[[Any], _Remark]
    is_muted: bool


class Journal:
    """A remark comes some time after its move, and is shown only with its own round."""

    def __init__(self) -> None:
        self._rounds: deque[_Round] = deque([_Round(0)], maxlen=_ROUNDS_KEPT)
        self._awaited: deque[_Awaited] = deque()
        self._has_late_remark = False
        self._is_latest_fresh = False
        self._by_name = False

    @property
    def is_waiting(self) -> bool:
        return any(not awaited.is_muted for awaited in self._awaited)

    @property
    def is_done(self) -> bool:
        return not self._awaited

    def begin_round(self, *, by_name: bool) -> None:
        self._rounds.append(_Round(self._rounds[-1].number + 1))
        self._by_name = by_name
        self._has_late_remark = False

    def end_round(self, result: str) -> None:
        self._rounds[-1].result = result

    def on_move(self, person: Person, verdict: Future[Verdict]) -> None:
        self._is_latest_fresh = False
        self._await(person, verdict, _of_a_move)

    def on_bet(self, person: Person, verdict: Future[BetVerdict]) -> None:
        self._await(person, verdict, partial(_of_a_bet, person))

    def on_miscount(self, person: Person, running: Fraction, misled: Future[BetVerdict]) -> None:
        self._await(person, misled, partial(_of_a_miscount, person, running), is_asked_for=True)

    def catch_up(self) -> list[Moment]:
        moments = []
        while self._awaited and self._awaited[0].verdict.done():
            its_round, person, verdict, put_in_words, is_muted = self._awaited.popleft()
            lines, tone = put_in_words(verdict.result())
            if not lines:
                continue
            name = person.player.name if self._by_name else ""
            shown = [f"{name}: {lines[0]}" if name else lines[0], *lines[1:]]
            its_round.remarks.append(_Remark(shown, Tone.FAINT if is_muted else tone))
            if is_muted:
                continue
            if its_round is self._rounds[-1]:
                self._is_latest_fresh = True
                moments.append(Moment(f"Coach{f' to {name}' if name else ''}: " + "\n".join(lines)))
            else:
                self._has_late_remark = True
        return moments

    def notices(self) -> list[Notice]:
        """Each verdict on the round in sight. The latest also says why, until the next move."""
        latest = self._rounds[-1]
        remarks = [said for said in latest.remarks if said.tone is not Tone.FAINT]
        notices = [Notice(said.lines[0], said.tone) for said in remarks]
        if remarks and (self._is_latest_fresh or latest.result):
            notices += map(Notice, remarks[-1].lines[1:])
        return [Notice(_LATE, Tone.FAINT), *notices] if self._has_late_remark else notices

    def page(self) -> Moment:
        """Even a coach who is muted has kept notes."""
        self._has_late_remark = False
        entries = []
        for played in reversed(self._rounds):
            lines = played.result.splitlines()
            lines += [line for said in played.remarks for line in said.lines]
            if lines:
                entries.append("\n  ".join([f"Round {played.number}", *map(str.strip, lines)]))
        return Moment(page=TextPage("The last rounds.", tuple(entries) or ("None is played yet.",)))

    def _await(
        self,
        person: Person,
        verdict: Future[Any],
        put_in_words: Callable[[Any], _Remark],
        *,
        is_asked_for: bool = False,
    ) -> None:
        is_muted = person.is_muted and not is_asked_for
        self._awaited.append(_Awaited(self._rounds[-1], person, verdict, put_in_words, is_muted))


def _of_a_move(verdict: Verdict) -> _Remark:
    return _Remark(remark(verdict), Tone.BAD if verdict.is_mistake else Tone.GOOD)


def _of_a_bet(person: Person, verdict: BetVerdict) -> _Remark:
    """This also enters it in the person's review."""
    if verdict.placed == verdict.planned:
        return _Remark([], Tone.GOOD)
    person.review = replace(person.review, bets_off=person.review.bets_off.and_one(verdict.cost))
    return _Remark([bet_remark(verdict)], Tone.BAD)


def _of_a_miscount(person: Person, running: Fraction, misled: BetVerdict) -> _Remark:
    """This also enters it in the person's review."""
    slips = person.review.counts_off.and_one(misled.cost)
    person.review = replace(person.review, counts_off=slips)
    return _Remark([miscount_remark(running, misled)], Tone.BAD)
