"""Checks other people's programs.

Answers     checker.py compares a file of answers with ours. answers.py reads the file, verdicts.py
            reads one line, and claims.py says what a verdict means.
`judge`     judgement.py is the whole job. program.py runs a command, outputs.py learns to read its
            output, and solver.py joins the two. search.py finds its answers to the rounds of
            suite.py, and timing.py times it.
Diagnosis   diagnosis.py names mistakes for both. theories.py searches for those that fit, and
            findings.py groups the other wrong answers. mistakes.py is the catalogue, whose entries
            are made of the functions in changes.py and are played out by model.py.
"""
