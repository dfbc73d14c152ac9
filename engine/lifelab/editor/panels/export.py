"""Pictures of the view, under Share: a PNG, and an animated GIF. The page encodes them."""

from collections.abc import Generator
from typing import TYPE_CHECKING

from lifelab import limits
from lifelab.editor.panels import Panel
from lifelab.editor.recording import Recording
from lifelab.editor.sharing import file_stem
from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.numerals import parse_generation
from lifelab.render.screen import Frame

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor


class ExportPanel(Panel):
    """The encoder asks for each frame when it is ready for it, so that frames never pile up."""

    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor)
        self._frames: Generator[Frame | None, None, None] | None = None
        self._done = self._count = 0
        self._error: Message | None = None

    def on_png(self) -> None:
        self.post(
            "png", {"filename": f"{file_stem(self.editor)}.png", **_pixels(self.editor.picture())}
        )

    def on_gif(self, length: str, step: str, seamless: bool) -> None:
        self.on_cancel()
        editor = self.editor
        try:
            timing = _generations(length), _generations(step)
            recording = Recording(editor.pattern, editor.view, editor.style, *timing, seamless)
        except LifeError as error:
            self._error = error.message
            return
        self._frames = recording.frames(editor.session.ceiling)
        self._done, self._count = 0, recording.count
        self.post("start", {"filename": f"{file_stem(self.editor)}.gif"})

    def on_ready(self) -> None:
        if self._frames:
            self.editor.jobs.start("export", self._post_next(self._frames))

    def on_cancel(self) -> None:
        self._error = None
        if self._frames:
            self.editor.jobs.cancel("export")
            self._frames.close()
            self._frames = None
            self.post("cancel")

    def closed(self) -> None:
        self.on_cancel()

    def view(self) -> dict[str, object]:
        recording = self._frames is not None
        note = Message(
            "A GIF has up to {frames} frames, and {side} pixels a side.",
            frames=limits.GIF_FRAMES,
            side=limits.GIF_SIDE,
        )
        return {
            "#export-gif": {"text": Message("Stop") if recording else Message("Save a GIF")},
            "#export-progress": {"hidden": not recording},
            "#export-error": {"text": self._error or ""},
            "#export-limits": {"text": note},
            "progress": self._done / self._count if recording else None,
        }

    def _post_next(
        self, frames: Generator[Frame | None, None, None]
    ) -> Generator[None, None, None]:
        try:
            for frame in frames:
                if frame:
                    self._done += 1
                    self.post("frame", _pixels(frame))
                    return
                yield
        except LifeError as error:
            self.on_cancel()
            self._error = error.message
        else:
            self._frames = None
            self.post("finish")


def _generations(text: str) -> int:
    count = parse_generation(text, 0)
    if count < 1:
        raise LifeError("a GIF needs at least one generation in its length, and in each frame")
    return count


def _pixels(frame: Frame) -> dict[str, object]:
    return {"width": frame.width, "height": frame.height, "rgba": frame.rgba()}
