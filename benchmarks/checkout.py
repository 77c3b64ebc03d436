"""How often the checkout passes scripted counters, what it tells them, and how true its range is.

Each counter takes up to three checkouts of two shoes, and stops at a pass or a fail.
"""

import os
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import click

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from blackjack.analysis.counting.slips import MissRate
from blackjack.training.drills.checkout import pricing
from blackjack.training.drills.checkout.debrief import costliest
from blackjack.training.store.checkouts import NOT_YET, PASS
from blackjack.training.store.database import Store
from blackjack.training.store.profiles import Profile
from blackjack.training.store.settings import Settings
from tests.training.counters import Scripted

COUNTERS = {
    "flawless": {},
    "misses 1 card in 20": {"misses": 0.05},
    "misses 1 card in 5": {"misses": 0.2},
    "never uses indices": {"uses_indices": False},
    "never calls an error": {"calls_errors": False},
}


@click.command()
@click.option("--people", default=40, help="Of each kind.")
@click.option("--only", type=click.Choice(list(COUNTERS)), multiple=True)
def main(people, only):
    pricing.seeded_run = cache(pricing.seeded_run)
    settings = Settings()
    for name in only or COUNTERS:
        faults, verdicts, causes, inside = COUNTERS[name], Counter(), Counter(), 0
        for seed in range(1000, 1000 + people):
            whose, counter = Profile(Store()), Scripted(settings, seed, **faults)
            for number in range(3):
                debrief = counter.sit(whose, 3 * seed + number)
                if not number:
                    rate = MissRate.of(debrief.evidence.miscounts, settings.counter.system)
                    inside += rate.least <= faults.get("misses", 0) <= rate.most
                if debrief.verdict != NOT_YET:
                    break
            passed = f" in {debrief.shoes} shoes" * (debrief.verdict == PASS)
            verdicts[debrief.verdict + passed] += 1
            causes[costliest(debrief)] += 1
        print(f"{name}: {dict(verdicts)}, told {dict(causes)}, rate in range {inside} of {people}")


if __name__ == "__main__":
    main()
