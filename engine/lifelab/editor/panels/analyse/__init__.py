"""The Analyse tab: what the pattern is, what it leaves, and how its population has gone."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from lifelab.analysis.lab import Job, Lab, Moment
from lifelab.analysis.orbits import is_flooded
from lifelab.editor.marks import Mark
from lifelab.editor.panels import Panel
from lifelab.editor.panels.analyse.graph import Graph
from lifelab.editor.panels.analyse.report import Report, box_on_board, reporting
from lifelab.editor.panels.analyse.watch import Watch
from lifelab.errors import LimitError
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.quadtree import Box

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

_MOST_MARKS = 2000
_LEAST_MARK = 12  # CSS pixels across, so that a glider is found however far out the view is


class AnalysePanel(Panel):
    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor)
        self._begin()

    def _begin(self) -> None:
        """Forget all about the last run."""
        self._start = start = self.editor.session.run.start
        self._graph, self._watch = Graph(start), Watch(self.editor, start)
        self._lab, self._from = Lab(start.rule), start.generation
        self._selection: Box | None = None
        self._report: Report | None = None
        self._result: dict[str, object] | None = None
        self._chosen: str | None = None
        self._placed: tuple[str | None, int, list[Box]] = None, 0, []

    def on_identify(self) -> None:
        """Analyse the selection, alone on the plane, or else the whole pattern."""
        editor, rule = self.editor, self.editor.rule
        self._report, self._chosen, self._selection = None, None, editor.selection
        tree = editor.pattern.tree
        if self._selection:
            tree, rule = (
                tree.crop(self._selection),
                rule if is_flooded(rule) else rule.with_grid(None),
            )
        self._from, self._lab = editor.generation, Lab(rule)
        editor.jobs.start("identify", self._identifying(Moment(tree, editor.generation)))

    def on_cancel(self) -> None:
        self.editor.jobs.cancel("identify")

    def on_choose(self, code: str) -> None:
        """Show the objects of one row, at a generation that has them; or hide them again."""
        report, editor = self._report, self.editor
        if not report or code not in report.objects or not self._is_on_board:
            return
        self._chosen = None if code == self._chosen else code
        if self._chosen:
            generation = self._from if self._selection else max(editor.generation, report.settled)
            if generation != editor.generation:
                editor.go_to(generation)
            editor.show_box(_around(self._boxes(generation)))

    def shown(self) -> None:
        editor = self.editor
        if editor.session.run.start is not self._start:
            self._watch.close()
            editor.jobs.cancel("identify")
            editor.jobs.cancel("graph")
            self._begin()
        self._graph.add(editor.generation, editor.population)
        self._watch.shown()
        self._fill_graph()

    def opened(self) -> None:
        self.shown()

    def closed(self) -> None:
        self.editor.jobs.cancel("graph")

    def marks(self) -> Iterable[Mark]:
        report, view, generation = self._report, self.editor.view, self.editor.generation
        if not report or not self._chosen or generation < report.settled:
            return []
        if self._selection and generation != self._from:
            return []
        least, in_sight = int(_LEAST_MARK / view.zoom), view.box
        boxes = [_at_least(box, least) for box in self._boxes(generation) if box.overlap(in_sight)]
        return [Mark(box, shape) for box in boxes[:_MOST_MARKS] for shape in ("fill", "outline")]

    def view(self) -> dict[str, object]:
        editor, report = self.editor, self._report
        is_busy = "identify" in editor.jobs
        return {
            "#analyse-identify": {
                "text": Message("Identify the selection")
                if editor.selection
                else Message("Identify the pattern")
            },
            "#analyse-busy": {"hidden": not is_busy},
            "#analyse-searched": {
                "text": Message("{count} generations searched", count=readable(self._lab.age))
            },
            "#analyse-hint": {"hidden": is_busy or report is not None},
            "#analyse-result": {
                "hidden": not report,
                "data-kind": str(report.identity.kind) if report else "",
            },
            "#analyse-census": {"hidden": not (report and report.rows)},
            "result": self._result,
            "chosen": self._chosen,
            "graph": self._graph.picture(),
            "now": self._graph.cursor(editor.generation),
        }

    def _identifying(self, start: Moment) -> Job[None]:
        self._result, self._placed = None, (None, 0, [])
        with self._lab as lab:
            self._report = report = yield from reporting(lab, start)
        (_, kind), *facts = report.identity.facts(with_output=False)
        generation = readable(self._from)
        self._result = {
            "kind": kind,
            "facts": facts,
            "subject": Message(
                "The selection alone, from generation {generation}", generation=generation
            )
            if self._selection
            else Message("From generation {generation}", generation=generation),
            "heading": Message("Output each period")
            if report.identity.output
            else Message("Census"),
            "rows": report.rows,
            "choosable": self._is_on_board,
        }

    @property
    def _is_on_board(self) -> bool:
        """What a selection would leave if it were alone is not to be found on the board."""
        report = self._report
        return bool(
            report and report.objects and (not self._selection or report.settled == self._from)
        )

    def _boxes(self, generation: int) -> list[Box]:
        assert self._report and self._chosen
        bodies = self._report.objects[self._chosen]
        key = self._chosen, generation if any(bodies[0].orbit.displacement) else 0
        if self._placed[:2] != key:
            grid = self._lab.rule.grid
            self._placed = *key, [box_on_board(body, generation, grid) for body in bodies]
        return self._placed[2]

    def _fill_graph(self) -> None:
        editor = self.editor
        if not self.is_open or editor.playing or "graph" in editor.jobs or not self._graph.has_gaps:
            return
        editor.jobs.start("graph", self._filling(), background=True)

    def _filling(self) -> Job[None]:
        with suppress(LimitError), Lab(self._start.rule) as lab:
            yield from self._graph.fill_gaps(lab)


def _around(boxes: list[Box]) -> Box:
    left, top = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
    return Box(left, top, right - left, bottom - top)


def _at_least(box: Box, side: int) -> Box:
    dx, dy = max(0, side - box.width) // 2, max(0, side - box.height) // 2
    return Box(box.x - dx, box.y - dy, box.width + 2 * dx, box.height + 2 * dy)
