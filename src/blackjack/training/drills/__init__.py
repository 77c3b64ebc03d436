"""The drills and the exam. Each is a generator of questions, which the `Drill` class runs."""
