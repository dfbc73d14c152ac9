"""The Library tab: find a classic pattern, then open it or stamp it onto the board."""

from collections.abc import Generator
from typing import TYPE_CHECKING

from lifelab import library
from lifelab.editor.panels import Panel
from lifelab.errors import LifeError
from lifelab.library import Entry
from lifelab.messages import Message
from lifelab.render.thumbnails import thumbnail
from lifelab.rule import Rule

if TYPE_CHECKING:
    from lifelab.editor import Editor

# Until a group is chosen or a word typed, each group shows this many of its entries.
SAMPLE = 4


class LibraryPanel(Panel):
    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor)
        self._text = self._group = ""
        self._cards = [_card(entry) for entry in library.entries()]
        self._list()
        editor.jobs.start("library", self._draw_thumbnails(), background=True)

    def on_search(self, value: str) -> None:
        self._text = value.strip()
        self._list()

    def on_group(self, value: str) -> None:
        self._group = value
        self._list()

    def on_open(self, id: str) -> None:
        self.editor.open(library.find(id).pattern())

    def on_stamp(self, id: str) -> None:
        entry = library.find(id)
        pattern, rule = entry.pattern(), self.editor.rule.with_grid(None)
        names = {"name": entry.name, "rule": _rule_name(entry)}
        if pattern.tree.max_state >= rule.states:
            raise LifeError("{name} needs the states of {rule}: open it instead", **names)
        self.editor.stamp(pattern.tree)
        if pattern.rule != rule:
            self.editor.notify(Message("{name} is made for {rule}, not for this rule.", **names))

    def view(self) -> dict[str, object]:
        return {
            "cards": self._cards,
            "sections": self._sections,
            "#library-group": {"value": self._group},
            "#library-count": {"text": self._count},
        }

    def _list(self) -> None:
        found = library.search(self._text, self.editor.catalogue)
        ids = [entry.id for entry in found if self._group in ("", entry.group)]
        narrowed = self._text or self._group
        self._sections = [{"ids": ids}] if narrowed else list(map(_sample, library.GROUPS))
        self._count = self._tally(len(ids), len(found))

    @staticmethod
    def _tally(listed: int, in_all_groups: int) -> Message:
        if listed == 1:
            return Message("1 pattern")
        if listed:
            return Message("{count} patterns", count=listed)
        if in_all_groups:
            return Message("Nothing matches in this group, but something does in another.")
        return Message(
            "Nothing matches. Try a name, a discoverer, a year, or a period such as p30."
        )

    def _draw_thumbnails(self) -> Generator[None, None, None]:
        groups = [library.in_group(group) for group in library.GROUPS]
        samples = [entry for group in groups for entry in group[:SAMPLE]]
        for entry in samples + [entry for group in groups for entry in group[SAMPLE:]]:
            self.post("thumbnail", {"id": entry.id, "picture": thumbnail(entry.pattern().tree)})
            yield


def _sample(group: str) -> dict[str, object]:
    entries = library.in_group(group)
    return {
        "group": group,
        "title": library.GROUPS[group],
        "more": Message("Show all {count}", count=len(entries)),
        "ids": [entry.id for entry in entries[:SAMPLE]],
    }


def _card(entry: Entry) -> dict[str, object]:
    rule = _rule_name(entry) if entry.group == "other-rules" else None
    credit = ", ".join(str(part) for part in (entry.discoverer, entry.year) if part)
    return {
        "id": entry.id,
        "name": entry.name,
        "description": entry.description,
        "facts": [fact for fact in (rule, _behaviour(entry), credit) if fact],
        "stamp": Message("Stamp {name} onto the board", name=entry.name),
    }


def _behaviour(entry: Entry) -> Message | None:
    if entry.lifespan:
        return Message("Lasts {count:,} generations", count=entry.lifespan)
    if entry.period and entry.kind != "still life":
        return Message("Period {period}", period=entry.period)
    return None


def _rule_name(entry: Entry) -> str:
    return Rule.parse(entry.rule).name or entry.rule
