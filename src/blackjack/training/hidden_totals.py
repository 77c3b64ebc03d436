"""Removes hand totals from the display, for a player who adds up the cards as in a casino."""

import re

from blackjack.training.state import Felt, Moment, ShownHand, State

_TOTAL_IN_WORDS = re.compile(r" \((soft )?\d+(, bust)?\)")


def without_totals(state: State) -> State:
    situation = _TOTAL_IN_WORDS.sub("", state.situation)
    return state._replace(felt=_felt(state.felt), situation=situation)


def moment_without_totals(moment: Moment) -> Moment:
    said = moment.said and _TOTAL_IN_WORDS.sub("", moment.said)
    return moment._replace(felt=moment.felt and _felt(moment.felt), said=said)


def _felt(felt: Felt) -> Felt:
    boxes = tuple(box._replace(hands=tuple(map(_hand, box.hands))) for box in felt.boxes)
    return felt._replace(house=felt.house and _hand(felt.house), boxes=boxes)


def _hand(hand: ShownHand) -> ShownHand:
    return hand._replace(total="", brief="")
