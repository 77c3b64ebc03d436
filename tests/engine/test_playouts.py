"""Random play at random tables of one to seven boxes, checking at every step what must hold."""

from collections import Counter
from copy import deepcopy
from dataclasses import fields
from random import Random

import pytest

from blackjack import (
    Action,
    Card,
    Dealer,
    Dealt,
    Deck,
    Hand,
    IllegalMoveError,
    Phase,
    Player,
    Record,
    Rules,
    Settled,
    Turned,
)
from blackjack.engine.box import Box
from blackjack.engine.round import Round
from blackjack.engine.rules import new_shoe
from blackjack.engine.seats import Seat, most_bets
from blackjack.engine.shoe import Shoe
from blackjack.engine.state import HandState
from tests.support import RULE_CHOICES, random_rules

EVERY_SIZE = pytest.mark.parametrize("boxes", range(1, 8))


def table(rng, boxes, **rules):
    """A dealer whose boxes are shared out among some players, and how many each has."""
    dealer = Dealer(random_rules(rng, **rules), Player("0"), seed=rng.getrandbits(32))
    boxes = min(boxes, most_bets(dealer.rules))
    shares = Counter(rng.randrange(boxes) for _ in range(boxes)).values()
    for number in range(1, len(shares)):
        dealer.seat(Player(str(number)))
    return dealer, list(shares)


def bet(dealer, shares, rng):
    for player in dealer.players:
        dealer.place_bet(0, player, boxes=0)
    for player, boxes in zip(dealer.players, shares, strict=True):
        side = [rng.randint(0, 1) for _ in dealer.rules.side_bets]
        if not dealer.place_bet(rng.randint(1, 9), player, boxes=boxes, side=side):
            assert dealer.place_bet(0, player, boxes=boxes)


def choose(dealer, rng):
    legal = dealer.legal_actions
    return "split" if "split" in legal else rng.choice(legal)


def shown(dealer):
    views = [dealer.view_for(player) for player in dealer.players]
    reasons = [dealer.why_not(action) for action in Action]
    whose_turn = dealer.to_act and dealer.to_act.name
    return views, reasons, whose_turn, dealer.phase, str(dealer), str(dealer.deck), dealer.result


def everything(dealer):
    tokens = [side.tokens for side in (*dealer.players, dealer.house)]
    return shown(dealer), dealer.winner(), dealer.deck.order(), tokens


def check_cards(dealer, events):
    remaining, dealt = dealer.deck.order()
    assert Counter(remaining + dealt) == Counter(new_shoe(dealer.rules))
    results = [event.result for event in events if isinstance(event, Settled)]
    table = [card for result in results for hand in result.hands for card in hand.cards]
    table += results[0].house_cards
    assert Counter(table) == Counter(dealt[-len(table) :])
    told = [event.card for event in events if isinstance(event, Dealt | Turned) and event.card]
    assert Counter(told) == Counter(table)


def check_refusals(dealer):
    before = everything(dealer)
    refused = [lambda a=action: dealer.act(a) for action in set(Action) - set(dealer.legal_actions)]
    if dealer.legal_actions:
        refused += [dealer.settle, lambda: setattr(dealer, "bet", 1000)]
    for call in refused:
        with pytest.raises(IllegalMoveError):
            call()
    assert everything(dealer) == before


def test_the_random_tables_vary_every_rule():
    assert list(RULE_CHOICES) == [rule.name for rule in fields(Rules)]


@EVERY_SIZE
def test_cards_and_tokens_are_kept_and_a_refusal_changes_nothing(boxes):
    rng = Random(boxes)
    for _ in range(14 // boxes + 2):
        dealer, shares = table(rng, boxes)
        sides = (*dealer.players, dealer.house)
        for side in sides:
            side.tokens = rng.randint(5, 60)
        dealer.house.tokens *= boxes
        all_tokens = sum(side.tokens for side in sides)
        for _ in range(16):
            bet(dealer, shares, rng)
            before = [player.tokens for player in dealer.players]
            events = dealer.deal()
            check_refusals(dealer)
            while dealer.legal_actions:
                events += dealer.act(choose(dealer, rng))
                check_refusals(dealer)
            check_cards(dealer, events + dealer.settle())
            for player, had in zip(dealer.players, before, strict=True):
                assert player.tokens == had + dealer.result_for(player).net
            assert sum(side.tokens for side in sides) == all_tokens
            assert all(side.tokens >= 0 or side.has_credit for side in sides)
            assert not any(isinstance(side.tokens, float) for side in sides)


@EVERY_SIZE
def test_nothing_shown_depends_on_the_face_down_card(boxes):
    """A twin table has the face-down card swapped with the bottom one, and looks the same."""
    rng = Random(boxes)
    for _ in range(120 // boxes + 10):
        dealer, shares = table(rng, boxes, decks=2, house_shows=1)
        bet(dealer, shares, rng)
        twin = deepcopy(dealer)
        order, _ = twin.deck.order()
        hole = sum(shares) * (2 if dealer.rules.switch else 1)
        order[hole], order[-1] = order[-1], order[hole]
        twin.deck.arrange(order)
        events = dealer.deal()
        assert twin.deal() == events
        while dealer.legal_actions and twin.legal_actions:
            assert (shown(dealer), dealer.winner()) == (shown(twin), twin.winner())
            assert not any(isinstance(event, Turned) for event in events)
            action = choose(dealer, rng)
            events = dealer.act(action)
            assert twin.act(action) == events
        assert dealer.result is twin.result is None
        if shown(dealer) != shown(twin):  # only the peek may tell them apart
            assert dealer.rules.peek
            assert dealer.house.blackjack != twin.house.blackjack


@EVERY_SIZE
def test_a_round_resumes_from_its_record_at_any_step(boxes):
    rng = Random(boxes)
    for _ in range(3):
        dealer, shares = table(rng, boxes, decks=1, penetration=0.95)
        for _ in range(8):
            bet(dealer, shares, rng)
            dealer.deal()
            while True:
                other = Dealer(dealer.rules, Player("0"))
                for player in dealer.players[1:]:
                    other.seat(Player(player.name))
                for theirs, ours in zip(other.players, dealer.players, strict=True):
                    theirs.tokens = ours.tokens
                other.house.tokens = dealer.house.tokens
                other.resume(Record.from_json(dealer.record().to_json()))
                assert (everything(other), other.shuffle_due) == (
                    everything(dealer),
                    dealer.shuffle_due,
                )
                if not dealer.legal_actions:
                    break
                dealer.act(choose(dealer, rng))
            dealer.settle()


def test_with_every_card_on_the_table_each_hand_stands_as_it_is():
    """Seven boxes split and hit one deck away, with no discards to shuffle in."""
    pairs = "A 2 3 4 5 6 7"
    script = f"{pairs} T {pairs} 2 A A 2 3 3 4 4 5 5 6 6 7 7"
    rules = Rules(decks=1, resplit_aces=True, hit_split_aces=True)
    dealer = Dealer(rules, Player("Ann"), cards=script, seed=1)
    assert dealer.place_bet(1, boxes=7)
    events = dealer.deal()
    while legal := dealer.legal_actions:
        events += dealer.act("split" if "split" in legal else "hit")
    assert (dealer.deck.cards_remaining, dealer.phase) == (0, Phase.HOUSE)
    check_cards(dealer, events + dealer.settle())
    assert dealer.result.house_score == 12
    assert len(dealer.deal()) == 1 + 16


def test_a_hands_state_is_what_its_cards_lead_to_in_the_graph():
    rng = Random(1)
    for _ in range(3000):
        rules = random_rules(rng)
        hand = Hand(from_split=rng.random() < 0.3, doubled=rng.random() < 0.2)
        hand.is_added = hand.from_split and rng.random() < 0.5
        hand.free_bets = rng.randint(0, hand.from_split + hand.doubled)
        state = HandState.of(rules, hand)
        while not hand.busted:
            hand.take(Card(rng.choice("SH"), rng.choice("AA223677T8")))
            state = state.taking(rules, hand.cards[-1])
            assert HandState.of(rules, hand) == state


def everything_in(thing, seen):
    """All that can be reached from an object, as plain values, so that any change shows."""
    if isinstance(thing, Random):
        return thing.getstate()
    if isinstance(thing, list | tuple):
        return [everything_in(each, seen) for each in thing]
    is_mutable = isinstance(thing, Dealer | Round | Box | Seat | Shoe | Deck | Player | Hand)
    if not is_mutable or id(thing) in seen:
        return id(thing) if is_mutable else thing
    seen.add(id(thing))
    names = getattr(thing, "__slots__", None) or vars(thing)
    return id(thing), {name: everything_in(getattr(thing, name), seen) for name in names}


@pytest.mark.parametrize("seed", range(30))
def test_reading_a_dealer_changes_nothing_even_after_cards_are_set_by_hand(seed):
    rng = Random(seed)
    dealer = Dealer(random_rules(rng), Player("Ann"), seed=seed)
    dealer.player.tokens = 10**6
    properties = [name for name, it in vars(Dealer).items() if isinstance(it, property)]
    assert {"phase", "result", "view", "legal_actions"} <= set(properties)
    by_hand = [
        lambda: dealer.player.cards.append(Card("S", rng.choice("A259K"))),
        lambda: setattr(dealer.player, "cards", [Card("S", "8"), Card("H", "8")]),
        lambda: setattr(dealer.house, "cards", [Card("S", "K"), Card("H", rng.choice("A6"))]),
        lambda: setattr(dealer.player, "stayed", True),
        lambda: setattr(dealer, "bet", rng.randint(1, 9)),
    ]
    for _ in range(60):
        if dealer.phase in (Phase.BETS, Phase.SETTLED):
            dealer.place_bet(2)
            dealer.deal()
        elif rng.random() < 0.3:
            rng.choice(by_hand)()
        elif dealer.phase is Phase.HOUSE:
            dealer.settle()
        else:
            dealer.act(choose(dealer, rng))
        before = everything_in(dealer, set())
        for name in rng.sample(properties, len(properties)):
            getattr(dealer, name)
        dealer.winner(), dealer.why_not("double"), dealer.why_not_bet(5)
        assert everything_in(dealer, set()) == before
