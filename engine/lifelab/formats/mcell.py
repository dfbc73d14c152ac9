"""MCell (.mcl), read only: every line is `#KEYWORD value`, and `#L` lines hold runs of cells."""

from collections import defaultdict

from lifelab.errors import FormatError, RuleError
from lifelab.formats.cells import draw
from lifelab.formats.document import Document
from lifelab.formats.rules import FileRule
from lifelab.formats.runs import Runs
from lifelab.formats.text import excerpt, integer, is_words, numbered_lines
from lifelab.messages import Message
from lifelab.quadtree import Quadtree
from lifelab.regex import regex
from lifelab.rule import Grid

_RUNS = Runs(dead=".", prefixes="abcdefghij")
_LINE = regex(r"#([A-Za-z]*)\s?(.*)")
_BOARD = regex(r"([0-9]+)\s*[xX]\s*([0-9]+)")

# Other games give other meanings to rules that look alike. Larger than Life is refused as a rule.
_GAMES = ("life", "generations", "larger than life")

Fields = dict[str, list[tuple[int, str]]]


def read(text: str) -> Document:
    fields: Fields = defaultdict(list)
    for number, line in numbered_lines(text):
        line = line.strip()
        if found := _LINE.fullmatch(line):
            fields[found[1].upper()].append((number, found[2]))
        elif "$" in line or (line and not is_words(line)):
            raise FormatError("{text!r} has no '#L' before it", number, text=excerpt(line))

    rule, grid = _rule(fields), _grid(fields)
    colours = set()

    def state_of(symbol: str) -> int:
        state = _RUNS.states.get(symbol)
        if state is None:
            raise FormatError("{cell!r} is not a cell in rule {rule}", cell=symbol, rule=rule.text)
        if state < rule.states:
            return rule.state(state)
        colours.add(state)  # MCell saves the colours that it gives to live cells by their age
        return 1

    tree = draw(_RUNS.strokes(fields["L"], state_of, 0, 0))
    notices = rule.notices
    if colours:
        notices += (Message("States that the rule does not have are read as live cells."),)
    on_grid = rule.rule.with_grid(grid or rule.rule.grid)
    comments = tuple(comment for _, comment in fields["D"])
    return Document(_centred(tree, on_grid.grid), on_grid, 0, "", comments, notices, "mcell")


def _first(fields: Fields, keyword: str) -> str:
    return next((value.strip() for _, value in fields[keyword]), "")


def _rule(fields: Fields) -> FileRule:
    if named_for_golly := _first(fields, "GOLLY"):
        return FileRule(named_for_golly)
    game = _first(fields, "GAME")
    if game and game.lower() not in _GAMES:
        raise RuleError("Lifelab does not run MCell's {game!r} rules", game=excerpt(game))
    return FileRule(_first(fields, "RULE"))


def _grid(fields: Fields) -> Grid | None:
    if not fields["BOARD"]:
        return None
    number, board = fields["BOARD"][0]
    size = _BOARD.fullmatch(board.strip())
    if not size:
        raise FormatError(
            "expected two whole numbers, but found {found!r}", number, found=excerpt(board)
        )
    kind = "P" if _first(fields, "WRAP") in ("", "0") else "T"
    return Grid.parse(f"{kind}{integer(size[1])},{integer(size[2])}")


def _centred(tree: Quadtree, grid: Grid | None) -> Quadtree:
    if grid is None or tree.bounds is None:
        return tree
    box, board = tree.bounds, grid.across(tree.bounds)
    x = board.x + (board.width + 1 - box.width) // 2
    y = board.y + (board.height + 1 - box.height) // 2
    return tree.translate(x - box.x, y - box.y)
