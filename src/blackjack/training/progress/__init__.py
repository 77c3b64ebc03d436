"""What saved progress comes to, in words: reviews, exams, merges, sessions and the card."""
