"""Deals rounds. The bytes that a seed gives never change.

deal.py deals random rounds. tricky.py deals edge cases, which edge_cases.py and sample_hands.py
list, and card_search.py finds cards for.
"""
