"""Reports as data (paragraphs, tables, plots) and their renderers. No blackjack logic."""
