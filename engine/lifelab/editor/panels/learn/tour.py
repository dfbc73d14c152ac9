"""A short tour of Life. Each stop puts a pattern on the live board and sets one small task."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from lifelab import formats
from lifelab.editor import protocol
from lifelab.editor.canvas.overlay import Mark
from lifelab.editor.panels.learn.context import Context
from lifelab.editor.panels.learn.lessons import Lessons
from lifelab.editor.protocol import Elements
from lifelab.editor.workspace.gun import GUN
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.rule import LIFE, Grid

_GLIDER = "bo$2bo$3o!"
_EDGES_SIDE = 8
_SMALL = 200  # cells: a task's pattern is smaller, so a larger one need not be looked at


class Stop(NamedTuple):
    title: Message
    text: Message
    task: Message
    outcome: Callable[[Workspace], Message | None]  # what to say once the task is done
    rle: str
    speed: int = 2  # generations a second
    edges: str = ""


def _from_generation(generation: int, words: Message) -> Callable[[Workspace], Message | None]:
    return lambda workspace: words if workspace.generation >= generation else None


def _all_still(workspace: Workspace) -> Message | None:
    unmended = 15  # cells, less the broken shape
    if not unmended < workspace.population < _SMALL:
        return None
    if workspace.pattern.advance(1).tree != workspace.pattern.tree:
        return None
    return Message("Nothing is marked, so nothing will ever change. These are all still lifes.")


def _met_an_edge(workspace: Workspace) -> Message | None:
    kind = workspace.rule.grid and workspace.rule.grid.kind
    if kind == "P" and workspace.population == 4:
        return Message("At a dead border the glider crashes and leaves a block. Try the torus.")
    if kind == "T" and workspace.generation >= 4 * _EDGES_SIDE:
        return Message(
            "On a torus the glider comes in again on the other side, and flies for ever."
        )
    return None


STOPS = (
    Stop(
        Message("The rule"),
        Message(
            "Each cell is alive or dead, and has eight neighbours. A live cell survives if 2 or 3 "
            "of them are alive, and otherwise dies. A dead cell is born if exactly 3 are alive. "
            "That is the whole game. On the board, + marks a coming birth and x a coming death."
        ),
        Message("Point at a few cells to count their neighbours. Then press Step."),
        _from_generation(
            1, Message("Every cell changed at the same moment. That was one generation.")
        ),
        "b2o$2o$bo!",
    ),
    Stop(
        Message("Still lifes"),
        Message(
            "Some shapes never change: every live cell has 2 or 3 neighbours, and no dead cell "
            "has 3. Here are a block, a beehive, a boat, and one that is broken."
        ),
        Message("The shape at the lower right lacks one cell. Draw it, so that no + or x is left."),
        _all_still,
        "2o4b2o$2o3bo2bo$6b2o4$2o4bo$obo2bobo$bo!",
    ),
    Stop(
        Message("Oscillators"),
        Message(
            "An oscillator changes, and then comes back to its first shape. The number of "
            "generations that this takes is its period. Here are a blinker, a toad and a beacon."
        ),
        Message("Press Step until they look as they did at the start."),
        _from_generation(2, Message("They repeat every 2 generations, so their period is 2.")),
        "13b2o$3o4b3o3b2o$6b3o6b2o$15b2o!",
    ),
    Stop(
        Message("The glider"),
        Message(
            "No cell ever moves, yet this shape travels: cells are born in front of it and die "
            "behind it. A pattern that comes back in another place is a spaceship."
        ),
        Message("Press Step four times, and compare the glider with the frame where it began."),
        _from_generation(
            4, Message("Every 4 generations it is the same shape, one cell right and one down.")
        ),
        _GLIDER,
        speed=4,
    ),
    Stop(
        Message("What edges do"),
        Message(
            "Life is played on an endless plane, but a program's matrix has edges. With a dead "
            "border, all outside is dead. On a torus, the right edge is joined to the left and "
            "the bottom to the top."
        ),
        Message("Press Play, and watch the glider reach the corner."),
        _met_an_edge,
        _GLIDER,
        speed=8,
        edges="P",
    ),
    Stop(
        Message("The gun"),
        Message(
            "Can a pattern grow for ever? John Conway, who invented Life, offered a prize for the "
            "answer. Bill Gosper and his friends won it in 1970 with this gun."
        ),
        Message("Press Play, and watch the population."),
        _from_generation(
            60, Message("It makes a glider every 30 generations: five more cells, without end.")
        ),
        GUN,
        speed=15,
    ),
    Stop(
        Message("Write it yourself"),
        Message(
            "All that you have seen comes from one function, which takes a matrix of 0 and 1 and "
            "gives the next. It needs about ten lines of Python."
        ),
        Message("Write that function. If it has a mistake, Lifelab shows you where and why."),
        lambda workspace: None,
        "b2o$2o$bo!",
    ),
)


class Tour:
    """Owns the place in the tour, which ends when the user's own work is opened."""

    def __init__(self, context: Context, lessons: Lessons) -> None:
        self._workspace, self._outbox, self._lessons = context.workspace, context.outbox, lessons
        self.index: int | None = None
        self._work = ""  # the id of the stop's work: other patterns do not do its task
        context.router.on(protocol.LEARN_TOUR, self._move)
        context.workspace.changed.connect(self._changed)

    def _move(self, event: protocol.TourMove) -> None:
        before = self.index
        index = 0 if before is None else before + int(event.get("by", 0))
        self.index = min(max(index, 0), len(STOPS) - 1)
        stop = STOPS[self.index]
        tree, rule = formats.read(stop.rle).tree, LIFE
        if stop.edges:
            rule = LIFE.with_grid(Grid(event.get("edges", stop.edges), _EDGES_SIDE, _EDGES_SIDE))
            tree = tree.translate(1 - _EDGES_SIDE // 2, 1 - _EDGES_SIDE // 2)
        self._lessons.open(Pattern(tree, rule, name=stop.title), stop.speed)
        self._work = self._workspace.work.id
        if self.index != before:  # It is read from its title, and the button may have gone.
            self._outbox.send(protocol.LEARN_FOCUS({"id": "learn-tour-title"}))

    def _changed(self, change: Change) -> None:
        if change.kind == "open" and not self._lessons.is_open:
            self.index = None

    @property
    def stop(self) -> Stop | None:
        """The stop whose pattern is on the board."""
        if self.index is None or self._workspace.work.id != self._work:
            return None
        return STOPS[self.index]

    def view(self) -> Elements:
        view: Elements = {
            "#learn-tour-welcome": {"hidden": self.index is not None},
            "#learn-tour-stop": {"hidden": self.index is None},
        }
        if self.index is None:
            return view
        workspace, stop, last = self._workspace, STOPS[self.index], self.index == len(STOPS) - 1
        kind = workspace.rule.grid and workspace.rule.grid.kind
        place = Message("{number} of {total}", number=self.index + 1, total=len(STOPS))
        return view | {
            "#learn-tour-place": {"text": place},
            "#learn-tour-title": {"text": stop.title},
            "#learn-tour-text": {"text": stop.text},
            "#learn-tour-task": {"text": stop.task},
            "#learn-tour-outcome": {"text": self._outcome() or ""},
            "#learn-tour-edges": {"hidden": not stop.edges},
            "#learn-tour-walls": {"aria-pressed": kind == "P"},
            "#learn-tour-torus": {"aria-pressed": kind == "T"},
            "#learn-tour-controls": {"hidden": last},
            "#learn-tour-play": {
                "text": Message("Pause") if workspace.player.playing else Message("Play")
            },
            "#learn-tour-back": {"disabled": self.index == 0},
            "#learn-tour-next": {"hidden": last},
            "#learn-tour-write": {"hidden": not last},
        }

    def _outcome(self) -> Message | None:
        if self.stop and self._workspace.rule.transition != LIFE.transition:
            return Message("This task is set in Life. Start again to go back to that rule.")
        return self.stop.outcome(self._workspace) if self.stop else None

    def marks(self) -> Iterator[Mark]:
        if (stop := self.stop) and stop.rle == _GLIDER and not stop.edges:
            start = formats.read(_GLIDER).tree
            yield Mark(start.bounds or start.square, "dashed", "muted")
