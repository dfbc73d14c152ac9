"""The one driver of the editor under pytest: a stand-in for the browser and for `static/js`.

Every event, effect and selector that passes through it is held to the protocol and the HTML.
"""

import time
from collections import defaultdict, deque

from contract import check_elements, check_message
from lifelab import limits
from lifelab.console import calls
from lifelab.editor import protocol
from lifelab.editor.editor import Editor
from lifelab.render.tiling import SQUARES


def apply_write(records, write):
    for key in [key for key in records if key.startswith(tuple(write["remove"]))]:
        del records[key]
    records.update(write["put"])


class Browser:
    """One profile: what its tabs share. While `is_full`, it refuses every write that adds."""

    def __init__(self, local_storage=()):
        self.records, self.local_storage = {}, dict(local_storage)
        self.tabs = []
        self.is_full = False
        self.quota = 0

    def open(self, fragment="", **options):
        return Tab(self, fragment, **options)

    def copy(self):
        """The profile as it is now, to look into without changing it."""
        other = Browser(self.local_storage)
        other.records = dict(self.records)
        return other

    def make_room(self):
        self.is_full = False
        for tab in self.tabs:
            tab.flush()

    def close(self):
        for tab in [*self.tabs]:
            tab.close()


class Tab:
    def __init__(self, browser, fragment="", session="", ceiling=limits.MEMORY_BYTES, clock=None):
        self.browser, self.fragment, self.session, self._ceiling = (
            browser,
            fragment,
            session,
            ceiling,
        )
        self._skipped = 0
        self._clock = clock or (lambda: time.perf_counter() + self._skipped)
        self.unwritten, self.locks, self.history_entry = [], set(), ""
        browser.tabs.append(self)
        self._start()

    def _start(self, restarted=False):
        self.editor = Editor(self._ceiling, self._clock)
        self.parts, self.workspace = self.editor.parts, self.editor.parts.workspace
        self.elements = defaultdict(dict)
        self.effects, self.last = [], {}  # all of them, and the latest of each type
        self.calls, self._inbox = {}, deque()
        legacy = dict(self.browser.local_storage)
        place = {"address": "https://site/", "fragment": self.fragment, "session": self.session}
        self.send("start", **place, legacy=legacy, restarted=restarted)
        assert "ready" in self.last

    def close(self):
        self.editor.close()
        self.browser.tabs.remove(self)

    def reload(self, fragment=None):
        """At once: what the editor has yet to write is lost, as it would be."""
        self.editor.close()
        self.fragment = self.fragment if fragment is None else fragment
        self.unwritten, self.locks = [], set()
        self._start()
        return self

    def restart_worker(self):
        self.editor.close()
        self._start(restarted=True)

    # Events in, updates out

    def send(self, type, /, *, finish=True, **fields):
        self._inbox.append({"type": type, **fields})
        self._deliver()
        while finish and self.parts.scheduler.foreground:
            self.work()

    def work(self):
        self.editor.work()
        self._deliver()

    def frame(self):
        self.editor.frame()
        self._deliver()

    def skip(self, seconds):
        self._skipped += seconds

    def idle(self, seconds=3):
        """Let that long go by, and let every task that is then due run to its end."""
        self.skip(seconds)
        while self.parts.scheduler.wait == 0:
            self.work()

    def _deliver(self):
        self._update()
        while self._inbox:
            check_message(event := self._inbox.popleft(), protocol.EVENTS)
            self.editor.handle(event)
            self._update()

    def _update(self):
        update = self.editor.update()
        for elements in update["elements"], *update["panels"].values():
            check_elements(elements)
            for selector, properties in elements.items():
                self.elements[selector].update(properties)
        for effect in update["effects"]:
            check_message(effect, protocol.EFFECTS)
            self.effects.append(effect)
            self.last[effect["type"]] = effect
            getattr(self, f"_on_{effect['type']}", lambda _: None)(effect)

    def _on_address(self, effect):
        self.fragment, self.history_entry = effect["fragment"], effect["work"]

    def _on_session(self, effect):
        self.session = effect["text"]

    def _on_show_sheet(self, effect):
        if effect["shown"] != (effect["name"] in self.parts.sheets):
            self._inbox.append(effect | {"type": "sheet"})

    def _on_call(self, effect):
        self.calls[effect["worker"]] = effect

    def _on_terminate(self, effect):
        self.calls.pop(effect["worker"], None)

    def _on_drop_legacy(self, effect):
        for key in effect["legacy"]:
            del self.browser.local_storage[key]

    # As store.js and locks.js do

    def _on_write(self, effect):
        self.unwritten.append(effect)
        self.flush()

    def flush(self):
        if self.parts.links.is_embedded:
            return
        writes, self.unwritten = self.unwritten, []
        for write in writes:
            waits = any(write["group"] == earlier["group"] for earlier in self.unwritten)
            if waits or (self.browser.is_full and write["put"]):
                self.unwritten.append(write)
            else:
                apply_write(self.browser.records, write)
        if not self.unwritten:
            self.locks &= {
                self.last.get("lock", {}).get("id"),
                self.last.get("read", {}).get("lock"),
            }

    def _on_lock(self, effect):
        self.locks.add(effect["id"])
        self.last.pop("read", None)

    def _on_read(self, effect):
        records = {} if self.parts.links.is_embedded else dict(self.browser.records)
        for write in self.unwritten:
            apply_write(records, write)
        others = {id for tab in self.browser.tabs if tab is not self for id in tab.locks}
        self.locks |= {effect["lock"]} - others - {""}
        wanted = tuple(effect["prefixes"])
        self._inbox.append(
            {
                "type": "reading",
                "records": {key: value for key, value in records.items() if key.startswith(wanted)},
                "locked": effect["lock"] in self.locks,
                "durable": not self.unwritten,
                "in_use": [*others, *self.locks],
                "quota": self.browser.quota,
            }
        )

    @property
    def saved(self):
        """As `<html data-saved>` has it."""
        return "no" if self.unwritten else "pending" if self.last["saving"]["value"] else "yes"

    # Users' code

    def replies(self, worker):
        """Run the call that a worker was given, and give its replies without delivering them."""
        call, messages = self.calls.pop(worker), []
        calls.answer(call["target"], call["arguments"], messages.append)
        return [{"number": call["number"], "message": message} for message in messages]

    def deliver(self, replies):
        for reply in replies:
            self.send("reply", **reply)
            self.work()

    def run_worker(self, worker):
        self.deliver(self.replies(worker))

    # What a user does

    def do(self, *commands):
        for name in commands:
            self.send("command", name=name)

    def press(self, *keys):
        for key in keys:
            self.send("key", name=key)

    def type(self, field, value, **options):
        self.send(field, value=value, **options)

    def go_to(self, generation):
        self.type("generation", str(generation))

    def open(self, text, name=""):
        self.send("open_files", files=[{"name": name, "data": text.encode()}])

    def start(self, pattern):
        self.open(pattern.to_text("macrocell"))

    def paste(self, text):
        self.send("paste", text=text, onto=False)

    def navigate(self, fragment, work=""):
        self.fragment = fragment
        self.send("navigate", fragment=fragment, work=work)

    def sheet(self, name, shown=True):
        self.send("sheet", name=name, shown=shown)

    def soup(self, density, seed):
        self.type("density", str(density))
        self.type("seed", str(seed))
        self.send("soup")

    def point(self, x, y):
        """The middle of a cell, worked out from `data-view` as an outside program would."""
        left, top, zoom = map(float, self.elements["#grid"]["data-view"].split())
        across, down = (x + 0.5 - left) * zoom, (y + 0.5 - top) * zoom
        if self.view.tiling is SQUARES:
            return across, down
        return across - down / 2, down * 3**0.5 / 2

    def hover(self, x, y):
        self.send("pointer_move", id=1, path=[self.point(x, y)])

    def drag(self, first, *rest, button=0, touch=False):
        points = [self.point(*cell) for cell in (first, *rest)]
        self.send("pointer_down", id=1, point=points[0], button=button, touch=touch)
        for point in points[1:]:
            self.send("pointer_move", id=1, path=[point])
        self.send("pointer_up", id=1, cancelled=False)

    def click(self, x, y):
        self.drag((x, y))

    def tap(self, x, y):
        self.drag((x, y), touch=True)

    def double_click(self, x, y, touch=False):
        for _ in range(2):
            self.drag((x, y), touch=touch)
        self.send("double_click")

    def draw(self, cells):
        for cell in sorted(cells):
            self.click(*cell)

    def select(self, first, last):
        self.do("select")
        self.drag(first, last)

    def listed(self, name):
        """The names and ids of the entries of a list in Files."""
        self.sheet("files")
        items = self.elements[f"#{name}"]["items"]
        self.sheet("files", shown=False)
        button = "[data-event=restore]" if name == "deleted" else "[data-event=reopen]"
        return [(item["strong"]["text"], item[button]["data-id"]) for item in items]

    def clips(self):
        """The ids of the recent clips."""
        self.sheet("build")
        items = self.items("clips")
        self.sheet("build", shown=False)
        return [item["button"]["data-id"] for item in items]

    # What a user sees

    @property
    def pattern(self):
        return self.workspace.pattern

    @property
    def view(self):
        return self.parts.camera.view

    @property
    def cells(self):
        return set(self.pattern.cells())

    @property
    def state(self):
        return self.pattern.tree, str(self.pattern.rule), self.pattern.generation

    @property
    def timeline(self):
        """The state now, and the one that the timeline has at the last edit."""
        run = self.workspace.run
        return {self.state, (run.tree, str(run.rule), run.generation)}

    @property
    def generation(self):
        return int(self.elements["#generation"]["data-value"])

    @property
    def population(self):
        return int(self.elements["#population"]["data-value"])

    @property
    def message(self):
        return self.text("message")

    @property
    def can_undo(self):
        return not self.elements["[data-command=undo]"]["aria-disabled"]

    def text(self, id):
        return self.elements[f"#{id}"]["text"]

    def shows(self, id):
        return not self.elements[f"#{id}"]["hidden"]

    def items(self, id):
        return self.elements[f"#{id}"]["items"]

    def marks(self, panel):
        return list(self.parts.panels[panel].marks())

    def undo_all(self):
        """The state now, and after each Undo until there is none."""
        states = [self.state]
        while self.can_undo:
            self.do("undo")
            states.append(self.state)
        return states


def recoverable(browser):
    """Every state that the lists in Files, and then Undo and Redo, lead a new visitor to."""
    copy, states = browser.copy(), set()
    visitor = copy.open("rle=!")
    for _, id in visitor.listed("recent") + visitor.listed("saved"):
        visitor.send("reopen", id=id)
        work = visitor.workspace.work
        states |= visitor.timeline
        for command, steps in ("redo", work.history.future), ("undo", work.history.past):
            while steps:
                visitor.do(command)
                states |= visitor.timeline
    copy.close()
    return states
