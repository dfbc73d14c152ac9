"""A bar chart of speeds beside Golly's, as SVG that reads on a light page or a dark one."""

from collections.abc import Mapping
from html import escape
from math import ceil

_LEFT, _WIDTH, _ROW, _TOP = 250, 420, 26, 40


def svg(ratios: Mapping[str, float]) -> str:
    unit, bottom = _WIDTH / ceil(max(ratios.values())), _TOP + _ROW * len(ratios)
    rows = "".join(
        f'<text x="{_LEFT - 10}" y="{y + 14}" text-anchor="end">{escape(name)}</text>\n'
        f'<rect x="{_LEFT}" y="{y}" width="{ratio * unit:.0f}" height="18" rx="2" '
        f'fill="{"#0f9d8a" if ratio >= 1 else "#d97706"}"/>\n'
        f'<text x="{_LEFT + max(ratio, 1) * unit + 6:.0f}" y="{y + 14}">{ratio:.1f} x</text>\n'
        for y, (name, ratio) in zip(range(_TOP, bottom, _ROW), ratios.items(), strict=True)
    )
    golly = round(_LEFT + unit)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_LEFT + _WIDTH + 60}" '
        f'height="{bottom + 26}" font-family="sans-serif" font-size="13" fill="#768390">\n'
        f'<text x="{_LEFT}" y="22" font-weight="600">Speed in a browser tab, as a multiple of '
        f"native Golly's</text>\n{rows}"
        f'<path d="M{golly} {_TOP - 6}V{bottom + 2}" stroke="#768390" stroke-dasharray="3"/>\n'
        f'<text x="{golly}" y="{bottom + 18}" text-anchor="middle">Golly</text>\n</svg>\n'
    )
