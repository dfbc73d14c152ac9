"""MCell (.mcl), read only: every line is `#KEYWORD value`, and `#L` lines hold runs of cells."""

from collections import defaultdict
from dataclasses import replace

from lifelab.errors import FormatError, RuleError
from lifelab.formats.document import Document
from lifelab.formats.rules import FileRule, RuleBook
from lifelab.formats.runs import Runs, Spelling
from lifelab.formats.text import Steps, excerpt, integer, is_words, numbered_lines
from lifelab.messages import Message
from lifelab.quadtree import Quadtree
from lifelab.regex import regex
from lifelab.rule import LIFE, Grid

_SPELLING = Spelling(dead=".", prefixes="abcdefghij")
_LINE = regex(r"#([A-Za-z]*)\s?(.*)")
_BOARD = regex(r"([0-9]+)\s*[xX]\s*([0-9]+)")

# Other games give other meanings to rules that look alike.
_GAMES = ("life", "generations", "larger than life")
# Of the game "Rules table": three settings, and then what each state becomes with 0 to 9 heads by.
_WIREWORLD = "1,0,0," + "0," * 10 + "2," * 9 + "0," + "3," * 9 + "0," + "3,1,1,3,3,3,3,3,3"

Fields = dict[str, list[tuple[int, str]]]


def read(text: str, book: RuleBook) -> Steps[Document]:
    fields: Fields = defaultdict(list)
    for number, line in numbered_lines(text):
        line = line.strip()
        if found := _LINE.fullmatch(line):
            fields[found[1].upper()].append((number, found[2]))
        elif "$" in line or (line and not is_words(line)):
            raise FormatError("{text!r} has no '#L' before it", number, text=excerpt(line))

    name, grid = _rule_name(fields), _grid(fields)
    rule = FileRule(f"{name.partition(':')[0] or LIFE}:{grid}" if grid else name, book)
    runs = Runs(_SPELLING, _SPELLING.states, rule.text)
    tree = yield from runs.read("".join(line for _, line in fields["L"]), fields["L"])
    notices = []
    if tree.max_state >= rule.states:  # MCell saves the colours that it gives to cells by their age
        tree = tree.map_states([state if state < rule.states else 1 for state in range(256)])
        notices.append(Message("States that the rule does not have are read as live cells."))
    comments = (comment for _, comment in fields["D"])
    document = rule.document(tree, "mcell", comments=comments, notices=notices)
    return replace(document, tree=_centred(document.tree, rule.grid))


def _first(fields: Fields, keyword: str) -> str:
    return next((value.strip() for _, value in fields[keyword]), "")


def _rule_name(fields: Fields) -> str:
    if named_for_golly := _first(fields, "GOLLY"):
        return named_for_golly
    game = _first(fields, "GAME")
    numbers = "".join("".join(value.split()) for _, value in fields["RULE"])
    if game.lower() == "rules table" and numbers.rstrip("0,") == _WIREWORLD:
        return "WireWorld"
    if game and game.lower() not in _GAMES:
        raise RuleError("Lifelab does not run MCell's {game!r} rules", game=excerpt(game))
    return _first(fields, "RULE")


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
