"""Catagolue's apgcodes, read only: `xq4_153` is strips of five rows, a digit for each column.

With more than two states, each bit of a cell's value has a layer, and `_` comes between them.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from lifelab.errors import FormatError
from lifelab.formats.cells import build
from lifelab.formats.document import Document
from lifelab.formats.rules import FileRule, RuleBook
from lifelab.formats.text import excerpt, integer, line_at, only_the_first
from lifelab.quadtree import Quadtree, Span
from lifelab.regex import regex
from lifelab.rule import Rule, Transition

STRIP_HEIGHT = 5
DIGITS = b"0123456789abcdefghijklmnopqrstuvwxyz"

_MOST_LAYERS = 10  # for 256 states of Generations
_CODE = regex(
    r"(?<!\w)(?P<code>x(?P<kind>[spq])(?P<number>[0-9]++)_(?P<cells>\w++)"
    r"|(?:yl[0-9]++|ov|zz|methuselah|messless|megasized)_\w++|PATHOLOGICAL)"
    r"(?:/(?P<rule>[\w/-]++))?",  # as in the address of the object's page
    re.IGNORECASE | re.ASCII,
)
_BREAK = regex(r"[^\s/,;<]\w|\n[0-9a-z]*[0-9][0-9a-z]*$", re.MULTILINE)  # more of the code
_ZEROS = regex(r"[wx]|y[^_]")
# Catagolue's own spellings, such as b3s23, g4b2s345 and r5b34t45s34t58.
_CATAGOLUE_RULE = regex(
    r"(?:g(?P<states>\d+))?(?:(?P<life>b[\w-]*s[\w-]*)"
    r"|r(?P<range>\d+)b(?P<born>\d+t\d+)s(?P<survives>\d+t\d+))",
    re.IGNORECASE | re.ASCII,
)
_ROWS = [
    bytes.maketrans(DIGITS, bytes((column >> row) & 1 for column in range(len(DIGITS))))
    for row in range(STRIP_HEIGHT)
]


def is_in(text: str) -> bool:
    return bool(("_" in text or "PATHOLOGICAL" in text) and _CODE.search(text))


def read(text: str, book: RuleBook) -> Document:
    codes = _CODE.finditer(text)
    found = next(codes)
    code, line = found["code"], line_at(text, found.start())
    if not found["cells"]:
        raise FormatError(
            "this kind of apgcode cannot be decoded: {code!r} does not spell an object",
            line,
            code=excerpt(code),
        )
    damaged = FormatError("the apgcode {code!r} is damaged or cut short", line, code=excerpt(code))
    layers = _layers(found["cells"])
    if not layers or _BREAK.match(text, found.end("code")):
        raise damaged
    rule = FileRule(_rule_text(found["rule"] or ""), book).document(Quadtree(), "apgcode").rule
    tree = _with_states(layers, rule)
    if tree is None:
        raise FormatError(
            "the apgcode {code!r} cannot be decoded in rule {rule}, which lacks its states: "
            "write its rule after it, as in xq1_11_66_22/g4b2s345",
            line,
            code=excerpt(code),
            rule=str(rule),
        )
    if found["kind"] in "sS" and tree.population != integer(found["number"]):
        raise damaged
    notices = (only_the_first(),) if any(other["code"] != code for other in codes) else ()
    return Document(tree, rule, name=code.lower(), notices=notices, format="apgcode")


def cells_of(code: str, rule: Rule) -> Quadtree | None:
    """The object that a code spells in a rule, if it spells one."""
    found = _CODE.fullmatch(code)
    layers = _layers(found["cells"]) if found and found["cells"] else []
    return _with_states(layers, rule) if layers else None


@lru_cache(maxsize=8)
def layer_values(transition: Transition) -> Sequence[int]:
    """The value of each state. Where cells decay as in Generations, it counts down to their end."""
    states, quiet = transition.states, bytes(len(transition.neighbours))
    ends = (2, states - 1) if states > 2 and not transition.definition else ()
    if ends and all(transition.next_state(end, quiet) == (end + 1) % states for end in ends):
        return (0, 1, *(4 * (states - state) - 2 for state in range(2, states)))
    return range(states)


def _layers(digits: str) -> list[Quadtree]:
    """There are none if the digits are damaged."""
    layers = _ZEROS.sub(_zeros, digits.lower()).split("_", _MOST_LAYERS)
    if len(layers) > _MOST_LAYERS or any(not layer or "y" in layer for layer in layers):
        return []
    return [build(_spans(layer)) for layer in layers]


def _with_states(layers: Sequence[Quadtree], rule: Rule) -> Quadtree | None:
    """Values that Catagolue never writes are plain states, as the first release wrote them."""
    if len(layers) == 1:
        return layers[0]
    cells = Counter[tuple[int, int]]()
    for bit, layer in enumerate(layers):
        cells.update({(x, y): 1 << bit for x, y, _ in layer.cells()})
    for values in layer_values(rule.transition), range(rule.states):
        states = {value: state for state, value in enumerate(values)}
        if states.keys() >= set(cells.values()):
            return Quadtree.from_cells((x, y, states[value]) for (x, y), value in cells.items())
    return None


def _rule_text(path: str) -> str:
    """The rule after a code, in Catagolue's spelling or in any other."""
    found = _CATAGOLUE_RULE.fullmatch(path.partition("/")[0])
    if not found:
        return path.rstrip("/")
    if found["life"]:
        return f"{found['life']}/{found['states']}" if found["states"] else found["life"]
    born, survives = (found[half].lower().replace("t", "..") for half in ("born", "survives"))
    return f"R{found['range']},C{found['states'] or 0},M1,S{survives},B{born},NM"


def _zeros(found: re.Match[str]) -> str:
    return "0" * ({"w": 2, "x": 3}.get(found[0]) or 4 + int(found[0][1], 36))


def _spans(cells: str) -> Iterator[Span]:
    for index, strip in enumerate(cells.encode().split(b"z")):
        for row, table in enumerate(_ROWS if strip else ()):
            yield 0, index * STRIP_HEIGHT + row, strip.translate(table)
