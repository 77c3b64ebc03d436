"""Reading users' strategy chart files in any layout, by the meaning of their labels and codes.

A file is loaded as lines of cells (`blackjack.files`), in which tables of labelled rows are found
(`grids`, `listing`). The rows are parsed into moves (`entries`). What is not part of the chart is
skipped (`sifting`), and the rest is made into one whole chart (`assemble`).
"""
