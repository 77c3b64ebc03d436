"""File input and output: rule files, tabular data, safe writing and the disk cache."""
