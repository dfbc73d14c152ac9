"""A haul's objects as a notebook shows them."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape

from lifelab.analysis.objects import common_name
from lifelab.formats import apgcode
from lifelab.render import pictures
from lifelab.rule import Rule

_ROWS = 30
_HEADINGS = "", "name", "apgcode", "count", "first soup"


def as_html(caption: str, rule: Rule, objects: Sequence[tuple[str, int, str]]) -> str:
    """A table of the first objects. Each is an apgcode, its count and its first soup's seed."""
    rows = ["".join(f"<th>{heading}</th>" for heading in _HEADINGS)]
    for code, count, seed in objects[:_ROWS]:
        texts = map(escape, (common_name(code) or "", code, f"{count:,}", seed))
        rows.append("".join(f"<td>{field}</td>" for field in (_picture(code, rule), *texts)))
    if len(objects) > _ROWS:
        rows.append(f'<td colspan="{len(_HEADINGS)}">and {len(objects) - _ROWS:,} more</td>')
    return f"<table><caption>{escape(caption)}</caption><tr>{'</tr><tr>'.join(rows)}</tr></table>"


def _picture(code: str, rule: Rule) -> str:
    if not (cells := apgcode.cells_of(code, rule)):
        return ""
    data = b64encode(pictures.svg(cells, rule.with_grid(None)).encode()).decode()
    return f'<img alt="" width="48" src="data:image/svg+xml;base64,{data}">'
