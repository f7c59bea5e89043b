"""What a program's output, or a file of verdicts, says.

claims.py    what can be said about a round, and whether it is true
outputs.py   learns how to read a program's output, by choosing among the gauges of gauges.py
files.py     reads a file that has a verdict on each line
verdicts.py  reads one such line, as in "Hand 7: Player 2 wins"
totals.py    reads closing totals, such as "Player 2: 149"
"""
