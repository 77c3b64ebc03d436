"""The games and drills line by line, for pipes, screen readers and simple terminals."""
