"""The kernel and the engine, given the same shoes, agree in every round at full tables."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from blackjack import Rules, find_indices
from blackjack.analysis.counting.systems import as_system
from blackjack.analysis.simulator import layout
from blackjack.analysis.simulator.dealing import Dealing
from blackjack.analysis.simulator.loading import LOADER
from blackjack.analysis.simulator.scenario import Scenario
from blackjack.analysis.simulator.statistics import summary
from blackjack.engine.seats import most_bets
from tests.analysis.simulator.by_the_engine import ROUNDINGS, STEPS, engine_rounds, wild_counter
from tests.analysis.simulator.in_node import InNode
from tests.support import never_drawn, random_rules

SEEDS = range(20, 40)


def compare(game, shoes):
    """Returns the engine's rounds."""
    dealing, everything = Dealing(game), []
    for seed in np.random.SeedSequence(1).spawn(shoes):
        log = np.zeros(game.rules.cut_card // 4 + 2, layout.LOG)
        dealing.play(dealing.new_state(seed), len(log), log=log)
        log = log[: 1 + list(log["start"][1:]).index(0)]
        state = dealing.new_state(seed)
        dealing.play(state, len(log))  # again, to stop while the cards are as they were dealt
        rounds = list(engine_rounds(game, [dealing.cards[card] for card in state["cards"][0]]))
        assert [row[:3] for row in rounds] == [
            (start, count, pytest.approx(net)) for net, count, start, _ in log.tolist()
        ]
        everything += rounds
    return everything


def random_game(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    count, indices, middle = wild_counter(rng, rules, has_indices=seed % 4)
    most_hands = rng.randint(1, 3)
    steps = {middle - 2: 0, middle: 1, middle + 1: f"{most_hands}x2"}
    system = as_system(count)
    first = system.first_step(rules) // system.scale
    return Scenario.of(
        rules,
        count=count,
        indices=indices,
        ramp=steps,
        others=rng.randint(0, most_bets(rules) - most_hands),
        estimate=rng.choice(list(STEPS)),
        rounding=list(ROUNDINGS)[seed % 3],
        leave_at=rng.choice([None, None, first - 3]),
        ace_side_count=rng.choice([0, 0, 2, 1.5]),
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_at_random_tables(seed):
    game = random_game(seed)
    assert len(compare(game, 10 + 600 // (game.rules.cut_card + 8))) >= 10


@pytest.mark.parametrize("seed", SEEDS)
def test_someone_who_misses_every_card_never_leaves_the_first_count(seed):
    """A card that lies face down must not be left out twice."""
    game = replace(random_game(seed), miss_rate=1)
    assert len(compare(game, 5 + 300 // (game.rules.cut_card + 8))) >= 5


@pytest.mark.parametrize("seed", SEEDS)
def test_the_phones_kernel_gives_the_same_tallies(seed, built_app, tmp_path, monkeypatch):
    game = replace(random_game(seed), miss_rate=0 if seed % 3 else 0.1)
    dealing = Dealing(game, raw=seed % 5 == 0)

    def played():
        log = np.zeros(20_000, layout.LOG)
        tally = dealing.play(dealing.new_state(np.random.SeedSequence(seed)), len(log), log=log)
        return tally.tolist(), log["net"].tolist(), log["count"].tolist()

    here = played()
    (wasm,) = built_app.glob("kernel-*/kernel.wasm")
    monkeypatch.setattr(LOADER, "kernel", InNode(wasm, tmp_path))
    assert played() == here
    assert any(here[0])


def test_those_tables_have_every_value_of_every_rule():
    assert not never_drawn([random_rules(Random(seed)) for seed in SEEDS])


def test_when_shoes_run_out():
    rules = Rules(decks=1, penetration=0.95, resplit_aces=True, surrender="early")
    _, indices, _ = wild_counter(Random(1), rules, has_indices=True)
    rounds = compare(Scenario.of(rules, indices=indices, ramp="-99:3x1", others=4), 100)
    assert sum(ran_out for *_, ran_out in rounds) > 50


@pytest.mark.parametrize("surrender", ["late", "early"])
def test_a_pitch_games_count_goes_without_the_cards_that_lie_face_down(surrender):
    rules = Rules(decks=1, face_down=True, surrender=surrender)
    _, indices, _ = wild_counter(Random(1), rules, has_indices=True)
    pitched, face_up = (
        compare(Scenario.of(table, indices=indices, others=3), 60)
        for table in (rules, rules.replace(face_down=False))
    )
    assert pitched != face_up


@pytest.mark.parametrize("count", ["hi-lo", "red-7", "kiss-3"])
def test_with_a_real_counts_indices(count):
    rules = Rules(decks=2, surrender="late")
    game = Scenario.of(rules, count=count, indices=find_indices(rules, count))
    assert len(compare(game, 30)) > 300


def test_the_figures_are_those_of_the_rounds_that_were_dealt():
    ramp = {-3: 0, 0: 1, 1: 2, 3: 5}
    game = Scenario.of(Rules(decks=2), ramp=ramp)
    dealing, log = Dealing(game, raw=True), np.zeros(5000, layout.LOG)
    tally = dealing.play(dealing.new_state(np.random.SeedSequence(1)), len(log), log=log)
    result = summary(game, dealing.totals(tally[None]), game.ramp, len(log), 1, None)
    counts = log["count"].tolist()
    assert {at.count: round(at.frequency * len(log)) for at in result.by_count} == Counter(counts)
    bets = [next((ramp[at] for at in reversed(ramp) if count >= at), 1) for count in counts]
    wins = np.array(bets) * log["net"]
    assert (result.ev, result.sd) == pytest.approx((wins.mean(), wins.std()))
    assert result.mean_bet == pytest.approx(np.mean(bets))


def test_the_shuffle_is_uniform():
    rules = Rules(decks=1, penetration=0.95)
    dealing = Dealing(Scenario.of(rules))
    seen, deals = np.zeros((52, 10)), 4000
    for seed in np.random.SeedSequence(1).spawn(deals):  # each from the same new order
        for rounds in range(5, 14):  # a shoe is shuffled only as far as it is dealt
            dealing.play(state := dealing.new_state(seed), rounds)
            if state["shuffled"][0] >= 52:
                break
        seen[np.arange(52), state["cards"][0, :52]] += 1
    expected = deals * np.array([1] * 9 + [4]) / 13
    assert abs(((seen - expected) ** 2 / expected).sum() - 52 * 9) < 125  # four deviations


@pytest.mark.parametrize(
    ("seed", "game"),
    [(0, {}), (1, {"face_down": True}), (2, {"house_shows": 2}), (3, {"switch": True}), (4, {})],
)
def test_luck_averages_nothing_even_in_the_last_cards_of_a_deck(seed, game):
    """There the face-down card matters most to what comes, so a slip in the chances would show."""
    rng = Random(seed)
    rules = random_rules(rng, decks=1, penetration=0.95, naturals=True, peek=seed % 4 > 0, **game)
    count, indices, _ = wild_counter(rng, rules, has_indices=True)
    game = Scenario.of(rules, count=count, indices=indices, ramp="-99:2x1", others=seed % 3)
    dealing = Dealing(game)
    chunks = [dealing.play_chunk(seed, 20_000) for seed in np.random.SeedSequence(1).spawn(100)]
    tallies = np.array(chunks).view(layout.TALLY)[:, 0]
    for sums in tallies["by_count"][..., layout.LUCK].sum(1), tallies["drift"].sum((1, 2)):
        assert 0 < abs(sums.mean()) < 3.5 * sums.std() / 10
