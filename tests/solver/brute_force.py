"""Values found by playing every possible deal through the engine. It shares no solver code."""

from collections import Counter
from functools import cache

from blackjack import Action, Card, Dealer, Deck, Player

STAND, HIT, DOUBLE, SPLIT, _, _, DECLINE = Action


class NeedsCardError(Exception):
    pass


class RanOutError(Exception):
    pass


class Script(Deck):
    cards_remaining, cards_dealt = 1, 0

    def __init__(self, ranks):
        self.ranks = iter(ranks)

    def draw_card(self):
        if (rank := next(self.ranks, None)) is None:
            raise NeedsCardError
        return card(rank)


card = cache(Card.parse)


class BruteForce:
    """`unseen` is what is left once the hand and the upcard are out."""

    def __init__(self, rules, hand, upcard, unseen):
        self.rules = rules
        self.upcard = upcard
        self.pool = Counter(hand.split() + unseen.split())
        self.unsplit = cache(self.unsplit)

    def unsplit(self, hand, move):
        """The value of a move, once the cards of `hand` have been dealt and hit."""
        won = chance = 0
        left = self.pool - Counter(hand)
        for hole, copies in left.items():
            deal = [hand[0], hole, hand[1], self.upcard, *hand[2:]]
            value = self.expect(deal, left - Counter([hole]), [HIT] * (len(hand) - 2) + [move])
            if value is not None:
                won, chance = won + copies * value, chance + copies
        return won / chance if chance else 0

    def expect(self, deal, left, forced):
        try:
            return self.play(deal, forced)
        except NeedsCardError:
            if not left:
                raise RanOutError from None
            return sum(
                copies / left.total() * self.expect([*deal, rank], left - Counter([rank]), forced)
                for rank, copies in left.items()
            )

    def play(self, deal, forced):
        dealer = Dealer(self.rules, Player("Ann"), seed=0)
        dealer.deck = Script(deal)
        dealer.place_bet(1)
        dealer.deal()
        while DECLINE in dealer.legal_actions:
            dealer.act(DECLINE)
        if not dealer.legal_actions:
            return None  # the peek found a blackjack
        for move in forced:
            dealer.act(move)
        while legal := dealer.legal_actions:
            dealer.act(SPLIT if SPLIT in legal else self.choose(dealer.player.cards, legal))
        dealer.settle()
        return float(dealer.result.net)

    def choose(self, cards, legal):
        """A split hand is played as the same cards would be unsplit."""
        ranks = [card.rank.replace("10", "T") for card in cards]
        if sorted(ranks) == ["A", "T"]:  # unsplit it is a blackjack, with no choice to copy
            return STAND
        return max(legal, key=lambda move: round(self.unsplit(tuple(ranks), move), 12))
