"""For learners: why a cell lives or dies, and what is wrong with a next-state function."""
