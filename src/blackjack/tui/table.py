"""The full-screen table."""

from concurrent.futures import Future

from rich.console import Group
from rich.text import Text

from blackjack.activities.scene import Scene
from blackjack.activities.session import Session
from blackjack.charts.chart import Spot
from blackjack.coach.advice import Advice
from blackjack.engine.actions import DECLINE, table_moves
from blackjack.engine.events import Event, Peeked, Shuffled
from blackjack.engine.tokens import show_tokens
from blackjack.errors import IllegalMoveError, InputError, StorageError
from blackjack.reports.chart import chart_grid, legend, longer_hands, used_codes
from blackjack.store.database import FIRST_BANKROLL
from blackjack.tui.betting import Betting
from blackjack.tui.canvas import BAD, FAINT, GOLD, GOOD, INK
from blackjack.tui.dealing import FRAME, Dealing
from blackjack.tui.felt import Felt
from blackjack.tui.frame import Choice, Frame, action_choices
from blackjack.tui.panels import Page, PracticeOffer
from blackjack.wording import coach
from blackjack.wording.figures import house_edge
from blackjack.wording.keys import PRACTICE, meant, offer_question, read_bet
from blackjack.wording.results import verdict_of
from blackjack.wording.rules import heading, sentences, summary

_SHOE_WIDTH = 16
_WARMING_UP = Text("The coach is warming up. Play on: it will catch up.", FAINT)


class TableApp(Frame):
    def __init__(self, session: Session) -> None:
        self._felt = Felt()
        super().__init__(self._felt)
        self._session, self._dealing = session, Dealing(self._felt)
        self._betting = Betting(session)
        self._said: list[Text] = []
        self._notice = ""
        self._advice: Future[Advice] | None = None
        self._counting = self._wants_chart = self._painted = False
        self._awaited: object = None

    def on_mount(self) -> None:
        if self._session.resumed:
            self._show(self._session.resumed, new_round=True)
            self._dealing.skip()
            self._notice = "Your last round was not over. It has the same cards and rules."
        self.redraw()
        self.call_after_refresh(self._start)

    def press(self, key: str) -> None:
        session, was_dealing = self._session, self._dealing.busy
        if session.trouble:  # nothing unsaved is shown until practice is agreed to
            return
        self._dealing.skip()
        self._notice = ""
        try:
            if key in ("?", "c", "k", "m", "i"):
                self._aside(key)
            elif session.in_round:
                if action := meant(key, session.dealer.legal_actions):
                    self._show(session.act(action))
            elif was_dealing:
                return  # so that a hasty key cannot sweep away a result unseen
            elif session.broke and key in ("y", "n"):
                self.exit() if key == "n" else self._top_up()
            elif key in ("enter", " ") and not session.broke:
                self._show(session.bet(read_bet(self._betting.text)), new_round=True)
                self._betting = Betting(session)
            else:
                self._betting.press(key)
        except (IllegalMoveError, InputError) as refusal:
            self._notice = str(refusal)
            self._betting.start_over()

    def redraw(self) -> None:
        session, busy = self._session, self._dealing.busy
        self._felt.banner = self._banner()
        self._felt.refresh()
        if not busy:  # the figures would tell the result before the cards do
            bankroll = Text.assemble("Bankroll ", (show_tokens(session.bankroll), f"bold {GOLD}"))
            self.left.update(bankroll + Text(f"   {PRACTICE}" * session.practice, FAINT))
            self.right.update(self._shoe())
            self.about.update(self._about())
        self.talk.update(Text("\n").join(self._talk()))
        hints = [
            Choice("?", "Advice", session.in_round),
            Choice("c", "Chart"),
            Choice("k", "Count"),
            Choice("m", "Unmute coach" if session.silent else "Mute coach"),
            Choice("i", "Rules"),
            Choice("q", "Leave"),
        ]
        self.offer(self._choices(), hints)

    def _start(self) -> None:
        """The coach starts only once the table is on screen, so as not to slow that."""
        self._painted = True
        self.set_interval(FRAME, self._tick)

    def _tick(self) -> None:
        session = self._session
        session.notebook.collect()
        if len(self.screen_stack) > 1:
            return
        if session.trouble:
            self.push_screen(PracticeOffer(session.trouble), lambda _: self._carry_on())
            return
        ready = session.coaching.coach(session.dealer.rules).done()
        awaited = ready, self._advice and self._advice.done()
        changed, self._awaited = self._dealing.busy or awaited != self._awaited, awaited
        self._dealing.tick()
        while session.remarks and session.remarks[0].done():
            verdict = session.remarks.popleft().result()
            if said := coach.remark(verdict):
                self._said.append(Text(said, BAD if verdict.is_mistake else GOOD))
                changed = True
        if self._wants_chart and ready:
            self._open_chart()
        if changed:
            self.redraw()

    def _show(self, events: list[Event], *, new_round: bool = False) -> None:
        self._advice, self._wants_chart, self._said = None, False, []
        if Peeked() in events and self._session.in_round:
            self._notice = "The house has no blackjack."
        if new_round:
            self._felt.scene = Scene(self._session.last_bet or 0)
        self._dealing.add(events)

    def _carry_on(self) -> None:
        try:
            self._session.carry_on()
        except StorageError as error:
            self.exit(error)
        self.redraw()

    def _top_up(self) -> None:
        self._session.top_up()
        self._betting, self._felt.scene, self._said = Betting(self._session), Scene(), []

    def _aside(self, key: str) -> None:
        session = self._session
        if key == "?" and session.in_round:
            self._advice = session.coaching.advise(session.dealer.view)
        elif key == "c":
            self._wants_chart = True
        elif key == "k":
            self._counting = not self._counting
        elif key == "m":
            session.silent, self._said = not session.silent, []
            session.remarks.clear()
        else:
            rules = session.dealer.rules
            said = "\n".join(f"• {line}" for line in sentences(rules))
            goal = "Get closer to 21 than the house without going over. An ace is 1 or 11."
            back = Text("Any key goes back.", FAINT)
            self.push_screen(
                Page(Group(Text(heading(rules), "bold"), "", goal, "", said, "", back))
            )

    def _open_chart(self) -> None:
        session, self._wants_chart = self._session, False
        chart = session.coaching.coach(session.dealer.rules).result().chart
        view = session.dealer.view if session.in_round else None
        cell = chart.cell(Spot.of(view)) if view and view.moves else None
        title = f"> marks {cell}." if cell else "The best chart for this table."
        top = Text.assemble((title, f"bold {GOLD}"), (" Any key goes back.", FAINT))
        parts = [chart_grid(chart, cell), legend(used_codes(chart))]
        if longer := longer_hands(chart, cell):
            top.append(" Arrows scroll.", FAINT)
            parts.insert(0 if cell and cell.cards else 2, longer)
        self.push_screen(Page(Group(top, *parts)), lambda _: self.redraw())

    def _banner(self) -> tuple[str, str]:
        session, scene = self._session, self._felt.scene
        if self._dealing.busy:
            return "Shuffling" if isinstance(self._dealing.showing, Shuffled) else "", GOLD
        if result := scene.result:
            colour = GOOD if result.net > 0 else BAD if result.net < 0 else INK
            return f"  {verdict_of(result)}  ", f"bold reverse {colour}"
        if DECLINE in (legal := session.dealer.legal_actions):
            return offer_question(legal, scene.bet), f"bold {GOLD}"
        return "" if session.in_round else "Place your bet", FAINT

    def _choices(self) -> list[Choice]:
        session = self._session
        if session.in_round or self._dealing.busy:
            legal = () if self._dealing.busy else session.dealer.legal_actions
            return action_choices(legal, table_moves(session.dealer.rules))
        if session.broke:
            return [Choice("y", f"Start again with {FIRST_BANKROLL}"), Choice("n", "Leave")]
        return self._betting.choices()

    def _talk(self) -> list[Text]:
        session, lines = self._session, self._said[-2:]
        if self._wants_chart or (self._advice and not self._advice.done()):
            lines = [_WARMING_UP]
        elif self._advice:
            best, values = coach.advice_lines(self._advice.result())
            lines = [Text(best, f"bold {GOLD}"), Text(values)]
        elif self._dealing.busy:
            return lines
        elif self._notice or (session.broke and not session.in_round):
            lines = [*lines[-1:], Text(self._notice or "You are broke.", GOLD)]
        elif not session.in_round and len(lines) < 2:
            lines = [*lines, Text(self._betting.hint, FAINT)]
        if self._counting and not self._dealing.busy:
            lines = [*lines, Text(coach.count_line(session.system, *session.count()))]
        return lines

    def _about(self) -> str:
        rules = self._session.dealer.rules
        text = ", ".join(summary(rules))
        if self._painted and (hired := self._session.coaching.coach(rules)).done():
            return f"{text}, {house_edge(hired.result().value.chart_ev)}"
        return text

    def _shoe(self) -> Text:
        """The cards left, with the cut card among them."""
        dealer = self._session.dealer
        size = dealer.deck.cards_dealt + dealer.deck.cards_remaining
        to_cut = dealer.rules.cut_card - dealer.deck.cards_dealt
        if not dealer.rules.penetration:
            return Text("Shuffled every round", FAINT)
        behind = round(_SHOE_WIDTH * (size - dealer.rules.cut_card) / size)
        before = 0 if dealer.shuffle_due else max(1, round(_SHOE_WIDTH * to_cut / size))
        words = "Shuffle next" if dealer.shuffle_due else f"Cut card in {to_cut}"
        empty = ("·" * (_SHOE_WIDTH - behind - before), FAINT)
        return Text.assemble(
            (f"{words} ", FAINT), empty, "■" * before, ("┃", BAD), ("■" * behind, FAINT)
        )
