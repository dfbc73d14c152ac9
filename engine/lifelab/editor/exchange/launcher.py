"""Opening a pattern as its maker meant it to be seen: its view, its pace, and whether it plays."""

from typing import TYPE_CHECKING

from lifelab.editor.canvas.camera import Camera
from lifelab.editor.exchange.reading import Incoming
from lifelab.editor.page.notices import Notices, joined
from lifelab.editor.workspace.work import Kind
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.messages import Message
from lifelab.render.view import Framing

if TYPE_CHECKING:
    from lifelab.formats.script import Script


class Launcher:
    """Obeys what a link or a script asks of the moment of opening. What holds after it, such as
    STOP, is the workspace's to obey, since a reload has to bring that back too."""

    def __init__(self, workspace: Workspace, camera: Camera, notices: Notices) -> None:
        self._workspace, self._camera, self._notices = workspace, camera, notices
        self._follows = False  # whether the script turned Follow on
        workspace.changed.connect(self._changed)

    def launch(self, incoming: Incoming, kind: Kind) -> None:
        workspace, plays = self._workspace, incoming.plays
        workspace.start(incoming.pattern, kind, "user", incoming.framing)
        script, remarks = workspace.work.script, [*incoming.notices]
        if incoming.pace:
            workspace.player.override_pace(incoming.pace)
        if script and not incoming.is_shared:
            plays |= "AUTOSTART" in script
            if script.places_view and not incoming.framing:
                self._place_view(script)
        if script and "AUTOFIT" in script and not self._camera.following:
            self._follows = self._camera.following = True
        if plays and workspace.player.reduced_motion:
            remarks.append(
                Message("Your system asks for less motion, so the pattern waits for Play.")
            )
        elif plays:
            workspace.player.play()
        if script and script.remark:
            remarks.append(script.remark)
        if script and (warning := script.warning(workspace.rule)):
            self._notices.error(joined([*remarks, warning]))
        elif script and remarks:  # Play may have begun, and must not cut the notice short.
            work, notices = workspace.work, self._notices
            notices.show(joined(remarks), lambda: workspace.work is work and not notices.is_faded)
        else:
            self._notices.show_all(remarks)

    def _place_view(self, script: "Script") -> None:
        """What the script leaves unsaid stays as fitting made it."""
        view, x, y = self._camera.view, script.coordinate("X"), script.coordinate("Y")
        centre = view.centre[0] if x is None else x, view.centre[1] if y is None else y
        self._camera.frame(Framing(centre, script.zoom or view.zoom))

    def _changed(self, change: Change) -> None:
        if change.kind == "close" and self._follows:
            self._follows = self._camera.following = False
