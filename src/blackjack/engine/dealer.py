"""The dealer, who takes the bet, runs each round and pays."""

from dataclasses import replace
from random import Random

from blackjack.engine.actions import HIT, STAND, Action, as_action
from blackjack.engine.cards import Cards
from blackjack.engine.deck import Counts, Deck, count_values
from blackjack.engine.events import Event, Settled, Shuffled, View
from blackjack.engine.players import House, Player
from blackjack.engine.round import Round
from blackjack.engine.rules import Rules, as_rules
from blackjack.engine.showdown import Result
from blackjack.engine.tokens import Tokens, as_amount, in_tokens
from blackjack.errors import IllegalMoveError, expect, whole


class Dealer:
    """Runs a table for one player.

    Step by step, a round is `place_bet`, `deal`, `act` while there are `legal_actions`, and
    `settle`. `play_round` does it all, asking the player. `cards` go on top of the shoe.
    """

    def __init__(
        self,
        rules: Rules | str = "charlie",
        player: Player | None = None,
        *,
        seed: int | None = None,
        cards: Cards = "",
    ) -> None:
        table = as_rules(rules)
        rng = Random(None if seed is None else whole(seed, "seed", 0))
        self._round = Round(table, Deck(table.decks, rng=rng), House("House"), House("Player"))
        self.house.rules = table
        self.player = self.player if player is None else player
        self.deck.shuffle()
        self.deck.stack(cards)

    @property
    def rules(self) -> Rules:
        return self._round.rules

    @property
    def deck(self) -> Deck:
        return self._round.deck

    @deck.setter
    def deck(self, deck: Deck) -> None:
        self._round.deck = expect(deck, Deck, "the deck")

    @property
    def house(self) -> House:
        return self._round.house

    @property
    def player(self) -> Player:
        return self._round.player

    @player.setter
    def player(self, player: Player) -> None:
        if self._riding:
            raise IllegalMoveError("Nobody can sit down while a bet is riding.")
        expect(player, Player, "the player").rules = self.rules
        self._round.player = player

    @property
    def bet(self) -> Tokens:
        return self._round.bet

    @bet.setter
    def bet(self, bet: Tokens) -> None:
        self._round.bet = as_amount(bet)

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What the player may do now. It is empty when the choice is not the player's."""
        return self._round.legal_actions()

    @property
    def unseen(self) -> Counts:
        """The shoe and the face-down card together, by value: aces first, tens last."""
        hidden = self.house.cards[:1] if self.house._face_down else []
        return count_values(self.deck._remaining + hidden)

    @property
    def view(self) -> View:
        """What the player knows now."""
        if (upcard := self.house.upcard) is None:
            raise IllegalMoveError("There is nothing to see before the deal.")
        legal, hands = self.legal_actions, len(self.player.hands)
        moves = self._round.moves() if legal else ()
        hand = replace(self.player.hand, cards=self.player.cards[:])
        return View(self.rules, hand, upcard, legal, moves, hands, self.unseen)

    @property
    def shuffle_due(self) -> bool:
        """Whether the cut card is out, so that the next deal comes from a fresh shoe."""
        return self._round.ran_out or self.deck.cards_dealt >= self.rules.cut_card

    @property
    def result(self) -> Result | None:
        """The round's result, once it is decided and the face-down card is turned."""
        return None if self.house._face_down else self._decided()

    @property
    def description(self) -> str:
        return "\n\n".join(map(str, (f"Bet: {in_tokens(self.bet)}", self.player, self.house)))

    def __str__(self) -> str:
        return self.description

    def place_bet(self, bet: Tokens) -> bool:
        """Record the bet, if both sides can cover it and no other is riding."""
        if self._why_not_bet(bet):
            return False
        self.bet = bet
        return True

    def deal(self) -> list[Event]:
        """Start a round for the bet: two cards each, the house's first face down.

        A round that is decided is paid first. One that is not is abandoned.
        """
        bet = self.bet
        if self._riding:
            self.award()
        if reason := self._why_not_covered(bet):
            raise IllegalMoveError(f"{reason}.")
        events: list[Event] = []
        if self.shuffle_due:
            self.deck.shuffle()
            events.append(Shuffled())
        self._round = Round(self.rules, self.deck, self.house, self.player)
        self._round.bet = bet
        return events + self._round.deal()

    def act(self, action: Action | str) -> list[Event]:
        """Take one of the `legal_actions` for the player."""
        return self._round.act(as_action(action))

    def turn(self, who: Player) -> list[Event]:
        """Give the player or the house one turn: ask, then deal a card or record the stay."""
        if who is not self.player and who is not self.house:
            raise IllegalMoveError(f"{expect(who, Player, 'who').name} is not at this table.")
        if who is self.house:
            events = self._round.turn_card()
            if self._round.house_must_draw():
                self._round.draw(who, events)
                return events
        else:
            events = self._round.next_hand()
            if self.legal_actions and self.house.upcard:
                return events + self.act(who.decide(self.view))
            if self.legal_actions:
                return events + self.act(HIT if who.will_hit() else STAND)
        if who.may_hit:
            who.stayed = True
        return events

    def settle(self) -> list[Event]:
        """When the player is done: turn the card, let the house draw, and pay."""
        playing = self._round
        if not playing.player_is_done():
            raise IllegalMoveError("The round cannot be settled until the player is done.")
        if playing.paid:
            return []
        events = playing.turn_card()
        drawing = playing.house_must_draw()
        while drawing:
            playing.draw(playing.house, events)
            drawing = playing.house.must_hit
        events.append(Settled(self._pay(playing.score())))
        return events

    def play_round(self, bet: Tokens) -> Result:
        """Play a whole round, with the player's own decisions."""
        if reason := self._why_not_bet(bet):
            raise IllegalMoveError(f"{reason}.")
        self.bet = bet
        self.deal()
        while self.legal_actions:
            self.turn(self.player)
        self.settle()
        return self._round.score()

    def winner(self) -> str:
        """Who has won: "player", "house", "push", or "no" while the round is undecided."""
        return result.winner if (result := self._decided()) else "no"

    def award(self) -> str:
        """Pay the winner, once a round, and say what happened."""
        if not (result := self._decided()):
            return "There is no winner yet."
        if not self._round.paid:
            self._pay(result)
            self._round.turn_card()
        return result.description

    def _pay(self, result: Result) -> Result:
        house, player = self._round.house, self._round.player
        if result.net > 0:
            house.did_lose(result.net)
            player.did_win(result.net)
        elif result.net < 0:
            player.did_lose(-result.net)
            house.did_win(-result.net)
        self._round.paid = result
        return result

    def _decided(self) -> Result | None:
        return self._round.paid or (self._round.score() if self._round.is_decided() else None)

    @property
    def _riding(self) -> bool:
        return self._round.staked and not self._round.paid

    def _why_not_bet(self, bet: Tokens) -> str | None:
        if self._riding:
            return "The last bet is still riding, until its round is played out and settled"
        return self._why_not_covered(bet)

    def _why_not_covered(self, bet: Tokens) -> str | None:
        # In whole numbers, because this runs at every deal and fractions are slow.
        won, staked = self.rules.payout.as_integer_ratio() if self.rules.naturals else (1, 1)
        if not self.player.can_place_bet(bet):
            return f"{self.player.name} cannot cover a bet of {in_tokens(bet)}"
        if bet * won > self.house.tokens * staked:
            return f"{self.house.name} cannot cover a bet of {in_tokens(bet)}"
        return None
