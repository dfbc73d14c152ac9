"""`lifelab info`: a pattern's size, population and rule, and what it is."""

import json

from lifelab.analysis.identify import Identity, identify
from lifelab.cli import files
from lifelab.cli.terminal import printable
from lifelab.formats import Document
from lifelab.pattern import Pattern


def info(file: str, as_json: bool, markings: bool, rules: list[str]) -> None:
    document = files.load(file, files.rule_book(file, markings, rules))
    files.save(_as_json(document) if as_json else _as_table(document))


def _identity(document: Document) -> Identity:
    return identify(Pattern.from_document(document), measure=True)


def _as_json(document: Document) -> str:
    box = document.tree.bounds
    facts = {
        "title": document.name,
        "comments": document.comments,
        "format": document.format,
        "rule": str(document.rule),
        "generation": document.generation,
        "population": document.tree.population,
        "size": [box.width, box.height] if box else [0, 0],
        "bounds": box,
    }
    return json.dumps(facts | _identity(document).to_dict()) + "\n"


def _as_table(document: Document) -> str:
    box, rule = document.tree.bounds, document.rule
    identity = _identity(document)
    facts = [
        ("Title", document.name),
        ("Format", document.format),
        ("Rule", f"{rule} ({rule.name})" if rule.name else str(rule)),
        ("Generation", f"{document.generation:,}"),
        ("Population", f"{document.tree.population:,}"),
        ("Size", f"{box.width:,} x {box.height:,}, from ({box.x}, {box.y})" if box else "0 x 0"),
        *identity.facts(),
        ("Catagolue", identity.catagolue or ""),
    ]
    width = max(len(label) for label, text in facts if text)
    return "".join(f"{label:{width}}  {printable(text)}\n" for label, text in facts if text)
