"""Patterns coming in and going out: files, the clipboard, links and recordings."""
