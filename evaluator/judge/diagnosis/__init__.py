"""The catalogue of known mistakes, and how wrong answers are matched with it.

naming.py      the way in: decides which mistakes the evidence is strong enough to name
theories.py    searches for the set of mistakes that fits the answers best
variations.py  deals fresh rounds on which to test a name
findings.py    groups the wrong answers that no known mistake explains
mistakes.py    the catalogue, whose entries are made of the functions in changes.py
model.py       plays a round as a program with those mistakes would
"""
