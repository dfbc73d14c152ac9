"""Builds the library's large patterns from its small ones. Run `python -m constructions`."""
