"""The lessons, in their order. Each is a script: some pages to read, and things to answer."""

from collections.abc import Generator, Sequence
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
from blackjack.engine.dealer import Dealer
from blackjack.engine.events import Event
from blackjack.engine.hand import TWENTY_ONE, Hand
from blackjack.engine.players import Player
from blackjack.engine.result_words import hand_and_total
from blackjack.engine.rules import Rules, is_usual_in
from blackjack.engine.seats import Wager
from blackjack.engine.sign import as_rules
from blackjack.errors import InputError
from blackjack.training.coach.rules_of_thumb import surrenders
from blackjack.training.coach.thumb_words import row_text, surrender_text
from blackjack.training.course import texts as text
from blackjack.training.course import variants
from blackjack.training.course.asking import Lesson, pick_one, play_hands
from blackjack.training.drills import counting
from blackjack.training.drills.drill import (
    Ask,
    Feedback,
    Heading,
    Pupil,
    Steps,
    ask_number,
    page,
    pause,
)
from blackjack.training.drills.hands import Question, coach_for, mark, read_move
from blackjack.training.drills.strategy import deviations
from blackjack.training.keys import MOVE_KEYS
from blackjack.training.state import (
    ChartPage,
    Choice,
    Felt,
    LooseCard,
    Moment,
    Notice,
    Place,
    State,
    Tone,
)
from blackjack.training.table.narrator import Narrator
from blackjack.training.table.scene import Scene, SeenBox

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach


COURSES_COUNTER = CardCounter(
    indices=IndexSet("first", ILLUSTRIOUS_18[:3]),
    ramp=as_ramp("2:20,3:40,4:60,5:80", 10),
    estimate="full",
)
"""All that the lessons on counting teach. They are for the standard table."""
_BET = 10
_HIT_OR_STAND = Rules(double="none", split_hands=1, insurance=False, peek=False)
_FIRST_ROUNDS = ("5h Ts 3c 7d Kd", "Qs Th 3d 6c Js 9h", "As 9d Kh 8s")
_BEFORE_SURRENDER = (HIT, STAND, DOUBLE, SPLIT)
_SIGNS = (
    ("6 decks, blackjack pays 3:2", "1 deck, blackjack pays 6:5"),
    ("6 decks, dealer hits soft 17", "6 decks, dealer stands on soft 17"),
    ("2 decks, dealer hits soft 17", "8 decks, dealer hits soft 17"),
)


def table_to_teach(yours: Rules) -> Rules:
    """The pupil's own, unless it is so unusual that the lessons would be untrue of it."""
    keys = ("double", "naturals", "peek", "ties", "charlie", "house_max_cards", "house_22_pushes")
    return (yours if is_usual_in(yours, keys) and SPLIT in table_moves(yours) else Rules()).replace(
        surrender="none"
    )


# Ways of asking


def _totals(*hands: str) -> Steps:
    for hand in map(_hand, hands):
        felt, said = Felt(loose=tuple(map(LooseCard, hand.cards))), " ".join(map(str, hand.cards))
        answer = yield ask_number("Total", felt, f"\n{said}", _read_total)
        worths, more = [card.card_value for card in hand.cards], ""
        if hand.soft:
            worths[worths.index(ACE)], more = 11, " An ace counts 11, so it is soft."
        elif ACE in worths:
            more = " An 11 would bust it, so the ace counts 1."
        elif hand.score > TWENTY_ONE:
            more = " That is a bust."
        yield Feedback(
            answer == hand.score, f"{' + '.join(map(str, worths))} = {hand.score}.{more}"
        )


def _hand(cards: str) -> Hand:
    return Hand([Card.parse(word) for word in cards.split()])


def _read_total(answer: str) -> int:
    if not (total := answer.removeprefix("soft").strip()).isdecimal() or len(total) > 3:
        raise InputError("Give the total as a number, like 15.")
    return int(total)


def _hands(
    pupil: Pupil, rules: Rules, table: str, taught: Sequence[Action], *places: tuple[int, int]
) -> Generator[Any, Any, "Coach"]:
    """A hand for each cell whose move is among those `taught`."""
    coach: Coach = yield coach_for(rules)
    to_ask = []
    for cell in (Cell(table, *place) for place in places):
        two_cards = [hand for hand in coach.hands.get(cell, ()) if hand.is_as_dealt]
        plain = [hand for hand in two_cards if hand.best is coach.chart.move(hand.spot)]
        if plain and plain[0].best in taught:
            to_ask.append(plain)
    yield from play_hands(pupil, coach, to_ask, taught)
    return coach


def _to_remember(coach: "Coach", table: str, hands: Sequence[int]) -> Ask:
    rules = dict.fromkeys(row_text(coach.chart, Cell(table, hand, ACE)) for hand in hands)
    return page("To remember:", "\n".join(rules))


def _only(rounds: int, steps: Steps) -> Steps:
    """The first so many rounds of an endless drill, without its own heading and greeting."""
    answer = None
    while rounds:
        step = steps.send(answer)
        is_its_own = isinstance(step, Heading) or (
            isinstance(step, Moment) and step.tip and step.said
        )
        answer = None if is_its_own else (yield step)
        rounds -= isinstance(step, Feedback) and step.ends_round


def _as_a_counter(pupil: Pupil) -> Pupil:
    return replace(pupil, rules=Rules(), counter=COURSES_COUNTER)


# The lessons


def _cards(_pupil: Pupil) -> Steps:
    yield page(*text.CARDS)
    yield from _totals("7h 5s", "Kd 4c", "Qs Jh", "9c 6d Kh")
    yield page(*text.ACES)
    yield from _totals("Ah 6s", "Ad 6c 9s", "As Ah 5d")


def _round(pupil: Pupil) -> Steps:
    yield page(*text.ROUND)
    yield page(*text.WINNING)
    for cards in _FIRST_ROUNDS:
        yield from _play(
            Dealer(_HIT_OR_STAND, Player("You"), seed=pupil.rng.getrandbits(32), cards=cards)
        )


def _play(dealer: Dealer) -> Steps:
    scene = Scene(dealer.rules, [SeenBox(dealer.player, Wager(0, _BET))])
    narrator = Narrator(scene, [dealer.player])

    def tell(events: list[Event]) -> Steps:
        for event in events:
            scene.apply(event)
            yield narrator.tell(event)

    dealer.place_bet(_BET)
    yield Moment(f"\nYou bet {_BET}.")
    yield from tell(dealer.deal())
    while dealer.legal_actions:
        view = dealer.view
        asked = State(
            felt=narrator.felt(Notice("Hit or stand?", Tone.CALL), Place(0, 0)),
            situation=f"Your hand: {hand_and_total(view.hand)} against {view.upcard}.",
            choices=tuple(
                Choice(move, move.capitalize(), MOVE_KEYS[move]) for move in (HIT, STAND)
            ),
        )
        yield from tell(dealer.act((yield Ask(asked, partial(read_move, (HIT, STAND))))))
    yield from tell(dealer.settle())
    yield pause(narrator.felt(narrator.verdict() or Notice()))


def _hit(pupil: Pupil) -> Steps:
    yield page(*text.HIT)
    cells = (13, 5), (15, 3), (14, 8), (16, 7), (15, TEN), (17, 9), (12, 6), (12, 2)
    coach = yield from _hands(pupil, table_to_teach(pupil.rules), HARD, (HIT, STAND), *cells)
    yield _to_remember(coach, HARD, range(12, 18))
    yield page(*text.CHART)
    yield Moment(page=ChartPage(coach.chart, Cell(HARD, 13, 5)))


def _double(pupil: Pupil) -> Steps:
    yield page(*text.DOUBLE)
    cells = (11, 6), (11, 9), (10, 4), (10, TEN), (9, 5), (9, 8), (10, 8)
    coach = yield from _hands(
        pupil, table_to_teach(pupil.rules), HARD, (HIT, STAND, DOUBLE), *cells
    )
    yield _to_remember(coach, HARD, (11, 10, 9, 8))


def _split(pupil: Pupil) -> Steps:
    yield page(*text.SPLIT)
    cells = (ACE, 7), (8, 9), (TEN, 6), (5, 6), (7, 4), (7, 9), (3, 5), (9, 7)
    coach = yield from _hands(pupil, table_to_teach(pupil.rules), PAIRS, _BEFORE_SURRENDER, *cells)
    yield _to_remember(coach, PAIRS, (ACE, 8, TEN, 5, 2, 3, 7, 6, 4, 9))


def _soft(pupil: Pupil) -> Steps:
    yield page(*text.SOFT)
    cells = (17, 8), (17, 5), (14, 6), (15, 9), (18, 5), (18, 7), (18, 9), (19, TEN)
    coach = yield from _hands(pupil, table_to_teach(pupil.rules), SOFT, _BEFORE_SURRENDER, *cells)
    yield _to_remember(coach, SOFT, range(13, 21))


def _extras(pupil: Pupil) -> Steps:
    yield page(*text.SURRENDER)
    rules = table_to_teach(pupil.rules).replace(surrender="late")
    cells = (16, TEN), (16, ACE), (16, 7), (15, 8), (13, 9)
    coach = yield from _hands(pupil, rules, HARD, MOVES, *cells)
    yours = "Your own table has no surrender." if pupil.rules.surrender == "none" else ""
    yield page(
        "To remember:",
        surrender_text(surrenders(coach.chart)),
        f"Play on with all else. {yours}".strip(),
    )
    yield page(*text.INSURANCE)
    for cards in ("Ks Qh", "9d 5c"):
        question = Question(_hand(cards), Card.parse("Ah"), (INSURE, DECLINE))
        yield mark(coach, question, (yield question.ask(rules)))


def _table(pupil: Pupil) -> Steps:
    yield page(*text.TABLE)
    yield page(*text.SIGN)
    for signs in _SIGNS:
        values = []
        for sign in signs:
            values.append((yield coach_for(as_rules(sign))).value.chart_ev)
        because = " ".join(
            f'At "{sign}" the edge is {-value:.2%}.'
            for sign, value in zip(signs, values, strict=True)
        )
        yield from pick_one("Which is the better table?", signs, values.index(max(values)), because)
    ev = (yield coach_for(pupil.rules)).value.chart_ev
    edge = quick_edge(pupil.rules, ev).replace("edge", "edge is")
    yield page(f"At the table that this game deals you, the {edge}.")


def _manners(_pupil: Pupil) -> Steps:
    yield page(*text.CHIPS)
    yield from pick_one(
        "What are a green chip and two reds?", ("15", "35", "110"), 1, "25 + 5 + 5 = 35."
    )
    yield page(*text.SIGNALS)
    signals = (
        "Tap the table",
        "Wave a flat hand",
        "A second bet and one finger",
        "A second bet and two fingers",
    )
    for number in (1, 3, 0, 2):
        move = _BEFORE_SURRENDER[number]
        yield from pick_one(
            f"How do you {move}?", signals, number, f"To {move}: {signals[number].lower()}."
        )


def _why_count(_pupil: Pupil) -> Steps:
    yield page(*text.WHY_COUNT)
    whose = "Better for you", "Better for the casino"
    more = "It is better for you, since more of what is left is tens and aces."
    fewer = "It is better for the casino, since fewer blackjacks are left to be dealt."
    yield from pick_one("Many fives and sixes have gone. How is the shoe now?", whose, 0, more)
    yield from pick_one("Many aces and kings have gone. How is the shoe now?", whose, 1, fewer)
    yield page(*text.HONESTLY)
    ends, slow = (
        ("Surely ahead", "Ahead or behind, nearly as likely"),
        "It may go either way, since so small an edge takes very long to show.",
    )
    yield from pick_one("How does a good counter end a weekend?", ends, 1, slow)


def _running(pupil: Pupil) -> Steps:
    yield page(*text.RUNNING)
    yield from _only(
        4, counting.running_counts(_as_a_counter(pupil), "cards", 5, 0.6, asks_true=False)
    )


def _true(pupil: Pupil) -> Steps:
    yield page(*text.TRUE)
    for running, decks in ((9, 4), (-5, 2), (-1, 3)):
        yield from counting.true_count(running, Fraction(decks))
    yield page(*text.TRAY)
    yield from _only(3, counting.true_counts(_as_a_counter(pupil)))


def _betting(pupil: Pupil) -> Steps:
    assert COURSES_COUNTER.ramp
    yield page(*text.BETTING)
    yield from _only(5, counting.bets(_as_a_counter(pupil), COURSES_COUNTER.ramp, shows_ramp=True))


def _indices(pupil: Pupil) -> Steps:
    yield page(*text.INDICES)
    yield from _only(8, deviations(_as_a_counter(pupil)))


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
