"""What a line means. Every line is accounted for, by the four rules of docs/input.md:

1. Between the first round and the last, there are only rounds: `_read_row`, in lines.py.
2. A header lines up with the first round: `_tables_under`, in headers.py.
3. Names are never ignored: `by_labels`, in layout.py, and all of titles.py.
4. `#` starts a comment, but never hides a round: `without_comment` and `check_comment`, in rows.py.
"""
