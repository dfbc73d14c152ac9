"""Stepping some of the cells, while the others and the generation stay as they are."""

from lifelab import limits
from lifelab.analysis.clusters import clusters, folding, interacting, listed
from lifelab.analysis.lab import Job, Lab, Moment, live_cells
from lifelab.analysis.orbits import Body, cells_at, find_body, is_flooded
from lifelab.editor.canvas.floating import FloatingCells
from lifelab.editor.canvas.selection import Selection
from lifelab.editor.page.notices import Notices
from lifelab.editor.workspace.workspace import Workspace
from lifelab.errors import LifeError, LimitError
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.quadtree import Box, Quadtree
from lifelab.render.view import grown
from lifelab.rule import Rule
from lifelab.universe import open_universe

_TASK = "rewind"
_SHORT_PERIOD = 64  # the longest that is looked for in each cluster, before the whole is tried


class Retimer:
    """Each step of the selection is one edit. Floating cells step on the plane, off the board."""

    def __init__(self, workspace: Workspace, selection: Selection, notices: Notices) -> None:
        self._workspace, self._selection, self._notices = workspace, selection, notices

    def advance(self) -> None:
        """As in Golly, a box cuts off what is born outside it. But one that is only there to pick
        out some cells goes along with them."""
        selection, rule, cells = self._selection, self._workspace.rule, self._subject()
        if selection.floating:
            later = self._later(cells.tree, self._plane())
            if later.bounds is None:
                raise LifeError("these cells die out in the next generation")
            selection.transform(lambda _: cells.holding(later))
        elif not is_flooded(rule) and (selection.has_own_cells or self._stands_clear(cells)):
            later = self._later(cells.tree, rule)
            selection.transform(lambda _: cells.holding(later))
        else:
            later = self._later(selection.cells(), rule)
            self._edit(later, self._workspace.pattern.tree, cells.box)
            if not is_flooded(rule) and (lost := later.erase(cells.box).population):
                message = Message("Cells born outside the selection were left out: {n:,}.", n=lost)
                self._notices.show(message)

    def advance_outside(self) -> None:
        workspace, box = self._workspace, self._selection.box
        if self._selection.floating:
            raise LifeError("put the cells down first")
        if box is None:
            raise LifeError("select some cells first")
        workspace.pause()
        tree, rule = workspace.pattern.tree, workspace.rule
        if tree.erase(box).bounds is None and not is_flooded(rule):
            raise LifeError("there are no live cells outside the selection")
        later = self._later(tree.erase(box), rule)
        self._edit(tree, later, box)
        if not is_flooded(rule) and (lost := later.crop(box).population):
            message = Message("Cells born inside the selection were left out: {n:,}.", n=lost)
            self._notices.show(message)

    def rewind(self) -> None:
        start = self._subject()
        pattern = Pattern(start.tree, self._plane(), self._workspace.generation)
        notice = Message("Looking for the period. Escape stops it.")
        self._notices.run(_TASK, self._rewinding(pattern), notice)

    def _rewinding(self, pattern: Pattern) -> Job[None]:
        selection, revision, tree = self._selection, self._workspace.revision, pattern.tree
        earlier = yield from _earlier(pattern, self._stride())
        now = selection.lifted() if selection.floating or selection.box else None
        if now and now.tree.bounds and tree.bounds and self._workspace.revision == revision:
            # Floating cells may have followed the pointer meanwhile.
            dx, dy = now.tree.bounds.x - tree.bounds.x, now.tree.bounds.y - tree.bounds.y
            if now.tree == tree.translate(dx, dy):
                selection.transform(lambda cells: cells.holding(earlier.translate(dx, dy)))

    def _subject(self) -> FloatingCells:
        selection = self._selection
        if not (selection.floating or selection.box):
            raise LifeError("select some cells first")
        self._workspace.pause()
        cells = selection.lifted()
        if not cells or not (cells.tree.bounds or is_flooded(self._workspace.rule)):
            raise LifeError("there are no live cells in the selection")
        return cells

    def _stands_clear(self, cells: FloatingCells) -> bool:
        """Whether the box fits its cells exactly, and no others are near enough to meet them."""
        around = grown(cells.box, interacting(self._workspace.rule))
        near = self._workspace.pattern.tree.crop(around).erase(cells.box)
        others = live_cells(self._workspace.pattern.replace(cells=near))
        return cells.tree.bounds == cells.box and others.bounds is None

    def _plane(self) -> Rule:
        if is_flooded(self._workspace.rule):
            raise LifeError("in this rule the empty board comes alive, so cells cannot run alone")
        return self._workspace.rule.with_grid(None)

    def _stride(self) -> int:
        """Where empty space flashes, cells fit in with the rest only every other generation."""
        rule = self._workspace.rule
        if rule.background(0) == rule.background(1):
            return 1
        self._notices.show(Message("Empty space flashes in this rule, so a step is 2 generations."))
        return 2

    def _later(self, tree: Quadtree, rule: Rule) -> Quadtree:
        with open_universe(rule, ceiling=self._workspace.simulation.ceiling) as universe:
            universe.load(tree, self._workspace.generation)
            universe.advance(self._stride())
            return universe.tree()

    def _edit(self, inside: Quadtree, outside: Quadtree, box: Box) -> None:
        self._workspace.edit_cells(outside.erase(box).union(inside.crop(box)))


def _earlier(pattern: Pattern, generations: int) -> Job[Quadtree]:
    """Periodic cells as they were, each object alone or else all as one. Markings stay as they are.

    So the gliders of a synthesis go back together, though they will never repeat as a whole.
    """
    live = live_cells(pattern)
    if live.population > limits.OBJECT_CELLS:
        raise LimitError("at most {limit:,} cells can be stepped back", limit=limits.OBJECT_CELLS)
    with Lab(live.rule) as lab:
        lab.admit(live.population)
        states = yield from listed(live.tree)
        parts = yield from clusters(states, interacting(live.rule), folding(None))
        whole = [[*states]] if states else []
        for groups, longest in (parts, _SHORT_PERIOD), (whole, limits.REWIND_PERIOD):
            bodies: list[Body] = []
            for group in groups:
                cells, room = [(x, y, states[x, y]) for x, y in group], 4 * len(group) + 64
                if not (body := (yield from find_body(lab, cells, live.generation, longest, room))):
                    break
                bodies.append(body)
            else:
                before = live.generation - generations
                tree = Quadtree.from_cells(c for each in cells_at(bodies, before) for c in each)
                # Objects that are apart now may have touched then. An even offset keeps the parity.
                if (yield from lab.after(Moment(tree, before + 2), generations)).tree == live.tree:
                    return tree if live.rule == pattern.rule else _marked(pattern, tree)
    raise LifeError(
        "these cells do not repeat within {period:,} generations, so they cannot be stepped back",
        period=limits.REWIND_PERIOD,
    )


def _marked(pattern: Pattern, live: Quadtree) -> Quadtree:
    """Other live cells among a pattern's markings. One that stays alive keeps its state."""
    transition, live = pattern.rule.transition, live.map_states([0, 1])
    states = range(transition.states)
    markings = pattern.tree.map_states([0 if each in transition.alive else each for each in states])
    alive = pattern.tree.difference(markings)
    return markings.union(live).union(alive.difference(alive.difference(live)))
