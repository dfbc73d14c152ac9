"""Life 1.06: one live cell a line, as `x y`. It is read as any list of coordinates is."""

from collections.abc import Iterator

from lifelab.formats.cells import check_listable
from lifelab.formats.document import Document
from lifelab.formats.life105 import rule_line
from lifelab.formats.text import check_lines
from lifelab.rule import LIFE


def write(document: Document) -> Iterator[str]:
    check_lines(document.tree.population)
    check_listable(document.tree)
    yield "#Life 1.06\n"
    yield from document.notes("#D Name: ", "#D ")
    if document.rule != LIFE:
        yield rule_line(document)
    for left, y, states in document.tree.spans():
        yield "".join([f"{x} {y}\n" for x, state in enumerate(states, left) if state])
