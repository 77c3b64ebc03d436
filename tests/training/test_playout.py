"""A shared table, played at random: people come and go, time runs out, and the table restarts."""

from collections import Counter
from random import Random

import pytest

from blackjack import Action, Rules
from blackjack.engine.actions import ACTIONS
from blackjack.training.store.settings import Settings
from blackjack.training.table.game import Game
from tests.support import in_the_save, stats
from tests.training.evening import Evening, moves, profile_of

FRIENDS = "ABCDEFGH"
TABLES = [
    Rules(decks=1, penetration=0.9, side_bets=("21+3",), surrender=surrender)
    for surrender in ("none", "late")
]
BETS = {"5": 5, "2x5": 10, "3x1+1": 3}
OTHER_COMMANDS = ["0", "out", "in", "back", "q", "buy", "advice", "stand"]


class Playout:
    """It keeps its own account of what each person has asked for."""

    def __init__(self, seed):
        self.rng = Random(seed)
        self.rules = TABLES[0]
        self.moves_made, self.staked, self.restarts = Counter(), Counter(), 0
        self._open(seed)

    def _open(self, seed):
        self.evening = Evening("", rules=self.rules, others=3, seed=seed, has_host=False)
        self.screens = {"default": self.evening.host}
        for name in FRIENDS:
            self.screens[profile_of(name)] = self.evening.table.join(profile_of(name), name)

    def step(self):
        is_asked = ["stand" in moves(it) or "decline" in moves(it) for it in self.screens.values()]
        weights = [8 if its_turn else 1 for its_turn in is_asked]
        (name,) = self.rng.choices(list(self.screens), weights)
        screen, luck = self.screens[name], self.rng.random()
        if luck < 0.01:
            self.restart()
        elif luck < 0.02:
            self.rules = self.rng.choice(TABLES)
            self.evening.table.change(Settings(self.rules, self.rng.randint(0, 6), pace="instant"))
        elif luck < 0.06:
            self.evening.table.step_away(screen)
        elif luck < 0.14:
            self.evening.wait(self.rng.choice([1, 6, 31]))
        elif not screen.is_open:
            self.evening.arrive(screen)
        else:
            self.answer(name, self.rng.choice(self.sensible(screen) * 9 + OTHER_COMMANDS))
        assert len(screen.state().felt.boxes) <= 7

    def sensible(self, screen):
        return list(BETS) if screen.state().entry else [it for it in moves(screen) if it != "back"]

    def answer(self, name, command):
        screen = self.screens[name]
        self.moves_made[name] += command in ACTIONS and command in moves(screen)
        self.staked[name] += BETS.get(command, 0)
        self.evening.send(screen, command)

    def restart(self):
        seats = "SELECT * FROM seats"
        before = in_the_save(seats)
        self.evening.close()
        self._open(self.rng.randrange(10**6))
        self.restarts += 1
        assert in_the_save(seats) == before

    def finish(self):
        """One at a time, each comes to the table alone, and must get to play a round."""
        for screen in self.screens.values():
            self.evening.table.step_away(screen)
        for name, screen in self.screens.items():
            self.evening.arrive(screen)
            rounds = screen.people[0].review.rounds + self.evening.table.has_open_round(screen)
            for _ in range(60):
                if screen.people[0].review.rounds > rounds:
                    break
                wanted = [Action.STAND, Action.DECLINE, "yes", "in"]
                command = next((move for move in wanted if move in moves(screen)), None)
                if screen.state().entry or command:
                    self.answer(name, command or "5")
                else:
                    self.evening.wait(5)
            else:
                pytest.fail(f"The table is blocked for {name}.")
            self.evening.send(screen, "quit")
        self.evening.close()


@pytest.mark.parametrize("seed", range(3))
def test_no_token_or_seat_is_lost_nobody_is_judged_for_the_table_and_it_never_blocks(
    seed, monkeypatch
):
    play_for, played_for = Game.play_for, []

    def only_if_another_waits(game, person):
        assert any(other.is_here for other in game.bettors if other is not person)
        played_for.append(person)
        play_for(game, person)

    monkeypatch.setattr(Game, "play_for", only_if_another_waits)
    # A table that changes gets a dealer with no seed.
    spare = Random(seed)
    for module in ("engine.dealer", "training.table.rounds"):
        monkeypatch.setattr(
            f"blackjack.{module}.Random", lambda own: Random(spare.random() if own is None else own)
        )
    playout = Playout(seed)
    for _ in range(700):
        playout.step()
    playout.finish()

    assert played_for
    assert playout.restarts
    assert in_the_save("SELECT count(*) FROM open_rounds") == [(0,)]
    assert in_the_save("SELECT count(*) FROM rounds")[0][0] > 20
    bets = dict(
        in_the_save(
            "SELECT name, sum(bet) FROM rounds JOIN profiles ON profiles.id = profile GROUP BY name"
        )
    )
    for name, screen in playout.screens.items():
        saved = stats("--profile", name)
        assert saved["bankroll"] == screen.people[0].tokens
        assert saved["bankroll"] == 100 + saved["net"] + saved["topped_up"]
        assert saved["choices"] == playout.moves_made[name]
        assert bets[name] <= playout.staked[name]
