"""The counting drill, as an activity."""

from random import Random

from blackjack.activities.drills.count import CountedShoe, read_count
from blackjack.activities.drills.drill import Drill
from blackjack.activities.moments import Moment
from blackjack.activities.state import Entry, Felt, LooseCard, Notice, State, Tone
from blackjack.counting.systems import System, signed, tags_text
from blackjack.engine.rules import Rules


class CountDrill(Drill):
    """So many cards go by, at `speed` a second. Then it asks the running count and the true one."""

    def __init__(
        self,
        rules: Rules,
        system: System,
        rng: Random,
        *,
        length: int,
        speed: float,
        rounds: int | None = None,
    ) -> None:
        tags = tags_text(system, rules.decks)
        super().__init__("Counting drill", tags, rounds)
        self._system = system
        self._speed = speed
        self._shoe = CountedShoe(rules, system, rng, length)
        self._replay: tuple[LooseCard, ...] = ()
        self._tell(Moment(f"{tags}. Type q to stop."))
        self._deal()
        self._open()

    def _deal(self) -> None:
        self._run = run = self._shoe.deal()
        self._asks_true_count = False
        ready = Felt(loose=self._replay, caption=Notice(run.opening, Tone.CALL))
        self._replay = ()
        self._tell(Moment(f"\n{run.opening}", ready, hold="Deal"))
        for number, card in enumerate(run.cards, start=1):
            felt = Felt(loose=(LooseCard(card, f"{number} of {len(run.cards)}"),))
            self._tell(
                Moment(f"{card} ", felt, seconds=1 / self._speed, is_timed=True, ends_line=False)
            )
        self._tell(Moment(""))

    def _answer(self, answer: str) -> None:
        check = self._shoe.check_true if self._asks_true_count else self._shoe.check_running
        feedback = check(self._run, read_count(answer))
        self._judge(feedback)
        if not feedback.right and not self._asks_true_count:
            self._show_again()
        if self._system.balanced and not self._asks_true_count:
            self._asks_true_count = True
            return
        self._end_round()
        if self._is_over:
            self._tell(Moment(felt=Felt(loose=self._replay), hold="Finish"))
        else:
            self._deal()

    def _show_again(self) -> None:
        """The cards once more, each with the count that it made."""
        counted = list(zip(self._run.cards, self._run.counts, strict=True))
        self._replay = tuple(LooseCard(card, signed(count)) for card, count in counted)
        for card, count in counted:
            tag = self._system.tags[card.card_value - 1]
            self._tell(Moment(f"  {card.card_label:<5}{signed(tag):>5}  makes {signed(count)}"))

    def _describe(self) -> State:
        prompt = self._run.true_question if self._asks_true_count else "Running count"
        return self._frame()._replace(
            felt=Felt(loose=self._replay, caption=Notice(f"{prompt}?", Tone.CALL)),
            prompt=prompt,
            entry=Entry("Answer", characters="0123456789+-.,"),
        )
