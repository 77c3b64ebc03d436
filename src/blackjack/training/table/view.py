"""Builds the `State` that one device displays at a table: the cards, messages and question."""

from typing import NamedTuple

from blackjack.analysis.charts.words import quick_edge
from blackjack.engine.actions import DECLINE, INSURE
from blackjack.engine.payout import HALF
from blackjack.engine.result_words import matchup
from blackjack.engine.rule_words import printed, summary
from blackjack.engine.rules import boxes_a_bet, full_shoe, shoe_size
from blackjack.engine.seats import Wager, least_stake, usual_bet
from blackjack.report.figures import Currency, exact_money
from blackjack.training.activity import GLOSSARY, LEAVE, hand_choices
from blackjack.training.coach.verdicts import COUNT
from blackjack.training.money import in_money, show_money
from blackjack.training.state import Choice, Entry, Felt, Gauge, Notice, Place, State, Tone
from blackjack.training.table.bets import Bet
from blackjack.training.table.coaching import Coaching
from blackjack.training.table.game import Game
from blackjack.training.table.scene import Scene, SeenBox
from blackjack.training.table.screen import Screen, why_no_advice
from blackjack.training.table.seating import Person, Seating

PRACTICE = "Practice: nothing is saved."
TABLE_FULL = "The table is full. You will be seated when a box is free."
SIT_OUT = Choice("out", "Sit out", "o")
DEAL_IN = Choice("in", "Deal me in next round", "enter")
TAKE_BACK = Choice("back", "Change my bet", "x")
BUY_IN = Choice("buy", "Buy in", "b", brief="Buy")
CHANGE = Choice("table", "Table", "t")
REVIEW = Choice("review", "Review", "v")
TO_SAVED = Choice("saved", "Back to the saved game", "w")


class TableView(NamedTuple):
    """Builds the `State` (cards, messages and question) that one device displays at a table.

    `person` is the player at that device whose turn it is. `awaited` lists those yet to bet, and
    `checked` is whoever is being asked the count. `asides` are extra commands, such as "Buy in".
    """

    screen: Screen
    person: Person
    game: Game
    seating: Seating
    coaching: Coaching
    awaited: list[Person]
    checked: Person | None
    asides: list[Choice]
    is_practice: bool

    def state(self) -> State:
        screen, game = self.screen, self.game
        coach = self.coaching.coach(game.rules)
        about = summary(game.rules)
        if coach.done():
            about += (quick_edge(game.rules, coach.result().value.chart_ev),)
        waiting = "The coach is warming up. That takes a few seconds." if screen.is_waiting else ""
        if game.in_round and not game.person_to_act:
            waiting = "The computer players are learning the table's best chart."
        state = State(
            status=self.status(),
            about=", ".join(about),
            count_line=screen.count(game, self.person) if screen.keeps_count else "",
            printed=printed(game.rules),
            shoe=self._gauge(),
            notices=screen.shown(),
            asides=self._asides(),
            waiting=waiting,
        )
        if screen.editor:
            return screen.editor.describe(state, screen.notices, can_save=not self.is_practice)
        return self._playing(state) if game.in_round else self._between_rounds(state)

    def entry(self) -> Entry:
        """Return the bet field. It suggests the last bet, or a counter's ramp bet at a new shoe."""
        person, rules, unseen = self.person, self.game.rules, self.game.unseen
        is_counter = person.judge == COUNT
        usual = rules.min_bet if is_counter else usual_bet(rules, person.usual_bet)
        wanted = person.last_bet or Bet(usual)
        if is_counter and (not person.last_bet or unseen == full_shoe(rules)):
            ramp, count = person.counter.ramp, person.counter.playing_count(unseen, rules)
            hands, bet = ramp.within(rules).at(count) if ramp else (1, usual)
            wanted = Bet(int(bet) or usual, hands or 1)
        limits = self.seating.limits_of(person, rules, self.game.seats.count(None))
        is_again, has_company = person.last_bet is not None, len(self.seating.seated) > 1
        return limits.entry(wanted, usual, is_again=is_again, may_sit_out=has_company)

    @property
    def _name(self) -> str:
        return self.screen.name_of(self.person)

    def status(self) -> tuple[Notice, ...]:
        """Return the status line: each seated player's bankroll, the viewer's own first."""
        person, game = self.person, self.game
        own = f"{self._name or 'Bankroll'} {show_money(person.tokens)}"
        if person in game.bettors:
            own += f" ({show_money(game.staked_by(person))} on the table)"
        parts = [Notice(own, Tone.CALL)]
        for other in self.seating.seated:
            text = f"{other.player.name} {show_money(other.tokens)}"
            if other is not person and (other.is_awaited or other in self.screen.people):
                parts.append(Notice(text))
            elif other is not person:
                why = "sitting out" if other.is_here else "away"
                parts.append(Notice(f"{text} ({why})", Tone.FAINT))
        if self.is_practice:
            is_crowded = game.in_round or len(parts) > 1
            parts.append(Notice("Practice" if is_crowded else PRACTICE, Tone.FAINT))
        elif Currency.sign:
            parts.append(Notice("Play money", Tone.FAINT))
        return tuple(parts)

    def _gauge(self) -> Gauge:
        rules, dealer = self.game.rules, self.game.dealer
        size, dealt, cut_card = shoe_size(rules), dealer.deck.cards_dealt, rules.cut_card
        if not rules.penetration:
            return Gauge(0, 0, 0, "Shuffled every round")
        if dealer.shuffle_due:
            return Gauge(size, cut_card, cut_card, "Shuffle next")
        return Gauge(size, dealt, cut_card, f"Cut card in {cut_card - dealt}")

    def _asides(self) -> tuple[Choice, ...]:
        choices = [
            Choice("chart", "Chart", "c"),
            Choice("count", "Count", "k"),
            Choice("mute", "Unmute" if self.person.is_muted else "Mute", "m"),
            Choice("rules", "Rules", "i"),
            Choice("last", "Last rounds", "l", brief="Last"),
            GLOSSARY,
        ]
        if self.game.in_round:
            why_not = "" if self.game.person_to_act is self.person else why_no_advice(self.game)
            choices.insert(0, Choice("advice", "Advice", "?", why_not))
        return (*choices, *self.asides, Choice(LEAVE, "Leave", "q"))

    def _playing(self, state: State) -> State:
        game, person = self.game, self.person
        narrator, place = self.screen.narrator(game.scene), game.place_in_play
        if game.person_to_act is not person or not (place and (view := game.view)):
            whose = f"{game.person_to_act.player.name}'s move" if game.person_to_act else ""
            back = DEAL_IN._replace(label="I am back") if person in game.bettors else DEAL_IN
            return state._replace(
                felt=narrator.felt(Notice(whose, Tone.FAINT), place),
                situation=whose and f"{whose}.",
                choices=(back,) if person.is_sitting_out else (),
            )
        name = f"{self._name}: " if self._name else ""
        prompt = call = ""
        places, whose = [place], narrator.whose(place)
        if view.other_hand:
            places.append(Place(place.box + 1, 0))
            whose, prompt = self._name or "Your hands", "Switch the second cards?"
            call = f"{name}{prompt}"
        elif DECLINE in view.legal_actions:
            offer = "Insurance" if INSURE in view.legal_actions else "Surrender now"
            prompt = f"{offer} for {in_money(view.hand.stake * HALF)}?"
            call = f"{name}{prompt}"
        elif name or len(game.played) > 1:
            call = f"{name}your move" if name else "Your move"
        peeked = "The dealer has no blackjack." if game.has_just_peeked else ""
        caption = Notice(f"{peeked} {call}".strip(), Tone.CALL if call else Tone.FAINT)
        return state._replace(
            felt=narrator.felt(caption, *places),
            question_id=f"{game.deal_id:x}-{self.person.profile}-{len(game.played[self.person].moves)}",
            situation=f"{whose}: {matchup(view)}.",
            prompt=prompt,
            choices=hand_choices(game.rules, view.hand, view.legal_actions, game.dealer.why_not),
        )

    def _between_rounds(self, state: State) -> State:
        person, name, rules = self.person, self._name, self.game.rules
        if person not in self.seating.seated:
            return state._replace(
                felt=self._last_round(""), notices=(Notice(TABLE_FULL, Tone.CALL),)
            )
        if self.checked is person:
            prompt = f"{name}, running count" if name else "Running count"
            felt = self._last_round("")
            felt = felt._replace(
                caption=Notice(f"{felt.caption.text} {prompt}?".strip(), Tone.CALL)
            )
            entry = Entry("Answer", characters="0123456789+-.")
            return state._replace(felt=felt, prompt=prompt, entry=entry)
        if person in self.seating.bets:
            waiting = f"Waiting for {', '.join(other.player.name for other in self.awaited)}"
            felt = self._bets_so_far(Notice(waiting, Tone.FAINT))
            return state._replace(felt=felt, situation=f"{waiting}.", choices=(TAKE_BACK,))
        call = "Bet to be dealt in" if person.is_sitting_out else "Place your bet"
        whose = f"{name}'s bankroll" if name else "Bankroll"
        state = state._replace(
            felt=self._last_round(f"{name}: place your bet" if name else call),
            situation=f"\n{whose}: {in_money(person.tokens)}.",
        )
        if person.tokens >= least_stake(rules):
            return state._replace(prompt=f"{name}, bet" if name else "Bet", entry=self.entry())
        fresh = exact_money(person.fresh_bankroll(rules))
        broke = "You are broke." if person.tokens < 1 else "You have less than the least bet."
        return state._replace(
            notices=(*state.notices, Notice(broke, Tone.CALL)),
            prompt=f"{broke} Start again with {fresh}?",
            choices=(
                Choice("yes", f"Start again with {fresh}", "y"),
                Choice("no", "Leave" if len(self.seating.seated) == 1 else "Sit out", "n"),
            ),
        )

    def _last_round(self, call: str) -> Felt:
        """Return the cards to show between rounds: the last round's, or else the bets so far."""
        caption, scene = Notice(call, Tone.CALL if self._name else Tone.FAINT), self.screen.scene
        if not scene or not scene.is_settled:
            return self._bets_so_far(caption)
        narrator = self.screen.narrator(scene)
        return narrator.felt(narrator.verdict() or caption)

    def _bets_so_far(self, caption: Notice) -> Felt:
        boxes = []
        for seat, person in enumerate(self.game.seats):
            bet = self.seating.bets.get(person, Bet(0)) if person else Bet(0)
            box = SeenBox(self.game.dealer.players[seat], Wager(seat, bet.amount), not person)
            boxes += [box] * bet.boxes * boxes_a_bet(self.game.rules)
        return self.screen.narrator(Scene(self.game.rules, boxes)).felt(caption)
