"""The exact value of every move, for any rules and any cards left.

A "start" is what the dealer shows: the upcard, or both cards. An "open" hand still has a move.
A "weighted EV" is a hand's expected value times the chance of its cards and the start.
"""
