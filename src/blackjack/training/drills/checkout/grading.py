"""Finds the mistakes in a checkout (a timed counting test), charging none of them twice.

A bet or move is a mistake only if it is wrong at every count that the person may have had in mind,
going by the counts that they gave before and after it. So a miscount is charged once, and not again
for each bet that relied on it.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from blackjack.analysis.counting.counter import aces_seen
from blackjack.analysis.counting.ramps import WIDEST_COUNT
from blackjack.analysis.counting.slips import Miscount
from blackjack.analysis.counting.systems import signed
from blackjack.engine.actions import Action
from blackjack.engine.cards import ACE
from blackjack.engine.deck import Counts
from blackjack.engine.events import View
from blackjack.engine.rules import deck_size
from blackjack.report.figures import exact_money
from blackjack.training.coach.verdicts import Verdict
from blackjack.training.drills.checkout.sitting import Check, Round
from blackjack.training.drills.counting import decks_leeway
from blackjack.training.store.checkouts import Evidence

if TYPE_CHECKING:
    from blackjack.training.coach.coach import Coach

_MOST_WANDER, _MOST_DIVISION = 10, 3
"""Limits on the doubt, or one wild answer would excuse every bet and move."""


class Doubt(NamedTuple):
    """Bounds on the error in the count that a person has in mind.

    The running count's error lies between `low` and `high`. For a bet, the ace side count widens
    that by `aces` each way. `decks` is the relative error in the decks left, on top of the usual
    tolerance. `division` is how many points the true count may be off through bad arithmetic.
    """

    low: float = 0
    high: float = 0
    aces: float = 0
    decks: float = 0
    division: int = 0

    def counts(self, coach: "Coach", unseen: Counts, *, for_a_bet: bool = False) -> range:
        """Return the true counts that the person may have had in mind, given the `unseen` cards."""
        rules, counter, left = coach.rules, coach.counter, sum(unseen)
        leeway = math.ceil(decks_leeway(rules, counter) * deck_size(rules) + self.decks * left)
        more, counts = self.aces if for_a_bet else 0, []
        for cards in (max(left - leeway, left // 2, 1), left + leeway):
            for error in (self.low - more, self.high + more):
                running = counter.system.running(unseen, rules) + Fraction(error)
                if for_a_bet:
                    running = counter.with_aces(running, unseen[ACE - 1], cards, rules)
                counts.append(counter.system.convert(running, cards, rules))
        lowest, highest = min(counts) - self.division, max(counts) + self.division
        return range(max(lowest, -WIDEST_COUNT), min(highest, WIDEST_COUNT) + 1)


def is_an_index_play(coach: "Coach", view: View, counts: range) -> bool:
    """Whether the hand in `view` deviates from basic strategy at every count in `counts`."""
    charted = coach.chart.decide(view)
    return all(coach.strategy.decide(view, count) is not charted for count in counts)


class Grading:
    """Grades the rounds of a counting test.

    `told` has the numbers of the rounds at which the test was resumed and the count was revealed.
    The results are attributes: `evidence` has the mistakes by type, `notes` describes them,
    `counts` has the running counts to plot, and `verdicts` grades the basic strategy moves.
    """

    def __init__(self, coach: "Coach", shoes: list[list[Round]], told: Sequence[int]) -> None:
        self.evidence = Evidence.joined()
        self.verdicts: list[Verdict] = []
        self._coach, self._rules, self._system = coach, coach.rules, coach.counter.system
        self._notes: list[tuple[int, str]] = []
        stretches = [list(self._stretches(shoe, told)) for shoe in shoes]
        self.counts = [self._plotted(shoe) for shoe in stretches]
        for shoe in stretches:
            for rounds, *errors in shoe:
                doubt = self._doubt(errors)
                for played in rounds:
                    self._grade_round(played, doubt)

    @property
    def notes(self) -> list[str]:
        return [f"Round {number}: {note}" for number, note in sorted(self._notes)]

    def _stretches(
        self, shoe: list[Round], told: Sequence[int]
    ) -> Iterator[tuple[list[Round], float, float]]:
        """Grade the counts that the person gave in a shoe, and split its rounds at those points.

        Yield (rounds, running count error before them, running count error after them).
        """
        rounds: list[Round] = []
        error = 0.0
        for played in shoe:
            if played.number in told:
                yield rounds, error, error
                rounds, error = [], 0
            rounds.append(played)
            if played.check:
                before, error = error, self._grade_check(played, played.check)
                seen = tuple(a - b for a, b in zip(rounds[0].before, played.after, strict=True))
                self.evidence.miscounts.append(Miscount.over(seen, self._system, error - before))
                if error != before:
                    self._note_count(played, played.check, error)
                yield rounds, before, error
                rounds = []
        yield rounds, error, error

    def _grade_check(self, played: Round, check: Check) -> float:
        """Grade the answers to one count check, and return the error in the running count."""
        rules, evidence = self._rules, self.evidence
        if check.decks is not None and check.true_count is not None:
            left = Fraction(sum(played.after), deck_size(rules))
            is_right = abs(check.decks - left) <= decks_leeway(rules, self._coach.counter)
            evidence.decks.append(0 if is_right else float(left / check.decks - 1))
            if not is_right:
                self._note(
                    played,
                    f"{float(left):.1f} decks were left, and you said {float(check.decks):g}.",
                )
            # It is right by the decks that they gave, or by those that were really left.
            said = self._system.rounded(check.true_count)
            by_theirs = self._system.rounded(check.running / check.decks)
            is_right = said in (
                by_theirs,
                self._system.convert(check.running, sum(played.after), rules),
            )
            evidence.division.append(0 if is_right else said - by_theirs)
            if not is_right:
                division = f"{signed(check.running)} / {float(check.decks):g}"
                self._note(played, f"{division} makes {signed(by_theirs)}, not {signed(said)}.")
        if check.aces is not None:
            seen = aces_seen(played.after, rules)
            evidence.aces.append(float(check.aces - seen))
            if check.aces != seen:
                self._note(
                    played, f"the aces seen were {seen}, and you said {float(check.aces):g}."
                )
        return float(check.running - self._system.running(played.after, rules))

    def _doubt(self, errors: Sequence[float]) -> Doubt:
        """Return bounds on the person's counting error between two times that they gave the count.

        `errors` are the running count errors at those times. The bounds add the typical drift.
        """
        evidence = self.evidence
        changes = [each.change for each in evidence.miscounts]
        wander = min(math.ceil(_typical(changes)), _MOST_WANDER)
        return Doubt(
            low=min(0, *errors) - wander,
            high=max(0, *errors) + wander,
            aces=math.ceil(_typical(evidence.aces)) * abs(self._coach.counter.ace_side_count),
            decks=min(_typical(evidence.decks), 1),
            division=min(math.ceil(_typical(evidence.division)), _MOST_DIVISION),
        )

    def _grade_round(self, played: Round, doubt: Doubt) -> None:
        assert played.bet
        assert played.payout
        self._grade_bet(played, played.bet.boxes * played.bet.amount, doubt)
        for view, action in () if played.ran_out else played.moves:
            self._grade_move(played, view, action, doubt)
        if error := played.payout.error:
            self.evidence.errors.append(not played.was_called)
            self._note(played, f"you {'called' if played.was_called else 'let go'} {error}.")
        else:
            self.evidence.false_calls.append(bool(played.was_called))
            if played.was_called:
                self._note(played, "you called an error, and there was none.")

    def _grade_bet(self, played: Round, placed: int, doubt: Doubt) -> None:
        coach, unseen = self._coach, played.before
        allowed = [coach.bets.at(n).total for n in doubt.counts(coach, unseen, for_a_bet=True)]
        nearest = min(allowed, key=lambda bet: abs(placed - bet))
        count = coach.counter.betting_count(
            unseen, self._system.running(unseen, self._rules), self._rules
        )
        planned = coach.bets.at(count).total
        self.evidence.bets.append(difference := int(placed - nearest))
        self.evidence.planned.append(nearest if difference else planned)
        if difference:
            bets = f"{exact_money(planned)}, not {exact_money(placed)}"
            self._note(played, f"at {signed(count)} your plan bets {bets}.")

    def _grade_move(self, played: Round, view: View, action: Action, doubt: Doubt) -> None:
        coach, counts = self._coach, doubt.counts(self._coach, view.unseen)
        verdict = coach.judge(view, action, 1)
        is_wrong = verdict.is_mistake and all(
            coach.judge(view, action, 1, count).is_mistake for count in counts
        )
        if is_an_index_play(coach, view, counts) or (is_wrong and verdict.index):
            self.evidence.indices.append(is_wrong)
        else:
            self.evidence.chart.append(verdict.cost if is_wrong else 0)
            self.verdicts += [verdict] if is_wrong == verdict.is_mistake else []
        if is_wrong:
            at = f" at {signed(verdict.count or 0)}" if verdict.index else ""
            self._note(
                played, f"{verdict.cell or 'insurance'}{at}: {verdict.better}, not {action}."
            )

    def _plotted(self, shoe: list[tuple[list[Round], float, float]]) -> list[tuple[float, ...]]:
        """Return a shoe's points to plot: (round number, the person's running count, right count).

        Between checks, the person's error is interpolated linearly.
        """
        start = float(self._system.start(self._rules))
        points: list[tuple[float, ...]] = []
        for rounds, before, after in shoe:
            for done, played in enumerate(rounds, start=1):
                right = float(self._system.running(played.after, self._rules))
                error = before + (after - before) * done / len(rounds)
                points += [] if played.ran_out else [(played.number, right + error, right)]
        return [(points[0][0] - 1, start, start), *points] if points else []

    def _note_count(self, played: Round, check: Check, error: float) -> None:
        right = signed(self._system.running(played.after, self._rules))
        if error:
            self._note(played, f"the count was {right}, and you said {signed(check.running)}.")
        else:
            self._note(played, f"your count came right again, at {right}, so it slipped twice.")

    def _note(self, played: Round, note: str) -> None:
        self._notes.append((played.number, note))


def _typical(errors: Sequence[float]) -> float:
    """Return the root mean square of the errors."""
    return math.hypot(*errors) / math.sqrt(len(errors) or 1)
