"""Random play at random tables, checking at every step what must always hold."""

from collections import Counter
from copy import deepcopy
from dataclasses import fields
from random import Random

import pytest

from blackjack import Action, Dealer, Deck, IllegalMoveError, Player, Rules, Turned
from tests.support import RULE_CHOICES, random_rules


def shown(dealer):
    return dealer.view, str(dealer), str(dealer.deck), dealer.winner(), dealer.result


def check_cards(dealer):
    remaining, dealt = dealer.deck._order()
    assert Counter(remaining + dealt) == Counter(Deck(dealer.rules.decks)._order()[0])
    table = [card for hand in dealer.player.hands for card in hand.cards] + dealer.house.cards
    assert Counter(table) == Counter(dealt[-len(table) :])


def test_the_random_tables_vary_every_rule():
    assert list(RULE_CHOICES) == [rule.name for rule in fields(Rules)]


@pytest.mark.parametrize("seed", range(8))
def test_cards_and_tokens_are_kept_and_only_offered_actions_are_taken(seed):
    rng = Random(seed)
    for _ in range(25):
        dealer = Dealer(random_rules(rng), Player("Ann"), seed=rng.getrandbits(32))
        player, house = dealer.player, dealer.house
        player.tokens, house.tokens = rng.randint(5, 60), rng.randint(5, 60)
        all_tokens = player.tokens + house.tokens
        for _ in range(20):
            if not dealer.place_bet(rng.randint(1, 9)):
                continue
            before = player.tokens
            dealer.deal()
            while True:
                legal, seen = dealer.legal_actions, shown(dealer)
                for action in set(Action) - set(legal):
                    with pytest.raises(IllegalMoveError):
                        dealer.act(action)
                assert shown(dealer) == seen
                if not legal:
                    break
                dealer.act("split" if "split" in legal else rng.choice(legal))
            dealer.settle()
            check_cards(dealer)
            assert player.tokens == before + dealer.result.net
            assert player.tokens + house.tokens == all_tokens
            assert min(player.tokens, house.tokens) >= 0
            assert not isinstance(player.tokens, float)


@pytest.mark.parametrize("seed", range(4))
def test_nothing_shown_depends_on_the_face_down_card(seed):
    """A twin table has the face-down card swapped with the bottom one, and looks the same."""
    rng = Random(seed)
    for _ in range(150):
        dealer = Dealer(random_rules(rng, decks=1), Player("Ann"), seed=rng.getrandbits(32))
        dealer.place_bet(2)
        twin = deepcopy(dealer)
        order, _ = twin.deck._order()
        order[1], order[-1] = order[-1], order[1]
        twin.deck._lay_out(order, [])
        events = dealer.deal()
        assert twin.deal() == events
        while dealer.legal_actions and twin.legal_actions:
            assert shown(dealer) == shown(twin)
            assert not any(isinstance(event, Turned) for event in events)
            action = rng.choice(dealer.legal_actions)
            events = dealer.act(action)
            assert twin.act(action) == events
        assert dealer.result is twin.result is None
        if dealer.legal_actions or twin.legal_actions:  # only the peek may tell them apart
            assert dealer.rules.peek
            assert dealer.house.blackjack != twin.house.blackjack
