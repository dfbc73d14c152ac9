"""What a tab opens: when it starts, when its worker is restarted, and when its address changes."""

import json
from collections.abc import Callable, Mapping
from typing import NamedTuple

from lifelab.editor import protocol
from lifelab.editor.exchange.reading import Incoming
from lifelab.editor.panels.manager import TABS
from lifelab.editor.parts import Parts
from lifelab.editor.persistence import rules
from lifelab.editor.workspace.gun import GUN
from lifelab.editor.workspace.work import Work
from lifelab.errors import LifeError
from lifelab.formats import link, rle
from lifelab.messages import Message
from lifelab.pattern import Pattern


class Memory(NamedTuple):
    """What a tab remembers through a reload. The first release remembered only an id."""

    work: str = ""
    behind: tuple[str, ...] = ()
    ahead: tuple[str, ...] = ()
    fragment: str = ""
    is_shared: bool = False  # whether Share put that fragment there
    settings: Mapping[str, Mapping[str, str]] = {}  # of panels, such as the exercise that is set

    @staticmethod
    def parse(text: str) -> "Memory":
        try:
            return Memory(**json.loads(text))
        except (ValueError, TypeError):
            return Memory(text)


class Session:
    """A link comes first, then the tab's own work, the last work of any tab, and the gun."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self.has_started = False
        self._opening_work: Work | None = None
        self._reported: Memory | None = None

    @property
    def is_untouched(self) -> bool:
        """Whether a newcomer has yet to do anything with the opening pattern."""
        work = self._parts.workspace.work
        return work is self._opening_work and not (work.history.past or work.history.future)

    def start(self, event: protocol.Start) -> None:
        parts, memory = self._parts, Memory.parse(event["session"])
        parts.links.address = event["address"]
        parts.links.adopt(event["fragment"])

        def begin(new_ids: dict[str, str]) -> None:
            own = new_ids.get(memory.work, memory.work)
            self._begin(event["fragment"], memory._replace(work=own), event["restarted"])

        def take(reading: protocol.Reading) -> None:
            parts.known_rules.take(reading)
            if not event["legacy"]:
                begin({})
                return
            from lifelab.editor.persistence.migration import Migration  # Few starts need it.

            Migration(event["legacy"], parts.outbox, parts.storage, parts.index).run(begin)

        parts.index.refresh(take, [rules.PREFIX])

    def navigate(self, fragment: str, work: str) -> None:
        """The user has changed the address, or gone back or forward to one that had a work open."""
        parts = self._parts

        def open_link() -> None:
            try:
                if incoming := parts.opener.follow(fragment):
                    self._open_link(incoming)
            except LifeError as error:
                parts.opener.report(fragment, error)
            self._adopt(fragment)

        if work and work != parts.workspace.work.id:
            parts.recent.load(work, lambda: self._adopt(fragment), open_link)
        else:
            open_link()

    def recover(self) -> None:
        """Whatever went wrong with what was to be opened, the page starts."""
        if not self.has_started:
            self._open_first([], None, lambda _: self._finish())

    def report(self) -> None:
        """Keep the address, and what the tab remembers, up to date."""
        links, trail, id = self._parts.links, self._parts.trail, self._parts.workspace.work.id
        memory = Memory(id, (*trail.behind,), (*trail.ahead,), links.fragment, links.is_shared)
        memory = memory._replace(settings=self._parts.panels.lasting_settings())
        if self.is_untouched:
            memory = Memory()  # a reload is a first visit still
        outbox = self._parts.outbox
        outbox.send_if_changed(protocol.ADDRESS({"fragment": links.fragment, "work": id}))
        if memory != self._reported:
            self._reported = memory
            outbox.send(
                protocol.SESSION({"text": json.dumps(memory._asdict()) if memory.work else ""})
            )

    def _begin(self, fragment: str, memory: Memory, restarted: bool) -> None:
        parts, incoming, refusal = self._parts, None, None
        try:
            incoming = parts.opener.follow(fragment)
        except LifeError as error:
            refusal = error
        own = [id for id in (*memory.behind, memory.work) if id in parts.index.entries]
        is_reload = restarted or fragment == memory.fragment
        has_left_link = bool(memory.fragment) and not (is_reload or incoming)
        while own and self._is_passed_over(own[-1], has_left_link):
            own.pop()
        is_shared = is_reload and memory.is_shared
        if incoming and not (restarted or is_shared):
            candidates = []
        else:
            candidates = own[-1:] + ([] if incoming else parts.recent.last_edited()[:3])

        def finish(opened: str) -> None:
            ahead = memory.ahead if opened == memory.work else ()
            parts.trail.replace([id for id in own if id != opened], [*ahead])
            for name in memory.settings.keys() & TABS:
                parts.panels[name].follow(memory.settings[name])
            self._adopt(fragment, is_shared=bool(opened) and is_shared)
            if refusal:
                parts.opener.report(fragment, refusal)
            elif restarted:
                message = Message("The engine stopped and was started again, with your work.")
                parts.notices.error(message)  # a plain notice gives way when the pattern settles
            self._finish()

        self._open_first(candidates, incoming, finish)

    def _open_first(
        self, ids: list[str], incoming: Incoming | None, finish: Callable[[str], None]
    ) -> None:
        """Open the first of some stored works that can be, or else the link, or else the gun."""
        parts = self._parts
        if ids:
            parts.recent.load(
                ids[0],
                then=lambda: finish(ids[0]),
                otherwise=lambda: self._open_first(ids[1:], incoming, finish),
                is_use=False,
            )
            return
        nothing = parts.workspace.work
        with parts.notices.reporting():
            if incoming:
                self._open_link(incoming)
        if parts.workspace.work is nothing:
            gun = Pattern(rle.read_runs(GUN, "").tree, name=Message("Gosper glider gun"))
            parts.workspace.start(gun, "scratch")
            self._opening_work = parts.workspace.work
        finish("")

    def _open_link(self, incoming: Incoming) -> None:
        parts = self._parts
        parts.launcher.launch(incoming, "scratch")
        if incoming.is_shared and parts.workspace.work.notes and not parts.links.is_embedded:
            parts.panels.set_open("caption", True)
            parts.panels["caption"].follow({})

    def _finish(self) -> None:
        self.has_started = True
        self._parts.outbox.send(protocol.READY({}))

    def _is_passed_over(self, id: str, has_left_link: bool) -> bool:
        """A lesson that was not edited is not the tab's own work. Nor is a link, once left."""
        entry = self._parts.index.entries[id]
        return entry.kind == "scratch" and (entry.owner == "lesson" or has_left_link)

    def _adopt(self, fragment: str, *, is_shared: bool = False) -> None:
        parts, options = self._parts, link.options(fragment)
        parts.links.adopt(fragment, is_shared=is_shared)
        if options.embed:
            parts.tools.choose("pan")
            parts.panels.show_tab(None)
        elif options.tab and options.tab in TABS:
            parts.panels.show_tab(options.tab)
            parts.panels[options.tab].follow(options.settings)
