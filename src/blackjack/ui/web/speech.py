"""What a screen reader is told. Cards go by their names, since many voices skip the symbols."""

from blackjack.engine.cards import Card
from blackjack.training.state import Felt, Moment, Motion, ShownHand, State

SUIT_NAMES = dict(zip(Card.valid_suits(), ("spades", "hearts", "diamonds", "clubs"), strict=True))
_RANK_NAMES = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def card_name(card: Card | None) -> str:
    if card is None:
        return "a card face down"
    return f"{_RANK_NAMES.get(card.rank, card.rank)} of {SUIT_NAMES[card.suit]}"


def spoken(moment: Moment) -> str:
    felt = moment.felt
    if not felt or not moment.said:
        return moment.said or ""
    if moment.dealt_to:
        box = felt.boxes[moment.dealt_to.box]
        return _hand(box.name or "You", box.hands[moment.dealt_to.hand])
    is_one_move = any(hand.in_play for box in felt.boxes for hand in box.hands)
    if is_one_move or moment.motion is not Motion.NONE:  # the rest comes with the next question
        return felt.caption.text
    return _in_sight(felt)


def spoken_question(state: State) -> str:
    prompt = "" if state.prompt in state.felt.caption.text else state.prompt
    return f"{_in_sight(state.felt)} {prompt}".strip()


def _in_sight(felt: Felt) -> str:
    """Describe the cards and text on the table for a screen reader.

    It gives the hand in play, or else the user's own, then the dealer's hand and the caption.
    """
    hands = [(box, hand) for box in felt.boxes for hand in box.hands if hand.cards]
    own = [(box, hand) for box, hand in hands if not (box.is_computer or box.is_friend)]
    parts = [*felt.paragraphs, *(f"{card_name(loose.card)}," for loose in felt.loose)]
    parts += [f"{', '.join(map(card_name, each.cards))}: {each.total}." for each in felt.examples]
    for box, hand in [(box, hand) for box, hand in hands if hand.in_play] or own:
        parts.append(_hand(box.name or "You", hand))
    if felt.house and felt.house.cards:
        parts.append(_hand("Dealer", felt.house))
    return " ".join([*parts, felt.caption.text]).strip()


def _hand(whose: str, hand: ShownHand) -> str:
    total = f" ({hand.total})" if hand.total else ""
    return f"{whose}: {', '.join(map(card_name, hand.cards))}{total}. {hand.note.text}".strip()
