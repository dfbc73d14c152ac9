"""Pattern analysis: what a pattern is, and which objects it leaves."""
