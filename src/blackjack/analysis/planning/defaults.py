"""What plans, trips and comparisons assume. A scenario has its own, for the table and the speed."""

RISK = 0.05
HOURS, MOST_HOURS = 4, 100_000
ROUNDS = 5_000_000
"""To simulate for a counter's figures."""
FLAT_ROUNDS = 1_000_000
"""For a flat bettor's, which are far less noisy."""
MOST_CASES = 24
