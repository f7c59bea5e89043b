"""What a line means. Every line is accounted for, by the four rules of docs/input.md:

1. Between the first round and the last, there are only rounds: lines.py and preamble.py.
2. A header lines up with the first round: tables.py. JSON keys are one too: json_rows.py.
3. Names are never ignored: labels.py within a round, and titles.py on any other line.
4. `#` starts a comment, but never hides a round: rows.py.

headers.py settles a file's layout by these rules, and reading.py reads each row by that layout.
"""
