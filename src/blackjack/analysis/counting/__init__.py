"""Counting cards: systems, the true count, indices and ramps."""
