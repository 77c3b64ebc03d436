"""The game in a browser. It draws the activities' states, and passes on commands."""
