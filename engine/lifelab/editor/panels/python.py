"""The Python tab: runs a script in a worker (see `lifelab.console`), and shows what it gives."""

from typing import Any, Protocol

from lifelab import parse
from lifelab.editor import protocol
from lifelab.editor.canvas.camera import Camera
from lifelab.editor.canvas.selection import Selection
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.page.workers import Listeners, UserProgram, Workers
from lifelab.editor.panels.manager import Panel
from lifelab.editor.protocol import Elements, Router
from lifelab.editor.scheduler import Scheduler
from lifelab.editor.workspace.work import Work
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.messages import Message

_WORKER = "script"
_SHOW = "show"


class Context(Protocol):
    router: Router
    scheduler: Scheduler
    outbox: Outbox
    workers: Workers
    programs: dict[str, UserProgram]
    workspace: Workspace
    camera: Camera
    selection: Selection


class PythonPanel(Panel):
    """What a run shows is a work of its own. Once it shows, any step by the user stops the run."""

    name = "python"

    def __init__(self, context: Context) -> None:
        self._context = context
        self._status = Message("Output")
        self._output = self._error = ""
        self._is_cut = False
        self._line: int | None = None
        self._shown: Work | None = None
        self._is_showing = False
        context.router.on(protocol.PYTHON_RUN, lambda event: self._run(event["source"]))
        context.router.on(protocol.PYTHON_STOP, lambda _: self._stop())
        context.router.on(protocol.PYTHON_SWITCH, lambda _: self._forget_line())
        context.workspace.changed.connect(self._changed)

    def view(self) -> Elements:
        cut = Message("Too much output: the rest is not shown.") if self._is_cut else ""
        return {
            "#python-status": {"text": self._status},
            "#python-stop": {"disabled": _WORKER not in self._context.programs},
            "#python-printed": {"text": self._output},
            "#python-cut": {"text": cut},
            "#python-error": {"text": self._error},
            "#python-line": {
                "hidden": self._line is None,
                "text": Message("Go to line {line}", line=self._line),
                "data-line": str(self._line),
            },
        }

    def _run(self, source: str) -> None:
        context = self._context
        board = context.workspace.named_pattern(context.outbox.translate).to_text("macrocell")
        self._stop()
        self._status, self._output, self._error = Message("Starting Python…"), "", ""
        self._is_cut, self._line, self._shown = False, None, None
        self._announce(drives=False)
        listeners: Listeners = {
            "started": self._started,
            "output": self._print,
            "cut": self._cut,
            "show": self._offer,
            "done": self._done,
            "crashed": self._crashed,
        }
        arguments = {"source": source, "board": board, "selection": context.selection.box or ()}
        context.workers.call(_WORKER, "lifelab.console.script.run", arguments, listeners)

    def _announce(self, *, drives: bool) -> None:
        label = Message("Your script is running.")
        self._context.programs[_WORKER] = UserProgram(label, self._stop, drives)

    def _stop(self) -> None:
        self._context.scheduler.cancel(_SHOW)
        if _WORKER in self._context.programs:
            self._context.workers.stop(_WORKER)
            self._end(Message("Stopped"))

    def _end(self, status: Message) -> None:
        self._status = status
        del self._context.programs[_WORKER]

    def _started(self, _: None) -> None:
        self._status = Message("Running…")

    def _print(self, text: str) -> None:
        self._output += text

    def _cut(self, _: None) -> None:
        self._is_cut = True

    def _done(self, failure: dict[str, Any] | None) -> None:
        if failure:
            self._error, self._line = failure["traceback"], failure["line"]
        self._end(Message("Ended with an error") if failure else Message("Finished"))

    def _crashed(self, reason: str) -> None:
        self._error = reason
        self._end(Message("Python stopped working. Run starts it again."))

    def _forget_line(self) -> None:
        self._line = None

    def _offer(self, text: str) -> None:
        """Of patterns that come faster than they can be shown, only the last is."""
        self._context.scheduler.cancel(_SHOW)
        self._context.scheduler.later(_SHOW, lambda: self._show(text), 0)

    def _show(self, text: str) -> None:
        workspace, camera = self._context.workspace, self._context.camera
        pattern = parse(text, markings=True)
        self._is_showing = True
        try:
            if self._shown is not workspace.work:
                workspace.start(pattern, "opened", "script")
            else:
                workspace.replace(pattern)
        finally:
            self._is_showing = False
        self._shown = workspace.work
        # An animation would jitter if every frame were fitted.
        if (box := pattern.bounds) and not camera.view.shows(box):
            camera.fit()
        if _WORKER in self._context.programs:
            self._announce(drives=True)

    def _changed(self, change: Change) -> None:
        is_step = change.kind in ("close", "edit", "annotate", "undo", "seek", "jump")
        if is_step and self._shown and not self._is_showing:
            self._stop()
