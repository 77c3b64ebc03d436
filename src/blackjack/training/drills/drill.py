"""`Drill`, which runs a drill or lesson: it asks the questions, keeps score and saves answers."""

import sqlite3
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

from blackjack.analysis.charts.words import chart_notes
from blackjack.analysis.counting.counter import CardCounter
from blackjack.engine.games import game_of
from blackjack.errors import InputError
from blackjack.report.figures import Currency
from blackjack.training.activity import (
    CATCH_UP,
    GLOSSARY,
    LEAVE,
    PATIENCE,
    WORDS,
    SaveQueue,
    Scheduler,
    as_answer,
    new_coach,
    refusal,
)
from blackjack.training.coach.topics import INSURANCE
from blackjack.training.coach.verdicts import CHART
from blackjack.training.drills.script import (
    Ask,
    Change,
    Feedback,
    Heading,
    Pupil,
    Save,
    Score,
    Script,
    Summary,
    Work,
)
from blackjack.training.hidden_totals import moment_without_totals, without_totals
from blackjack.training.keys import yes_or_no
from blackjack.training.state import ChartPage, Choice, Felt, Moment, Notice, State, Tone
from blackjack.training.store.checkouts import read_checkouts, read_open_checkouts
from blackjack.training.store.database import Database, Store
from blackjack.training.store.days import read_days
from blackjack.training.store.facts import today
from blackjack.training.store.profiles import Profile, ensure_profile
from blackjack.training.store.recall import read_index_memory, read_memory, save_choice
from blackjack.training.store.training import read_lessons, read_open_exams, save_exercise

_LEAST_STREAK_SHOWN = 3
_TOLD_EVERY = 10
_CHART = Choice("chart", "Chart", "c")
_MOST_TO_REMEMBER = 10


class Drill:
    """Runs a drill, lesson or exam for a front end, to its end or for a number of `rounds`.

    `script` is the generator function that yields the questions. `asides` maps extra menu commands
    to other scripts. Choosing such a command ends the running script and starts that one.
    """

    def __init__(
        self,
        script: Script,
        pupil: Pupil,
        profile: Profile,
        scheduler: Scheduler,
        *,
        rounds: int | None = None,
        asides: Mapping[Choice, Script] | None = None,
        greeting: str = "",
    ) -> None:
        self.pupil = pupil
        self._scheduler = scheduler
        self._rounds_left = rounds
        self._asides = asides or {}
        self._heading = Heading("")
        self._summary: Summary | None = None
        self._asked: Ask | None = None
        self._work: Future[Any] | None = None
        self._doing = ""
        self._chart: Future[Moment] | None = None
        self._has_looked = False
        self._notices = [Notice(greeting, Tone.FAINT)] if greeting else []
        self._told = [Moment(greeting)] if greeting else []
        self._is_over = False
        self._state = State()
        self._steps = script(pupil)
        self._whose = Profile(profile.store, profile.name)
        self._database: Database | None = None
        self._saves = SaveQueue(scheduler)
        self._saves.add(partial(self._sit_down, profile.store))
        self._saves.flush(is_opening=True)
        self._update()

    def state(self) -> State:
        return self._state

    def send(self, command: str) -> list[Moment]:
        self._scheduler.start()
        self.pupil.memory.today = self.pupil.indices.today = today()
        try:
            if command != CATCH_UP:
                self._answer(as_answer(command))
        except InputError as error:
            if self._saves:
                return [refusal(error)]
            self._told.append(refusal(error))
            self._notices = [notice for notice in self._notices if notice.tone is not Tone.CALL]
            self._notices.append(Notice(self._told[-1].said or "", Tone.CALL))
        self._update()
        if self._saves:
            return []
        told, self._told = self._told, []
        return list(map(moment_without_totals, told)) if self.pupil.settings.hide_totals else told

    def listen(self, listener: Callable[[], object]) -> None:
        self._scheduler.listen(listener)

    def summary(self) -> Summary:
        if self._summary or not self.pupil.score.asked:
            return self._summary or Summary()
        goal = self._heading.goal()
        hands = [feedback.text for feedback in self.pupil.score.missed if feedback.verdict]
        missed = tuple(dict.fromkeys(hands))[-_MOST_TO_REMEMBER:]
        return Summary(f"Answers: {self.pupil.score}", (f"{goal}.",) if goal else (), missed)

    def close(self) -> None:
        self._scheduler.stop()
        self._steps.close()
        if self._database:
            self._database.close()

    def _sit_down(self, store: Store) -> None:
        self._database = self._database or store.open(writable=True, patience=PATIENCE)
        with self._database.transaction(write=True) as sql:
            self._profile = profile = ensure_profile(sql, self._whose.name)
            self.pupil.memory = read_memory(sql, profile, game_of(self.pupil.rules))
            self.pupil.lessons = read_lessons(sql, profile)
            self.pupil.indices = read_index_memory(sql, profile)
            self.pupil.days = read_days(sql, profile)
            self.pupil.open_exams = read_open_exams(sql, profile)
            self.pupil.checkouts = read_checkouts(sql, profile)
            self.pupil.open_checkouts = read_open_checkouts(sql, profile)
        self._advance()

    def _answer(self, answer: str) -> None:
        scripts = [
            script for aside, script in self._asides.items() if answer in (aside.command, aside.key)
        ]
        if trouble := self._saves.trouble:
            if answer == LEAVE or not yes_or_no(answer):
                raise trouble
            self._saves.clear()
            if self._database:
                self._database.close()
            self._database = None
            if not self._heading.title:
                self._advance()
        elif answer == LEAVE:
            self._is_over = True
        elif self._is_over or self._saves:
            return
        elif answer in (GLOSSARY.key, GLOSSARY.command):
            self._told.append(WORDS)
        elif any(answer in (aside.command, aside.key or None) for aside in self._chart_aside):
            self._look_at_the_chart()
        elif scripts:
            self._steps.close()
            self._steps, self._work, self._notices = scripts[0](self.pupil), None, []
            self._advance()
        elif self._asked:
            value = self._asked.read(answer)
            self._notices = []
            self._advance(value)
            self._has_looked = False

    @property
    def _chart_aside(self) -> list[Choice]:
        """A list of just the "Chart" command, or [] during a test.

        The command loses its shortcut key if an answer to the current question uses that key.
        """
        if self._heading.is_a_test:
            return []
        is_taken = self._asked and any(c.key == _CHART.key for c in self._asked.state.choices)
        return [_CHART._replace(key="") if is_taken else _CHART]

    def _look_at_the_chart(self) -> None:
        rules = (self._asked and self._asked.rules) or self.pupil.rules

        def chart() -> Moment:
            best = new_coach(rules, CardCounter(), CHART).chart
            return Moment(page=ChartPage(best, how_to_read=tuple(chart_notes(rules))))

        self._chart, self._has_looked = self._scheduler.run(chart), True
        self._doing = "Working out the chart"

    def _advance(self, value: object = None) -> None:
        """Send `value` to the drill's generator, and run it until it awaits an answer or a task."""
        answered, self._asked = self._asked, None
        while not (self._asked or self._work or self._is_over):
            try:
                step, value = self._steps.send(value), None
            except StopIteration:
                self._is_over = True
                return
            match step:
                case Ask():
                    self._asked = step
                case Work():
                    start = self._scheduler.simulate if step.simulates else self._scheduler.run
                    self._work, self._doing = start(step.do), step.doing
                case Feedback():
                    self._mark(step, answered.state.felt if answered else Felt())
                case Save(write):
                    self._save(write)
                case Change(settings):
                    self._change(settings)
                case Heading():
                    self._heading, self.pupil.score = step, Score()
                case Summary():
                    self._summary = step
                case Moment():
                    self._told.append(step)

    def _change(self, changes: dict[str, Any]) -> None:
        pupil = self.pupil
        pupil.settings = pupil.settings.overlaid(**changes)
        pupil.rules = changes.get("rules", pupil.rules)
        Currency.use(pupil.settings.currency)
        if self._database:
            self._saves.add(partial(self._whose.change, **changes))

    def _mark(self, feedback: Feedback, asked: Felt) -> None:
        pupil = self.pupil
        if verdict := feedback.verdict:
            if self._has_looked and not verdict.is_mistake:  # that shows nothing of their memory
                verdict = replace(verdict, tests_chart=False)
            if verdict.tests_chart and verdict.game == game_of(pupil.rules):
                pupil.memory.note((verdict.cell or INSURANCE).general, missed=verdict.is_mistake)
            pupil.days = pupil.days._replace(hands=pupil.days.hands + 1)
            self._save(partial(save_choice, verdict=verdict))
        if exercise := feedback.exercise:
            if exercise.subject:
                pupil.indices.note(exercise.subject, missed=not exercise.is_right)
            pupil.days = pupil.days._replace(exercises=pupil.days.exercises + 1)
            self._save(partial(save_exercise, exercise=exercise))
        if feedback.ends_round and self._rounds_left is not None:
            self._rounds_left -= 1
            self._is_over = self._rounds_left == 0
        if feedback.is_told:
            self.pupil.score.note(feedback)
            self._tell(feedback, asked)

    def _tell(self, feedback: Feedback, asked: Felt) -> None:
        """Show the feedback on an answer. `asked` has the cards of the question.

        A right answer's feedback usually appears beside the next question. Otherwise the drill
        pauses on the cards until the pupil goes on.
        """
        said = f"{'Right' if feedback.right else 'Wrong'}. {feedback.text}"
        self._told.append(Moment("\n".join([said, *feedback.why])))
        if self._is_over or self._heading.dwells or not feedback.right:
            notices = (
                Notice(said, Tone.GOOD if feedback.right else Tone.BAD),
                *map(Notice, feedback.why),
            )
            felt = feedback.felt or asked._replace(caption=Notice())
            self._told.append(
                Moment(None, felt, hold="Finish" if self._is_over else "Go on", notices=notices)
            )
        else:
            self._notices = [Notice(f"The one before was right. {feedback.text}", Tone.GOOD)]
            self._notices += [Notice(f"Why it was: {line}", Tone.FAINT) for line in feedback.why]
        if self._heading.goal() and self.pupil.score.asked % _TOLD_EVERY == 0:
            self._told.append(Moment(tip=f"[{self._progress}]"))

    def _save(self, write: Callable[[sqlite3.Connection, int], None]) -> None:
        if self._database:
            self._saves.add(partial(self._database.write, write, self._profile))

    @property
    def _progress(self) -> str:
        streak = (
            f"{self.pupil.score.streak} in a row"
            if self.pupil.score.streak >= _LEAST_STREAK_SHOWN
            else ""
        )
        return " · ".join(filter(None, [self._heading.goal(), str(self.pupil.score), streak]))

    def _update(self) -> None:
        while self._saves.flush() and self._work and self._work.done():
            work, self._work = self._work, None
            self._advance(work.result())
        if self._chart and self._chart.done():
            self._told.append(self._chart.result())
            self._chart = None
        if self._saves:
            self._state = self._saves.held_up(self._state)._replace(
                is_over=self._is_over and not self._saves.trouble
            )
            return
        state = self._asked.state if self._asked else State()
        if self._work:
            state = State(felt=Felt(caption=Notice(self._doing, Tone.FAINT)))
        if self.pupil.settings.hide_totals:
            state = without_totals(state)
        self._state = state._replace(
            waiting=f"{self._doing}." if self._work or self._chart else "",
            status=(Notice(self._heading.title),),
            progress=self._progress,
            about=self._heading.about,
            notices=(*self._notices, *state.notices),
            asides=(*self._asides, *self._chart_aside, GLOSSARY, Choice(LEAVE, "Stop", "q")),
            is_over=self._is_over,
        )
