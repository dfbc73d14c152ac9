"""The Library tab: find a classic pattern, then open it or stamp it onto the board."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from lifelab import library
from lifelab.editor import protocol
from lifelab.editor.canvas.cursor import Cursor
from lifelab.editor.canvas.selection import Selection
from lifelab.editor.exchange.launcher import Launcher
from lifelab.editor.exchange.reading import Incoming
from lifelab.editor.page.elements import picture
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.panels.manager import Panel
from lifelab.editor.protocol import Elements, Router
from lifelab.editor.scheduler import Scheduler, Steps
from lifelab.editor.workspace.workspace import Workspace
from lifelab.errors import LifeError
from lifelab.library import Entry
from lifelab.messages import Message
from lifelab.pattern import parse
from lifelab.render.thumbnails import thumbnail

# Until a group is chosen or a word typed, each group shows this many of its entries.
SAMPLE = 4

_THUMBNAILS_AN_UPDATE = 32

Sections = Mapping[str, Sequence[Entry]]  # by group; a list of results has none


class Context(Protocol):
    router: Router
    scheduler: Scheduler
    outbox: Outbox
    workspace: Workspace
    launcher: Launcher
    selection: Selection
    cursor: Cursor


class LibraryPanel(Panel):
    """Thumbnails are drawn in the background, for the entries that are listed."""

    name = "library"

    def __init__(self, context: Context) -> None:
        self._context = context
        self._text = self._group = ""
        self._thumbnails: dict[str, dict[str, str]] = {}
        self._view: Elements = {}
        on = context.router.on
        on(protocol.LIBRARY_SEARCH, lambda event: self._list(event["value"].strip(), self._group))
        on(protocol.LIBRARY_GROUP, lambda event: self._list(self._text, event["value"]))
        on(protocol.LIBRARY_OPEN, lambda event: self._open(library.find(event["id"])))
        on(protocol.LIBRARY_STAMP, lambda event: self._stamp(library.find(event["id"])))

    def opened(self) -> None:
        if not self._view:
            self._list("", "")

    def view(self) -> Elements:
        return self._view

    def _open(self, entry: Entry) -> None:
        self._context.launcher.launch(Incoming(entry.pattern()), "opened")

    def _stamp(self, entry: Entry) -> None:
        selection, pattern = self._context.selection, entry.pattern()
        rule = self._context.workspace.rule
        names = {"name": entry.name, "rule": entry.rule_name}
        if pattern.tree.max_state >= rule.states:
            raise LifeError("{name} needs the states of {rule}: open it instead", **names)
        selection.stamp(pattern.tree, self._context.cursor.place)
        if pattern.rule.transition not in (rule.transition, rule.transition.plain):
            selection.tell(Message("{name} is made for {rule}, not for this rule.", **names))

    def _list(self, text: str, group: str) -> None:
        self._text, self._group = text, group
        found = library.search(text, self._context.outbox.catalogue)
        matching = [entry for entry in found if group in ("", entry.group)]
        samples = {name: library.in_group(name)[:SAMPLE] for name in library.GROUPS}
        sections: Sections = {"": matching} if text or group else samples
        self._view = {
            "#library-group": {"value": group},
            "#library-count": {"text": _tally(len(matching), len(found))},
        }
        self._show(sections)
        self._context.outbox.send(protocol.LIBRARY_REWIND({}))
        self._context.scheduler.start("library", self._drawing(sections), "background")

    def _show(self, sections: Sections) -> None:
        items = [self._section(group, entries) for group, entries in sections.items()]
        self._view = self._view | {"#library-sections": {"items": items}}

    def _drawing(self, sections: Sections) -> Steps:
        listed = (entry for entries in sections.values() for entry in entries)
        missing = [entry for entry in listed if entry.id not in self._thumbnails]
        for number, entry in enumerate(missing, 1):
            pattern = parse(entry.preview) if entry.preview else entry.pattern()
            self._thumbnails[entry.id] = thumbnail(pattern.tree, pattern.rule)
            if number % _THUMBNAILS_AN_UPDATE == 0 or number == len(missing):
                self._show(sections)
            yield None
        return None

    def _section(self, group: str, entries: Sequence[Entry]) -> Elements:
        title = library.GROUPS.get(group, "")
        more = Message("Show all {count}", count=len(library.in_group(group)) if group else 0)
        label = Message("{a}: {b}", a=more, b=title)
        return {
            ".library-heading": {"hidden": not group},
            "h3": {"text": title},
            ".library-more": {"text": more, "aria-label": label, "data-value": group},
            "ul": {"items": [self._card(entry) for entry in entries]},
        }

    def _card(self, entry: Entry) -> Elements:
        facts = [{"": {"text": fact}} for fact in entry.facts]
        stamp = Message("Stamp {name} onto the board", name=entry.name)
        return {
            **picture(self._thumbnails.get(entry.id)),
            ".library-open": {"data-id": entry.id},
            ".library-name": {"text": entry.name},
            ".library-description": {"text": entry.description},
            ".library-facts": {"items": facts},
            ".library-stamp": {"data-id": entry.id, "title": stamp, "aria-label": stamp},
        }


def _tally(listed: int, in_all_groups: int) -> Message:
    if listed == 1:
        return Message("1 pattern")
    if listed:
        return Message("{count} patterns", count=listed)
    if in_all_groups:
        return Message("Nothing matches in this group, but something does in another.")
    return Message("Nothing matches. Try a name, a discoverer, a year, p30 or c/4.")
