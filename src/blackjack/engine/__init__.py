"""Every rule of the game. No input or output, and nothing but the standard library."""
