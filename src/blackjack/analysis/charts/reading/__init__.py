"""Reading charts as people saved them, by the meaning of their labels and codes.

A file becomes sheets of cells (`blackjack.files`), and a sheet becomes blocks of labelled rows
(`grids`, `listing`). A block's rows become entries (`entries`). What is not part of the chart is
skipped (`sifting`), and the rest is made into one whole chart (`assemble`).
"""
