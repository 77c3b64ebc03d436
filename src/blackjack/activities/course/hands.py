"""The tasks of the lessons that need the solver. This is imported only in the background."""

from collections.abc import Sequence
from random import Random

from blackjack.activities.course.basics import page, pick_one
from blackjack.activities.drills.deviations import DeviationQuestions
from blackjack.activities.drills.hands import deal
from blackjack.activities.drills.marking import mark
from blackjack.activities.drills.questions import Feedback, Question, Questions
from blackjack.activities.drills.showing import asking, read_move
from blackjack.activities.drills.tasks import Task, Tasks
from blackjack.charts.best import solve
from blackjack.charts.chart import Cell
from blackjack.coach.hands import candidates
from blackjack.coach.thumbs import short_list
from blackjack.counting.index_rows import ILLUSTRIOUS_18, indices_of
from blackjack.counting.systems import as_system
from blackjack.engine.actions import DECLINE, INSURE, Action
from blackjack.engine.cards import Card
from blackjack.engine.hand import Hand
from blackjack.engine.rules import Rules, without_stakes
from blackjack.engine.sign import as_rules
from blackjack.wording.figures import house_edge
from blackjack.wording.thumbs import thumb_text

_FIRST_INDICES = 3
_INDEX_QUESTIONS = 8
_SIGNS = (
    ("6 decks, blackjack pays 3:2", "1 deck, blackjack pays 6:5"),
    ("6 decks, house hits soft 17", "6 decks, house stands on soft 17"),
    ("2 decks, house hits soft 17", "8 decks, house hits soft 17"),
)


def prepare(rules: Rules) -> None:
    """Do the slow work ahead."""
    short_list(rules)


def hands_to_play(
    rules: Rules, rng: Random, cells: Sequence[Cell], taught: Sequence[Action]
) -> Tasks:
    """A hand for each cell, and then their rules of thumb. One that is missed comes again.

    Only the moves that have been `taught` are offered, and only hands that need no other.
    """
    chart, hands = solve(rules).chart, candidates(without_stakes(rules))
    to_ask = []
    for cell in cells:
        two_cards = [hand for hand in hands.get(cell, ()) if len(hand.values) == 2]
        plain = [hand for hand in two_cards if hand.best is chart.move(hand.spot)]
        if plain and chart.move(plain[0].spot) in taught:
            to_ask.append(plain)
    rng.shuffle(to_ask)
    once = len(to_ask)
    for number, choices in enumerate(to_ask):  # it grows with each miss
        _, question = deal(choices, rng)
        marks: list[Feedback] = []
        yield _hand_task(rules, question, taught, marks)
        if not marks[0].right and number < once:
            to_ask.append(choices)
    thumbs = dict.fromkeys(t for cell in cells for t in short_list(rules).covering(cell))
    yield page(("To remember:", *(thumb_text(thumb) for thumb in thumbs)))


def offers_of_insurance(rules: Rules) -> Tasks:
    for text in ("Ks Qh", "9d 5c"):
        hand = Hand([Card.parse(word) for word in text.split()])
        yield _hand_task(
            rules, Question(hand, Card.parse("Ah"), (INSURE, DECLINE)), list(Action), []
        )


def tables_to_choose(yours: Rules) -> Tasks:
    for signs in _SIGNS:
        values = [solve(as_rules(sign)).value.chart_ev for sign in signs]
        first, second = (f"{-value:.2%}" for value in values)
        because = f"The house edge is {first} at a), and {second} at b)."
        yield pick_one("Which is the better table?", signs, values.index(max(values)), because)
    edge = house_edge(solve(yours).value.chart_ev).replace("edge", "edge is")
    yield page((f"At the table that this program deals you, the {edge}.",))


def first_indices(rng: Random) -> Tasks:
    rules = Rules()
    indices = indices_of(ILLUSTRIOUS_18[:_FIRST_INDICES], solve(rules).chart)
    questions = DeviationQuestions(rules, as_system("hi-lo"), rng, indices)
    for _ in range(_INDEX_QUESTIONS):
        yield _index_task(rules, questions)


def _index_task(rules: Rules, questions: Questions) -> Task:
    question = questions.ask()
    return Task(
        asking(question, rules), lambda answer: questions.answer(read_move(answer, question))
    )


def _hand_task(
    rules: Rules, question: Question, taught: Sequence[Action], marks: list[Feedback]
) -> Task:
    """Its mark is also put in `marks`."""
    legal = tuple(move for move in question.legal if move in taught)
    offered = Question(question.hand, question.upcard, legal)

    def check(answer: str) -> Feedback:
        marks.append(mark(rules, offered, read_move(answer, offered)))
        return marks[0]

    asked = asking(offered, rules)
    choices = tuple(choice for choice in asked.choices if choice.command in taught)
    return Task(asked._replace(choices=choices), check)
