"""The course: short lessons, each some pages to read and then some tasks."""
