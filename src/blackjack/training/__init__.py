"""The coach, the table, the drills, the course, and the progress that they save."""
