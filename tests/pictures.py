"""Patterns from pictures, so that a test reads as one."""

from lifelab import Pattern


def picture(text, rule="B3/S23"):
    """`O` is alive, `.` is dead and a digit is a dying state. The first cell is (0, 0)."""
    states = {".": 0, "O": 1} | {str(state): state for state in range(2, 10)}
    rows = enumerate(text.split())
    return Pattern([(x, y, states[cell]) for y, row in rows for x, cell in enumerate(row)], rule)
