"""Pictures of the view, under Share: a PNG, and an animated GIF. The page encodes them."""

from collections.abc import Generator
from typing import Protocol

from lifelab import limits
from lifelab.editor import protocol
from lifelab.editor.canvas.camera import Camera
from lifelab.editor.canvas.display import Display
from lifelab.editor.exchange.files import Files
from lifelab.editor.exchange.recording import Recording
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.panels.manager import Panel
from lifelab.editor.protocol import Elements, Router
from lifelab.editor.scheduler import Scheduler, Steps
from lifelab.editor.workspace.workspace import Workspace
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.numerals import parse_generation
from lifelab.render.screen import Frame

Frames = Generator[Frame | None, None, None]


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
        context.router.on(protocol.EXPORT_PNG, lambda _: self._png())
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
            "#export-recording": {"hidden": not recording},
            # Until the first frame there is no telling how long it will take.
            "#export-progress": {"value": self._done / self._count if self._done else None},
            "#export-error": {"text": self._error or ""},
            "#export-limits": {"text": note},
        }

    def _png(self) -> None:
        pixels, filename = _pixels(self._context.display.picture()), self._context.files.stem
        self._send(protocol.EXPORT_SAVE_PNG({"filename": f"{filename}.png", "pixels": pixels}))

    def _gif(self, event: protocol.Gif) -> None:
        if self._frames:
            return
        context, self._error = self._context, None
        scene = context.workspace.pattern, context.camera.view, context.display.style
        try:
            timing = _generations(event["generations"]), _generations(event["step"])
            recording = Recording(*scene, *timing, event["seamless"])
        except LifeError as error:
            self._error = error.message
            return
        self._frames = recording.frames(context.workspace.simulation.ceiling)
        self._done, self._count, self._delay = 0, recording.count, 1000 / int(event["rate"])
        self._send(protocol.EXPORT_BEGIN({"filename": f"{context.files.stem}.gif"}))

    def _next(self) -> None:
        if self._frames:
            self._context.scheduler.start("export", self._sending_next(self._frames))

    def _cancel(self) -> None:
        frames, self._frames, self._error = self._frames, None, None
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
        raise LifeError("a GIF needs at least one generation in its length, and in each frame")
    return count


def _pixels(frame: Frame) -> protocol.Pixels:
    return {"width": frame.width, "height": frame.height, "rgba": frame.rgba()}
