"""The table and the drills. Each decides all that happens, and a front end only draws it."""
