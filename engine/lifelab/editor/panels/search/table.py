"""A haul's objects: as the rows of the tab, and as CSV."""

from collections.abc import Callable

from lifelab.analysis.lab import Job
from lifelab.analysis.objects import common_name
from lifelab.editor.page.elements import picture
from lifelab.editor.panels.objects import kind_of
from lifelab.editor.protocol import Elements
from lifelab.formats import apgcode
from lifelab.formats.spreadsheet import as_csv
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.render.thumbnails import thumbnail
from lifelab.soups.haul import Haul

PAGE_ROWS = 50


class Table:
    """The rarest objects of one search. Their pictures and names are made once."""

    def __init__(self) -> None:
        self.rows: dict[str, Elements] = {}  # by apgcode
        self.length = PAGE_ROWS
        self._described: dict[str, Elements] = {}

    def update(self, haul: Haul, *, keep_order: bool) -> Job[None]:
        """With `keep_order` only the counts change, so that no row moves from under the user."""
        codes = [*self.rows] if keep_order else []
        codes = codes or [code for code, _ in haul.rarest_first()[: self.length]]
        for code in codes:
            if code not in self._described:
                self._described[code] = _described(code, haul)
                yield
        self.rows = {code: self._described[code] | _counted(haul.census[code]) for code in codes}


def as_spreadsheet(haul: Haul, translate: Callable[[str], str]) -> str:
    rows = (
        (
            code,
            translate(common_name(code) or ""),
            count,
            haul.first_soup[code],
            haul.origins[code].seed,
            haul.rule,
            haul.symmetry,
            haul.soups,
        )
        for code, count in haul.rarest_first()
    )
    headings = "apgcode", "name", "count", "first_soup", "seed", "rule", "symmetry", "soups"
    return as_csv(headings, rows)


def _described(code: str, haul: Haul) -> Elements:
    cells = apgcode.cells_of(code, haul.rule)
    return {
        **picture(thumbnail(cells, haul.rule) if cells else None),
        ".name": {"text": common_name(code) or kind_of(code)},
        "code": {"text": code},
        ".soup": {"text": Message("soup {number}", number=readable(haul.first_soup[code]))},
    }


def _counted(count: int) -> Elements:
    return {"": {"data-count": str(count)}, ".count": {"text": readable(count)}}
