"""Runs other people's programs, each in a copy of its project.

solver.py     asks a program about some rounds, and reads its answer
fitting.py    finds how a program wants its rounds, or says why it cannot be judged
clues.py      what its files say about where it looks for them
timing.py     times programs in turn, on larger and larger files

workspace.py  puts the rounds wherever the program may look, and runs it there
project.py    the copy of its project
command.py    points the paths in its command at that copy
layouts.py    how rounds are written in a hand file, or in source code
process.py    one run, within limits
stderr.py     reads its error messages
errors.py     the ways in which it can fail
"""
