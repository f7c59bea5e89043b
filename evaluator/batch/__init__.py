"""The main job: blocks -> reader -> scorer -> results. files.py joins them up."""
