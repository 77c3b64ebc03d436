"""The drills and the exam. Each is a script of steps, and one `Drill` runs them all."""
