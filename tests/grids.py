"""Strategies for the grids that universes are tested on, as they are written after a rule."""

from hypothesis import strategies as st

sides = st.sampled_from([1, 2, 3, 8, 31, 63, 64, 65, 127, 128, 129])
short = st.integers(1, 6)
sizes = st.tuples(sides, short) | st.tuples(short, sides)
shapes = ["P{},{}", "T{},{}", "T{}+1,{}", "T{},{}-5", "K{}*,{}", "K{},{}*+1", "C{},{}"]
boards = st.builds(lambda shape, size: shape.format(*size), st.sampled_from(shapes), sizes)
boards |= st.integers(1, 12).map("S{}".format)
tubes = st.builds(str.format, st.sampled_from(["P0,{}", "P{},0", "T0,{}", "T{},0"]), short)
