"""The Analyse tab: what the pattern is, what it leaves, and how its population has gone."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Protocol

from lifelab.analysis.identify import identifying, measuring
from lifelab.analysis.lab import Job, Lab, Moment, live_cells
from lifelab.analysis.orbits import is_flooded
from lifelab.editor import protocol
from lifelab.editor.canvas.camera import Camera
from lifelab.editor.canvas.overlay import Mark
from lifelab.editor.canvas.selection import Selection
from lifelab.editor.page.notices import Notices
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.panels.analyse import report
from lifelab.editor.panels.analyse.analysis import Analysis, analysing
from lifelab.editor.panels.analyse.graph import Graph
from lifelab.editor.panels.analyse.settling import SettleWatcher
from lifelab.editor.panels.manager import Panel
from lifelab.editor.panels.objects import around, box_on_board, marks_of
from lifelab.editor.protocol import Elements, Router
from lifelab.editor.scheduler import Scheduler
from lifelab.editor.workspace.timeline import Timeline
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.errors import LimitError
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.quadtree import Box


class Context(Protocol):
    router: Router
    scheduler: Scheduler
    outbox: Outbox
    notices: Notices
    workspace: Workspace
    timeline: Timeline
    camera: Camera
    selection: Selection


class AnalysePanel(Panel):
    """All that it knows is of one run, and is dropped with that run."""

    name = "analyse"

    def __init__(self, context: Context) -> None:
        self._context, self._workspace = context, context.workspace
        self._scheduler = context.scheduler
        self._begin()
        context.router.on(protocol.ANALYSE_IDENTIFY, lambda _: self._identify())
        context.router.on(protocol.ANALYSE_CANCEL, lambda _: self._scheduler.cancel("identify"))
        context.router.on(protocol.ANALYSE_CHOOSE, lambda event: self._choose(event["code"]))
        context.router.on(protocol.ANALYSE_POST, lambda _: self._copy_post())
        context.workspace.changed.connect(self._changed)
        self._changed(Change("show"))

    def _begin(self) -> None:
        self._run = run = self._workspace.run
        self._graph = Graph(run.start)
        self._watcher = SettleWatcher(self._workspace, self._scheduler, self._context.notices)
        self._lab, self._from = Lab(run.rule), run.generation
        self._identified = run.start  # with its markings
        self._details: Elements = {}  # too costly to make at each update
        self._selection: Box | None = None
        self._analysis: Analysis | None = None
        self._chosen: str | None = None
        self._placed: tuple[str | None, int, list[Box]] = None, 0, []

    def _changed(self, change: Change) -> None:
        workspace = self._workspace
        if workspace.run is not self._run:
            self._watcher.close()
            self._scheduler.cancel("identify")
            self._scheduler.cancel("graph")
            self._begin()
        if change.kind == "show":
            self._graph.add(workspace.generation, workspace.population)
            self._watcher.update()
            self._fill_graph()
            if not self._has_objects_at(workspace.generation):
                self._chosen = None

    def opened(self) -> None:
        self._fill_graph()

    def closed(self) -> None:
        self._scheduler.cancel("graph")

    def _subject(self) -> Box | None:
        """The selection, unless there is nothing in it to identify."""
        selection = self._context.selection
        return selection.box if selection.box and selection.cells().population else None

    def _identify(self) -> None:
        """Analyse the selection, alone on the plane, or else the whole pattern."""
        pattern = self._workspace.pattern
        self._analysis, self._chosen, self._selection = None, None, self._subject()
        if self._selection:
            rule = pattern.rule if is_flooded(pattern.rule) else pattern.rule.with_grid(None)
            pattern = pattern.replace(cells=pattern.tree.crop(self._selection), rule=rule)
        self._identified, live = pattern, live_cells(pattern)
        self._from, self._lab, self._placed = pattern.generation, Lab(live.rule), (None, 0, [])
        self._scheduler.start("identify", self._identifying(Moment(live.tree, self._from)))

    def _identifying(self, start: Moment) -> Job[None]:
        """The identity is shown first, and stays if the measuring is cancelled."""
        with self._lab as lab:
            identity, end = yield from identifying(lab, start)
            analysis = yield from analysing(lab, start, identity, end)
            self._show(analysis)
            identity = yield from measuring(lab, start, identity, end)
            self._show(analysis._replace(identity=identity))

    def _show(self, analysis: Analysis) -> None:
        self._analysis, self._details = analysis, report.details(analysis, self._lab.rule)

    def _copy_post(self) -> None:
        if self._analysis:
            text = report.forum_post(self._analysis.identity, self._identified)
            done = Message("Copied as a forum post.")
            self._context.outbox.send(protocol.COPY({"text": text, "done": done}))

    def _choose(self, code: str) -> None:
        """Show the objects of one row, at a generation that has them; or hide them again."""
        analysis, now = self._analysis, self._workspace.generation
        if not analysis or code not in analysis.objects or not self._is_on_board:
            return
        self._chosen = None if code == self._chosen else code
        if self._chosen:
            generation = self._from if self._selection else max(now, analysis.settled)
            if generation != now:
                self._context.timeline.go_to(generation, "seek")
            self._context.camera.show_box(around(self._boxes(generation)))

    def marks(self) -> Iterable[Mark]:
        view, generation = self._context.camera.view, self._workspace.generation
        if not self._chosen or not self._has_objects_at(generation):
            return []
        return marks_of(self._boxes(generation), view)

    def view(self) -> Elements:
        analysis, is_busy = self._analysis, "identify" in self._scheduler
        settled, is_running = self._context.notices.settled, self._workspace.player.is_running
        has_subject = self._context.selection.box if is_running else self._subject()
        searched = Message("{count} generations searched", count=readable(self._lab.age))
        return {
            **self._graph.view(self._workspace.generation),
            "#analyse-settled": {"text": settled or "", "hidden": not settled},
            "#analyse-identify": {
                "text": Message("Identify the selection")
                if has_subject
                else Message("Identify the pattern")
            },
            "#analyse-busy": {"hidden": not is_busy},
            "#analyse-searched": {"text": Message("Measuring") if analysis else searched},
            "#analyse-hint": {"hidden": is_busy or analysis is not None},
            "#analyse-result": {
                "hidden": not analysis,
                "data-kind": str(analysis.identity.kind) if analysis else "",
            },
            "#analyse-census": {"hidden": not (analysis and analysis.rows)},
            **(self._result(analysis) if analysis else {}),
        }

    def _result(self, analysis: Analysis) -> Elements:
        generation, choosable = readable(self._from), self._is_on_board
        subject = Message("The whole pattern, at generation {generation}", generation=generation)
        if box := self._selection:
            subject = Message(
                "The selection alone ({width} x {height}), at generation {generation}",
                width=readable(box.width),
                height=readable(box.height),
                generation=generation,
            )
        heading = Message("Output each period") if analysis.identity.output else Message("Census")
        rows = [
            row
            | {
                "button": {
                    "data-code": code,
                    "disabled": not choosable,
                    "aria-pressed": code == self._chosen if choosable else None,
                }
            }
            for code, row in analysis.rows.items()
        ]
        return {
            **self._details,
            "#analyse-subject": {"text": subject},
            "#analyse-heading": {"text": heading},
            "#analyse-choose": {"hidden": not choosable},
            "#analyse-rows": {"items": rows},
        }

    @property
    def _is_on_board(self) -> bool:
        """What a selection would leave if it were alone is not to be found on the board."""
        analysis = self._analysis
        if not analysis or not analysis.objects:
            return False
        return not self._selection or analysis.settled == self._from

    def _has_objects_at(self, generation: int) -> bool:
        if self._selection:
            return generation == self._from
        return self._analysis is not None and generation >= self._analysis.settled

    def _boxes(self, generation: int) -> list[Box]:
        assert self._analysis and self._chosen
        bodies = self._analysis.objects[self._chosen]
        key = self._chosen, generation if any(bodies[0].orbit.displacement) else 0
        if self._placed[:2] != key:
            grid = self._lab.rule.grid
            self._placed = *key, [box_on_board(body, generation, grid) for body in bodies]
        return self._placed[2]

    def _fill_graph(self) -> None:
        is_idle = not self._workspace.player.playing and "graph" not in self._scheduler
        if self.is_open and is_idle and self._graph.has_gaps:
            self._scheduler.start("graph", self._filling(), "background")

    def _filling(self) -> Job[None]:
        with suppress(LimitError), Lab(self._run.rule) as lab:
            yield from self._graph.fill_gaps(lab)
