"""Calls to a `Dealer` with one player, and all that a program could see after each."""

from blackjack import (
    Acted,
    BlackjackError,
    Dealer,
    Dealt,
    Peeked,
    Rules,
    Settled,
    Shuffled,
    Turned,
)
from tests.support import cards


def told(event):
    match event:
        case Dealt(card, hand):
            return f"{card and card.rank}>{hand}"
        case Acted(action, hand):
            return f"{action}@{hand}"
        case Turned(card):
            return f"turned {card.rank}"
        case Settled(result):
            hands = [f"{h.score} {h.stake} {h.outcome} {h.net}" for h in result.hands]
            return f"settled {result.winner} {result.net} {result.insurance} {hands}"
        case Shuffled(mid_round):
            return f"shuffled {mid_round}"
        case Peeked():
            return "peeked"


def call(dealer, text):
    match text.split():
        case ["turn", side]:
            return dealer.turn(getattr(dealer, side))
        case ["cards", side, *ranks]:
            getattr(dealer, side).cards = cards(" ".join(ranks))
        case ["stay", side]:
            getattr(dealer, side).stayed = True
        case ["bet", amount]:
            dealer.bet = int(amount)
        case ["place_bet", amount]:
            return dealer.place_bet(int(amount))
        case ["act", action]:
            return dealer.act(action)
        case [method]:
            return getattr(dealer, method)()
    return None


def after(dealer, text):
    try:
        answer = call(dealer, text)
    except BlackjackError as error:
        answer = type(error).__name__
    if isinstance(answer, list):
        answer = ", ".join(map(told, answer))
    player, house = dealer.player, dealer.house
    sides = [
        f"{side.handscore}{'s' if side.stayed else ''} {side.tokens}" for side in (player, house)
    ]
    result = dealer.result and dealer.result.net
    return f"{answer} | {' '.join(dealer.legal_actions)} | {dealer.winner()} {result} | {sides}"


def new_dealer(game):
    return Dealer(Rules(**game["rules"]), cards=game["cards"])
