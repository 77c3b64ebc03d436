"""The dealer, who seats the players, takes their bets, deals and pays."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from blackjack.engine.actions import HIT, STAND, Action, as_action
from blackjack.engine.box import Box
from blackjack.engine.cards import Cards
from blackjack.engine.deck import Counts, Deck
from blackjack.engine.events import Event, Settled, View
from blackjack.engine.hand import Hand
from blackjack.engine.payout import HALF
from blackjack.engine.players import House, Player
from blackjack.engine.record import Record
from blackjack.engine.results import Result, added_up
from blackjack.engine.round import Phase, Round
from blackjack.engine.rules import Rules, boxes_a_bet, new_deck
from blackjack.engine.seats import (
    MOST_BOXES,
    Gains,
    Seat,
    Wager,
    cannot_cover,
    check_covered,
    check_payable,
    most_bets,
    pay,
    why_not_allowed,
    why_not_banked,
)
from blackjack.engine.shoe import Shoe
from blackjack.engine.sign import as_rules
from blackjack.engine.state import is_blackjack
from blackjack.engine.tokens import Tokens, as_amount, exact, in_tokens
from blackjack.errors import IllegalMoveError, InputError, ShoeTooSmallError, expect, shown, whole

_RIDING = "The last bet is still riding, until its round is played out and settled"


class Dealer:
    """Has the rules, the shoe and the seats. It starts rounds, and pays.

    By steps, a round is `place_bet`, `deal`, `act` while there are `legal_actions`, and `settle`.
    By turns, it is `turn`, `winner` and `award`. `play_round` does it all, asking the players.
    `cards` go on top of the shoe. Where no player is named, the first is meant.

    A program may set `cards`, `stayed` or `bet` by hand. The round then goes on from the cards as
    they lie. Reading a property never changes anything.
    """

    def __init__(
        self,
        rules: Rules | str = "charlie",
        player: Player | None = None,
        *,
        seed: int | None = None,
        cards: Cards = "",
        house: House | None = None,
    ) -> None:
        self._rules = as_rules(rules)
        rng = Random(None if seed is None else whole(seed, "seed", 0))
        self._shoe = Shoe(new_deck(self._rules, rng), self._rules.cut_card)
        self._shoe.deck.shuffle()
        self._shoe.deck.stack(cards)
        self._house = House("House") if house is None else expect(house, House, "the house")
        if house is None:  # at the object model's own table, a house can go broke
            self._house.has_credit = self._rules != Rules.preset("charlie")
        self._seats: list[Seat] = []
        self._seats.append(self._new_seat(House("Player") if player is None else player))
        self._house.rules = self._rules
        self._house.hands = [Hand()]
        self._clear_table()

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

    @player.setter
    def player(self, player: Player) -> None:
        if self._is_riding():
            raise IllegalMoveError("Nobody can sit down while a bet is riding.")
        if player is self.player:
            return
        seat = self._new_seat(player)
        seat.bet = self.bet
        self._seats[0] = seat
        if self._was_dealt or self._round.phase is Phase.SETTLED:
            self._house.hands = [Hand()]
        self._clear_table()

    @property
    def players(self) -> tuple[Player, ...]:
        """In the order in which they are dealt to."""
        return tuple(seat.player for seat in self._seats)

    @property
    def bet(self) -> Tokens:
        """The first player's. Unlike `place_bet`, setting it also changes a round in play."""
        return self._seats[0].bet

    @bet.setter
    def bet(self, bet: Tokens) -> None:
        bet = as_amount(bet)
        if self._round.phase is not Phase.SETTLED:
            self._restake(bet)
        self._seats[0].bet = bet

    @property
    def shuffle_due(self) -> bool:
        """Whether the cut card is out, so that the next deal comes from a fresh shoe."""
        return self._shoe.shuffle_due

    @property
    def description(self) -> str:
        sides = [str(side) for side in (*self.players, self._house)]
        return "\n\n".join([f"Bet: {in_tokens(self.bet)}", *sides])

    def __str__(self) -> str:
        return self.description

    def seat(self, player: Player) -> None:
        """Seat another player, after the others. They are dealt in from the next round."""
        if most_bets(self._rules) in (sum(seat.boxes for seat in self._seats), len(self._seats)):
            raise IllegalMoveError(f"The table is full: it has {MOST_BOXES} boxes.")
        self._seats.append(self._new_seat(player))

    # The round in play

    @property
    def phase(self) -> Phase:
        return self._round.phase

    @property
    def to_act(self) -> Player | None:
        """Whose choice it is, if anyone's."""
        box = self._round.box_to_act
        return box.player if box else None

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What the player `to_act` may do. It is empty when nobody has a choice."""
        return self._round.legal_actions()

    def why_not(self, action: Action | str) -> str | None:
        """Why an action is not legal now, or None if it is."""
        return self._round.why_not(as_action(action))

    @property
    def unseen(self) -> Counts:
        """What the first player has not seen, in the shoe or face down: aces first, tens last."""
        return self.unseen_by(self.player)

    def unseen_by(self, player: Player) -> Counts:
        return self._round.unseen_by(player)

    @property
    def view(self) -> View:
        return self.view_for(self.player)

    def view_for(self, player: Player) -> View:
        """What a player knows now, at their box whose turn it is, or else at their first."""
        playing = self._round
        boxes = self._boxes_of(player)
        if not boxes:
            raise IllegalMoveError(f"There is nothing to see until {player.name} is dealt in.")
        to_act = playing.box_to_act
        return playing.view(to_act if to_act and to_act.player is player else boxes[0])

    @property
    def result(self) -> Result | None:
        return self.result_for(self.player)

    def result_for(self, player: Player) -> Result | None:
        """What all of a player's boxes came to, once that is decided and the card is turned."""
        is_hidden = self._round.house.face_down
        return self._share_of(player, [] if is_hidden else self._decided())

    # A round by steps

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
        after that too. With no boxes, the player sits out. At Switch, each of `boxes` is two.
        """
        if self.why_not_bet(bet, player, boxes=boxes, side=side):
            return False
        seat = self._seat_of(player)
        seat.bet = exact(bet)
        seat.side = tuple(map(exact, side))
        seat.boxes = int(boxes)
        if not self._round.results and not self._holds_the_dealt_cards():
            self._restake(self.bet)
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
        boxes = whole(boxes, "boxes", 0, MOST_BOXES) * boxes_a_bet(self._rules)
        wagers = [wager] * boxes
        wagers += [other for other in self._wagers() if other.seat != wager.seat]
        if self._is_riding():
            return _RIDING
        if len(wagers) > MOST_BOXES:
            return f"The table has only {MOST_BOXES} boxes"
        if reason := why_not_allowed(self._rules, wager):
            return reason
        staked = wager.total * boxes
        if not seat.player.can_place_bet(staked):
            return cannot_cover(seat.player, staked)
        if not staked:  # anyone may sit out, whatever the others bet
            return None
        return why_not_banked(self._rules, wagers, self._house, 0)

    def deal(self) -> list[Event]:
        """Start a round for the bets: two cards a box, and two for the house, one face down.

        A round that is decided is paid first. One that is not is abandoned.
        """
        wagers = self._wagers()
        owed = self._gains(self._decided()) if self._is_riding() else []
        check_covered(self._rules, wagers, self.players, self._house, owed)
        if owed:
            self._finish()
        events = self._shoe.start_round()
        self._start(wagers)
        return self._stepped(events + self._round.deal())

    def act(self, action: Action | str) -> list[Event]:
        """Take one of the `legal_actions` for the player `to_act`."""
        return self._stepped(self._round.act(as_action(action)))

    def settle(self) -> list[Event]:
        """When the players are done: turn the card, let the house draw, and pay."""
        phase = self._round.phase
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
        if reason := self.why_not_bet(bet, boxes=boxes, side=seat.side):
            raise IllegalMoveError(f"{reason}.")
        wagers = [Wager(0, bet, seat.side)] * boxes * boxes_a_bet(self._rules)
        wagers += [wager for wager in self._wagers() if wager.seat != 0]
        check_covered(self._rules, wagers, self.players, self._house, [])
        self.place_bet(bet, boxes=boxes, side=seat.side)
        self.deal()
        while player := self.to_act:
            self.act(self._decision(player))
        self.settle()
        return added_up([self._round.results[box.number] for box in self._boxes_of(seat.player)])

    def record(self) -> Record:
        """The round so far. `resume` takes it up again, here or at a table with the same seats."""
        playing = self._round
        if not self._was_dealt or playing.results:
            raise IllegalMoveError("There is no round in play to record.")
        wagers = []
        for box in playing.boxes:
            wagers.append(Wager(self._seats.index(self._seat_of(box.player)), box.bet, box.side))
        shoe, discards = self._shoe.before_the_round()
        record = Record(
            rules=self._rules,
            wagers=tuple(wagers),
            shoe=tuple(shoe),
            discards=tuple(discards),
            ran_out=self._shoe.ran_out,
            moves=tuple(playing.moves),
        )
        with suppress(IllegalMoveError, ShoeTooSmallError):
            if _on_the_table(self._rehearse(record)) == _on_the_table(playing):
                return record
        raise IllegalMoveError("A round that was changed by hand cannot be recorded.")

    def resume(self, record: Record) -> list[Event]:
        """Deal a recorded round again, and repeat its moves."""
        if expect(record, Record, "the record").rules != self._rules:
            raise IllegalMoveError("The round was dealt under other rules.")
        if any(wager.seat >= len(self._seats) for wager in record.wagers):
            raise IllegalMoveError("The round has more players than this table.")
        if self._is_riding():
            raise IllegalMoveError(f"{_RIDING}.")
        check_covered(self._rules, record.wagers, self.players, self._house, [])
        try:
            self._rehearse(record)  # so that a record that cannot be played changes nothing
        except ShoeTooSmallError:
            raise IllegalMoveError("The record has too few cards for its round.") from None
        self._shoe = Shoe(self.deck, self._rules.cut_card)
        for number, seat in enumerate(self._seats):
            wagers = [wager for wager in record.wagers if wager.seat == number]
            seat.boxes = len(wagers) // boxes_a_bet(self._rules)
            if wagers:
                seat.bet = wagers[0].bet
                seat.side = wagers[0].side
        self._start(record.wagers)
        events = []
        for step in _replay(record, self._round, self._shoe):
            events += self._stepped(step)
        return events

    # A round by turns

    def turn(self, who: Player) -> list[Event]:
        """Give a player or the house one turn: ask, then deal a card or record the stay."""
        if self._rules.switch and not self._was_dealt:
            raise IllegalMoveError("Turns cannot follow the rule switch until there is a deal.")
        boxes = [] if who is self._house else self._boxes_of(expect(who, Player, "who"))
        if who is self._house:
            return self._house_turn()
        events = self._stepped(self._round.move_on())
        to_act = self.to_act
        if who is to_act and self._round.upcard:
            return events + self.act(self._decision(who))
        if who is to_act:
            return events + self.act(HIT if who.will_hit() else STAND)
        if to_act:
            raise IllegalMoveError(f"It is {to_act.name}'s turn.")
        for box in boxes:
            for hand in box.hands:
                self._record_stay(hand)
        return self._stepped(events)

    def winner(self) -> str:
        """Who has won: "player", "house", "push", or "no" while the round is undecided."""
        result = self._share_of(self.player, self._decided())
        return result.winner if result else "no"

    def award(self) -> str:
        """Pay the winners, once a round, and say how the first player did."""
        results = self._decided()
        if results and self._round.phase not in (Phase.HOUSE, Phase.SETTLED):
            self._house_turn()
        if results:
            self.settle()
        result = self._share_of(self.player, results)
        return result.description if result else "There is no winner yet."

    def _house_turn(self) -> list[Event]:
        """The house may be given its turn at any time. That turns its card and ends the offers."""
        playing = self._round
        events = playing.turn_card()
        if not playing.results and playing.house_must_draw():
            events += playing.deal_to_house()
        else:
            self._record_stay(playing.house)
        return events if playing.results else self._stepped(events + playing.move_on())

    def _record_stay(self, hand: Hand) -> None:
        if not hand.busted and not is_blackjack(self._rules, hand):
            hand.stand()

    # Dealing and paying

    def _new_round(self, wagers: Sequence[Wager], shoe: Shoe) -> Round:
        boxes = []
        for number, (seat, bet, side) in enumerate(wagers):
            boxes.append(Box(number, self._seats[seat].player, bet, side))
        return Round(self._rules, shoe, boxes, Hand(), self._house)

    def _rehearse(self, record: Record) -> Round:
        """The recorded round, played with a spare shoe."""
        spare = Shoe(Deck(), self._rules.cut_card)
        playing = self._new_round(record.wagers, spare)
        list(_replay(record, playing, spare))
        return playing

    def _start(self, wagers: Sequence[Wager]) -> None:
        self._round = self._new_round(wagers, self._shoe)
        self._is_staked = any(wager.bet for wager in wagers)
        self._was_dealt = True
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
            for player in self.players:
                at_risk = sum(box.at_risk for box in self._boxes_of(player))
                check_payable(self._house, [(player, -at_risk)])
            most_won = [(box.player, box.most_won(self._rules)) for box in playing.boxes]
            check_payable(self._house, most_won)
        else:
            check_payable(self._house, self._gains(playing.score()))
        events = playing.play_house()
        results = playing.close()
        pay(self._house, self._gains(results))
        return events + [Settled(result, box=number) for number, result in enumerate(results)]

    def _decided(self) -> list[Result]:
        """Each box's result, if no choice and no card can change it."""
        playing = self._round
        if playing.phase is Phase.SETTLED:
            return playing.results
        if playing.house.busted or (playing.phase is Phase.HOUSE and not playing.house_must_draw()):
            return playing.score()
        return []

    def _gains(self, results: list[Result]) -> Gains:
        gains = []
        for player in self.players:
            if result := self._share_of(player, results):
                gains.append((player, result.net))
        return gains

    def _share_of(self, player: Player, results: list[Result]) -> Result | None:
        boxes = self._boxes_of(player)
        if not results or not boxes:
            return None
        return added_up([results[box.number] for box in boxes])

    def _is_riding(self) -> bool:
        return self._is_staked and not self._round.results

    # The seats

    def _new_seat(self, player: Player) -> Seat:
        expect(player, Player, "the player")
        if any(player is other for other in (*self.players, self._house)):
            raise IllegalMoveError(f"{player.name} is already at this table.")
        return Seat(player, self._rules)

    def _wagers(self) -> list[Wager]:
        wagers = []
        for number, seat in enumerate(self._seats):
            wagers += [Wager(number, seat.bet, seat.side)] * seat.boxes * boxes_a_bet(self._rules)
        return wagers

    def _seat_of(self, player: Player | None) -> Seat:
        for seat in self._seats:
            if player is None or seat.player is player:
                return seat
        raise IllegalMoveError(f"{expect(player, Player, 'the player').name} is not at this table.")

    def _boxes_of(self, player: Player) -> list[Box]:
        seated = self._seat_of(player).player
        return [box for box in self._round.boxes if box.player is seated]

    # What a program has set by hand

    def _holds_the_dealt_cards(self) -> bool:
        """Whether the table has the very cards that `deal` and the play gave it. A bet for the next
        round is not put on those. It is put on cards that a program has set."""
        hands = [self._round.house, *(hand for box in self._round.boxes for hand in box.hands)]
        held = Counter(card for hand in hands for card in hand.cards)
        return self._was_dealt and held == Counter(self._shoe.on_table)

    def _clear_table(self) -> None:
        """Before any deal, the first player's own hand lies in the only box."""
        self._round = self._new_round([Wager(0, self.bet)], self._shoe)
        self._round.house = self._house.hand
        self._round.boxes[0].hands = self.player.hands
        self._is_staked = False
        self._was_dealt = False
        self._restake(self.bet)

    def _restake(self, bet: Tokens) -> None:
        boxes = self._boxes_of(self.player)
        if self._is_staked or self._holds_the_dealt_cards():
            at_risk = sum(_at_risk_for(bet, box) for box in boxes)
            check_payable(self._house, [(self.player, -at_risk)])
            check_payable(self._house, [(self.player, at_risk)])
        for box in boxes:
            box.bet = bet
            for hand in box.hands:
                hand.box, hand.stake = box.number, bet * hand.bets


def _on_the_table(playing: Round) -> tuple[object, ...]:
    return playing.house, playing.house.face_down, [box.hands for box in playing.boxes]


def _at_risk_for(bet: Tokens, box: Box) -> Tokens:
    stakes = sum(box.side) + sum(bet * (hand.bets - hand.free_bets) for hand in box.hands)
    return stakes + bet * HALF if box.insured else stakes


def _replay(record: Record, playing: Round, shoe: Shoe) -> Iterator[list[Event]]:
    """Take the record's steps one by one, and yield the events of each."""
    shoe.deck.arrange(record.shoe, record.discards)
    shoe.ran_out = record.ran_out
    yield playing.deal()
    for move in record.moves:
        yield playing.act(move)
