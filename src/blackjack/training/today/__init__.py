"""A day's practice, the questions of the first minute, and the forecast up to the trip."""
