"""In the sheet about a pattern: editing its title and notes, and how it plays."""

from typing import Protocol

from lifelab.editor import protocol
from lifelab.editor.canvas.camera import Camera
from lifelab.editor.page.notices import Notices
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.panels.manager import Panel
from lifelab.editor.protocol import Elements, Router
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.errors import LifeError
from lifelab.formats.script import VIEW, Script, number, zoom_number
from lifelab.numerals import parse_generation, readable

_PACE = ("GPS", "STEP")
_ENDS = {"stop": "STOP", "loop": "LOOP"}  # by the names of their fields


class Context(Protocol):
    router: Router
    outbox: Outbox
    notices: Notices
    workspace: Workspace
    camera: Camera


class AboutPanel(Panel):
    """What is typed counts at each key, so no way of leaving the sheet loses it."""

    name = "about"

    def __init__(self, context: Context) -> None:
        self._context, self._workspace = context, context.workspace
        self._editing: object = None  # while the fields show, the group of their edits
        on = context.router.on
        on(protocol.ABOUT_EDIT, lambda _: self._edit())
        on(protocol.ABOUT_DONE, lambda _: self._finish())
        on(protocol.ABOUT_TITLE, lambda event: self._retitle(event["text"]))
        on(protocol.ABOUT_NOTES, lambda event: self._write(event["notes"], event["script"]))
        on(protocol.ABOUT_AUTOSTART, lambda event: self._set_autostart(event["value"]))
        on(protocol.ABOUT_VIEW, lambda event: self._keep_view(event["value"]))
        on(protocol.ABOUT_PACE, lambda event: self._keep_pace(event["value"]))
        on(protocol.ABOUT_STOP, lambda event: self._enter_end("stop", event["value"]))
        on(protocol.ABOUT_LOOP, lambda event: self._enter_end("loop", event["value"]))
        context.workspace.changed.connect(self._changed)

    @property
    def _script(self) -> Script:
        return self._workspace.work.script or Script(self._workspace.work.comments)

    def closed(self) -> None:
        self._editing = None
        self._context.notices.clear_fields(*_ENDS)

    def view(self) -> Elements:
        script, errors = self._script, self._context.notices.field_errors
        warning = script.warning(self._workspace.rule)
        view: Elements = {
            "#about": {"data-editing": bool(self._editing)},
            "#about-warning": {"text": warning or ""},
            "#about-skipped": {"text": script.remark or "", "hidden": not script.remark},
            "#about-autostart": {"checked": "AUTOSTART" in script},
            "#about-view": {"checked": script.places_view},
            "#about-pace": {"checked": any(name in script for name in _PACE)},
            "#about-error": {"text": next((errors[f].message for f in _ENDS if f in errors), "")},
        }
        for field in _ENDS:
            value = errors[field].typed if field in errors else self._shown(field)
            view[f"#about-{field}"] = {"value": value, "aria-invalid": field in errors}
        return view

    def _changed(self, change: Change) -> None:
        if change.kind == "open":  # The fields hold another work's text.
            self.closed()

    def _shown(self, field: str) -> str:
        generation = self._script.count(_ENDS[field])
        return readable(generation) if generation else ""

    def _edit(self) -> None:
        self._editing, outbox, script = object(), self._context.outbox, self._script
        notes, lines = "\n".join(map(outbox.translate, script.notes)), "\n".join(script.lines)
        title = self._workspace.work.name
        outbox.send(protocol.ABOUT_FILL({"title": title, "notes": notes, "script": lines}))

    def _finish(self) -> None:
        self._editing = None
        self._context.outbox.send(protocol.FOCUS({"id": "about"}))

    def _retitle(self, text: str) -> None:
        self._workspace.retitle(" ".join(text.split()))

    def _write(self, notes: str, script: str) -> None:
        lines = (line.rstrip() for text in (notes, script) for line in text.rstrip().splitlines())
        self._workspace.annotate((*lines,), self._editing)

    def _set(self, names: tuple[str, ...], *commands: tuple[str, ...]) -> None:
        """Put some commands in the place of those that have the names."""
        script = self._script.without(*names)
        for command in commands:
            script = script.having(*command)
        if script != self._script:
            self._workspace.annotate(script.comments)

    def _set_autostart(self, is_on: bool) -> None:
        self._set(("AUTOSTART",), *[("AUTOSTART",)] * is_on)

    def _keep_view(self, is_on: bool) -> None:
        view = self._context.camera.view
        values = (*map(number, view.centre), zoom_number(view.zoom))
        self._set(VIEW, *(zip(VIEW, values, strict=True) if is_on else ()))

    def _keep_pace(self, is_on: bool) -> None:
        values = map(str, self._workspace.player.pace)
        self._set(_PACE, *(zip(_PACE, values, strict=True) if is_on else ()))

    def _enter_end(self, field: str, text: str) -> None:
        name, first = _ENDS[field], self._workspace.run.first_generation
        with self._context.notices.field(field, text):
            if not text.strip():
                self._set((name,))
            elif text.strip() != self._shown(field):  # which may be rounded
                generation = parse_generation(text, self._workspace.generation)
                if generation <= first:
                    raise LifeError("Give a generation after {first}.", first=readable(first))
                self._set((name,), (name, str(generation)))
