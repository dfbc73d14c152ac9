"""Pictures of the view, under Share: a PNG and a GIF, which the page encodes, and SVG files."""

from collections.abc import Callable, Generator
from typing import Protocol

from lifelab import limits
from lifelab.analysis.lab import Job
from lifelab.editor import protocol
from lifelab.editor.canvas.camera import Camera
from lifelab.editor.canvas.display import Display
from lifelab.editor.exchange import drawings
from lifelab.editor.exchange.files import Files
from lifelab.editor.exchange.recording import USUAL_FRAMES, Recording
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.panels.manager import Panel
from lifelab.editor.protocol import Elements, Router
from lifelab.editor.scheduler import Scheduler, Steps
from lifelab.editor.workspace.workspace import Workspace
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.numerals import parse_generation, parse_whole, readable
from lifelab.render.screen import Frame

Frames = Generator[Frame | None, None, None]

_DRAWING = "export-svg"


class Context(Protocol):
    router: Router
    scheduler: Scheduler
    outbox: Outbox
    workspace: Workspace
    camera: Camera
    display: Display
    files: Files


class ExportPanel(Panel):
    """The encoder asks for each frame when it is ready for it, so that frames never pile up."""

    name = "export"

    def __init__(self, context: Context) -> None:
        self._context, self._send = context, context.outbox.send
        self._frames: Frames | None = None
        self._done = self._count = 0
        self._delay = 0.0  # milliseconds a frame
        self._error: Message | None = None
        self._outcome: Message | None = None  # what the last GIF shows
        context.router.on(protocol.EXPORT_PNG, lambda _: self._png())
        context.router.on(protocol.EXPORT_SVG, lambda _: self._save_svg("", self._of_view))
        context.router.on(protocol.EXPORT_STRIP, self._strip)
        context.router.on(protocol.EXPORT_GIF, self._gif)
        context.router.on(protocol.EXPORT_NEXT, lambda _: self._next())
        context.router.on(protocol.EXPORT_CANCEL, lambda _: self._cancel())

    def closed(self) -> None:
        self._cancel()

    def view(self) -> Elements:
        recording = self._frames is not None
        note = Message(
            "A GIF has up to {frames} frames, and {side} pixels a side.",
            frames=limits.GIF_FRAMES,
            side=limits.GIF_SIDE,
        )
        return {
            "#export-gif": {"aria-disabled": recording},
            "#export-recording": {"hidden": not (recording or _DRAWING in self._context.scheduler)},
            # Until the first frame there is no telling how long it will take.
            "#export-progress": {
                "value": self._done / self._count if recording and self._done else None
            },
            "#export-error": {"text": self._error or ""},
            "#export-outcome": {"text": "" if recording else self._outcome or ""},
            "#export-limits": {"text": note},
        }

    def _png(self) -> None:
        pixels, filename = _pixels(self._context.display.picture()), self._context.files.stem
        self._send(protocol.EXPORT_SAVE_PNG({"filename": f"{filename}.png", "pixels": pixels}))

    def _of_view(self, title: str) -> Job[str]:
        context = self._context
        universe, view = context.workspace.simulation.universe, context.camera.view
        labels = script.labels if (script := context.workspace.work.script) else ()
        return drawings.of_view(universe, view, context.display.style, title, labels)

    def _strip(self, event: protocol.Strip) -> None:
        def of_strip(title: str) -> Job[str]:
            camera, workspace = self._context.camera, self._context.workspace
            return drawings.of_strip(
                *(workspace.pattern, camera.view, self._context.display.style, title),
                count=parse_whole(event["count"], 1, limits.STRIP_PICTURES),
                step=_generations(event["step"]),
                follows=camera.following,
                ceiling=workspace.simulation.ceiling,
            )

        self._save_svg("-strip", of_strip)

    def _save_svg(self, suffix: str, drawing: Callable[[str], Job[str]]) -> None:
        context, self._error, self._outcome = self._context, None, None
        title = context.outbox.translate(context.workspace.work.name) or "Lifelab"

        def saving() -> Steps:
            try:
                text = yield from drawing(title)
            except LifeError as error:
                self._error = error.message
            else:
                filename = f"{context.files.stem}{suffix}.svg"
                self._send(protocol.SAVE_FILE({"filename": filename, "text": text}))
            return None

        context.scheduler.start(_DRAWING, saving())

    def _gif(self, event: protocol.Gif) -> None:
        """With no length, it is one loop if the pattern has one."""
        if self._frames:
            return
        context, self._error, self._outcome = self._context, None, None
        workspace, camera, length = context.workspace, context.camera, event["generations"].strip()
        scene = workspace.pattern, camera.view, context.display.style, workspace.simulation.ceiling
        try:
            step = _generations(event["step"])
            generations = _generations(length) if length else USUAL_FRAMES * step
            asked = Recording(*scene, generations, step, camera.following)
        except LifeError as error:
            self._error = error.message
            return

        def frames() -> Frames:
            plan = yield from asked.planned(any_length=not length, seamless=event["seamless"])
            self._count = plan.count
            yield from plan.frames()
            self._outcome = _outcome(plan, wanted_loop=not length)

        self._frames, self._done, self._delay = frames(), 0, 1000 / int(event["rate"])
        self._send(protocol.EXPORT_BEGIN({"filename": f"{context.files.stem}.gif"}))

    def _next(self) -> None:
        if self._frames:
            self._context.scheduler.start("export", self._sending_next(self._frames))

    def _cancel(self) -> None:
        frames, self._frames, self._error, self._outcome = self._frames, None, None, None
        self._context.scheduler.cancel(_DRAWING)
        if frames:
            self._context.scheduler.cancel("export")
            frames.close()
            self._send(protocol.EXPORT_ABORT({}))

    def _sending_next(self, frames: Frames) -> Steps:
        try:
            for frame in frames:
                if frame:
                    self._done += 1
                    self._send(
                        protocol.EXPORT_FRAME({"pixels": _pixels(frame), "delay": self._delay})
                    )
                    return None
                yield None
        except GeneratorExit:  # Escape
            self._cancel()
        except LifeError as error:
            self._cancel()
            self._error = error.message
        else:
            self._frames = None
            self._send(protocol.EXPORT_FINISH({}))
        return None


def _generations(text: str) -> int:
    count = parse_generation(text, 0)
    if count < 1:
        raise LifeError("a length or a step is at least one generation")
    return count


def _outcome(plan: Recording, *, wanted_loop: bool) -> Message | None:
    length, first = readable(plan.length), readable(plan.pattern.generation + plan.lead)
    if plan.loops:
        return Message(
            "The GIF is a loop of length {length}, from generation {first}.",
            length=length,
            first=first,
        )
    if wanted_loop:
        return Message("No loop was found, so the GIF shows {length} generations.", length=length)
    return None


def _pixels(frame: Frame) -> protocol.Pixels:
    return {"width": frame.width, "height": frame.height, "rgba": frame.rgba()}
