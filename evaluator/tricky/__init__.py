"""Rounds on the edges of the rules: edges.py lists them, and rounds.py finds cards for each."""
