"""The web app's route handlers, with one module for each group of pages."""
