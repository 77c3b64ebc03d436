"""The dealer's events as moments: each in words, with the felt as it is just after."""

from blackjack.activities.moments import Moment, Motion, Place
from blackjack.activities.state import Notice, Tone
from blackjack.activities.table.scene import Scene, SeenBox, tone_of
from blackjack.engine.actions import DECLINE
from blackjack.engine.events import Acted, Dealt, Event, Settled, Shuffled, Turned
from blackjack.engine.payout import Outcome
from blackjack.engine.results import Result, added_up
from blackjack.engine.rules import is_blackjack
from blackjack.wording.results import hand_and_total, outcome, total, verdict_of, why

_PLAIN_OUTCOMES = (Outcome.WIN, Outcome.LOSE, Outcome.PUSH)


class Narrator:
    """Tells one round. `by_name` is for several people, none of whom can be called "you"."""

    def __init__(self, scene: Scene, *, by_name: bool, pace: float) -> None:
        self.scene = scene
        self._by_name = by_name
        self._pace = pace

    def tell(self, event: Event) -> Moment:
        was_dealt = self.scene.is_dealt
        # Named before it is applied, since a split renames the hand.
        actor = self.whose(Place(event.box, event.hand)) if isinstance(event, Acted) else ""
        self.scene.apply(event)
        match event:
            case Shuffled(mid_round):
                said = (
                    "The shoe ran out: the discards are shuffled in." if mid_round else "Shuffled."
                )
                return self._moment(said, Motion.SHUFFLED, caption="Shuffling")
            case Dealt(_, None):
                has_ended_deal = self.scene.is_dealt and not was_dealt
                return self._moment(self._deal() if has_ended_deal else None, Motion.DEALT)
            case Dealt(_, int(hand)):
                return self._card(Place(event.box, hand), was_dealt)
            case Acted(action, hand) if (
                self.scene.boxes[event.box].is_computer and action is not DECLINE
            ):
                place = Place(event.box, hand)
                said = f"{actor} {action}s."
                return self._moment(said, caption=said, in_play=place)._replace(seconds=self._pace)
            case Turned():
                return self._moment(self.peoples_hands(), Motion.TURNED)
            case Settled() if event.box == len(self.scene.boxes) - 1:
                return Moment(self.results())
        return Moment()

    def whose(self, place: Place) -> str:
        """Such as "Your hand", "Hand 2", "Box 2" or "Ann, box 2, hand 1"."""
        box = self.scene.boxes[place.box]
        theirs = [n for n, other in enumerate(self.scene.boxes) if other.owner == box.owner]
        parts = []
        if len(theirs) > 1:
            parts.append(f"box {theirs.index(place.box) + 1}")
        if len(box.hands) > 1:
            parts.append(f"hand {place.hand + 1}")
        if box.is_computer or self._by_name:
            return ", ".join([box.name, *parts])
        return ", ".join(parts).capitalize() or "Your hand"

    def verdicts(self) -> list[Notice]:
        """How each person did, once the round is settled."""
        verdicts = []
        for name, result in self._peoples_results():
            verdicts.append(
                Notice(verdict_of(result, name if self._by_name else None), tone_of(result.net))
            )
        return verdicts

    def verdict_for(self, seat: int) -> Notice | None:
        """How one person did, as it is said to them."""
        results = [box.result for box in self.scene.boxes if box.owner == seat and box.result]
        if not results:
            return None
        result = added_up(results)
        return Notice(verdict_of(result), tone_of(result.net))

    def reasons(self) -> list[str]:
        """Each rule that decided some person's hand against what the scores would say."""
        reasons = [
            why(hand, result) for _, result in self._peoples_results() for hand in result.hands
        ]
        return [reason for reason in dict.fromkeys(reasons) if reason]

    def _moment(
        self,
        said: str | None,
        motion: Motion = Motion.NONE,
        *,
        caption: str = "",
        in_play: Place | None = None,
    ) -> Moment:
        return Moment(said, self.scene.felt(Notice(caption, Tone.CALL), in_play), motion)

    def _card(self, place: Place, is_a_draw: bool) -> Moment:
        box = self.scene.boxes[place.box]
        hand = box.hands[place.hand]
        said = None
        if is_a_draw and box.is_computer:
            said = f"{self.whose(place)} gets {hand.cards[-1]} ({total(hand)}{_bust(hand.busted)})."
        elif is_a_draw:
            said = f"{self.whose(place)} gets {hand.cards[-1]}."
        moment = self._moment(said, Motion.DEALT, in_play=place if is_a_draw else None)
        seconds = self._pace / 2 if is_a_draw and box.is_computer else 0
        return moment._replace(dealt_to=place, seconds=seconds)

    def _deal(self) -> str | None:
        """A lone hand needs no telling here, since the question names its cards."""
        lines = []
        for number, box in enumerate(self.scene.boxes):
            whose = self.whose(Place(number, 0))
            if len(self.scene.boxes) > 1:
                lines.append(f"{whose}: {hand_and_total(box.hands[0])}.")
            lines += [f"  {note.text}." for note in self.scene.side_bet_notes(box)]
        if len(self.scene.boxes) > 1:
            lines.append(f"House shows {self.scene.house.cards[0]}.")
        return "\n".join(lines) or None

    def peoples_hands(self) -> str:
        lines = []
        for number, box in enumerate(self.scene.boxes):
            for place, hand in enumerate(() if box.is_computer else box.hands):
                lines.append(f"{self.whose(Place(number, place))}: {hand_and_total(hand)}.")
        return "\n".join(lines)

    def results(self) -> str:
        scene = self.scene
        blackjack = ", blackjack" if is_blackjack(scene.rules, scene.house) else ""
        lines = [f"House: {hand_and_total(scene.house)}{_bust(scene.house.busted)}{blackjack}."]
        for number, box in enumerate(scene.boxes):
            lines += self._box_results(number, box)
        lines += self.reasons()
        lines += [verdict.text for verdict in self.verdicts()]
        return "\n".join(lines)

    def _box_results(self, number: int, box: SeenBox) -> list[str]:
        assert box.result
        lines = []
        is_alone = len(self.scene.boxes) == 1 and len(box.hands) == 1
        for place, hand in enumerate(box.result.hands):
            if not is_alone or box.result.side_results or hand.outcome not in _PLAIN_OUTCOMES:
                lines.append(f"{self.whose(Place(number, place))}: {outcome(hand).lower()}.")
        return lines + [f"  {note.text}." for note in self.scene.side_bet_notes(box)]

    def _peoples_results(self) -> list[tuple[str, Result]]:
        by_owner: dict[int, list[SeenBox]] = {}
        for box in self.scene.boxes:
            if box.result and not box.is_computer:
                by_owner.setdefault(box.owner, []).append(box)
        return [
            (boxes[0].name, added_up([box.result for box in boxes if box.result]))
            for boxes in by_owner.values()
        ]


def _bust(busted: bool) -> str:
    return ", bust" if busted else ""
