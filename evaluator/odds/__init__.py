"""Counting what could be dealt: ranges, equity and the census."""
