"""Modules compiled ahead of time, by program.

The site's build fills this in with the modules that the first frame needs, and Life's census.
"""

MODULES: dict[tuple[object, ...], bytes] = {}
