"""`Box`: one betting spot at the table, with its bets and hands for one round."""

from blackjack.engine.actions import Action
from blackjack.engine.cards import Card
from blackjack.engine.hand import Hand, free_stake, in_play
from blackjack.engine.payout import HALF, Ending, insurance_rate, most_paid, needs_the_house, payout
from blackjack.engine.players import Player
from blackjack.engine.results import HandResult, Result, SideResult, winner_by
from blackjack.engine.rules import Rules
from blackjack.engine.seats import most_side_won, side_stakes
from blackjack.engine.side_bet_kinds import Deal, DealersHand
from blackjack.engine.state import HandState, is_blackjack
from blackjack.engine.tokens import Tokens, exact


class Box:
    """One betting spot: its player, their bets, and the hands played there."""

    def __init__(self, number: int, player: Player, bet: Tokens, side: tuple[Tokens, ...]) -> None:
        self.number = number
        self.player = player
        self.bet = bet
        self.side = side
        """A stake for each of the table's side bets."""
        self.first_cards: list[Card] = []
        """The two cards as dealt, which decide the side bets even after a split."""
        self.hands = [Hand(stake=bet, box=number)]
        self.offers: list[Action] = []
        """The offers that are still unanswered."""
        self.insured = False
        self.declined_surrender = False

    @property
    def hand(self) -> Hand:
        """The hand now being played at this betting spot, which has several after a split."""
        hands = self.hands
        return hands[0] if len(hands) == 1 else hands[in_play(hands)]

    @property
    def at_risk(self) -> Tokens:
        """The most that the player can lose at this betting spot, with insurance and side bets."""
        at_risk: Tokens = sum(self.side)
        if self.insured:
            at_risk += self.bet * HALF
        for hand in self.hands:
            at_risk += hand.stake - free_stake(hand)
        return at_risk

    def needs_the_house(self, rules: Rules) -> bool:
        """Whether any hand or side bet at this betting spot needs the dealer to play out."""
        for hand in self.hands:
            if needs_the_house(rules, HandState.of(rules, hand)):
                return True
        return any(bet.is_on_the_dealers_hand for bet, _ in side_stakes(rules, self.side))

    def most_won(self, rules: Rules) -> Tokens:
        """The most that the player can win on this betting spot's hands and side bets."""
        most = most_side_won(rules, self.side) if self.side else 0
        for hand in self.hands:
            if is_blackjack(rules, hand):
                most += hand.stake * rules.payout
            else:
                most += hand.stake if hand.doubled else hand.stake * most_paid(rules)
        return most

    def result(self, rules: Rules, house: Hand) -> Result:
        """Score the hands, insurance and side bets against the dealer's finished hand."""
        ending = Ending.of(rules, HandState.of(rules, house))
        hands = []
        bets_won: Tokens = 0  # so that a round with no bet has a winner too
        net: Tokens = 0
        for hand in self.hands:
            outcome, bets, bonus = payout(rules, HandState.of(rules, hand), ending)
            won = exact(self.bet * bets)
            played = tuple(hand.cards), hand.score, hand.stake
            hands.append(
                HandResult(*played, outcome, won, bonus=bonus, free_stake=free_stake(hand))
            )
            bets_won += bets
            net += won
        insurance = exact(self.bet * insurance_rate(ending.blackjack)) if self.insured else 0
        side_results = self._side_results(rules, house, ending) if self.side else ()
        side_bets = exact(sum(result.net for result in side_results)) if side_results else 0
        return Result(
            winner=winner_by(bets_won),
            net=exact(net + insurance + side_bets),
            bet=self.bet,
            insurance=insurance,
            hands=tuple(hands),
            house_cards=tuple(house.cards),
            house_score=house.score,
            side_bets=side_bets,
            side_results=side_results,
        )

    def _side_results(self, rules: Rules, house: Hand, ending: Ending) -> tuple[SideResult, ...]:
        if not self.first_cards or len(house.cards) < 2:
            return ()
        first, second = self.first_cards
        deal = Deal(first, second, house.cards[1], ending.blackjack)
        dealers_hand = DealersHand(tuple(sorted(card.card_value for card in house.cards)))
        results = []
        for bet, stake in side_stakes(rules, self.side):
            seen = dealers_hand if bet.is_on_the_dealers_hand else deal
            results.append(
                SideResult(bet.name, stake, bet.outcome(seen), exact(stake * bet.rate(seen)))
            )
        return tuple(results)
