"""Defaults for plans, trips and comparisons. Those for the table and speed are in `scenario`."""

RISK = 0.05
HOURS, MOST_HOURS = 4, 100_000
ROUNDS = 5_000_000
"""The rounds to simulate for a counter."""
FLAT_ROUNDS = 1_000_000
"""The rounds to simulate for a flat bettor, whose results are far less noisy."""
MOST_CASES = 24
