"""Deals rounds. The bytes that `deal` gives for a seed never change.

deal.py deals random rounds. tricky.py deals edge cases, which edge_cases.py and sample_hands.py
list, and card_search.py finds cards for. ladder.py sets each score against its neighbours, with the
hands of shapes.py.
"""
