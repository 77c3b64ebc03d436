"""The coach, which advises on moves, grades and explains them, and tracks what a person knows."""
