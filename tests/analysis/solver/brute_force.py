"""Values found by playing every possible deal through the engine. It shares no solver code."""

from collections import Counter
from functools import cache

from blackjack import Action, Card, Dealer, Deck, Player

STAND, HIT, DOUBLE, SPLIT, _, _, DECLINE, _ = Action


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


def all_but(*kept, tens=16):
    """The cards of one deck that must have been seen to leave only these."""
    deck = Counter("A23456789" * 4 + "T" * tens)
    deck.subtract(" ".join(kept).split())
    return " ".join(deck.elements())


class BruteForce:
    """`unseen` is what is left once the hand and the upcard are out. The `upcard` may be two cards.

    `marks` are set on the hand once it is dealt, such as that it is free.
    """

    def __init__(self, rules, hand, upcard, unseen, **marks):
        self.rules = rules = rules.replace(switch=False)
        self.marks = marks
        self.hand = tuple(hand.split())
        self.upcard = upcard
        self.pool = Counter(hand.split() + unseen.split())
        self.unsplit = cache(self.unsplit)
        is_early = rules.surrender == "early" or (rules.surrender == "early-ten" and upcard != "A")
        self.counts_the_peek = is_early and len(self.hand) == 2
        self.after_a_split = self
        if rules.double != "none" and not rules.double_after_split:
            self.after_a_split = BruteForce(rules.replace(double="none"), hand, upcard, unseen)
        if rules.free_splits and not marks:
            self.for_free = BruteForce(self.after_a_split.rules, hand, upcard, unseen, free_bets=1)

    def values(self, moves):
        return {move: self.unsplit(self.hand, 0, move) for move in moves}

    def stood(self):
        """The value of a hand that is never asked."""
        return self.unsplit(self.hand, 0, None)

    def unsplit(self, hand, doubles, move):
        """The value of a move, for a hand whose last so many cards came by `doubles`."""
        won = chance = 0
        left = self.pool - Counter(hand)
        forced = [HIT] * (len(hand) - 2 - doubles) + [DOUBLE] * doubles + [move]
        *exposed, upcard = self.upcard.split()
        for hole, copies in Counter(exposed or left).items():
            deal = [hand[0], hole, hand[1], upcard, *hand[2:]]
            value = self.expect(deal, left if exposed else left - Counter([hole]), forced)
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
        dealer.player.tokens = dealer.house.tokens = 1000
        dealer.place_bet(1)
        dealer.deal()
        for name, value in self.marks.items():
            setattr(dealer.player.hand, name, value)
        while DECLINE in dealer.legal_actions and forced[0] not in dealer.legal_actions:
            dealer.act(DECLINE)
        is_hidden_ten = self.rules.house_shows == 1 and dealer.house.upcard.card_value == 10
        has_peeked = self.rules.peek and (self.rules.peek_under_ten or not is_hidden_ten)
        if has_peeked and dealer.house.blackjack and not self.counts_the_peek:
            return None
        for move in forced if dealer.legal_actions else ():
            dealer.act(move)
        while legal := dealer.legal_actions:
            dealer.act(SPLIT if SPLIT in legal else self.choose(dealer.player.hand, legal))
        dealer.settle()
        return float(dealer.result.net)

    def choose(self, hand, legal):
        """A split hand is played as the same cards would be unsplit, with the same stake."""
        ranks = tuple(card.rank.replace("10", "T") for card in hand.cards)
        if sorted(ranks[:2]) == ["A", "T"]:  # unsplit it is a blackjack, with no choice to copy
            return STAND
        alone = self.after_a_split if hand.from_split else self
        doubles = hand.doubled + hand.redoubles
        if hand.is_added and self.rules.free_splits and ranks[0] != "T":
            alone = self.for_free
        return max(legal, key=lambda move: round(alone.unsplit(ranks, doubles, move), 12))
