"""The page's address: opening the link in it, and putting the board in it to share."""

from collections.abc import Callable

from lifelab.editor import protocol
from lifelab.editor.canvas.camera import Camera
from lifelab.editor.page.notices import Notices
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.page.sheets import Sheets
from lifelab.editor.workspace.player import FIRST_PACE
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
        panel: Callable[[], link.Options],
    ) -> None:
        self._workspace, self._camera, self._notices = workspace, camera, notices
        self._outbox, self._sheets, self._panel = outbox, sheets, panel
        self.address = ""  # of the page, without a fragment
        self.fragment = ""
        self.is_embedded = False
        self.is_shared = False  # whether the fragment was made from the work, and not the reverse
        self.shared: tuple[str, str] | None = None  # the last link, and its embed code
        self._plays: bool | None = None  # as the user has chosen, for this work
        workspace.changed.connect(self._changed)

    @property
    def plays(self) -> bool:
        """Whether the link that Share makes asks for play."""
        script = self._workspace.work.script
        return bool(script and "AUTOSTART" in script) if self._plays is None else self._plays

    def share_playing(self, plays: bool) -> None:
        self._plays = plays
        self.share()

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
        # An embedded pattern is fitted to its frame, unless its script has a view.
        script, position = self._workspace.work.script, (*view.centre, view.zoom)
        views = [position, position if script and script.places_view else None]
        try:
            (whole, embedded), lacks_comments = link.encode_views(document, views)
        except LimitError:
            message = Message("This pattern is too big for a link. Send it as a file instead.")
            self._notices.error(message)
            return
        self.fragment, self.is_shared = whole + self._with_playback(self._panel()).suffix, True
        embedded += self._with_playback(link.Options(embed=True)).suffix
        source = f"{self.address}#{embedded}".translate(_ESCAPES)
        title = (document.name or "Lifelab").translate(_ESCAPES)
        size = 'width="480" height="360" allow="fullscreen"'
        snippet = f'<iframe src="{source}" title="{title}" {size}></iframe>'
        self.shared = f"{self.address}#{self.fragment}", snippet
        done = Message("The link is copied.")
        if lacks_comments:
            done = Message("The link is copied, without the notes and labels: they are too long.")
        self._outbox.send(protocol.COPY({"text": self.shared[0], "done": done}))

    def _with_playback(self, options: link.Options) -> link.Options:
        pace = self._workspace.player.pace
        if pace != (self._workspace.scripted_pace or FIRST_PACE):
            options = options._replace(gps=pace.rate, step=pace.step if pace.step > 1 else None)
        return options._replace(play=self.plays)

    def _changed(self, change: Change) -> None:
        if change.kind in ("open", "annotate"):
            self._plays = None
        is_own = self.is_shared or self._workspace.work.kind != "scratch"
        has_moved = change.kind in ("seek", "jump", "undo") or (
            change.kind == "show" and self._workspace.player.playing
        )
        is_other = change.kind in ("open", "edit", "annotate")
        if not self.is_embedded and (is_other or (is_own and has_moved)):
            self.fragment = ""
