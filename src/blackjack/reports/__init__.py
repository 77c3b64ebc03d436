"""Tables and plots for the terminal, and cards to print."""
