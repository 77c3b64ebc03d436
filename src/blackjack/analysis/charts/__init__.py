"""Strategy charts: the best one for a table, a user's own, and what its mistakes cost."""
