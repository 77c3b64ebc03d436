"""Sentences, tables and plots as data, and what draws them. It knows no blackjack."""
