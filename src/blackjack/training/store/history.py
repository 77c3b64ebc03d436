"""Reading back all that one person has played."""

import math
import sqlite3
from dataclasses import dataclass, field, replace
from typing import Any

from blackjack.analysis.charts.chart import Cell
from blackjack.analysis.simulator.scenario import ROUNDS_AN_HOUR
from blackjack.engine.actions import Action
from blackjack.engine.columns import column_name
from blackjack.engine.games import BLACKJACK, game_of, usual_table
from blackjack.engine.rules import Rules
from blackjack.engine.tokens import Tokens, as_number, exact, read_tokens
from blackjack.training.coach.memory import Memory
from blackjack.training.coach.review import Expected, Habit, Review
from blackjack.training.coach.topics import INSURANCE, cells_that_matter
from blackjack.training.coach.verdicts import Grade, Verdict
from blackjack.training.store.checkouts import Debrief, read_checkouts
from blackjack.training.store.facts import today
from blackjack.training.store.profiles import Profile, find_profile, settings_in
from blackjack.training.store.recall import (
    Answer,
    Tally,
    games_played,
    read_memory,
    read_scores,
    recent_answers,
)
from blackjack.training.store.settings import FIRST_BANKROLL
from blackjack.training.store.training import (
    Exam,
    OpenExam,
    Skill,
    read_exams,
    read_lessons,
    read_open_exams,
    read_skills,
)
from blackjack.training.store.values import (
    saved_bankroll,
    saved_cell,
    saved_game,
    saved_number,
)

RECENT = 100
_CURVE_POINTS = 400
_TREND_POINTS, _FEWEST_A_POINT = 20, 10


@dataclass(frozen=True)
class History:
    """One person's saved results and training progress.

    `curve` samples (round number, net win so far). `topped_up` includes the `shortfall`: what two
    merged saves lost beyond the whole bankroll. `habits` are mistakes not yet corrected, and
    `cells` are the chart cells worth knowing. The habits, cells, answers and exams are for one
    variant, `game`. `other_games` names the other variants that the person has practised.
    """

    bankroll: Tokens = FIRST_BANKROLL
    game: str = BLACKJACK
    other_games: list[str] = field(default_factory=list)
    review: Review = field(default_factory=Review)
    unreviewed: int = 0
    topped_up: Tokens = 0
    shortfall: Tokens = 0
    curve: list[tuple[int, float]] = field(default_factory=list)
    scores: dict[Cell, Tally] = field(default_factory=dict)
    answers: list[Answer] = field(default_factory=list)
    memory: Memory[Cell] = field(default_factory=lambda: Memory(today()))
    habits: list[Habit] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    lessons: set[str] = field(default_factory=set)
    exams: list[Exam] = field(default_factory=list)
    open_exams: list[OpenExam] = field(default_factory=list)
    skills: dict[str, Skill] = field(default_factory=dict)
    checkout: Debrief | None = None
    hourly_rounds: int = ROUNDS_AN_HOUR

    @property
    def telling_exams(self) -> list[Exam]:
        """The exams that covered the whole game, not one topic. If there are none, all exams."""
        return [exam for exam in self.exams if not exam.topic] or self.exams

    @property
    def mastered(self) -> int:
        return sum(self.memory[cell].is_mastered for cell in self.cells)

    @property
    def recent_accuracy(self) -> float | None:
        return _accuracy_of(self.answers[-RECENT:])

    @property
    def trend(self) -> list[float]:
        """The accuracy of the recent answers in consecutive groups of equal size, oldest first."""
        answers = self.answers
        size = max(math.ceil(len(answers) / _TREND_POINTS), _FEWEST_A_POINT)
        starts = range(len(answers) % size, len(answers), size)
        return [_accuracy_of(answers[start : start + size]) or 0 for start in starts]

    @property
    def choices(self) -> int:
        return sum(tally.met for tally in self.scores.values())

    @property
    def accuracy(self) -> float | None:
        missed = sum(tally.missed for tally in self.scores.values())
        return 1 - missed / self.choices if self.choices else None

    def as_json(self) -> dict[str, Any]:
        review = self.review
        return {
            "rounds": review.rounds,
            "bankroll": as_number(self.bankroll),
            "net": as_number(review.net),
            "topped_up": as_number(self.topped_up),
            "shortfall": as_number(self.shortfall),
            "expected": review.expected.play,
            "side_bets_expected": review.expected.side_bets,
            "mistake_cost": review.cost,
            "luck": review.luck,
            "unreviewed": self.unreviewed,
            "game": self.game,
            "other_games": self.other_games,
            "choices": self.choices,
            "accuracy": self.accuracy,
            "mastered": self.mastered,
            "to_master": len(self.cells),
            "recent_accuracy": self.recent_accuracy,
            "lessons": sorted(map(str, self.lessons)),
            "exams": [
                exam._asdict() | {"day": exam.day and exam.day.isoformat()} for exam in self.exams
            ],
            "counting": {kind: skill._asdict() for kind, skill in self.skills.items()},
            "habits": [
                {
                    "table": verdict.cell.table if verdict.cell else "insurance",
                    "hand": verdict.cell.hand_name if verdict.cell else None,
                    "upcard": column_name(verdict.cell.upcard) if verdict.cell else "A",
                    "taken": verdict.taken,
                    "best": verdict.better,
                    "times": times,
                    "cost": verdict.cost,
                }
                for verdict, times in self.habits
            ],
        }


def _accuracy_of(answers: list[Answer]) -> float | None:
    return sum(not answer.missed for answer in answers) / len(answers) if answers else None


def read_history(whose: Profile, game: str | None = None) -> History:
    """Read a person's history for the variant `game`.

    The default is the variant last played, or else the one in their settings.
    """
    if game:
        usual_table(game)  # an unknown name is no fault of the file's
    with whose.store.transaction() as sql:
        profile = find_profile(sql, whose.name)
        if profile is None:
            rules = _table_of(game, whose.given.table)
            buy_in = whose.given.buy_in or FIRST_BANKROLL
            return History(buy_in, game_of(rules), cells=cells_that_matter(rules))
        history = history_in(sql, profile, game)
    if whose.store.is_practice and not history.review.rounds:  # it may not have sat down yet
        return replace(history, bankroll=whose.given.buy_in or history.bankroll)
    return history


def history_in(sql: sqlite3.Connection, profile: int, game: str | None = None) -> History:
    row = sql.execute("SELECT first_bankroll, bankroll FROM profiles WHERE id = ?", (profile,))
    first, bankroll = map(saved_bankroll, row.fetchone())
    played = games_played(sql, profile)
    settings = settings_in(sql, profile)
    rules = _table_of(game or next(iter(played), None), settings.table)
    game = game_of(rules)
    answers = recent_answers(sql, profile, game)
    memory = read_memory(sql, profile, game)
    review, unreviewed = _review(sql, profile)
    top_ups = sql.execute("SELECT amount FROM top_ups WHERE profile = ?", (profile,))
    bought = sum(read_tokens(amount) for (amount,) in top_ups)
    topped_up = exact(bankroll - first - review.net)
    return History(
        bankroll=bankroll,
        game=game,
        other_games=[other for other in played if other != game],
        review=review,
        unreviewed=unreviewed,
        topped_up=topped_up,
        shortfall=exact(topped_up - bought),
        curve=_curve(sql, profile, review.rounds),
        scores=read_scores(sql, profile, game),
        answers=answers,
        memory=memory,
        habits=[
            habit
            for habit in review.habits
            if habit.verdict.game == game and not _is_cured(habit.verdict, memory, answers)
        ],
        cells=cells_that_matter(rules),
        lessons=read_lessons(sql, profile),
        exams=read_exams(sql, profile, game),
        open_exams=read_open_exams(sql, profile),
        skills=read_skills(sql, profile),
        checkout=next(iter(read_checkouts(sql, profile, 1)), None),
        hourly_rounds=settings.hourly_rounds,
    )


def _is_cured(mistake: Verdict, memory: Memory[Cell], answers: list[Answer]) -> bool:
    """Whether a person has unlearned a mistake: mastered its hand, or got its index right twice."""
    cell = mistake.cell or INSURANCE
    if mistake.tests_chart:
        return memory[cell].is_mastered
    misses = [answer.missed for answer in answers if answer.cell == cell and not answer.tests_chart]
    return not any(misses[-2:])


def _table_of(game: str | None, saved: Rules) -> Rules:
    return saved if game is None or game == game_of(saved) else usual_table(game)


def _review(sql: sqlite3.Connection, profile: int) -> tuple[Review, int]:
    """Return a profile's results over all rounds (a `Review`), and the number not yet graded."""
    reviewed, play, side = sql.execute(
        "SELECT reviewed, expected, side_expected FROM expectations WHERE profile = ?", (profile,)
    ).fetchone() or (0, 0, 0)
    # SQLite would add the amounts as floats, so it only counts how often each came.
    nets = sql.execute("SELECT net, times FROM nets WHERE profile = ?", (profile,)).fetchall()
    net = exact(sum(read_tokens(amount) * times for amount, times in nets))
    rounds = sum(times for _, times in nets)
    expected = Expected(saved_number(play), saved_number(side))
    return Review(rounds, net, expected, _habits(sql, profile)), rounds - reviewed


def _habits(sql: sqlite3.Connection, profile: int) -> list[Habit]:
    habits = []
    for *place, taken, better, cost, times, tests_chart, game in sql.execute(
        """SELECT kind, hand, upcard, taken, better, cost, times, tests_chart, game FROM tallies
        WHERE profile = ? AND better != '' AND at_table ORDER BY cost DESC""",
        (profile,),
    ):
        cell = saved_cell(*place)
        spot = None if cell == INSURANCE else cell
        verdict = Verdict(
            spot,
            Action(taken),
            Grade.MISTAKE,
            Action(better),
            saved_number(cost),
            bool(tests_chart),
            game=saved_game(game),
        )
        habits.append(Habit(verdict, times))
    return habits


def _curve(sql: sqlite3.Connection, profile: int, rounds: int) -> list[tuple[int, float]]:
    step = rounds // _CURVE_POINTS + 1
    curve = [(0, 0.0)]
    for number in sorted({*range(step, rounds, step), rounds} - {0}):
        (won,) = sql.execute(
            "SELECT won FROM curve WHERE (profile, number) = (?, ?)", (profile, number)
        ).fetchone()
        curve.append((number, round(saved_number(won), 2)))
    return curve
