"""The course's lessons, in order. Each is a generator of pages to read and questions to answer."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any

from blackjack.analysis.charts.chart import HARD, PAIRS, SOFT, Cell
from blackjack.analysis.charts.words import quick_edge
from blackjack.analysis.counting.counter import CardCounter
from blackjack.analysis.counting.index_rows import ILLUSTRIOUS_18
from blackjack.analysis.counting.index_sets import IndexSet
from blackjack.analysis.counting.ramps import as_ramp
from blackjack.engine.actions import (
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    MOVES,
    SPLIT,
    STAND,
    Action,
    table_moves,
)
from blackjack.engine.cards import ACE, TEN, Card
from blackjack.engine.hand import TWENTY_ONE, Hand
from blackjack.engine.rules import Rules, is_usual_in
from blackjack.engine.sign import as_rules
from blackjack.errors import InputError
from blackjack.training.coach.rules_of_thumb import surrenders
from blackjack.training.coach.thumb_words import surrender_text
from blackjack.training.course import texts as text
from blackjack.training.course import variants
from blackjack.training.course.asking import Lesson, Quiz
from blackjack.training.course.pages import examples, read, shown
from blackjack.training.drills import counting
from blackjack.training.drills.hands import Question, coach_for
from blackjack.training.drills.rounds import play_round
from blackjack.training.drills.script import (
    Feedback,
    Pupil,
    Steps,
    ask_number,
    first_rounds,
    page,
)
from blackjack.training.drills.strategy import deviations
from blackjack.training.pictures import PICTURES
from blackjack.training.state import (
    ChartRows,
    Felt,
    LooseCard,
)
from blackjack.training.store.settings import Settings

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach


COURSES_COUNTER = CardCounter(
    indices=IndexSet("first", ILLUSTRIOUS_18[:3]),
    ramp=as_ramp("2:20,3:40,4:60,5:80", 10),
    estimate="full",
)
"""All that the lessons on counting teach. They are for the standard table."""
_HIT_OR_STAND = Rules(double="none", split_hands=1, insurance=False, peek=False)
_FIRST_ROUNDS = ("5h Ts 3c 7d Kd", "Qs Th 3d 6c Js 9h", "As 9d Kh 8s")
_BEFORE_SURRENDER = (HIT, STAND, DOUBLE, SPLIT)
_SIGNS = (
    ("6 decks, blackjack pays 3:2", "1 deck, blackjack pays 6:5"),
    ("6 decks, dealer hits soft 17", "6 decks, dealer stands on soft 17"),
    ("2 decks, dealer hits soft 17", "8 decks, dealer hits soft 17"),
)


def table_to_teach(yours: Rules) -> Rules:
    """Return the rules that the lessons use, always without surrender.

    They are `yours`, or the standard rules if the lessons' text would be wrong for `yours`.
    """
    keys = ("double", "naturals", "peek", "ties", "charlie", "house_max_cards", "house_22_pushes")
    return (yours if is_usual_in(yours, keys) and SPLIT in table_moves(yours) else Rules()).replace(
        surrender="none"
    )


# Ways of asking


def _total(cards: str) -> Steps:
    hand = _hand(cards)
    felt, said = Felt(loose=tuple(map(LooseCard, hand.cards))), " ".join(map(str, hand.cards))
    answer = yield ask_number("Total", felt, f"\n{said}", _read_total)
    values, more = [card.card_value for card in hand.cards], ""
    if hand.soft:
        values[values.index(ACE)], more = 11, " An ace counts 11, so it is soft."
    elif ACE in values:
        more = " An 11 would bust it, so the ace counts 1."
    elif hand.score > TWENTY_ONE:
        more = " That is a bust."
    yield Feedback(answer == hand.score, f"{' + '.join(map(str, values))} = {hand.score}.{more}")


def _totals(quiz: Quiz, *hands: str) -> Steps:
    for cards in hands:
        yield from quiz.ask(partial(_total, cards), examples(cards))


def _hand(cards: str) -> Hand:
    return Hand([Card.parse(word) for word in cards.split()])


def _read_total(answer: str) -> int:
    if not (total := answer.removeprefix("soft").strip()).isdecimal() or len(total) > 3:
        raise InputError("Give the total as a number, like 15.")
    return int(total)


def _hands(
    quiz: Quiz, rules: Rules, table: str, taught: Sequence[Action], *places: tuple[int, int]
) -> Generator[Any, Any, "Coach"]:
    """Quiz the pupil on some strategy chart cells, and return the coach that marked the answers.

    `places` are (hand, upcard) pairs in the chart section `table`, such as "hard". A cell is asked
    only if its best move is in `taught`.
    """
    coach: Coach = yield coach_for(rules)
    to_ask = []
    for cell in (Cell(table, *place) for place in places):
        two_cards = [hand for hand in coach.hands.get(cell, ()) if hand.is_as_dealt]
        plain = [hand for hand in two_cards if hand.best is coach.chart.move(hand.spot)]
        if plain and plain[0].best in taught:
            to_ask.append(plain)
    yield from quiz.play_hands(coach, to_ask, taught)
    return coach


def _counters_drill(quiz: Quiz, rounds: int, drill: Callable[[Pupil], Steps]) -> Steps:
    """Ask `rounds` rounds of a drill in a quiz, with standard rules and the course's count."""
    counter = replace(quiz.pupil, rules=Rules(), counter=COURSES_COUNTER)
    for _ in range(rounds):
        yield from quiz.ask(lambda: first_rounds(1, drill(counter)))


# The lessons


def _cards(quiz: Quiz) -> Steps:
    yield from read(text.CARDS)
    yield from _totals(quiz, "7h 5s", "Kd 4c", "Qs Jh", "9c 6d Kh")
    yield from read(text.ACES)
    yield from _totals(quiz, "Ah 6s", "Ad 6c 9s", "As Ah 5d")


def _round(quiz: Quiz) -> Steps:
    yield from read(text.ROUND + text.WINNING)
    yield coach_for(_HIT_OR_STAND)
    for cards in _FIRST_ROUNDS:
        yield from play_round(Settings(rules=_HIT_OR_STAND), quiz.pupil.rng.getrandbits(32), cards)


def _hit(quiz: Quiz) -> Steps:
    rules = table_to_teach(quiz.pupil.rules)
    yield from read(text.HIT + text.CHART, rules)
    cells = (13, 5), (15, 3), (14, 8), (16, 7), (15, TEN), (17, 9), (12, 6), (12, 2)
    yield from _hands(quiz, rules, HARD, (HIT, STAND), *cells)


def _double(quiz: Quiz) -> Steps:
    rules = table_to_teach(quiz.pupil.rules)
    yield from read(text.DOUBLE, rules)
    cells = (11, 6), (11, 9), (10, 4), (10, TEN), (9, 5), (9, 8), (10, 8)
    yield from _hands(quiz, rules, HARD, (HIT, STAND, DOUBLE), *cells)


def _split(quiz: Quiz) -> Steps:
    rules = table_to_teach(quiz.pupil.rules)
    yield from read(text.SPLIT, rules)
    cells = (ACE, 7), (8, 9), (TEN, 6), (5, 6), (7, 4), (7, 9), (3, 5), (9, 7)
    yield from _hands(quiz, rules, PAIRS, _BEFORE_SURRENDER, *cells)


def _soft(quiz: Quiz) -> Steps:
    rules = table_to_teach(quiz.pupil.rules)
    yield from read(text.SOFT_HANDS, rules)
    cells = (17, 8), (17, 5), (14, 6), (15, 9), (18, 5), (18, 7), (18, 9), (19, TEN)
    yield from _hands(quiz, rules, SOFT, _BEFORE_SURRENDER, *cells)


def _extras(quiz: Quiz) -> Steps:
    yield from read(text.SURRENDER)
    rules = table_to_teach(quiz.pupil.rules).replace(surrender="late")
    coach: Coach = yield coach_for(rules)
    yours = " Your own table has no surrender." * (quiz.pupil.rules.surrender == "none")
    rule = f"{surrender_text(surrenders(coach.chart))} Play on with all else.{yours}"
    yield shown(Felt(paragraphs=(rule,), rows=ChartRows.of(coach.chart, HARD, (15, 16, 17))))
    yield from _hands(quiz, rules, HARD, MOVES, (16, TEN), (16, ACE), (16, 7), (15, 8), (13, 9))
    yield from read(text.INSURANCE)
    for cards in ("Ks Qh", "9d 5c"):
        offer = INSURE, DECLINE
        yield from quiz.play_hand(coach, Question(_hand(cards), Card.parse("Ah"), offer), offer)


def _table(quiz: Quiz) -> Steps:
    yield from read(text.TABLE + text.SIGN)
    for signs in _SIGNS:
        values = []
        for sign in signs:
            values.append((yield coach_for(as_rules(sign))).value.chart_ev)
        because = " ".join(
            f'At "{sign}" the edge is {-value:.2%}.'
            for sign, value in zip(signs, values, strict=True)
        )
        best = values.index(max(values))
        yield from quiz.pick_one("Which is the better table?", signs, best, because)
    ev = (yield coach_for(quiz.pupil.rules)).value.chart_ev
    edge = quick_edge(quiz.pupil.rules, ev).replace("edge", "edge is")
    yield page(f"At the table that this game deals you, the {edge}.")


def _manners(quiz: Quiz) -> Steps:
    yield from read(text.CHIPS)
    worth = "What are a green chip and two reds?"
    yield from quiz.pick_one(worth, ("15", "35", "110"), 1, "25 + 5 + 5 = 35.")
    yield from read(text.SIGNALS)
    answers = [move.capitalize() for move in _BEFORE_SURRENDER]
    for move in (STAND, SPLIT, HIT, DOUBLE):
        felt = Felt(paragraphs=("What does this tell the dealer?",), picture=move)
        because = f"{PICTURES[move].words}: {move}."
        yield from quiz.pick_one(felt, answers, _BEFORE_SURRENDER.index(move), because)


def _why_count(quiz: Quiz) -> Steps:
    yield from read(text.WHY_COUNT)
    whose = "Better for you", "Better for the casino"
    more = "It is better for you, since more of what is left is tens and aces."
    fewer = "It is better for the casino, since fewer blackjacks are left to be dealt."
    yield from quiz.pick_one("Many fives and sixes have gone. How is the shoe now?", whose, 0, more)
    yield from quiz.pick_one("Many aces and kings have gone. How is the shoe now?", whose, 1, fewer)
    yield from read(text.HONESTLY)
    ends = "Surely ahead", "Ahead or behind, nearly as likely"
    slow = "It may go either way, since so small an edge takes very long to show."
    yield from quiz.pick_one("How does a good counter end a weekend?", ends, 1, slow)


def _running(quiz: Quiz) -> Steps:
    yield from read(text.RUNNING)
    drill = partial(counting.running_counts, by="cards", length=5, speed=0.6, asks_true=False)
    yield from _counters_drill(quiz, 4, drill)


def _true(quiz: Quiz) -> Steps:
    yield from read(text.TRUE)
    for running, decks in ((9, 4), (-5, 2), (-1, 3)):
        yield from quiz.ask(partial(counting.true_count, running, Fraction(decks)))
    yield from read(text.TRAY)
    yield from _counters_drill(quiz, 3, counting.true_counts)


def _betting(quiz: Quiz) -> Steps:
    assert COURSES_COUNTER.ramp
    yield from read(text.BETTING)
    drill = partial(counting.bets, ramp=COURSES_COUNTER.ramp, shows_ramp=True)
    yield from _counters_drill(quiz, 5, drill)


def _indices(quiz: Quiz) -> Steps:
    yield from read(text.INDICES)
    yield from _counters_drill(quiz, 8, deviations)


LESSONS = (
    Lesson("cards", "Cards and totals", _cards),
    Lesson("round", "A round", _round),
    Lesson("hit", "Hit or stand", _hit),
    Lesson("double", "Doubling", _double),
    Lesson("split", "Splitting", _split),
    Lesson("soft", "Soft hands", _soft),
    Lesson("extras", "Surrender, insurance, side bets", _extras),
    Lesson("table", "Choosing a table", _table),
    Lesson("manners", "Chips and hand signals", _manners),
    Lesson("counting", "Why counting works", _why_count),
    Lesson("running", "The running count", _running),
    Lesson("true", "The true count", _true),
    Lesson("betting", "Betting by the count", _betting),
    Lesson("indices", "The first indices", _indices),
    *variants.LESSONS,
)
LAST_ON_PLAYING, LAST_ON_COUNTING = "manners", "indices"
