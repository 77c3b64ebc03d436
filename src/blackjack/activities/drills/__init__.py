"""The drills: what to ask, and what to say of an answer. Both front ends drive them."""
