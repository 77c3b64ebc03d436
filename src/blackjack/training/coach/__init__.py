"""Advice, verdicts on moves, the review of a sitting, and the Shark."""
