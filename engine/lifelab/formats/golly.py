"""Files that are right, and that Lifelab reads back, but that Golly would misread."""

from lifelab.formats.document import Document
from lifelab.messages import Message

_REACH = 1 << 31  # Golly's readers keep a coordinate in 32 bits, but for that of macrocell.
_LINE_BYTES = 20_000  # It takes the rest of a longer line for a line of its own.
_WITH_PLACES = ("rle", "life105", "life106")
_WITH_COMMENTS = (*_WITH_PLACES, "cells")


def warning(document: Document, format: str) -> Message | None:
    box = document.tree.bounds if format in _WITH_PLACES else None
    if box and max(-box.x, -box.y, box.right - 1, box.bottom - 1) >= _REACH:
        return Message(
            "Golly would misread this file, since it has cells 2^31 or more from the origin. "
            "For Golly, use macrocell."
        )
    lines = document.notes("#D Name: ", "#C ") if format in _WITH_COMMENTS else ()
    if any(len(line.encode(errors="replace")) > _LINE_BYTES + 1 for line in lines):
        return Message(
            "Golly would misread this file, since a line of its comments is over 20,000 bytes. "
            "For Golly, use macrocell."
        )
    return None
