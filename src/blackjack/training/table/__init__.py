"""The playable blackjack table: people, computer players, the coach and saved progress."""
