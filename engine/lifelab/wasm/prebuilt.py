"""Modules that are compiled already, by their program.

Building the site fills this in with those that the first frame needs.
"""

MODULES: dict[tuple[tuple[str, ...], str], bytes] = {}
