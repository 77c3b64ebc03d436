"""The exact value of every move, for any rules and any cards left."""
