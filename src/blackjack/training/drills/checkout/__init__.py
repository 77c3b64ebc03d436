"""A counter's checkout: whole shoes against the clock, and what the slips in them cost."""
