from collections import Counter
from itertools import permutations, product

import pytest

from blackjack import Deal, Dealer, Deck, InputError, Rules, ShoeTooSmallError, side_bet_value
from blackjack.engine.side_bet_kinds import KINDS
from tests.support import cards, reference, run

SMALL_SHOES = {
    "21+3": "As As As Ah 2s 3s Kd Qs",
    "perfect-pairs": "8s 8s 8c 8h Ks Qs As",
    "lucky-ladies": "Qh Qh Ks Ks Ts As 9d 5c",
    "lucky-lucky": "7s 7s 7s 7h 6s 8s As 3s 5d",
    "top-3": "As As As Ah 2s 3s Kd Qs",
    "royal-match": "Ks Qs Qh 2s 2d Ad",
    "match-the-dealer": "9s 9s 9s 9h 9d Ks Qs",
}


def all_but(left, decks):
    return list((Counter(Deck(decks).order()[0]) - Counter(left)).elements())


@pytest.mark.parametrize(
    "row", reference("side-bets.csv"), ids=lambda r: f"{r['bet']} {r['decks']}"
)
def test_published_values(row):
    value = run("side-bet", row["bet"], "--decks", row["decks"], "--json").json
    assert value["ev"] == pytest.approx(float(row["ev"]), abs=1e-9)
    assert value["sd"] == pytest.approx(float(row["sd"]), abs=1e-5)
    assert sum(outcome["chance"] for outcome in value["outcomes"]) == pytest.approx(1)
    assert sum(o["chance"] * o["pays"] for o in value["outcomes"]) == pytest.approx(value["ev"])


@pytest.mark.parametrize("row", reference("side-bets-by-shoe.csv"), ids=lambda row: row["flags"])
def test_the_usual_pays_are_those_for_the_shoe(row):
    value = run("side-bet", row["bet"], *row["flags"].split(), "--json").json
    assert value["ev"] == pytest.approx(float(row["ev"]), abs=1e-9)


@pytest.mark.parametrize("name", KINDS)
def test_no_pays_that_are_assumed_favour_the_player(name):
    def edge(rules):
        try:
            return side_bet_value(name, rules).ev
        except InputError as error:
            return str(error)

    ways = product(range(1, 9), (False, True), (False, True))
    shoes = [Rules(decks=n, spanish_decks=spanish, hit_soft_17=h17) for n, spanish, h17 in ways]
    edges = [edge(rules) for rules in shoes]
    assert all("Give its own" in it if isinstance(it, str) else it < 0 for it in edges)
    assert edge(Rules()) < 0


def test_a_bet_with_no_usual_pays_at_a_shoe_is_made_only_at_the_casinos_own():
    dealer = Dealer("spanish-21, lucky lucky")
    assert "Give its own" in dealer.why_not_bet(10, side=[1])
    assert Dealer("spanish-21, lucky lucky:100,50,30,20,10,3,2,1").place_bet(10, side=[1])


@pytest.mark.parametrize("name", [name for name in KINDS if KINDS[name].depends_on is Deal])
def test_every_deal_of_a_small_shoe_through_the_engine(name):
    shoe, rules = cards(SMALL_SHOES[name]), Rules(decks=3, side_bets=[name], insurance=False)
    dealer, outcomes, won = Dealer(rules), Counter(), 0
    dealer.house.tokens = dealer.player.tokens = 10**9
    for deal in permutations(shoe, 4):
        dealer.deck.arrange([*deal, *cards("Tc Tc Tc")])
        assert dealer.place_bet(1, side=[1])
        dealer.deal()
        while dealer.legal_actions:
            dealer.act("stand")
        dealer.settle()
        outcomes[dealer.result.side_results[0].outcome] += 1
        won += dealer.result.side_bets
    value = side_bet_value(name, rules, seen=all_but(shoe, 3))
    assert value.ev == pytest.approx(float(won / outcomes.total()))
    chances = {outcome.name: outcome.chance for outcome in value.outcomes}
    assert chances == pytest.approx({o: outcomes[o] / outcomes.total() for o in chances})
    assert len(outcomes) > len(KINDS[name].usual_pays)  # every line of its table, and the loss


def test_what_taking_out_a_card_does():
    value = side_bet_value("royal-match", Rules(decks=1))
    # Without one king: 3 royal pairs are left of 1,275, and 3 × 78 + 66 suited ones in all.
    without_a_king = (3 * 25 + (300 - 3) * 2.5 - (1275 - 300)) / 1275
    assert value.ev + value.removal["Ks"] == pytest.approx(without_a_king)
    assert len(value.removal) == 52


def test_a_seen_card_needs_its_suit_only_where_the_bet_does():
    assert run("side-bet", "21+3", "--seen", "5").refused("suit", "5h")
    assert side_bet_value("lucky-ladies", seen="5 5").ev > side_bet_value("lucky-ladies").ev


def test_the_tables_own_pays_are_used():
    rules = Rules(side_bets=["21+3:9,9,9,9,9"])
    assert side_bet_value("21+3", rules) == side_bet_value("21+3:9,9,9,9,9")


@pytest.mark.parametrize(
    ("name", "words"),
    [("21+4", '"21+3"'), ("royal-match:25", "takes 2 pays"), ("royal-match:25,x", '"x"')],
)
def test_a_bad_side_bet_is_refused(name, words):
    with pytest.raises(InputError, match=words.replace("+", r"\+")):
        side_bet_value(name)


def test_a_shoe_too_small_for_a_deal():
    with pytest.raises(ShoeTooSmallError):
        side_bet_value("21+3", Rules(decks=1), seen=all_but(cards("As Ks Qs"), 1))


def test_with_no_name_all_are_listed_with_their_edges():
    lines = {line.split()[0]: line for line in run("side-bet").out.splitlines() if line}
    assert set(KINDS) <= set(lines)
    for name, edge in (("21+3", "4.62%"), ("lucky-ladies", "24.71%")):  # from side-bets.csv
        assert edge in lines[name]


def test_a_line_whose_pay_is_a_dash_loses():
    top_three = side_bet_value("21+3:270,180,90,-,-")
    assert top_three.ev == pytest.approx(-0.110729018, abs=1e-9)  # from side-bets-by-shoe.csv
    assert [outcome.name for outcome in top_three.outcomes][3:] == ["loss"]
    assert side_bet_value("royal-match:-,3").outcomes[0].name == "suited"
    dealer = Dealer("6D 21+3:270,180,90,-,-", cards="2s Td 9s Ks 7c 7c")
    dealer.place_bet(10, side=[5])
    assert dealer.play_round(10).side_bets == -5


@pytest.mark.parametrize(
    ("script", "moves", "won"),
    [
        ("T 6 6 6 T T", "hit", [2, 11]),  # the player is bust
        ("A 2 K 4 2 3 4 T", "", [12, -1]),  # a blackjack
        ("T 6 6 T T", "surrender", [2, -1]),
        ("T A 6 K", "", [-1, -1]),
        ("T T 9 7", "stand", [-1, -1]),
    ],
)
def test_the_dealer_plays_on_for_a_bet_on_their_hand(script, moves, won):
    def played(side):
        dealer = Dealer("LS, buster, push 22 bet", cards=script)
        dealer.place_bet(10, side=side)
        dealer.deal()
        for move in moves.split():
            dealer.act(move)
        dealer.settle()
        return dealer.result

    assert [it.net for it in played([1, 1]).side_results] == won
    assert len(played([]).house_cards) == 2


def test_a_sign_tells_the_bet_on_22_from_the_rule():
    bet, rule = (run("rules", "--rules", it, "--json").json for it in ("push 22 bet", "push 22"))
    assert (bet["side_bets"], bet["house_22_pushes"]) == (["push-22"], False)
    assert (rule["side_bets"], rule["house_22_pushes"]) == ([], True)


def test_a_bet_on_the_dealers_hand_needs_cards_enough_to_finish_it():
    with pytest.raises(ShoeTooSmallError):
        side_bet_value("buster", Rules(decks=1), seen=all_but(cards("2s 2h 3s 4s 5s"), 1))
