"""Define a side bet of your own, get its exact value, and play it at a table.

python examples/side_bet.py
"""

from blackjack import Dealer, DealersHand, Rules, Shark, define_side_bet, side_bet_value


def dealer_makes_21(hand: DealersHand) -> str | None:
    """The line of the pay table that is paid, if any."""
    if hand.score != 21 or len(hand.values) == 2:
        return None
    return "five or more cards" if len(hand.values) >= 5 else "three or four cards"


pays = {"five or more cards": 40, "three or four cards": 9}
name = define_side_bet("Drawn 21", pays, dealer_makes_21, depends_on=DealersHand)
table = Rules(hit_soft_17=True, side_bets=(name,))
print(f"The house edge is {-side_bet_value(name, table).ev:.2%}.")

dealer = Dealer(table, Shark("Ann"), cards="T 2 T 3 4 5 7")
dealer.place_bet(10, side=[5])
(side,) = dealer.play_round(10).side_results
print(f"The dealer makes 21 with {side.outcome}, and wins {side.net} for Ann's 5.")
