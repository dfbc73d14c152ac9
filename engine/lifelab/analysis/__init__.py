"""What can be said about a pattern: what it is, what it leaves, and why a cell changes."""
