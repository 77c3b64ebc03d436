"""Plain sentences that the front ends share."""
