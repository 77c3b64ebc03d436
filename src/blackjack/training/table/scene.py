"""The visible state of a round, built from the dealer's events, without the face-down card."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from blackjack.engine.actions import INSURE, STAND, is_finished
from blackjack.engine.events import Acted, Dealt, Event, Settled, Switched, Turned
from blackjack.engine.hand import Hand, free_stake
from blackjack.engine.payout import HALF, Outcome
from blackjack.engine.players import Player
from blackjack.engine.result_words import outcome_name, total
from blackjack.engine.results import Result, SideResult
from blackjack.engine.rules import Rules
from blackjack.engine.seats import Wager, side_stakes
from blackjack.engine.side_bet_kinds import Deal
from blackjack.engine.side_bets import LOSS, SideBet
from blackjack.engine.state import HandState, is_blackjack, lies_face_down
from blackjack.engine.tokens import Tokens, as_number
from blackjack.report.figures import as_sentence
from blackjack.training.money import show_money
from blackjack.training.state import Note, ShownBox, ShownHand, Tone


@dataclass
class SeenBox:
    player: Player
    wager: Wager
    is_computer: bool = False
    hands: Sequence[Hand] = ()
    deal: Deal | None = None
    insured: bool = False
    result: Result | None = None
    shown: ShownBox | None = None
    """A cache of how the box is drawn, which is the same from every seat."""

    @property
    def on_the_table(self) -> Tokens:
        insurance = self.wager.bet * HALF if self.insured else 0
        return (
            sum(hand.stake - free_stake(hand) for hand in self.hands)
            + sum(self.wager.side)
            + insurance
        )


@dataclass
class Scene:
    """The visible state of a round: the players' boxes and the dealer's face-up cards, `house`."""

    rules: Rules
    boxes: list[SeenBox]
    house: Hand = field(default_factory=Hand)
    has_face_down: bool = False
    has_no_blackjack: bool = False
    """The dealer has peeked, and play goes on."""
    is_played_out: bool = False

    @property
    def is_settled(self) -> bool:
        return bool(self.boxes) and self.boxes[-1].result is not None

    @property
    def is_just_dealt(self) -> bool:
        """Whether the dealer has been dealt the upcard, and has not yet played."""
        return not self.is_played_out and len(self.house.cards) == self.rules.house_shows

    def apply(self, event: Event) -> None:
        changed = self.boxes
        self.is_played_out |= isinstance(event, Turned | Settled)
        match event:
            case Dealt(hand=None) | Turned():
                (self.house,) = event.hands
                self.has_face_down = len(self.house.cards) < 2 and self.rules.house_shows == 1
            case Dealt() | Acted():
                changed = [box := self.boxes[event.box]]
                box.hands = event.hands
                box.insured |= isinstance(event, Acted) and event.action is INSURE
            case Switched():
                changed = self.boxes[event.box : event.box + 2]
                for box, hand in zip(changed, event.hands, strict=True):
                    box.hands = (hand,)
            case Settled(result):
                changed = [box := self.boxes[event.box]]
                box.result = result
        for box in changed:
            box.shown = None
            if len(self.house.cards) >= self.rules.house_shows and not box.deal:
                first, second = box.hands[0].cards
                box.deal = Deal(first, second, self.house.cards[-1])

    def is_face_down(self, box: SeenBox) -> bool:
        """Whether a box's first two cards are hidden from the other players."""
        if not (self.rules.face_down and box.hands) or self.is_played_out:
            return False
        return lies_face_down(self.rules, HandState.of(self.rules, box.hands[0]))

    def unasked_stand(self, event: Event) -> Acted | None:
        """Return a fake stand event if `event` is a draw that ends a face-down hand, else None.

        A hand that reaches 21 ends with no move. Showing no stand would give its total away.
        """
        if not isinstance(event, Dealt) or event.hand is None or len(event.hands[0].cards) <= 2:
            return None
        hand = HandState.of(self.rules, event.hands[0])
        if self.is_face_down(self.boxes[event.box]) and is_finished(self.rules, hand):
            return Acted(STAND, 0, box=event.box, hands=event.hands)
        return None

    def shown_house(self) -> ShownHand:
        house = self.house
        if self.has_face_down:
            shows = f"shows {house.cards[0].rank}" if house.cards else ""
            return ShownHand((None, *house.cards), shows)
        if is_blackjack(self.rules, house):
            return ShownHand(tuple(house.cards), "blackjack")
        words = f"{house.score} bust" if house.busted else total(house)
        return ShownHand(tuple(house.cards), words if house.cards else "")

    def shown_box(self, box: SeenBox) -> ShownBox:
        if not box.shown:
            hands = []
            for number, hand in enumerate(box.hands or [Hand(stake=box.wager.bet)]):
                hands.append(shown_hand(hand)._replace(note=self._hand_note(box, number, hand)))
            notes = (*self.side_bet_notes(box), *self._insurance_notes(box))
            box.shown = ShownBox(tuple(hands), box.player.name, box.is_computer, notes)
        return box.shown

    def face_down_box(self, box: SeenBox) -> ShownBox:
        (hand,) = box.hands
        cards = (*[None] * len(hand.cards[:2]), *hand.cards[2:])
        notes = (*self.side_bet_notes(box, is_seen=False), *self._insurance_notes(box))
        shown = ShownHand(cards, stake=as_number(hand.stake))
        return ShownBox((shown,), box.player.name, box.is_computer, notes)

    def side_bet_notes(self, box: SeenBox, *, is_seen: bool = True) -> list[Note]:
        """Return a label for each of a box's side bets, with its result if that is visible yet."""
        notes, deal = [], box.deal if is_seen else None
        for number, (bet, stake) in enumerate(side_stakes(self.rules, box.wager.side)):
            result = box.result.side_results[number] if box.result else _known(bet, stake, deal)
            words = bet.title.split()
            initials = "".join(word[0] for word in words) if len(words) > 1 else bet.title
            note = Note(bet.title, show_money(stake), Tone.FAINT, initials=initials)
            notes.append(_decided(note, result.outcome, result.net) if result else note)
        return notes

    def _insurance_notes(self, box: SeenBox) -> list[Note]:
        if not box.insured:
            return []
        stake = box.wager.bet * HALF
        note = Note("Insurance", show_money(stake), Tone.FAINT, initials="Ins")
        if box.result and box.result.insurance > 0:
            return [_decided(note, "won", box.result.insurance)]
        return [_decided(note, LOSS, -stake) if box.result or self.has_no_blackjack else note]

    def _hand_note(self, box: SeenBox, number: int, hand: Hand) -> Note:
        if box.result:
            result = box.result.hands[number]
            net = show_money(result.net, sign=True) if result.net else ""
            name = as_sentence(result.bonus) or outcome_name(result.outcome, len(result.cards))
            return Note(name, net, tone_of(result.net))
        if hand.busted or hand.surrendered:
            outcome = Outcome.BUST if hand.busted else Outcome.SURRENDER
            return Note(outcome_name(outcome, len(hand.cards)), tone=Tone.BAD)
        return Note("Blackjack", tone=Tone.GOOD) if is_blackjack(self.rules, hand) else Note()


def shown_hand(hand: Hand) -> ShownHand:
    if not hand.cards:
        return ShownHand(stake=as_number(hand.stake))
    brief, free = total(hand, soft="s"), free_stake(hand)
    own = as_number(hand.stake - free)
    return ShownHand(tuple(hand.cards), total(hand), own, brief=brief, free=as_number(free))


def _known(bet: SideBet, stake: Tokens, deal: Deal | None) -> SideResult | None:
    """Return a side bet's result, or None if it depends on cards that are not yet shown."""
    if not deal or bet.is_on_the_dealers_hand:
        return None
    if bet.outcome(deal) != bet.outcome(deal._replace(house_blackjack=True)):
        return None
    return SideResult(bet.name, stake, bet.outcome(deal), stake * bet.rate(deal))


def _decided(note: Note, how: str, net: Tokens) -> Note:
    amount = show_money(net, sign=True)
    return note._replace(outcome="lost" if how == LOSS else how, amount=amount, tone=tone_of(net))


def tone_of(net: Tokens) -> Tone:
    if net > 0:
        return Tone.GOOD
    return Tone.BAD if net < 0 else Tone.PLAIN
