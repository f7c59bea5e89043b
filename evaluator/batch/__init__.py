"""The main job: bytes -> rounds -> scores -> tally."""
