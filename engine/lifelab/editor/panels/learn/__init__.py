"""The Learn tab: why cells change, the matrix view, the tour, and checking a learner's code."""

from collections.abc import Iterator, Mapping

from lifelab.editor import protocol
from lifelab.editor.canvas.overlay import Mark
from lifelab.editor.panels.learn.checking import Checking
from lifelab.editor.panels.learn.context import Context
from lifelab.editor.panels.learn.lessons import Lessons
from lifelab.editor.panels.learn.matrix import MatrixView
from lifelab.editor.panels.learn.tour import STOPS, Tour
from lifelab.editor.panels.learn.why import Why
from lifelab.editor.panels.manager import Panel
from lifelab.editor.protocol import Elements
from lifelab.render.view import Cell
from lifelab.rule import LIFE

SECTIONS = ("why", "matrix", "tour", "code")


class LearnPanel(Panel):
    """Owns the choice of section. Each section registers its own events."""

    name = "learn"

    def __init__(self, context: Context) -> None:
        self._context = context
        self._section = SECTIONS[0]
        self._only_pointing = False  # a finger cannot hover, so a tap has to be able to just point
        self._lessons, self._why = Lessons(context.workspace), Why(context)
        self._matrix = MatrixView(context, self._lessons, self._why.point_at)
        self._tour, self._checking = Tour(context, self._lessons), Checking(context, self._lessons)
        on = context.router.on
        on(protocol.LEARN_SECTION, lambda event: self._show_section(event["name"]))
        on(protocol.LEARN_MATRIX, lambda _: self._show_example())
        on(protocol.LEARN_LEAVE, lambda _: self._leave_lesson())
        on(protocol.LEARN_POINTING, self._set_pointing)

    @property
    def _explaining(self) -> bool:
        touring = self._section == "tour" and self._tour.index is not None
        return touring or self._section in ("why", "matrix")

    @property
    def _task_is_to_draw(self) -> bool:
        return self._section == "tour" and self._tour.stop is STOPS[1]

    def view(self) -> Elements:
        rule, section = self._context.workspace.rule, self._section
        is_life = (rule.table, rule.states) == (LIFE.table, LIFE.states)
        view: Elements = {
            "#learn-explaining": {"hidden": not self._explaining},
            "#learn-pointing": {"checked": self._only_pointing},
            "#learn-pointing-option": {"hidden": self._task_is_to_draw},
            "#learn-matrix-more": {"hidden": section != "matrix"},
            "#learn-rule": {"hidden": section != "why" or not is_life},
            "#learn-leave": {"hidden": not self._lessons.is_open},
        }
        for name in SECTIONS:
            view[f"#learn-to-{name}"] = {"aria-pressed": name == section}
            view[f"#learn-{name}"] = {"hidden": name != section}
        if self._explaining:
            view |= self._why.view()
        match section:
            case "matrix":
                view |= self._matrix.view()
            case "tour":
                view |= self._tour.view()
            case "code":
                view |= self._checking.view()
        return view

    def marks(self) -> Iterator[Mark]:
        if self._explaining:
            yield from self._why.marks()
        if self._section == "tour":
            yield from self._tour.marks()

    def intercept(self, cell: Cell) -> bool:
        self._why.point_at(cell)
        return self._explaining and self._only_pointing and not self._task_is_to_draw

    def settings(self) -> dict[str, str]:
        section = {"section": self._section} if self._section != SECTIONS[0] else {}
        return section | self._checking.settings()

    def follow(self, settings: Mapping[str, str]) -> None:
        """A link to My code sets the whole exercise. No section replaces the link's pattern."""
        section = settings.get("section")
        self._checking.follow(settings, is_whole=section == "code")
        self._section = section if section and section in SECTIONS else self._section
        if self._section == "code":
            self._checking.open_editor()

    def _show_section(self, name: str) -> None:
        self._section = name
        if name == "matrix" and not self._matrix.box:
            self._matrix.open_example()
        elif name == "code":
            self._checking.open_editor()

    def _show_example(self) -> None:
        self._section = "matrix"
        self._matrix.open_example()

    def _leave_lesson(self) -> None:
        if self._lessons.is_open:
            self._context.recent.leave_lesson()

    def _set_pointing(self, event: protocol.Flag) -> None:
        self._only_pointing = event["value"]
