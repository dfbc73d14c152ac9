"""Writing the pattern as a file."""

import re

from lifelab import formats, limits
from lifelab.editor import protocol
from lifelab.editor.page.notices import Notices
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.scheduler import Scheduler, Steps
from lifelab.editor.workspace.workspace import Workspace
from lifelab.errors import LifeError
from lifelab.messages import Message

_TASK = "download"


class Files:
    """A download is written in slices."""

    def __init__(
        self, workspace: Workspace, scheduler: Scheduler, notices: Notices, outbox: Outbox
    ) -> None:
        self._workspace, self._scheduler = workspace, scheduler
        self._notices, self._outbox = notices, outbox

    def download(self, format: str | None) -> None:
        """With no format, one that is sure to hold the pattern."""
        pattern = self._workspace.named_pattern(self._outbox.translate)
        format = format or ("rle" if pattern.population <= limits.LISTED_TILES else "macrocell")
        filename = self.stem + formats.WRITERS[format].extension

        def writing() -> Steps:
            from lifelab.formats import golly

            written, document = [], pattern.to_document()
            with self._notices.field("download"):
                for piece in formats.pieces(document, format):
                    written.append(piece)
                    yield None
                text = "".join(written)
                self._outbox.send(protocol.SAVE_FILE({"filename": filename, "text": text}))
                if warning := golly.warning(document, format):
                    raise LifeError("{a} {b}", a=Message("The file is written."), b=warning)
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
