"""The simulator: a compiled kernel, its lookup tables, its runner and statistics."""
