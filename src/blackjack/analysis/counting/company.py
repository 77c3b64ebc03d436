"""Playing rounds for a card counter at a table shared with basic strategy players."""

from blackjack.analysis.charts.chart import CellChart
from blackjack.analysis.counting.counter import CardCounter
from blackjack.analysis.counting.deviations import Deviations
from blackjack.engine.actions import Action
from blackjack.engine.dealer import Dealer
from blackjack.engine.events import View
from blackjack.engine.players import Player
from blackjack.engine.tokens import Tokens

_ENDLESS = 10**18


class CountersTable:
    """A table where a card counter sits last, after `others` who bet the minimum.

    The counter plays by `strategy`, and the others by `chart`. Nobody runs out of money.
    """

    def __init__(
        self,
        dealer: Dealer,
        others: int,
        counter: CardCounter,
        strategy: Deviations,
        chart: CellChart,
    ) -> None:
        self.dealer = dealer
        self._counter = counter
        self._strategy = strategy
        self._chart = chart
        for _ in range(others):
            dealer.seat(Player(""))
        self.player = dealer.players[-1]
        dealer.house.tokens = _ENDLESS
        for player in dealer.players:
            player.tokens = _ENDLESS
            dealer.place_bet(dealer.rules.min_bet, player)

    def play_round(self, bet: Tokens, boxes: int) -> list[tuple[View, Action]]:
        """Play a round of `boxes` hands. Return (what the counter saw, their move) per decision."""
        dealer, choices = self.dealer, []
        dealer.place_bet(bet, self.player, boxes=boxes)
        dealer.deal()
        while player := dealer.to_act:
            view = dealer.view_for(player)
            if player is self.player:
                count = self._counter.playing_count(view.unseen, dealer.rules)
                action = self._strategy.decide(view, count)
                choices.append((view, action))
            else:
                action = self._chart.decide(view)
            dealer.act(action)
        dealer.settle()
        return choices
