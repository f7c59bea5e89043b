"""What a line and a header mean, and the messages for lines that mean nothing.

lines.py takes a file line by line. It follows four rules, which docs/input.md gives in words:

1. What is a header: `line_up`, in headers.py.
2. Evidence that disagrees is an error: `check_agreement`, in headers.py. A row is held to its
   header in mapping.py, and a line's grouping to its hands in grammar.py.
3. A reordering is always noted: `note_reordering`, in notes.py.
4. `#` never hides a round in silence: `without_comment`, in comments.py, and
   `_is_commented_row`, in lines.py.
"""
