"""An identity in words and pictures: the facts, the period map, and a post for a forum."""

from lifelab import limits
from lifelab.analysis.identify import Identity
from lifelab.editor.panels.analyse.analysis import Analysis
from lifelab.editor.protocol import Elements
from lifelab.errors import LimitError
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.pattern import Pattern
from lifelab.quadtree import Quadtree
from lifelab.render.svg import Paths
from lifelab.render.tiling import tiling_of
from lifelab.rule import Rule

_MAPPED_CELLS, _MAPPED_SIDE = 10_000, 1024  # past which a map would be slow to draw, or a blur
_LONGEST_BESIDE = 17  # characters of a value, beside its label
_SHAPES_UNTIL = 64  # cells across
_LEAST_SIDE = 7  # cells across the picture, so that a blinker does not fill it
_FIRST_HUE, _GOLDEN_ANGLE = 55, 137.5  # degrees


def details(analysis: Analysis, rule: Rule) -> Elements:
    identity = analysis.identity
    (_, kind), *facts = identity.facts(with_output=False)
    if identity.settled and (count := sum(map(len, analysis.objects.values()))) > 1:
        facts.insert(0, (Message("Settled as"), Message("{count:,} objects", count=count)))
    pairs = [
        {"": {"data-long": _is_long(value)}, "dt": {"text": label}, "dd": {"text": value}}
        for label, value in facts
    ]
    return {
        "#analyse-kind": {"text": kind},
        "#analyse-facts": {"items": pairs},
        "#analyse-catagolue": {"hidden": not identity.catagolue, "href": identity.catagolue},
        **_period_map(identity, rule),
    }


def forum_post(identity: Identity, pattern: Pattern) -> str:
    """The facts in English, and the cells in the code block in which a forum shows a viewer."""
    if pattern.population > limits.CLIPBOARD_CELLS:
        raise LimitError(
            "the clipboard takes at most {limit:,} cells: save the pattern as a file",
            limit=limits.CLIPBOARD_CELLS,
        )
    tree, rule = pattern.tree, pattern.rule
    if tree.bounds and not rule.grid:
        tree = tree.translate(-tree.bounds.x, -tree.bounds.y)
    flashes = rule.background(pattern.generation) != rule.background(0)
    cells = Pattern(tree, rule, generation=int(flashes)).to_text()
    lines = [f"{label}: {value}" for label, value in identity.facts()]
    link = [f"[url={identity.catagolue}]Catagolue[/url]"] if identity.catagolue else []
    return "\n".join([f"[code]\n{cells}[/code]", *lines, *link, ""])


def _is_long(value: str) -> bool:
    """Whether it is a code or a rule that needs a line of its own."""
    return len(value) > _LONGEST_BESIDE and " " not in value


def _period_map(identity: Identity, rule: Rule) -> Elements:
    by_period = identity.measures and identity.measures.period_map
    size = identity.measures and identity.measures.bounding_box
    if not by_period or not size:
        return {"#analyse-map": {"hidden": True}}
    is_drawn = max(size) <= _MAPPED_SIDE
    is_drawn &= sum(cells.population for cells in by_period.values()) <= _MAPPED_CELLS
    trees = {period: cells.tree for period, cells in by_period.items()} if is_drawn else {}
    whole, tiling = Quadtree(), tiling_of(rule)
    for tree in trees.values():
        whole = whole.union(tree)
    x, y, _, _ = whole.bounds or (0, 0, 0, 0)
    left, top, width, height = map(float, tiling.extent_of(whole.translate(-x, -y)))
    spare = max(0, _LEAST_SIDE - max(width, height)) / 2

    shapes: list[Elements] = []
    keys: list[Elements] = []
    for at, (period, cells) in enumerate(reversed(by_period.items())):
        tone = "stator" if period == 1 else "full" if period == identity.period else "other"
        colour = {"data-tone": tone, "--hue": f"{_FIRST_HUE + (at - 1) * _GOLDEN_ANGLE:g}"}
        name = Message("Period {period}", period=readable(period))
        text = Message("{name} ({count:,})", name=name, count=cells.population)
        keys.append({"": colour | {"text": text}})
        paths = Paths(tiling, rough=max(size) > _SHAPES_UNTIL)
        for span in trees.get(period, Quadtree()).translate(-x, -y).spans():
            paths.add_row(*span)
        shapes.append({"": {**colour}, "path": {"d": "".join(paths[1])}, "title": {"text": name}})
    frame = left - spare, top - spare, width + 2 * spare, height + 2 * spare
    return {
        "#analyse-map": {"hidden": False},
        "#analyse-map > svg": {
            "hidden": not is_drawn,
            "viewBox": " ".join(f"{number:g}" for number in frame),
            "shape-rendering": tiling.shape_rendering,
        },
        "#analyse-map g": {"items": shapes},
        "#analyse-map ul": {"items": keys},
    }
