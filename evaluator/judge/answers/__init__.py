"""What a program's output, or a file of verdicts, says.

claims.py    what can be said about a round, and whether it is true
verdicts.py  reads one line, such as "Hand 7: Player 2 wins"
files.py     reads a file that has a verdict on each line
totals.py    reads closing totals, such as "Player 2: 149"
checker.py   compares such a file with the rounds that it answers
outputs.py   learns where a program's output has its verdicts
counts.py    learns where it has its counts of wins and ties
reader.py    reads a program's output in the ways that those two have learned
"""
