"""Checks other people's programs: their answers, and the tricky rounds that test them."""
