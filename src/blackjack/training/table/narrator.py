"""Turns a round into text and card layouts for one display, without revealing a hidden card."""

from collections.abc import Sequence

from blackjack.engine.actions import DECLINE, DOUBLE, SPLIT, SURRENDER, SWITCH
from blackjack.engine.events import Acted, Dealt, Event, Peeked, Settled, Shuffled, Switched, Turned
from blackjack.engine.hand import Hand
from blackjack.engine.payout import Outcome
from blackjack.engine.players import Player
from blackjack.engine.result_words import does, hand_and_total, outcome, total, why
from blackjack.engine.results import Result, added_up
from blackjack.engine.state import is_blackjack
from blackjack.training.money import show_money
from blackjack.training.state import Felt, Moment, Motion, Notice, Place, Tone
from blackjack.training.table.scene import Scene, SeenBox, tone_of

_TURN_UP = (DOUBLE, SPLIT, SURRENDER)
_PLAIN_OUTCOMES = (Outcome.WIN, Outcome.LOSE, Outcome.PUSH)


class Narrator:
    """Describes a round in text and cards for one display.

    `own` lists the players at that display. If there is only one, the text calls them "you".
    """

    def __init__(self, scene: Scene, own: Sequence[Player], pace: float = 0) -> None:
        self._scene = scene
        self._own = own
        self._you = own[0] if len(own) == 1 else None
        self._pace = pace

    def felt(self, caption: Notice, *in_play: Place | None) -> Felt:
        boxes = []
        for number, box in enumerate(self._scene.boxes):
            is_seen = self._sees(box)
            shown = self._scene.shown_box(box) if is_seen else self._scene.face_down_box(box)
            for place in (place for place in in_play if place and place.box == number):
                hands = list(shown.hands)
                hands[place.hand] = hands[place.hand]._replace(in_play=True)
                shown = shown._replace(hands=tuple(hands))
            if box.player is self._you:
                shown = shown._replace(name="You" if len(self._scene.boxes) > 1 else "")
            elif not box.is_computer and box.player not in self._own:
                shown = shown._replace(is_friend=True)
            boxes.append(shown)
        return Felt(self._scene.shown_house(), tuple(boxes), caption=caption)

    def tell(self, event: Event) -> Moment:
        """Return the text and cards to show for a dealer event. Apply it to the `Scene` first."""
        scene = self._scene
        match event:
            case Shuffled(mid_round):
                said = (
                    "The shoe ran out: the discards are shuffled in." if mid_round else "Shuffled."
                )
                return Moment(said, self.felt(Notice("Shuffling", Tone.CALL)), Motion.SHUFFLED)
            case Dealt(card, None):
                is_upcard = card is not None and scene.is_just_dealt
                return Moment(
                    self._deal() if is_upcard else None, self.felt(Notice()), Motion.DEALT
                )
            case Dealt(_, int(hand)):
                return self._card(Place(event.box, hand))
            case Acted(action, hand) if action is not DECLINE:
                box, place = scene.boxes[event.box], Place(event.box, hand)
                if box.player not in self._own:
                    whose = box.player.name if action in (SPLIT, SWITCH) else self.whose(place)
                    said = f"{whose} {does(action)}."
                    felt = self.felt(Notice(said, Tone.CALL), place)
                    if scene.rules.face_down and action in _TURN_UP:
                        cards = [str(card) for hand in box.hands for card in hand.cards]
                        said += f" Face up: {' '.join(cards)}."
                    return Moment(said, felt, seconds=self._pace if box.is_computer else 0)
            case Switched():
                places = Place(event.box, 0), Place(event.box + 1, 0)
                felt = self.felt(Notice("Switched", Tone.CALL), *places)
                return Moment("\n".join(map(self._held, places)), felt, Motion.SWITCHED)
            case Peeked() if scene.has_no_blackjack:
                return Moment("The dealer has no blackjack.")
            case Turned():
                return Moment(self.peoples_hands(), self.felt(Notice()), Motion.TURNED)
            case Settled() if scene.is_settled:
                return Moment(self.results(), self.felt(self.verdict() or Notice()))
        return Moment()

    def whose(self, place: Place) -> str:
        """Name a hand, such as "Your hand", "Hand 2", "Box 2" or "Ann, box 2, hand 1"."""
        box = self._scene.boxes[place.box]
        theirs = [n for n, other in enumerate(self._scene.boxes) if other.player is box.player]
        parts = []
        if len(theirs) > 1:
            parts.append(f"box {theirs.index(place.box) + 1}")
        if len(box.hands) > 1:
            parts.append(f"hand {place.hand + 1}")
        if box.player is not self._you:
            return ", ".join([box.player.name, *parts])
        return ", ".join(parts).capitalize() or "Your hand"

    def verdict(self) -> Notice | None:
        """Return the result for this display's player, such as "You win 10."

        Return None if the player has no result, or if the display does not have exactly one player.
        """
        result = self._results().get(self._you) if self._you else None
        return Notice(_verdict_of(result), tone_of(result.net)) if result else None

    def notices(self) -> list[Notice]:
        """Return messages on a settled round: any rule that decided a hand, and who won what."""
        notices = [Notice(reason) for reason in self._reasons()]
        results = self._results()
        if list(results) != [self._you]:
            nets = [
                f"{who.name} {show_money(result.net, sign=True)}" for who, result in results.items()
            ]
            notices.append(Notice(f"This round: {', '.join(nets)}."))
        return notices

    def peoples_hands(self) -> str:
        lines = []
        for number, box in enumerate(self._scene.boxes):
            for place in range(0 if box.is_computer else len(box.hands)):
                lines.append(self._held(Place(number, place)))
        return "\n".join(lines)

    def results(self) -> str:
        scene = self._scene
        blackjack = ", blackjack" if is_blackjack(scene.rules, scene.house) else ""
        lines = [f"Dealer: {hand_and_total(scene.house)}{_bust(scene.house)}{blackjack}."]
        for number, box in enumerate(scene.boxes):
            is_alone = len(scene.boxes) == len(box.hands) == 1 and not any(box.wager.side)
            for place, hand in enumerate(box.result.hands if box.result else ()):
                if not is_alone or hand.outcome not in _PLAIN_OUTCOMES:
                    is_new = scene.rules.face_down and box.is_computer
                    cards = f"{hand_and_total(box.hands[place])}, " if is_new else ""
                    whose = self.whose(Place(number, place))
                    lines.append(f"{whose}: {cards}{outcome(hand, show_money).lower()}.")
            lines += [f"  {note.text}." for note in scene.side_bet_notes(box)]
        lines += self._reasons()
        for player, result in self._results().items():
            lines.append(_verdict_of(result, None if player is self._you else player.name))
        return "\n".join(lines)

    def _sees(self, box: SeenBox) -> bool:
        return box.player in self._own or not self._scene.is_face_down(box)

    def _held(self, place: Place) -> str:
        box = self._scene.boxes[place.box]
        cards = hand_and_total(box.hands[place.hand]) if self._sees(box) else "two cards face down"
        return f"{self.whose(place)}: {cards}."

    def _card(self, place: Place) -> Moment:
        box = self._scene.boxes[place.box]
        if not box.deal:
            return Moment(None, self.felt(Notice()), Motion.DEALT, place)
        hand = box.hands[place.hand]
        makes = ""
        if box.player not in self._own and self._sees(box):
            cards = f"{' '.join(map(str, hand.cards))}: " * (
                self._scene.rules.face_down and hand.busted
            )
            makes = f" ({cards}{total(hand)}{_bust(hand)})"
        said = f"{self.whose(place)} gets {hand.cards[-1]}{makes}."
        seconds = self._pace / 2 if box.is_computer else 0
        return Moment(said, self.felt(Notice(), place), Motion.DEALT, place, seconds)

    def _deal(self) -> str | None:
        """Describe the opening deal, or return None if there is nothing to say.

        If only one box is in play, the cards are left out, because the prompt shows them.
        """
        boxes, lines = self._scene.boxes, []
        for number, box in enumerate(boxes):
            if len(boxes) > 1:
                lines.append(self._held(Place(number, 0)))
            notes = self._scene.side_bet_notes(box, is_seen=self._sees(box))
            lines += [f"  {note.text}." for note in notes]
        if len(boxes) > 1:
            lines.append(f"Dealer shows {' '.join(map(str, self._scene.house.cards))}.")
        return "\n".join(lines) or None

    def _reasons(self) -> list[str]:
        """Explain each result that came from a special rule, and not from comparing totals."""
        results, rules = self._results().values(), self._scene.rules
        reasons = [why(hand, result, rules) for result in results for hand in result.hands]
        return [reason for reason in dict.fromkeys(reasons) if reason]

    def _results(self) -> dict[Player, Result]:
        by_player: dict[Player, list[Result]] = {}
        for box in self._scene.boxes:
            if box.result and not box.is_computer:
                by_player.setdefault(box.player, []).append(box.result)
        return {player: added_up(results) for player, results in by_player.items()}


def _verdict_of(result: Result, name: str | None = None) -> str:
    """A round's result in a sentence, said to "you" or about the player `name`."""
    who, s = (name, "s") if name else ("You", "")
    beside = []
    if result.insurance:
        beside.append(f"insurance {show_money(result.insurance, sign=True)}")
    if result.side_results:
        beside.append(f"side bets {show_money(result.side_bets, sign=True)}")
    if result.net > 0:
        text = f"{who} win{s} {show_money(result.net)}"
    elif result.net < 0:
        text = f"{who} lose{s} {show_money(-result.net)}"
    elif len(result.hands) > 1 or beside:
        text = f"{who} break{s} even"
    else:
        text = f"{name} pushes" if name else "Push"
    return f"{text} in all, with {' and '.join(beside)}." if beside else f"{text}."


def _bust(hand: Hand) -> str:
    return ", bust" if hand.busted else ""
