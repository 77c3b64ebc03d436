"""Learn blackjack by Monte Carlo control, and let the solver say how far that is from best play.

python examples/learn.py [EPISODES]
"""

import sys
from collections import defaultdict

import gymnasium
import numpy as np

from blackjack.env import score_policy

episodes = int(sys.argv[1]) if len(sys.argv) > 1 else 200_000
env = gymnasium.make("blackjack.env:CasinoBlackjack-v0", rules="standard")
values, visits = defaultdict(lambda: np.zeros(5)), defaultdict(lambda: np.zeros(5))
rng = np.random.default_rng(0)


def greedy(observation, mask):
    return np.where(mask, values[observation], -np.inf).argmax()


for episode in range(1, episodes + 1):
    observation, info = env.reset(seed=0 if episode == 1 else None)
    taken, done = [], False
    while not done:
        mask = info["action_mask"]
        action = rng.choice(mask.nonzero()[0]) if rng.random() < 0.1 else greedy(observation, mask)
        taken.append((observation, action))
        observation, reward, done, _, info = env.step(action)
    for seen, action in taken:
        visits[seen][action] += 1
        values[seen][action] += (reward - values[seen][action]) / visits[seen][action]
    if episode in (episodes // 100, episodes // 10, episodes):
        distance = score_policy(greedy, "standard").distance
        print(f"After {episode:,} rounds: {distance:.2%} of a bet short of best play")
