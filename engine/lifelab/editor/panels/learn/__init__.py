"""The Learn tab: why cells change, the matrix view, the tour, and checking a learner's code."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lifelab.editor.marks import Mark
from lifelab.editor.panels import Panel
from lifelab.editor.panels.learn.driver import Driver
from lifelab.editor.panels.learn.loan import Loan
from lifelab.editor.panels.learn.matrix import MatrixView
from lifelab.editor.panels.learn.report import Report
from lifelab.editor.panels.learn.tour import STOPS, Tour
from lifelab.editor.panels.learn.why import Why
from lifelab.errors import LifeError
from lifelab.messages import Message, unpack
from lifelab.rule import LIFE

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

SECTIONS = ("why", "matrix", "tour", "code")


class LearnPanel(Panel):
    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor)
        self.section = SECTIONS[0]
        self.only_pointing = False  # a finger cannot hover, so a tap has to be able to just point
        self.loan, self.why, self.report = Loan(editor), Why(editor), Report()
        self.matrix, self.tour = MatrixView(editor, self.loan), Tour(editor, self.loan)
        self.driver = Driver(editor, self.loan, lambda matrix: self.post("step", matrix))

    @property
    def _explaining(self) -> bool:
        touring = self.section == "tour" and self.tour.index is not None
        return touring or self.section in ("why", "matrix")

    @property
    def _task_is_to_draw(self) -> bool:
        return self.section == "tour" and self.tour.stop is STOPS[1]

    def view(self) -> dict[str, object]:
        is_life = self.editor.rule.with_grid(None) == LIFE
        view: dict[str, object] = {
            "section": self.section,
            "#learn-explaining": {"hidden": not self._explaining},
            "#learn-pointing": {"checked": self.only_pointing},
            "#learn-pointing-option": {"hidden": self._task_is_to_draw},
            "#learn-matrix-more": {"hidden": self.section != "matrix"},
            "#learn-rule": {"hidden": self.section != "why" or not is_life},
            "#learn-loan": {"hidden": not self.loan.active},
        }
        for name in SECTIONS:
            view[f"#learn-to-{name}"] = {"aria-pressed": name == self.section}
            view[f"#learn-{name}"] = {"hidden": name != self.section}
        if self._explaining:
            view |= self.why.view()
        match self.section:
            case "matrix":
                view |= self.matrix.view()
            case "tour":
                view |= self.tour.view()
            case "code":
                view |= self.report.view()
                view["#learn-stop"] = {"disabled": not (self.report.busy or self.driver.driving)}
                view["#learn-driving"] = {"hidden": not self.driver.driving}
        return view

    def marks(self) -> Iterator[Mark]:
        if self._explaining:
            yield from self.why.marks()
        if self.section == "tour":
            yield from self.tour.marks()

    def pressed(self, x: int, y: int) -> bool:
        self.why.cell = x, y
        return self._explaining and self.only_pointing and not self._task_is_to_draw

    def shown(self) -> None:
        self.loan.shown()
        self.why.shown()

    def closed(self) -> None:
        self.driver.stop()

    def on_section(self, name: str) -> None:
        self.driver.stop()
        self.section = name
        if name == "matrix" and not self.matrix.box:
            self.matrix.open_example()

    def on_command(self, name: str) -> None:
        self.editor.command(name)

    def on_give_back(self) -> None:
        self.tour.end()

    # Why?

    def on_preview(self, value: bool) -> None:
        self.why.previewing = value

    def on_pointing(self, value: bool) -> None:
        self.only_pointing = value

    # The matrix

    def on_matrix(self) -> None:
        self.driver.stop()
        self.section = "matrix"
        self.matrix.open_example()

    def on_point(self, row: int, column: int) -> None:
        if box := self.matrix.box:
            self.why.cell = box.x + column, box.y + row

    def on_toggle(self, row: int, column: int) -> None:
        self.matrix.toggle(row, column)
        self.on_point(row, column)

    def on_resize(self, rows: str = "0", columns: str = "0") -> None:
        self.matrix.resize(int(rows), int(columns))

    # The tour

    def on_tour(self, by: str = "0", edges: str = "") -> None:
        self.tour.go_to(0 if self.tour.index is None else self.tour.index + int(by), edges)

    # Check my code

    def on_checking(self, started: bool) -> None:
        self.driver.stop()
        self.report = Report()
        self.report.busy = True
        self.report.status = Message("Checking...") if started else Message("Starting Python...")

    def on_checked(self, report: str) -> None:
        self.report.found = unpack(json.loads(report))
        self.report.busy = self.report.passed
        self.report.status = Message("Timing your code...") if self.report.passed else ""

    def on_raced(self, learner: float, engine: float) -> None:
        self.report.speeds, self.report.busy, self.report.status = (learner, engine), False, ""

    def on_stop(self) -> None:
        self.driver.stop()
        if self.report.busy:
            self.report.busy, self.report.status = False, ""
            if not self.report.passed:
                self.report.status = Message(
                    "Stopped. A check takes a few seconds: if it went on, look for a loop that "
                    "never ends."
                )

    def on_crashed(self, reason: str) -> None:
        self.report.status = Message("Python could not go on: {reason}", reason=reason)

    def on_drive(self, on: str) -> None:
        if on == "soup":
            self.driver.start_on_soup()
        else:
            self.driver.start()

    def on_stepped(self, result: str) -> None:
        found = unpack(json.loads(result))
        if "error" in found:
            self.driver.stop()
            raise LifeError("Your code stopped: {reason}", reason=found["error"])
        self.driver.answer(found["matrix"])
