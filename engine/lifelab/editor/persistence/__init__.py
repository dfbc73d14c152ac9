"""Keeping work in the browser's storage, and getting it back."""
