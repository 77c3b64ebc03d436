"""The browser's game with no server: Python runs in a worker of the page itself."""
