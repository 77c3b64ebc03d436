"""Saved progress, in one SQLite file."""
