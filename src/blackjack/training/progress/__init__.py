"""Reports on saved progress (play, exams, merges, casino sessions), and a strategy card."""
