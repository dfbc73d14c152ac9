"""The Python end of static/js/worker.js: one call of plain data, with its output streamed."""

import inspect
import io
import json
import pkgutil
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout

# More output than anyone reads, and little enough that the page stays quick.
OUTPUT_CHARACTERS = 200_000
OUTPUT_LINES = 2_000

Post = Callable[[str, object], None]
"""Sends an event, by its kind and its data, to the page."""


def answer(target: str, arguments: str, send: Callable[[str], object]) -> None:
    """Call the function named `target`, and `send` each event of the call as JSON.

    A function that has a parameter named `post` can send events of its own.
    """

    def post(kind: str, data: object) -> None:
        send(json.dumps([kind, data], allow_nan=False))

    function = pkgutil.resolve_name(target)
    keywords = json.loads(arguments)
    if "post" in inspect.signature(function).parameters:
        keywords["post"] = post
    post("started", None)
    with Output(post) as output, redirect_stdout(output), redirect_stderr(output):
        value = function(**keywords)
    post("done", value)


class Output(io.TextIOBase):
    """Posts what is written, a line at a time, until there has been too much of it."""

    encoding = "utf-8"

    def __init__(self, post: Post) -> None:
        self._post = post
        self._unsent: list[str] = []
        self._characters_left = OUTPUT_CHARACTERS
        self._lines_left = OUTPUT_LINES
        self._is_cut = False

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if text and not self._is_cut:
            room = self._characters_left if self._lines_left > 0 else 0
            self._unsent.append(text[:room])
            self._characters_left -= len(text)
            self._is_cut = len(text) > room
            if "\n" in text or self._is_cut:
                self.flush()
            if self._is_cut:
                self._post("cut", None)
        return len(text)

    def flush(self) -> None:
        if text := "".join(self._unsent):
            # A flushed part of a line costs the page as much as a whole one.
            self._lines_left -= 1
            self._post("output", text)
        self._unsent.clear()
