"""The front ends: the commands, the terminal, the browser and the phone."""
