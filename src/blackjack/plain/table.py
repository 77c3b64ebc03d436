"""The casino table, line by line."""

import sys
from concurrent.futures import Future, wait
from typing import TypeVar

from blackjack.activities.scene import Scene
from blackjack.activities.session import Session
from blackjack.charts.chart import Spot
from blackjack.engine.actions import DECLINE
from blackjack.engine.events import Dealt, Event, Peeked, Settled, Shuffled, Turned
from blackjack.engine.results import Result
from blackjack.engine.rules import is_blackjack
from blackjack.engine.tokens import in_tokens
from blackjack.plain.lines import Leave, ask, move_prompt, offer_practice, say, yes_or_no
from blackjack.reports.chart import chart_grid, legend, longer_hands, used_codes
from blackjack.reports.console import show
from blackjack.store.database import FIRST_BANKROLL
from blackjack.wording import coach
from blackjack.wording.keys import PRACTICE, meant, not_a_choice, offer_question, read_bet
from blackjack.wording.results import hand_and_total, outcome, verdict_of
from blackjack.wording.rules import heading, sentences

_T = TypeVar("_T")
_HELP = "At any question: ? advice, c chart, k count, m mute coach, i rules, q leave."
_SLOW = 2.0  # seconds


class PlainTable:
    def __init__(self, session: Session) -> None:
        self._session, self._scene = session, Scene()

    def play(self) -> None:
        """Play until the user leaves."""
        session = self._session
        self._announce_table()
        if session.practice:
            say(PRACTICE)
        say(_HELP)
        session.coaching.coach(session.dealer.rules)
        try:
            if session.resumed:
                say(f"\nYour last round is not over. You bet {in_tokens(session.last_bet or 0)}.")
                self._show(session.resumed, new_round=True)
            while True:
                self._choose() if session.in_round else self._bet()
        except Leave:
            pass

    def _announce_table(self) -> None:
        self._announced = self._session.dealer.rules
        say(f"{heading(self._announced)}.")

    def _bet(self) -> None:
        session = self._session
        if self._announced != session.dealer.rules:  # a resumed round was at another table
            self._announce_table()
        say(f"\nBankroll: {in_tokens(session.bankroll)}.")
        if session.broke:
            if not ask(f"You are broke. Start again with {FIRST_BANKROLL}? (y/n): ", yes_or_no):
                raise Leave
            session.top_up()
            self._show([])
            return
        again = session.last_bet if (session.last_bet or 0) <= session.bankroll else None

        def read(answer: str) -> list[Event] | None:
            if self._aside(answer):
                return None
            if not answer and session.last_bet:
                return session.bet(session.last_bet)
            return session.bet(read_bet(answer))

        self._show(ask(f"Bet (Enter for {again}): " if again else "Bet: ", read), new_round=True)

    def _choose(self) -> None:
        session, scene = self._session, self._scene
        legal = session.dealer.legal_actions
        say(
            f"{self._whose(scene.in_play)}: {hand_and_total(scene.hands[scene.in_play])}"
            f" against {scene.house.cards[0]}."
        )
        question = move_prompt(legal)
        if DECLINE in legal:
            question = f"{offer_question(legal, scene.bet)} (y/n): "

        def read(answer: str) -> list[Event] | None:
            if self._aside(answer):
                return None
            if not (action := meant(answer, legal)):
                raise not_a_choice(answer, legal)
            return session.act(action)

        self._show(ask(question, read))

    def _show(self, events: list[Event], *, new_round: bool = False) -> None:
        session = self._session
        session.notebook.collect()
        if session.trouble:
            offer_practice(session.trouble)
            session.carry_on()
        while session.remarks:
            if said := coach.remark(_await(session.remarks.popleft())):
                say(f"Coach: {said}")
        if new_round:
            self._scene = Scene(session.last_bet or 0)
        scene = self._scene
        for event in events:
            scene.apply(event)
            match event:
                case Shuffled(mid_round):
                    say(
                        "The shoe ran out: the discards are shuffled in."
                        if mid_round
                        else "Shuffled."
                    )
                case Dealt(card, int(hand)) if not new_round:
                    say(f"{self._whose(hand)} gets {card}.")
                case Peeked() if session.in_round:
                    say("The house has no blackjack.")
                case Turned():
                    for number, held in enumerate(scene.hands):
                        say(f"{self._whose(number)}: {hand_and_total(held)}.")
                case Settled(result):
                    self._show_result(result)

    def _show_result(self, result: Result) -> None:
        house = self._scene.house
        natural = is_blackjack(self._session.round_rules, house)
        say(f"House: {hand_and_total(house)}{', bust' * house.busted}{', blackjack' * natural}.")
        for number, hand in enumerate(result.hands):
            if len(result.hands) > 1 or hand.outcome not in ("win", "lose", "push"):
                say(f"{self._whose(number)}: {outcome(hand).lower()}.")
        say(verdict_of(result))

    def _whose(self, hand: int) -> str:
        return f"Hand {hand + 1}" if len(self._scene.hands) > 1 else "Your hand"

    def _aside(self, answer: str) -> bool:
        """Answer a request that is no part of the game, if this is one."""
        session = self._session
        view = session.dealer.view if session.in_round else None
        if answer in ("?", "advice") and view:
            for line in coach.advice_lines(_await(session.coaching.advise(view))):
                say(line)
        elif answer in ("?", "advice"):
            say("Advice is for a hand, so bet first.")
        elif answer in ("i", "rules"):
            say("\n".join(sentences(session.dealer.rules)))
        elif answer == "help":
            say(_HELP)
        elif answer in ("c", "chart"):
            chart = _await(session.coaching.coach(session.dealer.rules)).chart
            cell = chart.cell(Spot.of(view)) if view and view.moves else None
            here = f"> marks {cell}: {chart.code(cell)}." if cell else None
            show(
                chart_grid(chart, cell), longer_hands(chart, cell), legend(used_codes(chart)), here
            )
        elif answer in ("k", "count"):
            say(f"{coach.count_line(session.system, *session.count())}.")
        elif answer in ("m", "mute"):
            session.silent = not session.silent
            say("The coach is silent." if session.silent else "The coach will speak up.")
        else:
            return False
        return True


def _await(answer: Future[_T]) -> _T:
    if not wait([answer], _SLOW).done and sys.stderr.isatty():
        print("The coach is warming up. A first run takes a few seconds.", file=sys.stderr)
    return answer.result()
