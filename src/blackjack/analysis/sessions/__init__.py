"""A player's log of real casino sessions: reading it, and comparing results with expectation."""
