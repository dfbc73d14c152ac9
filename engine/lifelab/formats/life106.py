"""Life 1.06: one live cell a line, as `x y`."""

from collections import defaultdict
from collections.abc import Iterator

from lifelab import limits
from lifelab.errors import FormatError
from lifelab.formats.cells import check_listable, draw
from lifelab.formats.document import Document
from lifelab.formats.life105 import Header, rule_line
from lifelab.formats.text import check_lines, excerpt
from lifelab.quadtree import tiles
from lifelab.regex import regex
from lifelab.rule import LIFE

_NUMBER = rf"([-+]?[0-9]{{1,{limits.NUMBER_DIGITS}}}+)"
_CELL = regex(rf"{_NUMBER}[\s,;]++{_NUMBER}[,;]?")


def read(text: str) -> Document:
    header = Header()
    # Cells come in any order. Sorted, they are no more scattered than they need be.
    gathered: defaultdict[tuple[int, int], int] = defaultdict(int)
    for number, line in header.data(text):
        cell = _CELL.fullmatch(line)
        if not cell:
            raise FormatError(
                "expected two whole numbers, but found {found!r}", number, found=excerpt(line)
            )
        column, x = divmod(int(cell[1]), tiles.SIDE)
        gathered[int(cell[2]), column] |= 1 << x
    tree = draw(
        (column * tiles.SIDE, y, [(0, cells)]) for (y, column), cells in sorted(gathered.items())
    )
    return header.document(tree, "life106")


def write(document: Document) -> Iterator[str]:
    check_lines(document.tree.population)
    check_listable(document.tree)
    yield "#Life 1.06\n"
    yield from document.notes("#D Name: ", "#D ")
    if document.rule != LIFE:
        yield rule_line(document)
    for left, y, states in document.tree.spans():
        yield "".join([f"{x} {y}\n" for x, state in enumerate(states, left) if state])
