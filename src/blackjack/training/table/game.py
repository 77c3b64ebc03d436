"""One dealer's game: who sits in which seat, the round in play, and who made each move."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace

from blackjack.engine.actions import DECLINE, INSURE, Action
from blackjack.engine.cards import Card
from blackjack.engine.dealer import Dealer
from blackjack.engine.deck import Counts
from blackjack.engine.events import Event, Peeked, View
from blackjack.engine.hand import in_play
from blackjack.engine.players import House, Player
from blackjack.engine.round import Phase
from blackjack.engine.rules import Rules, boxes_a_bet, full_shoe, new_shoe
from blackjack.engine.seats import Wager, usual_bet
from blackjack.engine.tokens import MOST_TOKENS, Tokens
from blackjack.errors import IllegalMoveError
from blackjack.training.coach.review import Expected
from blackjack.training.coach.verdicts import Verdict
from blackjack.training.state import Place
from blackjack.training.store.facts import Stamp, new_id
from blackjack.training.store.open_rounds import OpenRound
from blackjack.training.table.bets import Bet
from blackjack.training.table.coaching import Coaching
from blackjack.training.table.scene import Scene, SeenBox
from blackjack.training.table.seating import Person

_ENDLESS = MOST_TOKENS**2
"""The bankroll of the dealer and the computer players. No bets could use it up."""
_FEWEST_CARDS_TO_VALUE = 12
_PLAYING = (Phase.SWITCH, Phase.PLAY)


@dataclass
class PlayedRound:
    """One person's round: their bet, its expected value, and their moves with verdicts."""

    person: Person
    bet: Bet
    expected: Future[Expected]
    moves: list[Action] = field(default_factory=list)
    verdicts: list[Future[Verdict]] = field(default_factory=list)
    net: Tokens = 0
    saved_as: Stamp | None = None


class Game:
    """One dealer and shoe, with the people seated at them.

    `seats` has a person, or None for a computer player, in the order of the deal. `show` is called
    with each dealer event, after it is applied to `scene`, the visible state of the round.
    """

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Person | None],
        coaching: Coaching,
        show: Callable[["Game", Event], None],
        *,
        seed: int | None = None,
        cards: str = "",
    ) -> None:
        self.rules = rules
        self.scene = Scene(rules, [])
        self.played: dict[Person, PlayedRound] = {}
        """The latest round of each person who has a bet in it."""
        self.has_just_peeked = False
        self.is_resuming = False
        self.kept_waiting_since: float | None = None
        self._coaching = coaching
        self._show = show
        self.deal_id = self._moves_made = 0
        self._unchosen: list[int] = []
        self._tokens_at_the_deal: Sequence[Tokens | None] = ()
        self._lent: dict[Person, Tokens] = {}
        self._seat(seats, seed, cards)

    @property
    def in_round(self) -> bool:
        return bool(self.scene.boxes) and not self.scene.is_settled

    @property
    def bettors(self) -> list[Person]:
        """The people who have a bet in the round in play."""
        return list(self.played) if self.in_round else []

    @property
    def person_to_act(self) -> Person | None:
        to_act = self.dealer.to_act if self.in_round else None
        return next((person for person in self.played if person.player is to_act), None)

    @property
    def view(self) -> View | None:
        """What the player whose turn it is can see, or None if it is nobody's turn."""
        to_act = self.dealer.to_act if self.in_round else None
        return self.dealer.view_for(to_act) if to_act else None

    @property
    def place_in_play(self) -> Place | None:
        to_act = self.dealer.to_act
        return Place(to_act.hand.box or 0, in_play(to_act.hands)) if to_act else None

    @property
    def unseen(self) -> Counts:
        """How many cards of each value are in the shoe that the next round will be dealt from."""
        return full_shoe(self.rules) if self.dealer.shuffle_due else self.dealer.unseen

    def unseen_by(self, person: Person) -> Counts:
        return self.dealer.unseen_by(person.player) if self.in_round else self.unseen

    @property
    def open_round(self) -> OpenRound:
        profiles = [person.profile if person in self.played else None for person in self.seats]
        record, unchosen = self.dealer.record(), tuple(self._unchosen)
        return OpenRound(self.deal_id, profiles, self._tokens_at_the_deal, record, unchosen)

    def reseat(self, seats: Sequence[Person | None]) -> None:
        """Change the players between rounds, and keep the same shoe."""
        if list(seats) != self.seats:
            deck = self.dealer.deck
            if self.dealer.shuffle_due:  # even if that is only because the shoe ran out
                deck.arrange([], new_shoe(self.rules))
            self._seat(seats, None, "")
            self.dealer.deck = deck

    def deal(self, bets: dict[Person, Bet]) -> None:
        """Deal to the computer players, and to the people who have a bet."""
        dealer = self.dealer
        for player in dealer.players:
            dealer.place_bet(0, player, boxes=0)
        for person, player in zip(self.seats, dealer.players, strict=True):
            if bet := bets.get(person) if person else Bet(usual_bet(self.rules)):
                dealer.place_bet(bet.amount, player, boxes=bet.boxes, side=bet.side)
        shoe = new_shoe(self.rules) if dealer.shuffle_due else dealer.deck.order()[0]
        self.deal_id = new_id()
        self._tokens_at_the_deal = [person.tokens if person else None for person in self.seats]
        self._begin(dealer.deal(), shoe)

    def resume(self, left: OpenRound) -> None:
        """Restore a saved, unfinished round, replaying its moves so that the coach grades each."""
        record = left.record
        if Counter([*record.shoe, *record.discards]) != Counter(new_shoe(self.rules)):
            raise IllegalMoveError("Its cards are not those of one shoe.")
        self.deal_id, self._tokens_at_the_deal = left.deal, left.tokens
        bankrolls = {person: person.tokens for person in self.seats if person}
        for person, tokens in zip(self.seats, left.tokens, strict=True):
            if person:
                person.player.tokens = tokens or 0
        self.is_resuming = True
        self._begin(self.dealer.resume(replace(record, moves=())), list(record.shoe))
        for number, move in enumerate(record.moves):
            self.act(move, is_chosen=number not in left.unchosen)
        self.is_resuming = False
        # Since the deal, a merge may have left someone with less than they have on the table.
        for person, bankroll in bankrolls.items():
            person.player.tokens = max(bankroll, self.staked_by(person))
            self._lent[person] = person.tokens - bankroll

    def staked_by(self, person: Person) -> Tokens:
        return sum(box.on_the_table for box in self.scene.boxes if box.player is person.player)

    def act(self, action: Action, *, is_chosen: bool = True) -> None:
        """Make a move, and have the coach grade it if the player chose it."""
        person, view = self.person_to_act, self.view
        events = self.dealer.act(action)
        self.kept_waiting_since = None
        self._moves_made += 1
        if person and view:
            played = self.played[person]
            played.moves.append(action)
            if is_chosen:
                bet = played.bet.amount
                verdict = self._coaching.ask(
                    self.rules, person, lambda coach: coach.judge(view, action, bet)
                )
                played.verdicts.append(verdict)
            else:
                self._unchosen.append(self._moves_made - 1)
        self._tell(events)

    def play_computers(self) -> None:
        """Play the computer players' turns. Stop early if basic strategy is still being solved."""
        while not self.person_to_act and (view := self.view):
            coach = self._coaching.coach(self.rules)
            if INSURE in view.legal_actions:
                self.act(DECLINE)
            elif coach.done():
                self.act(coach.result().chart.decide(view))
            else:
                return

    def play_for(self, person: Person) -> None:
        """Finish a person's turn by hitting or standing as a dealer would. No stake is added."""
        while self.person_to_act is person and (view := self.view):
            self.act(House("").decide(view), is_chosen=False)

    def settle(self) -> None:
        events = self.dealer.settle()
        while self._lent:
            person, lent = self._lent.popitem()
            person.player.tokens = max(person.tokens - lent, 0)
        self._tell(events)

    def _seat(self, seats: Sequence[Person | None], seed: int | None, cards: str) -> None:
        self.seats = list(seats)
        players = []
        for number, person in enumerate(seats, start=1):
            players.append(person.player if person else Player(f"Bot {number}"))
            if not person:
                players[-1].tokens = _ENDLESS
        self.dealer = Dealer(self.rules, players[0], seed=seed, cards=cards)
        self.dealer.house.tokens = _ENDLESS
        for player in players[1:]:
            self.dealer.seat(player)

    def _begin(self, events: list[Event], shoe: list[Card]) -> None:
        wagers = self.dealer.record().wagers
        if len(shoe) < _FEWEST_CARDS_TO_VALUE:  # most of the round will come from the discards
            shoe = new_shoe(self.rules)
        self.scene = Scene(self.rules, [])
        self.played = {}
        self.kept_waiting_since = None
        self._moves_made, self._unchosen = 0, []
        for wager in wagers:
            person = self.seats[wager.seat]
            self.scene.boxes.append(SeenBox(self.dealer.players[wager.seat], wager, not person))
            if person and person not in self.played:
                self.played[person] = self._new_played(person, wager, wagers.count(wager), shoe)
        self._tell(events)

    def _new_played(
        self, person: Person, wager: Wager, boxes: int, shoe: list[Card]
    ) -> PlayedRound:
        person.last_bet = Bet(
            int(wager.bet), boxes // boxes_a_bet(self.rules), tuple(map(int, wager.side))
        )
        expected = self._coaching.ask(
            self.rules, person, lambda coach: coach.expect(shoe, wager, boxes), urgent=False
        )
        return PlayedRound(person, person.last_bet, expected)

    def _tell(self, events: list[Event]) -> None:
        self.has_just_peeked = Peeked() in events and self.dealer.phase in _PLAYING
        for event in events:
            self.scene.has_no_blackjack |= self.has_just_peeked and event == Peeked()
            self.scene.apply(event)
            self._show(self, event)
            if stand := self.scene.unasked_stand(event):
                self._show(self, stand)
