"""Tables as CSV that a spreadsheet shows and does not run."""

import csv
import io
from collections.abc import Iterable

_FORMULA_STARTS = ("=", "+", "-", "@")


def as_csv(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    file = io.StringIO()
    file.write(",".join(headings) + "\n")
    writer = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerows(map(_field, row) for row in rows)
    return file.getvalue()


def _field(value: object) -> str:
    """One line of text, whatever a user has put in it."""
    if isinstance(value, bool):
        return str(value).lower()
    text = "" if value is None else str(value)
    text = "".join(char if char.isprintable() else " " for char in text)
    return "'" + text if text.lstrip().startswith(_FORMULA_STARTS) else text
