"""Checks other people's work, and says what is wrong with it.

programs.py takes a program through five steps, none of which calls an earlier one:

fitting.py     finds how it wants its rounds, and how it reports
search.py      finds its answer to each round, even from its totals alone
diagnosis/     names its mistakes
timing.py      times it
judgement.py   reports

functions.py   judges a Python function, with sweep.py
submissions.py judges a file of verdicts, or a total
suite.py       the rounds that a program is tested on
open_rules.py  what the exercises leave open: A-2-3-4-5, and ties
running/       runs a command in a copy of its project
answers/       what a program's output, or a file of verdicts, says
"""
