"""A miss rate, as it is judged from the errors in a running count."""

from random import Random

import pytest

from blackjack.analysis.counting.slips import Miscount, MissRate
from blackjack.analysis.counting.systems import as_system


def judged(system, rate, checks, rng):
    """Someone counts a shoe's worth of cards for each six checks."""
    miscounts = []
    for _ in range(checks):
        values = [min(rng.randrange(13), 9) for _ in range(40)]
        missed = sum(system.tags[value] for value in values if rng.random() < rate)
        seen = tuple(map(values.count, range(10)))
        miscounts.append(Miscount.over(seen, system, float(-missed)))
    return MissRate.of(miscounts, system)


@pytest.mark.parametrize("count", ["hi-lo", "zen"])
@pytest.mark.parametrize("rate", [0.02, 0.1, 0.2])
def test_the_true_rate_is_in_its_range_nine_times_in_ten(count, rate):
    rng = Random(1)
    found = [judged(as_system(count), rate, 12, rng) for _ in range(200)]
    assert 0.84 <= sum(it.least <= rate <= it.most for it in found) / 200 <= 0.98
    assert sum(it.likely for it in found) / 200 == pytest.approx(rate, rel=0.15)


def test_with_too_few_cards_there_is_no_figure():
    few, enough = (judged(as_system("hi-lo"), 0.1, checks, Random(1)) for checks in (7, 8))
    assert "%" not in str(few)
    assert "280 cards counted" in str(few)
    assert "%" in str(enough)
