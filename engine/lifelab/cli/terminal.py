"""Lines for a person to read."""

import os
import sys


def printable(text: str) -> str:
    """One line, in which a file's text cannot pass for a terminal's control codes."""
    return "".join(char if char.isprintable() else " " for char in text)


def say(message: str) -> None:
    """Write a line on standard error, if that can be written to."""
    try:
        print(f"lifelab: {printable(message)}", file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr.fileno())


def discard(descriptor: int) -> None:
    """Drop what is still to be written there, of which Python would complain as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
