"""Counts what could be dealt: ranges, equity and the census.

A call of `equity` passes through these modules in order:

    equity.py    chooses between an exact count and a sample
    spots.py     reads the players, the board and the dead cards into a Spot
    ranges.py    reads range notation, such as "QQ+, AKs", with classes.py and patterns.py
    exact.py     plans an exact count, and runs it on the kernel in short jobs
    sampling.py  does the same for a Monte Carlo sample
    by_hand.py   finds the pot share of each combo, if that was asked for
    results.py   sums the counts up into the result

bulk.py and rows.py answer many spots in one call, and census.py counts every hand by category.
"""
