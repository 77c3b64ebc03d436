"""Deals the shoes of a checkout (a timed counting test), and records what the person did."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from math import ceil
from random import Random
from typing import Any, NamedTuple

from blackjack.analysis.counting.systems import ROUNDINGS
from blackjack.engine.actions import Action
from blackjack.engine.deck import Counts
from blackjack.engine.events import View
from blackjack.engine.rule_words import printed
from blackjack.engine.rules import deck_size, shoe_size
from blackjack.engine.seats import most_bets
from blackjack.engine.tokens import MOST_TOKENS
from blackjack.errors import InputError
from blackjack.training.drills.counting import ask_decks
from blackjack.training.drills.hands import read_move
from blackjack.training.drills.payouts import Payout, payout
from blackjack.training.drills.script import Ask, Steps, ask_number, tray_in_lines
from blackjack.training.hidden_totals import moment_without_totals, without_totals
from blackjack.training.state import Felt, Gauge, Moment, Motion, Notice, State, Tone, Tray
from blackjack.training.store.checkouts import Attempt
from blackjack.training.table.bets import Bet, BetLimits, read_bet
from blackjack.training.table.practice import PracticeTable

_ROUNDS_BETWEEN_CHECKS = (3, 4)
_ROUNDS_BETWEEN_ERRORS = (2, 7)
"""Far fewer than at a casino, so that two shoes have several."""
_NO_HELP = (Notice("Nothing is marked until the end.", Tone.FAINT),)
_WATCH = Bet(0)


class Check(NamedTuple):
    """The person's answers when asked for the count. A field that was not asked is None."""

    running: Fraction
    decks: Fraction | None
    true_count: Fraction | None
    aces: Fraction | None


@dataclass
class Round:
    """The record of one round of a counting test, with the unseen cards `before` and `after` it."""

    number: int
    before: Counts
    after: Counts
    bet: Bet | None = None
    moves: list[tuple[View, Action]] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    payout: Payout | None = None
    was_called: bool | None = None
    check: Check | None = None

    @property
    def ran_out(self) -> bool:
        """Whether the shoe ran out mid-round and was reshuffled, which makes the count useless."""
        return any(moment.motion is Motion.SHUFFLED for moment in self.moments)


class Sitting:
    """Deals a counting test, asks its questions, and records the rounds by shoe in `shoes`.

    The same `Attempt` and answers always give the same rounds. Bets, moves and payout checks have a
    time limit, in their `State.seconds_left`. `choices` is how many of those have been asked.
    """

    def __init__(self, attempt: Attempt, pace: str | None = None) -> None:
        self.shoes: list[list[Round]] = []
        self.choices = 0
        self._attempt = attempt
        self._settings = replace(attempt.game, others=attempt.others, pace=pace)
        self._rules, self._counter = attempt.game.table, attempt.game.counter
        self._limits = BetLimits(self._rules, MOST_TOKENS, most_bets(self._rules) - attempt.others)
        self._last_bet = Bet(self._rules.min_bet)
        self._rng = Random(attempt.seeds[0])
        self._rounds_to_an_error = self._rng.randint(*_ROUNDS_BETWEEN_ERRORS)

    @property
    def rounds(self) -> list[Round]:
        return [played for shoe in self.shoes for played in shoe]

    @property
    def progress(self) -> str:
        return f"Shoe {max(len(self.shoes), 1)} of {len(self._attempt.seeds)}"

    def steps(self) -> Steps:
        for seed in self._attempt.seeds:
            self.shoes.append([])
            with closing(PracticeTable(self._settings, seed)) as table:
                yield from self._shoe(table)

    def _shoe(self, table: PracticeTable) -> Steps:
        rounds_to_a_check = self._rng.randint(*_ROUNDS_BETWEEN_CHECKS)
        while not table.game.dealer.shuffle_due:
            unseen = table.game.dealer.unseen
            self.shoes[-1].append(played := Round(len(self.rounds) + 1, unseen, unseen))
            yield from self._round(table, played)
            rounds_to_a_check -= 1
            if (not rounds_to_a_check or table.game.dealer.shuffle_due) and not played.ran_out:
                played.check = yield from self._check(played.after)
                rounds_to_a_check = self._rng.randint(*_ROUNDS_BETWEEN_CHECKS)

    def _round(self, table: PracticeTable, played: Round) -> Steps:
        dealt = shoe_size(self._rules) - sum(played.before)
        played.bet = bet = yield self._timed(self._ask_bet(dealt), dealt)
        moments = table.watch() if bet == _WATCH else table.send(str(bet))
        self._last_bet = self._last_bet if bet == _WATCH else bet
        while view := table.game.view:
            yield from _shown(moments, played)
            state = without_totals(table.state())._replace(notices=())
            asked = Ask(state, partial(read_move, view.legal_actions))
            action = yield self._timed(asked, dealt)
            played.moves.append((view, action))
            moments = table.send(action)
        *playing, _right_payout = (moment for moment in moments if moment.felt)
        yield from _shown(playing, played)
        self._rounds_to_an_error -= 1
        played.after = table.game.dealer.unseen
        played.payout = payout(
            table.game.scene, None if self._rounds_to_an_error > 0 else self._rng
        )
        if played.payout.error:
            self._rounds_to_an_error = self._rng.randint(*_ROUNDS_BETWEEN_ERRORS)
        played.was_called = yield self._timed(played.payout.ask(), dealt)

    def _ask_bet(self, dealt: int) -> Ask:
        tray = Tray(self._rules.decks, dealt / deck_size(self._rules))
        call = "Your bet?" if dealt else "A new shoe. Your bet?"
        entry = self._limits.entry(
            self._last_bet, self._rules.min_bet, is_again=True, may_sit_out=self._may_watch
        )
        state = State(
            felt=Felt(tray=tray, caption=Notice(call, Tone.CALL)),
            situation=tray_in_lines(tray) if dealt else f"\n{self.progress}.",
            prompt="Bet",
            entry=entry,
            notices=_NO_HELP,
        )
        return Ask(state, self._read_bet)

    @property
    def _may_watch(self) -> bool:
        return self._rules.mid_shoe_entry and self._attempt.others > 0

    def _read_bet(self, typed: str) -> Bet:
        bet = read_bet(typed)
        if not (bet == _WATCH and self._may_watch) and (reason := self._limits.why_not(bet)):
            raise InputError(reason)
        return bet

    def _timed(self, ask: Ask, dealt: int) -> Ask:
        self.choices += 1
        gauge = Gauge(shoe_size(self._rules), dealt, self._rules.cut_card, self.progress)
        seconds = ceil(self._attempt.seconds)
        felt_says = printed(self._rules) if ask.state.felt.house else ()
        state = ask.state._replace(shoe=gauge, printed=felt_says)
        return ask._replace(state=state._replace(seconds_left=seconds))

    def _check(self, unseen: Counts) -> Generator[Any, Any, Check]:
        rules, system = self._rules, self._counter.system
        running = yield ask_number("Running count", Felt())
        decks = true_count = aces = None
        if self._counter.ace_side_count:
            aces = yield ask_number("Aces seen in this shoe", Felt())
        if system.is_balanced(rules):
            decks = yield ask_decks(rules, self._counter, shoe_size(rules) - sum(unseen))
            true_count = yield ask_number(f"True count, {ROUNDINGS[system.rounding]}", Felt())
        return Check(running, decks, true_count, aces)


def caught_up(steps: Steps, answers: Sequence[str]) -> tuple[Ask, int]:
    """Feed saved answers to the generator `steps`, and return (next question, answers used).

    It stops at the first invalid answer. Raises StopIteration if the generator ends.
    """
    taken, step = 0, next(steps)
    while True:
        if not isinstance(step, Ask):
            step = next(steps)
            continue
        try:
            answer = step.read(answers[taken])
        except (IndexError, InputError):
            return step, taken
        taken, step = taken + 1, steps.send(answer)


def _shown(moments: list[Moment], played: Round) -> Steps:
    played.moments += moments
    for moment in moments:
        yield moment_without_totals(moment)
