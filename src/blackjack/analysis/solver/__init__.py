"""The exact expected value (EV) of every move, for any rules and any cards left.

A "start" is the dealer's face-up card or cards. An "open" hand is one that still has a move. A
"weighted EV" is a hand's EV times the probability of its cards and the dealer's face-up cards.
"""
