"""Answers in money: the best bets, what a trip will cost, and which game is best."""
