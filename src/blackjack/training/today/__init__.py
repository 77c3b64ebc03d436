"""Daily practice, a new user's setup questions, and a forecast of what mistakes will cost."""
