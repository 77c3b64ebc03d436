"""Charts, counting systems and their indices, the Shark and the coach."""
