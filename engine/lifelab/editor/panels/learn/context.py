"""The parts of the editor that the Learn tab uses."""

from typing import Protocol

from lifelab.editor.canvas.camera import Camera
from lifelab.editor.canvas.cursor import Cursor
from lifelab.editor.canvas.display import Display
from lifelab.editor.page.notices import Notices
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.page.workers import UserProgram, Workers
from lifelab.editor.persistence.recent import Recent
from lifelab.editor.protocol import Router
from lifelab.editor.scheduler import Scheduler
from lifelab.editor.workspace.workspace import Workspace


class Context(Protocol):
    router: Router
    scheduler: Scheduler
    outbox: Outbox
    notices: Notices
    workers: Workers
    programs: dict[str, UserProgram]
    workspace: Workspace
    camera: Camera
    cursor: Cursor
    display: Display
    recent: Recent
