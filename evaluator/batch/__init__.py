"""The main job: from a file of rounds to a tally. Start reading at tally.py.

    source.py  ->  reader.py  ->  scorer.py  ->  counts.py
    blocks of      batches of     outcomes,      the tally
    whole lines    rounds         counted

scan.py is the one loop that joins these stages. tally.py, table.py and rounds.py are the three
public functions that run it, and shards.py runs it on several parts of a large file at once.
"""
