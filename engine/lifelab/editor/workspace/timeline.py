"""Moving through time: to a typed generation, by a step, to the start, or along the slider."""

from typing import Literal, NamedTuple

from lifelab.editor.page.notices import Notices
from lifelab.editor.workspace.history import Run
from lifelab.editor.workspace.workspace import Workspace
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.numerals import parse_generation, readable

NOTCHES = 1000


class Slider(NamedTuple):
    """The generations of a run that have been seen, as the notches of a slider."""

    run: Run
    first: int
    length: int

    @property
    def notches(self) -> int:
        return min(self.length, NOTCHES)

    def notch(self, generation: int) -> int:
        return -((self.first - generation) * self.notches // max(self.length, 1))

    def generation(self, notch: int) -> int:
        return self.first + self.length * min(max(notch, 0), self.notches) // max(self.notches, 1)


class Timeline:
    """Turns the controls of time into the workspace's `seek`."""

    def __init__(self, workspace: Workspace, notices: Notices) -> None:
        self._workspace, self._notices = workspace, notices

    def enter(self, text: str) -> None:
        """The field rounds a long number, so its own text means the generation that it shows."""
        if text.strip() != readable(self._workspace.generation):
            self.go_to(parse_generation(text, self._workspace.player.target))
        else:
            self._workspace.pause()

    def go_to(self, generation: int, kind: Literal["seek", "jump"] = "jump") -> None:
        workspace = self._workspace
        if (run := workspace.run.at(generation)) is None:
            first = readable(workspace.run.first_generation)
            raise LifeError("there is nothing before generation {first}", first=first)
        if generation != workspace.player.target:
            workspace.seek(run, generation, kind)
        elif workspace.player.playing:
            workspace.pause()

    def step(self, generations: int) -> None:
        self._go_no_earlier_than_the_start(self._workspace.player.target + generations, "seek")

    def reset(self) -> None:
        self._go_no_earlier_than_the_start(0, "jump")

    @property
    def slider(self) -> Slider:
        """While it is being dragged the slider stays as it was, even back past an edit."""
        workspace = self._workspace
        run, dragged = workspace.run, workspace.history.group
        if isinstance(dragged, Slider):
            return dragged
        first = run.first_generation
        return Slider(run, first, max(run.furthest, workspace.player.target) - first)

    def scrub(self, notch: int) -> None:
        slider = self.slider
        generation = slider.generation(notch)
        self._workspace.seek(slider.run.at(generation) or slider.run, generation, "seek", slider)

    def _go_no_earlier_than_the_start(self, generation: int, kind: Literal["seek", "jump"]) -> None:
        first = self._workspace.run.first_generation
        if generation < first == self._workspace.player.target != 0:
            self._notices.show(
                Message("there is nothing before generation {first}", first=readable(first))
            )
        self.go_to(max(generation, first), kind)
