"""The Search tab: a soup search in a pool of workers, and the hauls that it has made."""

import os
from collections.abc import Iterable
from typing import Protocol

from lifelab.analysis.lab import Job
from lifelab.editor import protocol
from lifelab.editor.canvas.camera import Camera
from lifelab.editor.canvas.overlay import Mark
from lifelab.editor.page.notices import Notices
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.page.workers import UserProgram, Workers
from lifelab.editor.panels.manager import Panel
from lifelab.editor.panels.search.finder import Finder
from lifelab.editor.panels.search.pool import SearchPool
from lifelab.editor.panels.search.records import Record, Records, id_of
from lifelab.editor.panels.search.table import PAGE_ROWS, Table, as_spreadsheet
from lifelab.editor.persistence.storage import Storage
from lifelab.editor.protocol import Elements, Router
from lifelab.editor.scheduler import Scheduler
from lifelab.editor.workspace.workspace import Workspace
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.soups.batch import Search

_PROGRAM = "search"
_PUBLISH, _TABLE = "search-publish", "search-table"
_PUBLISH_SECONDS = 0.5
_KINDS_A_SECOND = 2000  # a haul of many kinds is shown less often, to leave time for the board
_SHOWN_UNSETTLED = 3


class Context(Protocol):
    router: Router
    scheduler: Scheduler
    outbox: Outbox
    notices: Notices
    workers: Workers
    programs: dict[str, UserProgram]
    storage: Storage
    workspace: Workspace
    camera: Camera


class SearchPanel(Panel):
    """It shows a haul only as it stores it, so a reload loses nothing that was on the screen."""

    name = "search"

    def __init__(self, context: Context) -> None:
        self._context, self._scheduler = context, context.scheduler
        self._records = Records(context.storage)
        self._finder = Finder(context.workspace, self._scheduler, context.camera, context.notices)
        self._record: Record | None = None
        self._table = Table()
        self._pool: SearchPool | None = None
        self._workers = 1
        self._rate: float | None = None
        self._is_held = self._is_deleting = False
        self._error: str = ""
        on = context.router.on
        on(protocol.SEARCH_START, lambda event: self._begin(event["symmetry"], event["seed"]))
        on(protocol.SEARCH_TOGGLE, lambda _: self._toggle())
        on(protocol.SEARCH_WORKERS, lambda event: self._set_workers(int(event["value"])))
        on(protocol.SEARCH_HAUL, lambda event: self._choose(event["value"]))
        on(protocol.SEARCH_OBJECT, lambda event: self._open_object(event["code"]))
        on(protocol.SEARCH_SOUP, lambda event: self._open_soup(int(event["id"])))
        on(protocol.SEARCH_HOLD, lambda event: self._hold(event["value"]))
        on(protocol.SEARCH_MORE, lambda _: self._show_more())
        on(protocol.SEARCH_SAVE_CSV, lambda _: self._save_csv())
        on(protocol.SEARCH_DELETE, lambda _: self._delete())

    def opened(self) -> None:
        self._is_held = self._is_deleting = False
        if self._pool:
            self._update_table()
        else:
            self._records.refresh(lambda: self._choose(self._id))

    def marks(self) -> Iterable[Mark]:
        return self._finder.marks()

    @property
    def _id(self) -> str:
        return id_of(self._record.search) if self._record else ""

    def _begin(self, symmetry: str, seed: str) -> None:
        """Start a search in the board's rule. An empty seed stands for a random one."""
        self._run(
            Search.checked(
                self._context.workspace.rule, symmetry, seed.strip() or f"k_{os.urandom(4).hex()}_"
            )
        )
        self._context.outbox.resend("search-new")  # which closes, though the user has opened it

    def _toggle(self) -> None:
        if self._pool:
            self._stop()
        elif self._record:
            self._run(self._record.search)

    def _run(self, search: Search) -> None:
        """Go on from as far as any tab has got."""

        def start() -> None:
            context = self._context
            known = [self._records.by_id.get(id_of(search)), self._record, Record.empty(search)]
            same = (each for each in known if each and each.search == search)
            record = max(same, key=lambda each: each.haul.soups)
            self._show(record)
            self._pool = SearchPool(
                context.workers, self._scheduler.clock, record, self._progressed, self._crashed
            )
            self._pool.resize(self._workers)
            context.programs[_PROGRAM] = UserProgram(
                Message("A soup search is running."), self._stop, drives=False, is_background=True
            )

        self._stop()
        self._records.refresh(start)

    def _stop(self) -> None:
        self._is_deleting = False
        if self._pool:
            self._pool.stop()
            self._publish()
            self._pool = self._rate = None
            del self._context.programs[_PROGRAM]
            self._update_table()

    def _crashed(self, reason: str) -> None:
        self._stop()
        self._error = Message("The search stopped working: {reason}", reason=reason)

    def _progressed(self) -> None:
        kinds = len(self._record.haul.census) if self._record else 0
        self._scheduler.later(_PUBLISH, self._publish, _PUBLISH_SECONDS + kinds / _KINDS_A_SECOND)

    def _publish(self) -> None:
        if self._pool and (record := self._pool.collect()) is not self._record:
            self._record, self._rate = record, self._pool.rate
            self._records.save(record)
            self._update_table()

    def _set_workers(self, count: int) -> None:
        self._workers = count
        if self._pool:
            self._pool.resize(count)

    def _choose(self, id: str) -> None:
        """Show that haul, or else the latest."""
        self._stop()
        latest = next((record for _, record in self._records.newest_first()), None)
        self._show(self._records.by_id.get(id, latest))

    def _show(self, record: Record | None) -> None:
        if not (record and self._record and record.search == self._record.search):
            self._table = Table()
        self._record, self._error = record, ""
        self._scheduler.cancel(_TABLE)
        self._update_table()

    def _update_table(self) -> None:
        if self.is_open and _TABLE not in self._scheduler:
            self._scheduler.start(_TABLE, self._updating_table(), "background")

    def _updating_table(self) -> Job[None]:
        """Until it has caught up, as the haul may grow meanwhile."""
        shown = None
        while self._record and self._record is not shown:
            shown, keep_order = self._record, self._is_held and self._pool is not None
            yield from self._table.update(shown.haul, keep_order=keep_order)

    def _hold(self, is_held: bool) -> None:
        self._is_held = is_held
        self._update_table()

    def _show_more(self) -> None:
        self._table.length += 2 * PAGE_ROWS
        self._is_held = False
        self._scheduler.cancel(_TABLE)
        self._update_table()

    def _open_object(self, code: str) -> None:
        if self._record and code in self._record.haul.census:
            self._finder.open(self._record.search, self._record.haul.first_soup[code], code)

    def _open_soup(self, number: int) -> None:
        if self._record:
            self._finder.open(self._record.search, number)

    def _save_csv(self) -> None:
        if self._record:
            outbox = self._context.outbox
            text = "\ufeff" + as_spreadsheet(self._record.haul, outbox.translate)
            outbox.send(protocol.SAVE_FILE({"filename": "haul.csv", "text": text}))

    def _delete(self) -> None:
        """It cannot be undone, so it takes two presses."""
        if not self._is_deleting:
            self._is_deleting = True
        elif self._record:
            self._stop()
            self._records.delete(self._id)
            self._choose("")

    def view(self) -> Elements:
        record, rule = self._record, self._context.workspace.rule
        return {
            "#search-hint": {"hidden": record is not None},
            "#search-new": {"open": record is None},
            "#search-start": {
                "text": Message("Search {rule}", rule=str(rule)),
                "class": None if record else "primary",
            },
            "#search-haul": {"hidden": record is None},
            "#search-error": {"text": self._error},
            **(self._controls(record) | self._facts(record) | self._rows(record) if record else {}),
        }

    def _controls(self, record: Record) -> Elements:
        others = dict(self._records.newest_first())
        searches = {self._id: record.search} | {id: each.search for id, each in others.items()}
        options = [
            {"": {"value": id, "text": f"{rule} · {symmetry} · {seed}"}}
            for id, (rule, symmetry, seed) in searches.items()
        ]
        return {
            "#search-hauls": {"items": options, "value": self._id},
            "#search-toggle": {"text": Message("Stop") if self._pool else Message("Continue")},
            "#search-csv": {"disabled": not record.haul.census},
            "#search-delete": {
                "text": Message("Delete for good?") if self._is_deleting else Message("Delete")
            },
        }

    def _facts(self, record: Record) -> Elements:
        haul, rate = record.haul, self._rate
        speed = Message("starting…") if self._pool else Message("stopped")
        if rate is not None:
            speed = Message("{rate} a second", rate=f"{rate:,.{int(rate < 10)}f}")
        soup, lifespan, _ = haul.contenders[0] if haul.contenders else (None, 0, 0)
        unsettled = [
            {
                "": {
                    "data-id": str(number),
                    "text": Message("soup {number}", number=readable(number)),
                }
            }
            for number in haul.unsettled[:_SHOWN_UNSETTLED]
        ]
        return {
            "#search-soups": {"text": readable(haul.soups), "data-value": str(haul.soups)},
            "#search-rate": {"text": speed, "data-value": f"{rate or 0:.1f}"},
            "#search-objects": {
                "text": Message(
                    "{count} of {kinds} kinds",
                    count=readable(haul.census.total()),
                    kinds=readable(len(haul.census)),
                )
            },
            "#search-longest": {"hidden": soup is None},
            "#search-longest button": {
                "data-id": str(soup.number if soup else 0),
                "text": Message("{count} generations", count=readable(lifespan)),
            },
            "#search-unsettled": {"hidden": not record.unsettled},
            "#search-unsettled-count": {"text": readable(record.unsettled)},
            "#search-unsettled-soups": {"items": unsettled},
        }

    def _rows(self, record: Record) -> Elements:
        marked, rows = self._finder.marked_code(record.search), self._table.rows
        items = [
            row | {"button": {"data-code": code, "aria-pressed": code == marked}}
            for code, row in rows.items()
        ]
        return {
            "#search-table": {"hidden": not rows},
            "#search-rows": {"items": items},
            "#search-more": {"hidden": len(record.haul.census) <= self._table.length},
        }
