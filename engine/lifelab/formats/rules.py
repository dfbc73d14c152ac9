"""The rule that a file names: where it is defined, and what it asks of the file's cells."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from lifelab.errors import FormatError, RuleError, UnknownRuleError
from lifelab.formats.definitions import Definition, matching_name
from lifelab.formats.document import Document
from lifelab.formats.text import excerpt
from lifelab.messages import Message
from lifelab.quadtree import Quadtree
from lifelab.rule import LIFE, Grid, Rule, Transition, families, presets

_parse_name = lru_cache(maxsize=64)(families.parse)


class RuleBook(NamedTuple):
    """What the names of rules mean to a reader. The first of these that has a name defines it:

    1. a definition that is `attached` to the pattern
    2. the `current` rule, where cells are to join others
    3. a notation, or `Life`: as in Golly, no file changes what B3/S23 or LifeHistory means
    4. the `.rule` file that `find` gives the text of
    5. Lifelab's own names and tables
    """

    find: Callable[[str], str | None] = lambda _: None
    markings: bool = False  # whether to keep the states that cannot affect the live cells
    attached: tuple[Definition, ...] = ()
    current: Transition | None = None

    def parse(self, text: str) -> Rule:
        return Rule.parse(text) if "\n" in text.strip() else Rule.of(*self.parts(text))

    def parts(self, text: str) -> tuple[Transition, Grid | None]:
        name, _, grid = "".join(unicodedata.normalize("NFKC", text).split()).partition(":")
        return self._transition(name), Grid.parse(grid)

    def _transition(self, name: str) -> Transition:
        attached = {each.name: each for each in self.attached if each.has_transitions}
        if found := matching_name(name, attached):
            return compiled(attached[found])
        if self.current and name == self.current.spelling:
            return self.current
        if not _is_notation(name) and (text := self.find(name)) is not None:
            return compiled(Definition(name, text))
        return _parse_name(name)


def _is_notation(name: str) -> bool:
    try:
        transition = _parse_name(name)
    except RuleError:
        return False
    is_spelt = name.casefold() in ("life", transition.spelling.casefold())
    return transition.KERNEL != "tree" and (is_spelt or not presets.named(name))


def compiled(definition: Definition) -> Transition:
    from lifelab.rule import tables  # which the page's first frame has no use for

    try:
        return tables.parse(definition.text)
    except RuleError as error:
        values = dict(error.message.values)
        if isinstance(line := values.get("line"), int):
            values["line"] = line + definition.line - 1
        raise RuleError(error.message.template, **values) from None


class FileRule:
    """The rule that a file names. Its cells are read in that rule's states, markings and all."""

    def __init__(self, text: str, book: RuleBook) -> None:
        tables = [each.name for each in book.attached if each.has_transitions]
        text = text.strip() or next(iter(tables), str(LIFE))
        self.text, self._keeps_markings = excerpt(text, 200), book.markings
        try:
            self._transition, self.grid = book.parts(text)
        except UnknownRuleError as error:
            raise _missing(error) from None
        self.states = self._transition.states

    def document(
        self,
        tree: Quadtree,
        format: str,
        generation: int = 0,
        name: str = "",
        comments: Iterable[str] = (),
        notices: Iterable[Message] = (),
    ) -> Document:
        transition = self._transition
        # On the plane B0 runs only without markings, since all of space would be marked.
        can_run = not transition.fills_space or bool(self.grid and self.grid.box)
        if not (self._keeps_markings and can_run) and (base := _unmarked(transition, tree)):
            names = {"name": self.text.partition(":")[0], "rule": base.spelling}
            dropped = Message("{name} is read as {rule}. Its markings are dropped.", **names)
            tree, transition, notices = _live_cells(tree, transition), base, (dropped, *notices)
        rule = Rule.of(transition, self.grid)
        return Document(tree, rule, generation, name, (*comments,), (*notices,), format)


def _missing(error: UnknownRuleError) -> UnknownRuleError:
    if alike := error.message.values.get("name"):
        return UnknownRuleError(
            "unknown rule {rule!r} (did you mean {name}?): the pattern needs the file {rule}.rule",
            rule=error.name,
            name=alike,
        )
    return UnknownRuleError(
        "unknown rule {rule!r}: the pattern needs the file {rule}.rule", rule=error.name
    )


def _unmarked(transition: Transition, tree: Quadtree) -> Transition | None:
    """The base of History or Super, if the live cells run just the same in it."""
    if transition.plain is transition:
        return None
    from lifelab.rule.marked import BOUNDARY, History

    has_boundary = tree.map_states([*[0] * BOUNDARY, 1]).population
    return transition.plain if isinstance(transition, History) and not has_boundary else None


def _live_cells(tree: Quadtree, transition: Transition) -> Quadtree:
    return tree.map_states([int(state in transition.alive) for state in range(transition.states)])


def _is_on_grid(tree: Quadtree, rule: Rule) -> bool:
    return not rule.grid or not tree.bounds or rule.grid.clip(tree.bounds) == tree.bounds


def check_on_grid(tree: Quadtree, rule: Rule) -> None:
    if not _is_on_grid(tree, rule):
        raise FormatError("some of the cells lie outside the grid of rule {rule}", rule=str(rule))


def onto_grid(document: Document) -> Document:
    """The cells where they are or, if the rule's grid does not reach there, in its middle."""
    tree = document.tree
    if tree.bounds and not _is_on_grid(tree, document.rule):
        x, y, width, height = tree.bounds
        tree = tree.translate(-(width // 2) - x, -(height // 2) - y)
        check_on_grid(tree, document.rule)
    return replace(document, tree=tree)
