"""Moving through time, with undo and redo, and keeping the pattern in sight on the way."""

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from lifelab.editor.history import Moment, Run
from lifelab.editor.view import View, middle
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.quadtree import Box

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

TIMELINE_NOTCHES = 1000

# The longest that making a checkpoint may hold the page up, in seconds.
_SPARE_IN_PLAY, _SPARE_AT_REST = 0.008, 0.15


def depart(editor: "Editor", group: object = None) -> None:
    """Time is about to pass: note the way back, and store any edit that is still waiting."""
    editor.session.history.record(editor.moment(), group)
    editor.hinting = False
    if editor.hand.piece and editor.hand.piece.source:
        editor.hand.piece = None  # it was lifted from a generation that is about to go
    editor.keeper.flush()
    if editor.keeper.has_work:
        editor.keeper.set_fragment("")  # or a reload would go back to the link that was shared


def arrive(editor: "Editor") -> None:
    """A new generation is on screen."""
    if editor.following and (not editor.playing or editor.session.can_spare_a_tree()):
        follow(editor)
    has_run = editor.generation > editor.session.run.start.generation
    if has_run and "analyse" not in editor.side.loaded and not editor.embedded:
        # Open or not, it says when the pattern has settled.
        editor.jobs.later("load analyse", lambda: editor.panel("analyse"), delay=0)
    if editor.session.wants_checkpoint(_SPARE_AT_REST):
        editor.jobs.later("checkpoint", lambda: _checkpoint(editor), 0.3 if editor.playing else 1)


def _checkpoint(editor: "Editor") -> None:
    if editor.session.wants_checkpoint(_SPARE_IN_PLAY if editor.playing else _SPARE_AT_REST):
        editor.session.checkpoint()
        editor.keeper.changed(soon=False)


def go_to(editor: "Editor", generation: int, group: object = None) -> None:
    if (run := editor.session.run.at(generation)) is None:
        first = readable(editor.session.run.first_generation)
        raise LifeError("there is nothing before generation {first}", first=first)
    if generation == editor.player.target:
        editor.player.playing = False
    else:
        depart(editor, group)
        seek(editor, run, generation)


def seek(editor: "Editor", run: Run, generation: int) -> None:
    editor.player.stop()
    editor.session.rewind(run, generation)
    editor.player.jump(generation)


def step(editor: "Editor", generations: int) -> None:
    _go_no_earlier_than_the_start(editor, editor.player.target + generations)


def reset(editor: "Editor") -> None:
    _go_no_earlier_than_the_start(editor, 0)


def _go_no_earlier_than_the_start(editor: "Editor", generation: int) -> None:
    first = editor.session.run.first_generation
    if generation < first == editor.player.target != 0:
        editor.notify(Message("there is nothing before generation {first}", first=readable(first)))
    go_to(editor, max(generation, first))


class Timeline(NamedTuple):
    """The generations of a run that have been seen, as the notches of a slider."""

    run: Run
    first: int
    length: int

    @property
    def notches(self) -> int:
        return min(self.length, TIMELINE_NOTCHES)

    def notch(self, generation: int) -> int:
        return -((self.first - generation) * self.notches // max(self.length, 1))

    def generation(self, notch: int) -> int:
        return self.first + self.length * min(max(notch, 0), self.notches) // max(self.notches, 1)


def timeline(editor: "Editor") -> Timeline:
    """While it is being scrubbed the timeline stays as it was, even back past an edit."""
    run, scrubbed = editor.session.run, editor.session.history.group
    if isinstance(scrubbed, Timeline):
        return scrubbed
    first = run.first_generation
    return Timeline(run, first, max(run.furthest, editor.player.target) - first)


def scrub(editor: "Editor", notch: int) -> None:
    line = timeline(editor)
    generation = line.generation(notch)
    depart(editor, group=line)
    seek(editor, line.run.at(generation) or line.run, generation)


def undo(editor: "Editor") -> None:
    _swap(editor, editor.session.history.past, editor.session.history.future)


def redo(editor: "Editor") -> None:
    _swap(editor, editor.session.history.future, editor.session.history.past)


def _swap(editor: "Editor", source: deque[Moment], other: deque[Moment]) -> None:
    if not source:
        return
    run, generation, selection, view = source[-1]
    here = editor.moment(with_view=view is not None)
    editor.session.rewind(run, generation)
    if run is not here.run:
        editor.keeper.set_fragment("")
    source.pop()
    other.append(here)
    editor.session.history.group = editor.hand.piece = None
    editor.selection = selection
    editor.view = view.resized(editor.view.canvas) if view else editor.view
    editor.player.jump(generation)


def fit(editor: "Editor") -> None:
    """Show the whole board if it is bounded, and otherwise all that lives."""
    grid = editor.rule.grid
    box = (grid and grid.box) or editor.session.bounds or Box(-20, -12, 40, 24)
    editor.show_box(grid.across(box) if grid else box)


def follow(editor: "Editor") -> None:
    """Keep the pattern in the middle of the view, and zoom out when it outgrows it."""
    box, view = editor.session.bounds, editor.view
    if box is None:
        return
    if box.width >= view.box.width - 2 or box.height >= view.box.height - 2:
        editor.view = View.fitting(view.canvas, box, largest=view.zoom * 4 / 5)
        return
    # Some slack, so that the view does not shake with each phase of a spaceship.
    slack_x = min(view.box.width // 8, (view.box.width - box.width) // 2 - 1)
    slack_y = min(view.box.height // 8, (view.box.height - box.height) // 2 - 1)
    (x, y), (centre_x, centre_y) = middle(box), view.centre
    centre = (
        min(max(centre_x, x - slack_x), x + slack_x),
        min(max(centre_y, y - slack_y), y + slack_y),
    )
    if centre != view.centre:
        editor.view = view.centred(centre)
