"""The Gymnasium environment against Gymnasium's own, with the same policy: hit below 17.

python benchmarks/environment.py
"""

import time

import gymnasium
from timing import best_of

EPISODES = 5000


def seconds_a_step(name, *, with_resets):
    env, steps, stepping = gymnasium.make(name), 0, 0.0
    env.reset(seed=0)
    start = time.perf_counter()
    for _ in range(EPISODES):
        (observation, _), done = env.reset(), False
        dealt = time.perf_counter()
        while not done:
            observation, _, done, _, _ = env.step(int(observation[0] < 17))
            steps += 1
        stepping += time.perf_counter() - dealt
    return (time.perf_counter() - start if with_resets else stepping) / steps


for resets in (False, True):
    times = best_of(
        9,
        ours=lambda r=resets: seconds_a_step("blackjack.env:CasinoBlackjack-v0", with_resets=r),
        theirs=lambda r=resets: seconds_a_step("Blackjack-v1", with_resets=r),
    )
    print(
        f"a step {'with' if resets else 'without'} resets: {1e6 * times['ours']:.1f} µs, "
        f"Blackjack-v1 {1e6 * times['theirs']:.1f} µs, {times['theirs'] / times['ours']:.2f} ×"
    )
