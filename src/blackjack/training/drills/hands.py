"""A hand to play, in any drill, lesson or exam: dealing it, asking it and marking the answer."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from blackjack.analysis.counting.counter import CardCounter
from blackjack.analysis.counting.index_sets import NONE
from blackjack.engine.actions import (
    ACTIONS,
    DECLINE,
    INSURE,
    SURRENDER,
    SWITCH,
    Action,
    offer_in,
    open_moves,
    refusals,
    surrenders_early,
)
from blackjack.engine.cards import ACE, Card
from blackjack.engine.events import View, off_the_top
from blackjack.engine.hand import Hand
from blackjack.engine.result_words import matchup
from blackjack.engine.rules import Rules
from blackjack.engine.state import HandState
from blackjack.report.figures import exact_money
from blackjack.training.activity import hand_choices, new_coach
from blackjack.training.coach.examples import dealt_view
from blackjack.training.coach.reasons import DOING, reason
from blackjack.training.coach.verdicts import CHART, Grade, Verdict
from blackjack.training.coach.words import explanation, spot_name, with_rescue_wording
from blackjack.training.drills.script import Ask, Feedback, Steps, Work
from blackjack.training.keys import not_a_choice, read_action
from blackjack.training.state import Felt, Notice, ShownBox, ShownHand, State, Tone
from blackjack.training.table.scene import shown_hand

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach
    from blackjack.training.coach.hands import Candidate

_BET = 10
_OFFERS: dict[Action | None, str] = {INSURE: "Insurance?", SWITCH: "Switch the second cards?"}
_TIMES = {2: " twice", 3: " three times"}


class Question(NamedTuple):
    """A hand to play in a drill.

    `exposed` is the dealer's usually face-down card, in games that show it. `other_hand` is the
    player's second hand in Blackjack Switch.
    """

    hand: Hand
    upcard: Card
    legal: tuple[Action, ...]
    exposed: Card | None = None
    other_hand: Hand | None = None

    def view(self, rules: Rules) -> View:
        """Return the player's view of the hand, as dealt off the top of a full shoe."""
        hand, upcard = self.hand, self.upcard.card_value
        moves = open_moves(rules, hand, upcard) if DECLINE in self.legal else self.legal
        is_first = SURRENDER in self.legal and not hand.doubled
        is_early = is_first and surrenders_early(rules, HandState.of(rules, hand), upcard)
        legal = (SURRENDER, DECLINE) if is_early else self.legal
        view = View(rules, hand, self.upcard, legal, moves, 1 + hand.from_split, ())
        return off_the_top(replace(view, exposed=self.exposed, other_hand=self.other_hand))

    def ask(self, rules: Rules, setting: str = "", taught: Collection[Action] = ACTIONS) -> Ask:
        """Return the prompt for this hand's move. Only the moves in `taught` have a button.

        `setting` is text to show before the prompt, such as the count.
        """
        prompt = _OFFERS.get(offer_in(self.legal), "")
        state = HandState.of(rules, self.hand)
        if state.doubles:
            setting += f"You have doubled{_TIMES.get(state.doubles, '')}. "
        elif state.free:
            setting += "This is a free hand, from a split. "
        house = ShownHand((None, self.upcard), f"shows {self.upcard.rank}")
        if self.exposed:
            house = shown_hand(Hand([self.exposed, self.upcard]))
        boxes = [ShownBox((shown_hand(hand),)) for hand in (self.hand, self.other_hand) if hand]
        refused = refusals(rules, state, self.upcard.card_value)
        choices = hand_choices(rules, self.hand, self.legal, refused.get)
        asked = State(
            felt=Felt(
                house, tuple(boxes), caption=Notice(setting + (prompt or "Your move?"), Tone.CALL)
            ),
            situation=f"\n{setting}{matchup(self.view(rules))}.",
            prompt=prompt,
            choices=tuple(choice for choice in choices if choice.command in taught),
        )
        return Ask(asked, partial(read_move, self.legal), rules)


def read_move(legal: Collection[Action], answer: str) -> Action:
    if (action := read_action(answer, legal)) not in legal:
        raise not_a_choice(answer, legal)
    return action


def coach_for(rules: Rules, counter: CardCounter | None = None, judge: str = CHART) -> Work:
    """Return a background task that builds a coach, for a drill to yield.

    Without a `counter`, the coach accepts no index plays.
    """

    def prepared() -> "Coach":
        coach = new_coach(rules, counter or CardCounter(indices=NONE), judge)
        coach.prepare()
        return coach

    return Work(prepared)


def deal(rules: Rules, choices: Sequence["Candidate"], rng: Random) -> Question:
    """Deal one of the candidate hands as a question, weighted by how often each comes up."""
    (chosen,) = rng.choices(choices, [candidate.chance for candidate in choices])
    view = dealt_view(rules, chosen, rng)
    return Question(view.hand, view.upcard, view.legal_actions, view.exposed, view.other_hand)


def deal_insurance(coach: "Coach", rng: Random) -> Question:
    against = [hand for cell, hands in coach.hands.items() if cell.upcard == ACE for hand in hands]
    question = deal(coach.rules, [hand for hand in against if hand.is_as_dealt], rng)
    return question._replace(legal=(INSURE, DECLINE))


def ask_hand(coach: "Coach", question: Question, taught: Collection[Action] = ACTIONS) -> Steps:
    """Ask one hand, and mark the answer."""
    action = yield question.ask(coach.rules, taught=taught)
    yield mark(coach, question.view(coach.rules), action)


def mark(coach: "Coach", view: View, action: Action) -> Feedback:
    """The feedback on a move: its reason, and for a mistake its cost and the rule of thumb."""
    verdict = coach.judge(view, action, 1)
    feedback = _feedback(coach, view, verdict)
    return feedback._replace(text=with_rescue_wording(feedback.text, verdict.cell))


def _feedback(coach: "Coach", view: View, verdict: Verdict) -> Feedback:
    action, bets = verdict.taken, "two bets" if view.other_hand else "a bet"
    spot = spot_name(verdict)
    if verdict.is_mistake:
        cost = exact_money(_BET * verdict.cost, ".2f")
        price = f"{DOING[action].capitalize()} costs {cost} on {bets} of {exact_money(_BET)}"
        text = f"{spot}: {verdict.better}. {price}, on average."
        return Feedback(False, text, tuple(explanation(verdict)), replace(verdict, why=None))
    if verdict.grade is Grade.BY_THE_CARDS:
        text = f"{spot}: the chart says {verdict.better}, but just these cards do best to {action}."
        return Feedback(True, text, (), verdict)
    return Feedback(True, f"{spot}: {action}.", (reason(coach.why(view, action)),), verdict)
