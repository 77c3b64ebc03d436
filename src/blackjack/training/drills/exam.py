"""The strategy exam: hands asked without feedback, then an estimate of what the mistakes cost.

The hands are a stratified sample. Each category, such as soft doubles, is asked several times, so
that not knowing a whole category always shows. The other questions favour costly hands, and those
missed before. A mistake's cost per round is divided by its hand's chance of being asked (the
Horvitz-Thompson estimate). Hands are assumed to come up as often as they do under basic strategy.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Generator
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from blackjack.analysis.charts.chart import HARD, PAIRS, SOFT, Cell
from blackjack.analysis.counting.slips import NINE_IN_TEN
from blackjack.engine.actions import DECLINE, DOUBLE, SPLIT, STAND, SURRENDER, SWITCH, Action
from blackjack.engine.cards import ACE
from blackjack.engine.games import game_of
from blackjack.engine.rule_words import summary
from blackjack.engine.rules import full_shoe, has_insurance, shoe_size
from blackjack.engine.seats import usual_bet
from blackjack.report.figures import counted
from blackjack.training.coach.topics import cells_that_matter, topic_of
from blackjack.training.coach.verdicts import Verdict
from blackjack.training.coach.words import spot_name, with_rescue_wording
from blackjack.training.drills.hands import Question, coach_for, deal, deal_insurance
from blackjack.training.drills.script import (
    START_OVER,
    Ask,
    Feedback,
    Heading,
    Pupil,
    Save,
    Step,
    Summary,
)
from blackjack.training.progress.words import exam_cost, readiness, study_next
from blackjack.training.state import Moment
from blackjack.training.store.attempts import drop_attempt
from blackjack.training.store.facts import new_id
from blackjack.training.store.training import (
    Exam,
    OpenExam,
    save_exam,
    save_open_exam,
)

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach
    from blackjack.training.coach.hands import Candidate

USUAL_LENGTH = 50
_PLAIN = "plain"
"""The kind of hand that nearly everyone plays rightly, such as a 20. It is asked just once."""
_LEAST_OF_A_KIND = 3
_SMALLEST_MARGIN, _LARGEST_MARGIN = 0.04, 0.2
"""Beyond the larger a move is too plain to be missed often, so a cell weighs no more for it."""
_WEIGHT_IF_MISSED = 4


class _Part(NamedTuple):
    """The hands in one strategy chart cell that share a best move, with their sampling weight."""

    hands: list["Candidate"]
    weight: float


class _Item(NamedTuple):
    """One exam question, drawn from a group of similar hands.

    `met` is how often that group comes up per round of real play. `picks` is the expected number of
    questions drawn from the group in one exam.
    """

    question: Question
    kind: str
    met: float
    picks: float


def exam(
    pupil: Pupil,
    length: int = USUAL_LENGTH,
    bet: int | None = None,
    topic: str | None = None,
    *,
    afresh: bool = False,
) -> Generator[Step, Any, Summary | None]:
    """Run the strategy exam, and return its summary, or None if there is nothing to ask.

    An unfinished exam with the same rules, length and topic resumes where it stopped. Any `topic`
    limits the exam to hands that are played differently from standard blackjack.
    """
    rules = pupil.rules
    paper = next((it for it in pupil.open_exams if it.is_like(rules, length, topic)), None)
    bet = bet or (paper.bet if paper else None)
    if afresh and paper and (yield START_OVER):
        pupil.open_exams.remove(paper)
        yield Save(partial(drop_attempt, attempt=paper.attempt))
        paper = None
    if not paper:
        traces = pupil.memory.traces.items()
        weak = tuple(cell for cell, seen in traces if seen.has_been_missed and not seen.is_mastered)
        paper = OpenExam(new_id(), rules, length, pupil.rng.getrandbits(32), weak, topic=topic)
    answers = list(paper.answers)
    yield Heading(
        "Exam",
        ", ".join(summary(rules)),
        lambda: f"Hand {min(len(answers) + 1, length)} of {length}",
        is_a_test=True,
    )
    yield Summary("The exam is not finished", ("It will go on from where you stopped.",))
    coach: Coach = yield coach_for(rules)
    if topic and not coach.differences:
        yield Summary("There is nothing to ask", ("No hand differs from the standard table's.",))
        return None
    if answers:
        yield Moment(f"Your exam goes on from hand {len(answers) + 1} of {length}.")
    items = _paper(coach, paper)
    verdicts = [
        coach.judge(item.question.view(rules), answer, 1)
        for item, answer in zip(items, answers, strict=False)
    ]
    for item in items[len(answers) :]:
        state, read, _ = item.question.ask(rules)
        question_id = f"{paper.attempt:x}-{len(answers)}"
        answers.append((yield Ask(state._replace(question_id=question_id), read)))
        verdicts.append(verdict := coach.judge(item.question.view(rules), answers[-1], 1))
        yield Feedback(not verdict.is_mistake, "", verdict=verdict, is_told=False)
        paper = paper._replace(answers=tuple(answers), bet=bet)
        pupil.open_exams = [paper, *(it for it in pupil.open_exams if it.attempt != paper.attempt)]
        yield Save(partial(save_open_exam, exam=paper))
    result = _result(
        items, verdicts, coach.value.chart_ev, bet or usual_bet(rules, pupil.settings.usual_bet)
    )
    result = result._replace(game=game_of(rules), topic=topic)
    pupil.open_exams = [it for it in pupil.open_exams if it.attempt != paper.attempt]
    yield Save(partial(save_exam, attempt=paper.attempt, exam=result))
    right = f"{result.asked - result.missed} of {counted(result.asked, 'hand')} right"
    mistakes = [verdict for verdict in verdicts if verdict.is_mistake]
    missed = dict.fromkeys(
        f"{spot_name(each)}: {with_rescue_wording(each.better, each.cell)}." for each in mistakes
    )
    conclusion = Summary(
        f"{readiness(result)}: {right}",
        (exam_cost(result, pupil.settings.hourly_rounds),),
        tuple(missed)[:10],
        study_next(result),
    )
    yield conclusion
    return conclusion


def _paper(coach: "Coach", paper: OpenExam) -> list[_Item]:
    rng, rules, items = Random(paper.seed), coach.rules, []
    if has_insurance(rules) and paper.length > 1 and not paper.topic:
        an_ace = full_shoe(rules)[ACE - 1] / shoe_size(rules)
        items.append(_Item(deal_insurance(coach, rng), "insurance", an_ace, 1))
    kinds = _kinds(coach, paper)
    for kind, number in _shares(kinds, paper.length - len(items)).items():
        for part, picks in _pick(kinds[kind], number, rng):
            chance = sum(hand.chance for hand in part.hands)
            items.append(_Item(deal(rules, part.hands, rng), kind, chance, picks))
    rng.shuffle(items)
    return items


def _kinds(coach: "Coach", paper: OpenExam) -> dict[str, list[_Part]]:
    """Return the hands that an exam may ask, grouped by category, such as "soft double".

    Only hands whose chart move is also the best are kept, so that any other move is a mistake.
    """
    kinds: dict[str, list[_Part]] = defaultdict(list)
    usual = set(cells_that_matter(coach.rules))
    asked = coach.differences if paper.topic else coach.hands
    for cell in sorted(cell for cell in asked if paper.topic or cell.general in usual):
        by_move: dict[Action, list[Candidate]] = defaultdict(list)
        for hand in asked[cell]:
            if hand.best is coach.chart.move(hand.spot):
                by_move[hand.best].append(hand)
        for move, hands in by_move.items():
            margin = max(hands, key=lambda hand: hand.chance).margin
            weight = sum(hand.chance for hand in hands) * min(
                max(margin, _SMALLEST_MARGIN), _LARGEST_MARGIN
            )
            if cell.general in paper.weak:
                weight *= _WEIGHT_IF_MISSED
            kinds[_kind_of(cell, move)].append(_Part(hands, weight))
    return kinds


def _kind_of(cell: Cell, move: Action) -> str:
    total = cell.as_total
    if cell.is_doubled or cell.is_free:
        return "doubled" if cell.is_doubled else "free"
    if move in (SURRENDER, SPLIT, SWITCH, DECLINE):
        return move
    if move is STAND and total.hand >= {HARD: 17, SOFT: 19}[total.table] and cell.row_name != "9,9":
        return _PLAIN
    if cell.table == PAIRS:
        return "pairs that stay together"
    is_stiff = cell.table == HARD and cell.hand >= 12 and move is not DOUBLE
    return f"{'stiff' if is_stiff else cell.table} {move}"


def _shares(kinds: dict[str, list[_Part]], length: int) -> Counter[str]:
    """Return how many questions each category of hand gets: a minimum, then the rest by weight."""
    weights = {kind: sum(part.weight for part in parts) for kind, parts in kinds.items()}
    shares: Counter[str] = Counter()

    def claim(kind: str) -> tuple[int, float]:
        owed = (1 if kind == _PLAIN else _LEAST_OF_A_KIND) - shares[kind]
        return max(owed, 0), 0 if kind == _PLAIN else math.sqrt(weights[kind]) / (shares[kind] + 1)

    for _ in range(length):
        shares[max(kinds, key=claim)] += 1
    return shares


def _pick(parts: list[_Part], number: int, rng: Random) -> list[tuple[_Part, float]]:
    """Draw a weighted systematic sample of `parts`. Return (part, expected times drawn) pairs."""
    step = sum(part.weight for part in parts) / number
    picked: list[tuple[_Part, float]] = []
    next_pick, passed = rng.random() * step, 0.0
    for part in parts:
        passed += part.weight
        while next_pick < passed and len(picked) < number:
            picked.append((part, part.weight / step))
            next_pick += step
    return picked


def _result(items: list[_Item], verdicts: list[Verdict], chart_ev: float, bet: int) -> Exam:
    costs: dict[str, float] = defaultdict(float)
    missed: Counter[str] = Counter()
    seen = variance = 0.0
    for item, verdict in zip(items, verdicts, strict=True):
        if verdict.is_mistake:
            topic = (
                topic_of(verdict.cell, verdict.better, verdict.taken)
                if verdict.cell
                else "insurance"
            )
            # A switch is met once for the two boxes, and its cost is for both.
            stands_for = (
                verdict.cost * item.met / item.picks / (2 if item.question.other_hand else 1)
            )
            costs[topic] += stands_for
            missed[item.kind] += 1
            seen += stands_for * min(item.picks, 1)
            variance += stands_for**2 * max(1 - item.picks, 0)
    asked = Counter(item.kind for item in items)
    cost, error = sum(costs.values()), NINE_IN_TEN * math.sqrt(variance)
    return Exam(
        asked=len(items),
        missed=missed.total(),
        cost=cost,
        chart_ev=chart_ev,
        bet=bet,
        study=max(costs, key=lambda topic: costs[topic], default=None),
        least=max(cost - error, seen),
        most=cost + error,
        has_gap=any(times > max(asked[kind] / 2, 1) for kind, times in missed.items()),
    )
