"""The drills. `hand_drill` and `count_drill` are activities, and the others make questions."""
