"""The dealer's work, step by step: seats, bets, the deal, each action, and the pay."""

from collections.abc import Iterator, Sequence
from random import Random

from blackjack.engine.actions import Action, as_action
from blackjack.engine.bank import Gains, check_payable, pay
from blackjack.engine.box import Box
from blackjack.engine.cards import Cards
from blackjack.engine.deck import Counts, Deck
from blackjack.engine.events import Event, Settled, View
from blackjack.engine.hand import Hand
from blackjack.engine.players import House, Player
from blackjack.engine.record import Record
from blackjack.engine.results import Result, added_up
from blackjack.engine.round import Phase, Round
from blackjack.engine.rules import Rules
from blackjack.engine.seat import Seat
from blackjack.engine.shoe import Shoe
from blackjack.engine.sign import as_rules
from blackjack.engine.tokens import Tokens, exact, in_tokens
from blackjack.engine.wager import Wager, most_side_won, why_not_allowed
from blackjack.errors import IllegalMoveError, InputError, ShoeTooSmallError, expect, shown, whole

MOST_BOXES = 7
_RIDING = "The last bet is still riding, until its round is played out and settled"


class StrictDealer:
    """Has the rules, the shoe and the seats. It starts rounds, and pays.

    A round is `place_bet`, `deal`, `act` while there are `legal_actions`, and `settle`.
    `play_round` does it all, asking the players. `cards` go on top of the shoe. Where no player is
    named, the first is meant.
    """

    def __init__(
        self,
        rules: Rules | str = "charlie",
        player: Player | None = None,
        *,
        seed: int | None = None,
        cards: Cards = "",
    ) -> None:
        self._rules = as_rules(rules)
        rng = Random(None if seed is None else whole(seed, "seed", 0))
        self._shoe = Shoe(Deck(self._rules.decks, rng=rng), self._rules.cut_card)
        self._shoe.deck.shuffle()
        self._shoe.deck.stack(cards)
        self._house = House("House")
        self._house.rules = self._rules
        first = House("Player") if player is None else expect(player, Player, "the player")
        self._seats = [Seat(first, self._rules)]
        self._round = self._new_round([], self._shoe)
        self._is_staked = False

    # The table

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def deck(self) -> Deck:
        return self._shoe.deck

    @deck.setter
    def deck(self, deck: Deck) -> None:
        self._shoe.deck = expect(deck, Deck, "the deck")

    @property
    def house(self) -> House:
        return self._house

    @property
    def player(self) -> Player:
        return self._seats[0].player

    @property
    def players(self) -> tuple[Player, ...]:
        """In the order in which they are dealt to."""
        return tuple(seat.player for seat in self._seats)

    @property
    def bet(self) -> Tokens:
        return self._seats[0].bet

    @property
    def shuffle_due(self) -> bool:
        """Whether the cut card is out, so that the next deal comes from a fresh shoe."""
        return self._shoe.shuffle_due

    def seat(self, player: Player) -> None:
        """Seat another player, after the others. They are dealt in from the next round."""
        if self._is_seated(expect(player, Player, "the player")) or player is self._house:
            raise IllegalMoveError(f"{player.name} is already at this table.")
        if len(self._wagers()) == MOST_BOXES or len(self._seats) == MOST_BOXES:
            raise IllegalMoveError(f"The table is full: it has {MOST_BOXES} boxes.")
        self._seats.append(Seat(player, self._rules))

    # The round in play

    @property
    def phase(self) -> Phase:
        return self._current().phase

    @property
    def to_act(self) -> Player | None:
        """Whose choice it is, if anyone's."""
        box = self._current().box_to_act
        return box.player if box else None

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What the player `to_act` may do. It is empty when nobody has a choice."""
        return self._current().legal_actions()

    def why_not(self, action: Action | str) -> str | None:
        """Why an action is not legal now, or None if it is."""
        return self._current().why_not(as_action(action))

    @property
    def unseen(self) -> Counts:
        """The shoe and the face-down card together, by value: aces first, tens last."""
        return self._current().unseen

    @property
    def view(self) -> View:
        return self.view_for(self.player)

    def view_for(self, player: Player) -> View:
        """What a player knows now, at their box whose turn it is, or else at their first."""
        playing = self._current()
        boxes = self._boxes_of(player)
        if not boxes:
            raise IllegalMoveError(f"There is nothing to see until {player.name} is dealt in.")
        to_act = playing.box_to_act
        return playing.view(to_act if to_act and to_act.player is player else boxes[0])

    @property
    def result(self) -> Result | None:
        return self.result_for(self.player)

    def result_for(self, player: Player) -> Result | None:
        """What all of a player's boxes came to, once the round is settled."""
        return self._share_of(player, self._current().results)

    # The steps

    def place_bet(
        self,
        bet: Tokens,
        player: Player | None = None,
        *,
        boxes: int = 1,
        side: Sequence[Tokens] = (),
    ) -> bool:
        """Record a bet on each of so many boxes for the next deal, unless `why_not_bet` objects.

        `side` is a stake for each of the table's side bets in turn. It all stands for the rounds
        after that too. With no boxes, the player sits out.
        """
        if self.why_not_bet(bet, player, boxes=boxes, side=side):
            return False
        seat = self._seat_of(player)
        seat.bet = exact(bet)
        seat.side = tuple(map(exact, side))
        seat.boxes = int(boxes)
        return True

    def why_not_bet(
        self,
        bet: Tokens,
        player: Player | None = None,
        *,
        boxes: int = 1,
        side: Sequence[Tokens] = (),
    ) -> str | None:
        """Why a bet cannot be placed now, or None if it can."""
        seat = self._seat_of(player)
        if not isinstance(side, Sequence):
            raise InputError(f"side must be a list of stakes, not {shown(side)}.")
        wager = Wager(self._seats.index(seat), exact(bet), tuple(map(exact, side)))
        wagers = [wager] * whole(boxes, "boxes", 0, MOST_BOXES)
        wagers += [other for other in self._wagers() if other.seat != wager.seat]
        if self._is_riding():
            return _RIDING
        if len(wagers) > MOST_BOXES:
            return f"The table has only {MOST_BOXES} boxes"
        if reason := why_not_allowed(self._rules, wager):
            return reason
        staked = wager.total * int(boxes)
        if not seat.player.can_place_bet(staked):
            return _cannot_cover(seat.player, staked)
        if not staked:  # anyone may sit out, whatever the others bet
            return None
        return self._why_not_banked(wagers, self._house.tokens)

    def deal(self) -> list[Event]:
        """Start a round for the bets: two cards a box, and two for the house, one face down.

        A round that is decided is paid first. One that is not is abandoned.
        """
        wagers = self._wagers()
        owed = self._gains(self._decided()) if self._is_riding() else []
        self._check_covered(wagers, owed)
        if owed:
            self._finish()
        events = self._shoe.start_round()
        self._start(wagers)
        return self._stepped(events + self._round.deal())

    def act(self, action: Action | str) -> list[Event]:
        """Take one of the `legal_actions` for the player `to_act`."""
        return self._stepped(self._current().act(as_action(action)))

    def settle(self) -> list[Event]:
        """When the players are done: turn the card, let the house draw, and pay."""
        phase = self._current().phase
        if phase is Phase.SETTLED:
            return []
        if phase is not Phase.HOUSE:
            raise IllegalMoveError("The round cannot be settled until the player is done.")
        return self._finish()

    def play_round(self, bet: Tokens) -> Result:
        """Play a whole round, with each player's own decisions.

        The first player bets `bet`. Boxes, side bets and the others' bets are as last placed.
        """
        seat = self._seats[0]
        boxes = seat.boxes or 1
        side = seat.side
        if reason := self.why_not_bet(bet, boxes=boxes, side=side):
            raise IllegalMoveError(f"{reason}.")
        others = [wager for wager in self._wagers() if wager.seat != 0]
        self._check_covered([Wager(0, bet, side)] * boxes + others, [])
        self.place_bet(bet, boxes=boxes, side=side)
        self.deal()
        while player := self.to_act:
            self.act(self._decision(player))
        self.settle()
        return added_up([self._round.results[box.number] for box in self._boxes_of(seat.player)])

    def record(self) -> Record:
        """The round so far. `resume` takes it up again, here or at a table with the same seats."""
        playing = self._current()
        if playing.phase in (Phase.BETS, Phase.SETTLED):
            raise IllegalMoveError("There is no round in play to record.")
        seats = [self._seats.index(self._seat_of(box.player)) for box in playing.boxes]
        wagers = [
            Wager(seat, box.bet, box.side) for seat, box in zip(seats, playing.boxes, strict=True)
        ]
        shoe, discards = self._shoe.before_the_round()
        return Record(
            rules=self._rules,
            wagers=tuple(wagers),
            shoe=tuple(shoe),
            discards=tuple(discards),
            ran_out=self._shoe.ran_out,
            moves=tuple(playing.moves),
        )

    def resume(self, record: Record) -> list[Event]:
        """Deal a recorded round again, and repeat its moves."""
        if expect(record, Record, "the record").rules != self._rules:
            raise IllegalMoveError("The round was dealt under other rules.")
        if any(wager.seat >= len(self._seats) for wager in record.wagers):
            raise IllegalMoveError("The round has more players than this table.")
        if self._is_riding():
            raise IllegalMoveError(f"{_RIDING}.")
        self._check_covered(record.wagers, [])
        # First with a spare shoe, so that a record that cannot be played changes nothing.
        spare = Shoe(Deck(), self._rules.cut_card)
        try:
            list(_replay(record, self._new_round(record.wagers, spare), spare))
        except ShoeTooSmallError:
            raise IllegalMoveError("The record has too few cards for its round.") from None
        self._shoe = Shoe(self.deck, self._rules.cut_card)
        for number, seat in enumerate(self._seats):
            wagers = [wager for wager in record.wagers if wager.seat == number]
            seat.boxes = len(wagers)
            if wagers:
                seat.bet = wagers[0].bet
                seat.side = wagers[0].side
        self._start(record.wagers)
        events = []
        for step in _replay(record, self._round, self._shoe):
            events += self._stepped(step)
        return events

    # How they are done

    def _current(self) -> Round:
        return self._round

    def _new_round(self, wagers: Sequence[Wager], shoe: Shoe) -> Round:
        boxes = []
        for number, (seat, bet, side) in enumerate(wagers):
            boxes.append(Box(number, self._seats[seat].player, bet, side))
        return Round(self._rules, shoe, boxes, Hand(), self._house)

    def _start(self, wagers: Sequence[Wager]) -> None:
        self._round = self._new_round(wagers, self._shoe)
        self._is_staked = any(wager.bet for wager in wagers)
        self._house.hands = [self._round.house]
        for seat in self._seats:
            boxes = self._boxes_of(seat.player)
            seat.put_before(boxes[0].hands if boxes else [Hand(box=0)])

    def _stepped(self, events: list[Event]) -> list[Event]:
        """End a step: put the box whose turn it is before its player."""
        if box := self._round.box_to_act:
            self._seat_of(box.player).put_before(box.hands)
        return events

    def _decision(self, player: Player) -> Action:
        self._stepped([])  # the player may have been dealt to at another table since
        return player.decide(self.view_for(player))

    def _finish(self) -> list[Event]:
        """Play the house's hand and pay. Tokens may have gone elsewhere since the bet, so that is
        checked before the card is turned."""
        playing = self._round
        if playing.house_must_draw():
            for seat in self._seats:
                at_risk = sum(box.at_risk for box in self._boxes_of(seat.player))
                check_payable(self._house, [(seat.player, -at_risk)])
            check_payable(
                self._house, [(box.player, box.most_won(self._rules)) for box in playing.boxes]
            )
        else:
            check_payable(self._house, self._gains(playing.score()))
        events = playing.play_house()
        results = playing.close()
        pay(self._house, self._gains(results))
        for number, result in enumerate(results):
            events.append(Settled(result, box=number))
        return self._stepped(events)

    def _decided(self) -> list[Result]:
        """Each box's result, if no choice and no card can change it."""
        playing = self._current()
        if playing.phase is Phase.HOUSE and not playing.house_must_draw():
            return playing.score()
        return playing.results

    def _gains(self, results: list[Result]) -> Gains:
        gains = []
        for seat in self._seats:
            if result := self._share_of(seat.player, results):
                gains.append((seat.player, result.net))
        return gains

    def _share_of(self, player: Player, results: list[Result]) -> Result | None:
        boxes = self._boxes_of(player)
        if not results or not boxes:
            return None
        return added_up([results[box.number] for box in boxes])

    def _wagers(self) -> list[Wager]:
        wagers = []
        for number, seat in enumerate(self._seats):
            wagers += [Wager(number, seat.bet, seat.side)] * seat.boxes
        return wagers

    def _is_riding(self) -> bool:
        return self._is_staked and self._round.phase is not Phase.SETTLED

    def _check_covered(self, wagers: Sequence[Wager], owed: Gains) -> None:
        """Refuse a deal that somebody could not pay for, once what is `owed` has been paid."""
        if not 0 < len(wagers) <= MOST_BOXES:
            raise IllegalMoveError(
                f"A round is dealt to 1 to {MOST_BOXES} boxes, not {len(wagers)}."
            )
        for wager in wagers:
            if reason := why_not_allowed(self._rules, wager):
                raise IllegalMoveError(f"{reason}.")
        for number, seat in enumerate(self._seats):
            bets = sum(wager.total for wager in wagers if wager.seat == number)
            gain = sum(gain for player, gain in owed if player is seat.player)
            if not seat.player.can_place_bet(max(bets - gain, 0)):
                raise IllegalMoveError(f"{_cannot_cover(seat.player, bets)}.")
        bank = self._house.tokens - sum(gain for _, gain in owed)
        if reason := self._why_not_banked(wagers, bank):
            raise IllegalMoveError(f"{reason}.")

    def _why_not_banked(self, wagers: Sequence[Wager], bank: Tokens) -> str | None:
        """The house must be able to pay a blackjack at every box, and the best of each side bet."""
        bets: Tokens = 0
        for wager in wagers:
            bets += wager.bet
            if wager.side:
                bank -= most_side_won(self._rules, wager.side)
        # In whole numbers, because this runs at every deal and fractions are slow.
        won, staked = self._rules.payout.as_integer_ratio() if self._rules.naturals else (1, 1)
        return _cannot_cover(self._house, bets) if bets * won > bank * staked else None

    def _is_seated(self, player: Player) -> bool:
        return any(seat.player is player for seat in self._seats)

    def _seat_of(self, player: Player | None) -> Seat:
        for seat in self._seats:
            if player is None or seat.player is player:
                return seat
        raise IllegalMoveError(f"{expect(player, Player, 'the player').name} is not at this table.")

    def _boxes_of(self, player: Player) -> list[Box]:
        seated = self._seat_of(player).player
        return [box for box in self._round.boxes if box.player is seated]


def _replay(record: Record, playing: Round, shoe: Shoe) -> Iterator[list[Event]]:
    """Take the record's steps one by one, and yield the events of each."""
    shoe.deck.arrange(record.shoe, record.discards)
    shoe.ran_out = record.ran_out
    yield playing.deal()
    for move in record.moves:
        yield playing.act(move)


def _cannot_cover(who: Player, bet: Tokens) -> str:
    return f"{who.name} cannot cover a bet of {in_tokens(bet)}"
