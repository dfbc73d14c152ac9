"""Builds the parts of the editor, and gives each the few others that it needs."""

from lifelab.editor.canvas.camera import Camera
from lifelab.editor.canvas.cursor import Cursor
from lifelab.editor.canvas.display import Display
from lifelab.editor.canvas.filler import Filler
from lifelab.editor.canvas.gestures import Gestures
from lifelab.editor.canvas.measures import Measures
from lifelab.editor.canvas.selection import Selection
from lifelab.editor.canvas.tools import Tools
from lifelab.editor.exchange.clipboard import Clipboard
from lifelab.editor.exchange.clips import Clips
from lifelab.editor.exchange.embed import EmbedView
from lifelab.editor.exchange.files import Files
from lifelab.editor.exchange.launcher import Launcher
from lifelab.editor.exchange.links import Links
from lifelab.editor.exchange.opener import Opener
from lifelab.editor.page.notices import Notices
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.page.sheets import Sheets
from lifelab.editor.page.workers import UserProgram, Workers
from lifelab.editor.panels.manager import Panel, PanelManager
from lifelab.editor.persistence.autosave import Autosave
from lifelab.editor.persistence.eviction import Eviction
from lifelab.editor.persistence.index import Index
from lifelab.editor.persistence.listing import Listing
from lifelab.editor.persistence.recent import Recent
from lifelab.editor.persistence.rules import KnownRules
from lifelab.editor.persistence.saved import SavedPatterns
from lifelab.editor.persistence.storage import Storage
from lifelab.editor.persistence.trail import Trail
from lifelab.editor.protocol import Router
from lifelab.editor.scheduler import Clock, Scheduler
from lifelab.editor.workspace.rules import Rules
from lifelab.editor.workspace.timeline import Timeline
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.quadtree import Box
from lifelab.render.view import Framing


class Parts:
    """Listeners hear of a change in the order in which they are built here."""

    def __init__(self, ceiling: int, clock: Clock) -> None:
        self.router = Router()
        self.scheduler = scheduler = Scheduler(clock)
        self.outbox = outbox = Outbox()
        self.notices = notices = Notices(scheduler)
        self.sheets = sheets = Sheets(outbox, notices)
        self.workers = Workers(outbox)
        self.programs: dict[str, UserProgram] = {}  # by the worker that each runs in

        self.workspace = workspace = Workspace(scheduler, notices, ceiling, self._surroundings)
        workspace.changed.connect(self._end_notices)
        self.timeline = Timeline(workspace, notices)
        self.storage = storage = Storage(outbox)
        self.known_rules = known = KnownRules(workspace, storage)
        self.rules = Rules(workspace, notices, known.parse)

        self.panels = PanelManager(self._load_panel, sheets)
        self.camera: Camera = Camera(workspace, scheduler, notices)
        self.selection: Selection = Selection(workspace, notices, outbox)
        camera, selection = self.camera, self.selection
        self.tools = tools = Tools(workspace, camera, selection, notices)
        self.cursor = Cursor(workspace, camera, selection, tools, outbox, self.panels.intercept)
        self.gestures = Gestures(workspace, camera, selection, tools, self.cursor, notices)
        self.measures = Measures(workspace, selection, tools, self.cursor, self.gestures)
        self.filler = Filler(workspace, camera, selection, notices)
        self.display = Display(workspace, camera)

        self.index = index = Index(storage)
        self.autosave = Autosave(workspace, camera, selection, scheduler, storage, index)
        self.trail = Trail(workspace)
        self.recent = Recent(workspace, notices, storage, index, self.autosave, self.trail)
        self.saved = SavedPatterns(workspace, notices, storage, index)
        self.eviction = Eviction(workspace, scheduler, notices, index, self.trail)
        self.listing = Listing(index, self.autosave, sheets)

        self.files = Files(workspace, scheduler, notices, outbox)
        self.launcher = launcher = Launcher(workspace, camera, notices)
        self.opener = Opener(
            workspace, launcher, self.rules, known, scheduler, notices, outbox, sheets
        )
        self.clips = clips = Clips(storage)
        sheets.toggled("build").connect(lambda is_open: clips.refresh() if is_open else None)
        self.clipboard = Clipboard(
            workspace, selection, tools, self.cursor, self.opener, outbox, clips
        )
        self.links = Links(workspace, camera, notices, outbox, sheets, self.panels.linked)
        self.embed_view = EmbedView(workspace, camera, scheduler, self.links)
        workspace.changed.connect(self._watch_for_settling)
        workspace.changed.connect(self._show_labels)

    def _surroundings(self) -> tuple[Box | None, Framing]:
        return self.selection.box, self.camera.view.framing

    def _end_notices(self, change: Change) -> None:
        if change.kind == "open":
            self.notices.move_on()

    def _watch_for_settling(self, change: Change) -> None:
        """Open or not, the Analyse panel says when the pattern has settled."""
        has_run = (
            change.kind == "show" and self.workspace.generation > self.workspace.run.generation
        )
        if has_run and "analyse" not in self.panels and not self.links.is_embedded:
            self.scheduler.later("analyse", lambda: self.panels["analyse"], 0, "background")

    def _show_labels(self, _: Change) -> None:
        if (script := self.workspace.work.script) and script.labels:
            self.panels.set_open("labels", True)

    def _load_panel(self, name: str) -> Panel:
        """Panels are imported when first needed, so that they cost nothing at start-up."""
        match name:
            case "library":
                from lifelab.editor.panels.library import LibraryPanel

                return LibraryPanel(self)
            case "learn":
                from lifelab.editor.panels.learn import LearnPanel

                return LearnPanel(self)
            case "analyse":
                from lifelab.editor.panels.analyse import AnalysePanel

                return AnalysePanel(self)
            case "search":
                from lifelab.editor.panels.search import SearchPanel

                return SearchPanel(self)
            case "python":
                from lifelab.editor.panels.python import PythonPanel

                return PythonPanel(self)
            case "export":
                from lifelab.editor.panels.export import ExportPanel

                return ExportPanel(self)
            case "about":
                from lifelab.editor.panels.about import AboutPanel

                return AboutPanel(self)
            case "caption":
                from lifelab.editor.panels.caption import CaptionPanel

                return CaptionPanel(self)
            case "labels":
                from lifelab.editor.panels.labels import LabelsPanel

                return LabelsPanel(self)
        raise KeyError(name)
