"""`lifelab run`: advance a pattern, and write it in any format."""

import unicodedata
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from lifelab import formats
from lifelab.cli import files
from lifelab.cli.terminal import say
from lifelab.formats import Document, RuleBook, golly
from lifelab.formats.files import formats_of
from lifelab.formats.rules import onto_grid
from lifelab.pattern import Pattern
from lifelab.quadtree import Quadtree
from lifelab.rule import LIFE, Grid
from lifelab.universe import open_universe

_SLICE_SECONDS = 0.1  # Python sees Ctrl-C only between calls of the compiled code
_PROGRESS = "{percentage:3.0f}% {bar} {desc} [{elapsed}]"


def run(
    file: str,
    generations: int,
    rule: str | None,
    to: str | None,
    output: str | None,
    markings: bool,
    rules: list[str],
) -> None:
    output = files.STANDARD_STREAM if output is None else output
    files.check_writable(output)
    book = files.rule_book(file, markings, rules)
    if rule:
        book, rule = files.with_rule_file(book, rule)
    document = files.load(file, book)
    if rule is not None:
        document = _under(rule, document, book)
    format = to or _default_format(document.format, output)
    _text(replace(document, tree=Quadtree()), format)  # refuses a rule before the run, not after
    if generations:
        document = _advanced(document, generations)
    files.save(_text(document, format), output)
    if warning := golly.warning(document, format):
        say(warning)


def _under(rule_text: str, document: Document, book: RuleBook) -> Document:
    if document.rule.grid and ":" not in unicodedata.normalize("NFKC", rule_text):
        rule_text = f"{rule_text}:{document.rule.grid}"
    document = onto_grid(replace(document, rule=book.parse(rule_text)))
    Pattern.from_document(document)  # refuses a state that the rule lacks
    return document


def _default_format(came_in: str, output: str) -> str:
    named = formats_of(Path(output))
    if named and came_in not in named and named != ["matrix"]:  # any of them can be a .txt
        return named[0]
    return came_in if came_in in formats.WRITERS else "rle"


def _text(document: Document, format: str) -> str:
    if format == document.format == "matrix":
        # The rule came from -r and not from the file, so the new matrix loses nothing.
        box = document.rule.grid and document.rule.grid.box
        document = replace(document, rule=LIFE.with_grid(box and Grid("P", box.width, box.height)))
    return formats.write(document, format)


def _advanced(document: Document, generations: int) -> Document:
    # disable=None shows the bar only on a terminal.
    bar = tqdm(total=1, bar_format=_PROGRESS, disable=None, delay=0.3, leave=False, miniters=0)
    with bar, open_universe(document.rule) as universe:
        universe.load(document.tree, document.generation)
        done = 0
        while done < generations:
            done += universe.advance(generations - done, seconds=_SLICE_SECONDS)
            if not bar.disable:
                bar.set_description_str(f"generation {_brief(universe.generation)}", refresh=False)
                bar.update(done / generations - bar.n)
        return replace(document, tree=universe.tree(), generation=universe.generation)


def _brief(number: int) -> str:
    return f"{number:,}" if number < 10**21 else f"2^{number.bit_length() - 1}"
