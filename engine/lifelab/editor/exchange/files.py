"""Opening files and text, and writing the pattern as a file."""

import re

from lifelab import formats, limits
from lifelab.editor import protocol
from lifelab.editor.exchange.reading import from_data
from lifelab.editor.page.notices import Notices
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.page.sheets import Sheets
from lifelab.editor.scheduler import Scheduler, Steps
from lifelab.editor.workspace.workspace import Workspace
from lifelab.errors import LifeError
from lifelab.messages import Message

_TASK = "download"


class Files:
    """A failed import changes nothing."""

    def __init__(
        self,
        workspace: Workspace,
        scheduler: Scheduler,
        notices: Notices,
        outbox: Outbox,
        sheets: Sheets,
    ) -> None:
        self._workspace, self._scheduler, self._notices = workspace, scheduler, notices
        self._outbox, self._sheets = outbox, sheets

    def open_text(self, text: str) -> None:
        with self._notices.field("files"):
            self._open(text)
            self._outbox.send(protocol.EMPTY_FIELD({"id": "pasted"}))
            self._sheets.request("files", shown=False)

    def open_files(self, files: list[protocol.File]) -> None:
        """Each opens in turn, so the last is on screen and the rest are under Recent."""
        failures = []
        with self._notices.field("files"):
            for file in files:
                try:
                    self._open(file["data"], file["name"])
                except LifeError as error:
                    if len(files) == 1:
                        raise
                    failures.append(Message("{a}: {b}", a=file["name"], b=error.message))
            counts = {"opened": len(files) - len(failures), "total": len(files)}
            if failures:
                raise LifeError(
                    "Opened {opened} of {total} files. {why}", **counts, why=failures[0]
                )
            if len(files) > 1:
                message = Message("Opened {total} files. The others are under Recent.", **counts)
                self._notices.show(message)
            self._sheets.request("files", shown=False)

    def download(self, format: str | None) -> None:
        """With no format, one that is sure to hold the pattern."""
        pattern = self._workspace.named_pattern(self._outbox.translate)
        format = format or ("rle" if pattern.population <= limits.LISTED_TILES else "macrocell")
        filename = self.stem + formats.WRITERS[format].extension

        def writing() -> Steps:
            written = []
            with self._notices.field("download"):
                for piece in formats.pieces(pattern.to_document(), format):
                    written.append(piece)
                    yield None
                text = "".join(written)
                self._outbox.send(protocol.SAVE_FILE({"filename": filename, "text": text}))
            return None

        self._scheduler.start(_TASK, writing())
        message = Message("Writing the file. Escape stops it.")
        self._notices.show(message, holds=lambda: _TASK in self._scheduler)

    @property
    def stem(self) -> str:
        """The work's name, made safe for a file of any kind."""
        name = self._outbox.translate(self._workspace.work.name)
        stem = re.sub(r"\.[A-Za-z]{1,5}(\.gz)?$", "", name)
        return re.sub(r"[^\w-]+", "-", stem).strip("-")[:80] or "pattern"

    def _open(self, data: str | bytes, filename: str = "") -> None:
        pattern, framing, notices = from_data(data)
        self._workspace.start(
            pattern.replace(name=pattern.name or filename), "opened", "user", framing
        )
        self._notices.show_all(notices)
