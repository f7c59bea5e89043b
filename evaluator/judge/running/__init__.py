"""Runs other people's programs, each in a copy of its project.

solver.py     asks a program about some rounds, and reads its answer
workspace.py  puts the rounds wherever the program may look, and runs it there
project.py    the copy of its project
command.py    points its command and its variables at that copy
clues.py      what its files say about where it looks for the rounds
formats.py    how rounds are written in a hand file, or in source code
process.py    one run, within limits
errors.py     the ways in which it can fail, and its error messages
"""
