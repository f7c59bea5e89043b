"""Runs other people's programs, and times them."""
