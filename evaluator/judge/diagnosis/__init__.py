"""The third step: names the mistakes behind a program's wrong answers.

naming.py    the way in: asks for fresh rounds, and sorts the wrong answers under the names
theories.py  searches for the set of known mistakes that fits the answers
findings.py  groups failures, and the wrong answers that no known mistake explains
mistakes.py  the catalogue, whose entries are made of the functions in changes.py
model.py     plays a round as a program with those mistakes would
"""
