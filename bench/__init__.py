"""Benchmarks, as ratios to peers in one run, and the endurance runs that are too long for tests."""
