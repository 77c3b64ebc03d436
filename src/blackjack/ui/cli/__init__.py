"""The command line. Each command has its own module, which is loaded only when it runs."""
