"""A table at which each person has a screen of their own."""
