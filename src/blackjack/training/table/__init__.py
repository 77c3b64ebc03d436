"""The casino table: people, computer players, the coach and saved progress, as one activity."""
