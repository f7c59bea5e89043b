"""Checks other people's work, and says what is wrong with it.

programs.py    judges a program, by running it
functions.py   judges a Python function, with sweep.py
submissions.py judges a file of verdicts, or a total
judgement.py   the result of each of those, whose text is made of the parts in report.py
open_rules.py  what the exercises leave open: A-2-3-4-5, and ties
suite.py       the rounds that a program is tested on
search.py      finds a program's answer to each round, even from its totals alone

running/       a command, the copy of its project, and timing
answers/       what a program's output, or a file of verdicts, says
diagnosis/     the catalogue, and naming a mistake
"""
