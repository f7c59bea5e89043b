"""The third step: names the mistakes behind a program's wrong answers.

naming.py    searches for the known mistakes that fit the answers
findings.py  groups failures, and the wrong answers that no known mistake explains
mistakes.py  the catalogue, whose entries are made of the functions in changes.py
model.py     plays a round as a program with those mistakes would
"""
