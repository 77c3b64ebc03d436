"""Reading charts as people saved them, by the meaning of their labels and codes."""
