"""The dealer, who seats the players, takes their bets, deals and pays.

Start with `Dealer.play_round`, which plays a whole round. The `round` module has the order of play.
"""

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
    """Runs a table: holds the rules, the shoe and the seats, starts each round, and pays.

    There are three ways to play a round:

    - `play_round` does it all, and asks each `Player` to decide.
    - You decide: call `place_bet`, `deal`, `act` while there are `legal_actions`, then `settle`.
    - After `deal`, call `turn` for each decision of a player or the house, then `winner`, `award`.

    The constructor puts its `cards` argument on top of the shoe. Where a method's `player` is
    optional, the default is the first player. A program may set a player's `cards` or `stayed`, or
    this object's `bet`, and the round goes on from there. Reading a property changes nothing.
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
        if house is None:  # only at the "charlie" table can the house go broke
            self._house.has_credit = self._rules != Rules.preset("charlie")
        self._seats: list[Seat] = []
        self._seats.append(self._new_seat(House("Player") if player is None else player))
        self._house.rules = self._rules
        self._house.hands = [Hand()]
        self._clear_table()

    # A round by steps

    def place_bet(
        self,
        bet: Tokens,
        player: Player | None = None,
        *,
        boxes: int = 1,
        side: Sequence[Tokens] = (),
    ) -> bool:
        """Set a player's bet on each of `boxes` betting spots. Return False if it is not allowed.

        `side` has a stake for each of the table's side bets, in order. The bets stand until they
        are changed. With 0 boxes, the player sits out. In Blackjack Switch, `boxes` counts pairs.
        """
        if self.why_not_bet(bet, player, boxes=boxes, side=side):
            return False
        seat = self._seat_of(player)
        seat.bet = exact(bet)
        seat.side = tuple(map(exact, side))
        seat.boxes = int(boxes)
        if not self._round.results and not self._cards_are_as_dealt():
            self._set_bet_in_play(self.bet)  # cards that were set by hand are played for this bet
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
        wagers = [wager] * boxes + self._wagers(without_seat=wager.seat)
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
        """Start a round: deal two cards to each box, and two to the dealer.

        An unpaid previous round is paid first if its result is known. Otherwise it is abandoned.
        """
        wagers = self._wagers()
        owed = self._gains(self._final_results()) if self._is_riding() else []
        check_covered(self._rules, wagers, self.players, self._house, owed)
        if owed:
            self._finish()
        events = self._shoe.start_round()
        self._start(wagers)
        events += self._round.deal()
        self._update_hands()
        return events

    def act(self, action: Action | str) -> list[Event]:
        """Apply one of the `legal_actions` for the player whose turn it is. Return the events."""
        events = self._round.act(as_action(action))
        self._update_hands()
        return events

    def settle(self) -> list[Event]:
        """Turn the hole card, play the dealer's hand and pay. The players must have finished."""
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
        wagers += self._wagers(without_seat=0)
        # `deal` checks this too, but by then the bet would have been changed.
        check_covered(self._rules, wagers, self.players, self._house, [])
        self.place_bet(bet, boxes=boxes, side=seat.side)
        self.deal()
        while player := self.to_act:
            self.act(self._ask(player))
        self.settle()
        return added_up([self._round.results[box.number] for box in self._boxes_of(seat.player)])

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
        """The seated players, in the order of the deal."""
        return tuple(seat.player for seat in self._seats)

    @property
    def bet(self) -> Tokens:
        """The first player's bet. Unlike `place_bet`, setting it also changes a round in play."""
        return self._seats[0].bet

    @bet.setter
    def bet(self, bet: Tokens) -> None:
        bet = as_amount(bet)
        if self._round.phase is not Phase.SETTLED:
            self._set_bet_in_play(bet)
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
        boxes = sum(seat.boxes for seat in self._seats)
        if max(boxes, len(self._seats)) >= most_bets(self._rules):
            raise IllegalMoveError(f"The table is full: it has {MOST_BOXES} boxes.")
        self._seats.append(self._new_seat(player))

    # The round in play

    @property
    def phase(self) -> Phase:
        return self._round.phase

    @property
    def to_act(self) -> Player | None:
        """The player whose turn it is, or None."""
        box = self._round.box_to_act
        return box.player if box else None

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """The actions open to the player whose turn it is. Empty when nobody has a choice."""
        return self._round.legal_actions()

    def why_not(self, action: Action | str) -> str | None:
        """Why an action is not legal now, or None if it is."""
        return self._round.why_not(as_action(action))

    @property
    def unseen(self) -> Counts:
        """How many cards of each value, ace to ten, the first seated player has not seen."""
        return self.unseen_by(self.player)

    def unseen_by(self, player: Player) -> Counts:
        return self._round.unseen_by(player)

    @property
    def view(self) -> View:
        return self.view_for(self.player)

    def view_for(self, player: Player) -> View:
        """What a player can see, for their box that is now to act, or else for their first box."""
        boxes = self._boxes_of(player)
        if not boxes:
            raise IllegalMoveError(f"There is nothing to see until {player.name} is dealt in.")
        to_act = self._round.box_to_act
        return self._round.view(to_act if to_act and to_act.player is player else boxes[0])

    @property
    def result(self) -> Result | None:
        return self.result_for(self.player)

    def result_for(self, player: Player) -> Result | None:
        """A player's result over all their bets.

        It is None until the round is decided and the dealer's face-down card is turned up.
        """
        is_hidden = self._round.house.face_down
        return self._total_for(player, [] if is_hidden else self._final_results())

    # A round by turns

    def turn(self, who: Player) -> list[Event]:
        """Have a player or the house make one decision, such as a hit. Return the events."""
        if self._rules.switch and not self._was_dealt:
            raise IllegalMoveError("Turns cannot follow the rule switch until there is a deal.")
        if who is self._house:
            return self._house_turn()
        boxes = self._boxes_of(expect(who, Player, "who"))
        events = self._round.move_on()
        self._update_hands()
        to_act = self.to_act
        if who is to_act and self._round.upcard:
            return events + self.act(self._ask(who))
        if who is to_act:  # the cards were set by hand, and with no upcard there is no `View`
            return events + self.act(HIT if who.will_hit() else STAND)
        if to_act:
            raise IllegalMoveError(f"It is {to_act.name}'s turn.")
        for box in boxes:
            for hand in box.hands:
                self._record_stay(hand)
        self._update_hands()
        return events

    def winner(self) -> str:
        """The first player's outcome: "player" (won), "house", "push", or "no" if undecided."""
        result = self._total_for(self.player, self._final_results())
        return result.winner if result else "no"

    def award(self) -> str:
        """Settle a decided, unpaid round. Return a sentence on how the first player did."""
        results = self._final_results()
        if results and self._round.phase not in (Phase.HOUSE, Phase.SETTLED):
            self._house_turn()
        if results:
            self.settle()
        result = self._total_for(self.player, results)
        return result.description if result else "There is no winner yet."

    def _house_turn(self) -> list[Event]:
        """Turn up the face-down card, then have the dealer hit once or stand. Return the events.

        This may be called at any point in the round. It ends any offer, such as insurance.
        """
        events = self._round.turn_card()
        if not self._round.results and self._round.house_must_draw():
            events += self._round.deal_to_house()
        else:
            self._record_stay(self._round.house)
        if not self._round.results:
            events += self._round.move_on()
            self._update_hands()
        return events

    def _record_stay(self, hand: Hand) -> None:
        if not hand.busted and not is_blackjack(self._rules, hand):
            hand.stand()

    # Dealing and paying

    def _new_round(self, wagers: Sequence[Wager], shoe: Shoe) -> Round:
        boxes = []
        for number, (seat, bet, side) in enumerate(wagers):
            boxes.append(Box(number, self._seats[seat].player, bet, side))
        return Round(self._rules, shoe, boxes, Hand(), self._house)

    def _start(self, wagers: Sequence[Wager]) -> None:
        self._round = self._new_round(wagers, self._shoe)
        self._is_staked = any(wager.bet for wager in wagers)
        self._was_dealt = True
        self._house.hands = [self._round.house]
        for seat in self._seats:
            boxes = self._boxes_of(seat.player)
            seat.give_hands(boxes[0].hands if boxes else [Hand(box=0)])

    def _update_hands(self) -> None:
        """Set the acting player's `hands` to those of the box in play. Call after every action."""
        if box := self._round.box_to_act:
            self._seat_of(box.player).give_hands(box.hands)

    def _ask(self, player: Player) -> Action:
        self._update_hands()  # the player may have been dealt to at another table since
        return player.decide(self.view_for(player))

    def _finish(self) -> list[Event]:
        """Play the dealer's hand, and pay every box."""
        self._check_all_can_pay()
        events = self._round.play_house()
        results = self._round.close()
        pay(self._house, self._gains(results))
        return events + [Settled(result, box=number) for number, result in enumerate(results)]

    def _check_all_can_pay(self) -> None:
        """Raise if a player or the house may be unable to pay. Call before the hole card shows."""
        if not self._round.house_must_draw():
            check_payable(self._house, self._gains(self._round.score()))
            return
        for player in self.players:
            at_risk = sum(box.at_risk for box in self._boxes_of(player))
            check_payable(self._house, [(player, -at_risk)])
        most_won = [(box.player, box.most_won(self._rules)) for box in self._round.boxes]
        check_payable(self._house, most_won)

    def _final_results(self) -> list[Result]:
        """Each box's result, or an empty list while a move or a card could still change one."""
        phase = self._round.phase
        if phase is Phase.SETTLED:
            return self._round.results
        if self._round.house.busted or (phase is Phase.HOUSE and not self._round.house_must_draw()):
            return self._round.score()
        return []

    def _gains(self, results: list[Result]) -> Gains:
        gains = []
        for player in self.players:
            if result := self._total_for(player, results):
                gains.append((player, result.net))
        return gains

    def _total_for(self, player: Player, results: list[Result]) -> Result | None:
        """The sum of one player's boxes among `results`, or None if there are none."""
        boxes = self._boxes_of(player)
        if not results or not boxes:
            return None
        return added_up([results[box.number] for box in boxes])

    def _is_riding(self) -> bool:
        """Whether a round was dealt for a bet, and is not yet paid."""
        return self._is_staked and not self._round.results

    # The seats

    def _new_seat(self, player: Player) -> Seat:
        expect(player, Player, "the player")
        if any(player is other for other in (*self.players, self._house)):
            raise IllegalMoveError(f"{player.name} is already at this table.")
        return Seat(player, self._rules)

    def _wagers(self, without_seat: int | None = None) -> list[Wager]:
        """The wagers for the next deal, one for each box."""
        wagers = []
        for number, seat in enumerate(self._seats):
            wagers += [Wager(number, seat.bet, seat.side)] * seat.boxes * boxes_a_bet(self._rules)
        return [wager for wager in wagers if wager.seat != without_seat]

    def _seat_of(self, player: Player | None) -> Seat:
        for seat in self._seats:
            if player is None or seat.player is player:
                return seat
        raise IllegalMoveError(f"{expect(player, Player, 'the player').name} is not at this table.")

    def _boxes_of(self, player: Player) -> list[Box]:
        seated = self._seat_of(player).player
        return [box for box in self._round.boxes if box.player is seated]

    # Saving and resuming a round

    def record(self) -> Record:
        """Return a snapshot of the round in play. A dealer with the same seats can `resume` it."""
        if not self._was_dealt or self._round.results:
            raise IllegalMoveError("There is no round in play to record.")
        wagers = []
        for box in self._round.boxes:
            wagers.append(Wager(self._seats.index(self._seat_of(box.player)), box.bet, box.side))
        shoe, discards = self._shoe.before_the_round()
        record = Record(
            rules=self._rules,
            wagers=tuple(wagers),
            shoe=tuple(shoe),
            discards=tuple(discards),
            ran_out=self._shoe.ran_out,
            moves=tuple(self._round.moves),
        )
        with suppress(IllegalMoveError, ShoeTooSmallError):
            if _snapshot(self._replay_on_a_copy(record)) == _snapshot(self._round):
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
            self._replay_on_a_copy(record)  # so that a record that cannot be played changes nothing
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
            events += step
            self._update_hands()
        return events

    def _replay_on_a_copy(self, record: Record) -> Round:
        """Replay a record with a spare shoe, leaving this table as it is."""
        spare = Shoe(Deck(), self._rules.cut_card)
        round_ = self._new_round(record.wagers, spare)
        list(_replay(record, round_, spare))
        return round_

    # Cards and bets that a program has set by hand

    def _cards_are_as_dealt(self) -> bool:
        """Whether the cards on the table came from the shoe, and none was set by hand."""
        hands = [self._round.house, *(hand for box in self._round.boxes for hand in box.hands)]
        held = Counter(card for hand in hands for card in hand.cards)
        return self._was_dealt and held == Counter(self._shoe.on_table)

    def _clear_table(self) -> None:
        """Start an undealt round, in which a program can set the player's and dealer's cards."""
        self._round = self._new_round([Wager(0, self.bet)], self._shoe)
        self._round.house = self._house.hand
        self._round.boxes[0].hands = self.player.hands
        self._is_staked = False
        self._was_dealt = False
        self._set_bet_in_play(self.bet)

    def _set_bet_in_play(self, bet: Tokens) -> None:
        boxes = self._boxes_of(self.player)
        if self._is_staked or self._cards_are_as_dealt():
            at_risk = sum(_at_risk_for(bet, box) for box in boxes)
            check_payable(self._house, [(self.player, -at_risk)])
            check_payable(self._house, [(self.player, at_risk)])
        for box in boxes:
            box.bet = bet
            for hand in box.hands:
                hand.box, hand.stake = box.number, bet * hand.bets


def _snapshot(round_: Round) -> tuple[object, ...]:
    """The hands on the table, in a form that can be compared."""
    return round_.house, round_.house.face_down, [box.hands for box in round_.boxes]


def _at_risk_for(bet: Tokens, box: Box) -> Tokens:
    """The most that the player could lose at a betting box if its main bet were `bet`."""
    stakes = sum(box.side) + sum(bet * (hand.bets - hand.free_bets) for hand in box.hands)
    return stakes + bet * HALF if box.insured else stakes


def _replay(record: Record, round_: Round, shoe: Shoe) -> Iterator[list[Event]]:
    """Deal a recorded round again. Yield the events of the deal, then those of each move."""
    shoe.deck.arrange(record.shoe, record.discards)
    shoe.ran_out = record.ran_out
    yield round_.deal()
    for move in record.moves:
        yield round_.act(move)
