"""What runs in the worker that holds users' code."""
