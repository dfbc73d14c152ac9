"""The page's address: opening the link in it, and putting the board in it to share."""

from lifelab.editor import protocol
from lifelab.editor.canvas.camera import Camera
from lifelab.editor.page.notices import Notices
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.page.sheets import Sheets
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.errors import LimitError
from lifelab.formats import link
from lifelab.messages import Message

# For an attribute in double quotes. Importing `html` would add its table of entities to start-up.
_ESCAPES = str.maketrans({"&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;"})


class Links:
    """Owns the fragment. It is cleared once opening it would no longer give what the user has."""

    def __init__(
        self,
        workspace: Workspace,
        camera: Camera,
        notices: Notices,
        outbox: Outbox,
        sheets: Sheets,
    ) -> None:
        self._workspace, self._camera, self._notices = workspace, camera, notices
        self._outbox, self._sheets = outbox, sheets
        self.address = ""  # of the page, without a fragment
        self.fragment = ""
        self.is_embedded = False
        self.is_shared = False  # whether the fragment was made from the work, and not the reverse
        self.shared: tuple[str, str] | None = None  # the last link, and its embed code
        workspace.changed.connect(self._changed)

    def adopt(self, fragment: str, *, is_shared: bool = False) -> None:
        """The address bar has this fragment, which goes with the work that is open."""
        self.fragment, self.is_embedded = fragment, link.options(fragment).embed
        self.is_shared = is_shared
        self._outbox.forget(protocol.ADDRESS)

    def share(self) -> None:
        """Put the whole state in the address, and copy that. If it is too big, offer the file."""
        document = self._workspace.named_pattern(self._outbox.translate).to_document()
        view, self.shared = self._camera.view, None
        self._sheets.request("share")
        try:
            # An embedded pattern has no view of its own, so that it is fitted to the frame.
            self.fragment, fitted = link.encode_views(document, [(*view.centre, view.zoom), None])
        except LimitError:
            message = Message("This pattern is too big for a link. Send it as a file instead.")
            self._notices.error(message)
            return
        self.is_shared = True
        source = f"{self.address}#{fitted}&embed".translate(_ESCAPES)
        title = (document.name or "Lifelab").translate(_ESCAPES)
        size = 'width="480" height="360" allow="fullscreen"'
        snippet = f'<iframe src="{source}" title="{title}" {size}></iframe>'
        self.shared = f"{self.address}#{self.fragment}", snippet
        done = Message("The link is copied.")
        self._outbox.send(protocol.COPY({"text": self.shared[0], "done": done}))

    def _changed(self, change: Change) -> None:
        is_own = self.is_shared or self._workspace.work.kind != "scratch"
        has_moved = change.kind in ("seek", "jump", "undo") or (
            change.kind == "show" and self._workspace.player.playing
        )
        is_other = change.kind in ("open", "edit", "annotate")
        if not self.is_embedded and (is_other or (is_own and has_moved)):
            self.fragment = ""
