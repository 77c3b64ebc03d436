"""The simulator: a compiled kernel, the tables it plays by, its runner and statistics."""
