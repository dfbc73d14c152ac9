"""A stand-in for the browser: it sends an editor the page's events, and applies its updates."""

from collections import defaultdict

import pytest

from lifelab import formats, limits
from lifelab.editor import Editor


class Tab:
    def __init__(self, fragment="", storage=None, ceiling=limits.MEMORY_BYTES, **start):
        self.editor = Editor(ceiling)
        self.storage = {} if storage is None else storage
        self.fragment, self.full = fragment, False
        self.elements = defaultdict(dict)
        self.last = {}  # the latest effect of each type
        self.remembered = {}
        self.send("language", language="en", catalogue={})
        self.send("start", address="site/", fragment=fragment, stored=dict(self.storage), **start)

    def send(self, type, *, finish=True, **details):
        self.editor.handle({"type": type, **details})
        while finish and self.editor.jobs.foreground:
            self.editor.work()
        self.apply()

    def apply(self):
        update = self.editor.update()
        for selector, properties in update["elements"].items():
            self.elements[selector].update(properties)
        for effect in update["effects"]:
            self.last[effect["type"]] = effect
            if effect["type"] == "address":
                self.fragment = effect["fragment"]
            elif effect["type"] == "remember":
                self.remembered.update(effect)
            elif effect["type"] == "store":
                self.store(effect["changes"])

    def store(self, changes):
        if self.full:
            self.send("not_stored", held={key: self.storage.get(key, "") for key in changes})
            return
        self.storage.update(changes)
        for key in [key for key, value in changes.items() if not value]:
            del self.storage[key]

    def idle(self):
        self.editor.finish()
        self.apply()

    def do(self, *commands):
        for name in commands:
            self.send("command", name=name)

    def press(self, *keys):
        for key in keys:
            self.send("key", key=key)

    def type(self, field, value, **options):
        self.send(field, value=value, **options)

    def point(self, x, y):
        """The middle of a cell, worked out from `data-view` as an outside program would."""
        left, top, zoom = map(float, self.elements["#grid"]["data-view"].split())
        return (x + 0.5 - left) * zoom, (y + 0.5 - top) * zoom

    def drag(self, first, *rest, button=0, touch=False):
        points = [self.point(*cell) for cell in (first, *rest)]
        self.send("pointer_down", id=1, point=points[0], button=button, touch=touch)
        for point in points[1:]:
            self.send("pointer_move", id=1, path=[point])
        self.send("pointer_up", id=1)

    def click(self, x, y):
        self.drag((x, y))

    def select(self, first, last):
        self.do("select")
        self.drag(first, last)

    @property
    def cells(self):
        return {(x, y) for x, y, _ in self.editor.pattern.tree.cells()}

    @property
    def state(self):
        pattern = self.editor.pattern
        return pattern.tree, str(pattern.rule), pattern.generation

    @property
    def generation(self):
        return int(self.elements["#generation"]["data-value"])

    @property
    def message(self):
        return self.last.get("notice", {}).get("text", "")


@pytest.fixture
def new_tab():
    tabs = []

    def new_tab(*arguments, **options):
        tabs.append(Tab(*arguments, **options))
        return tabs[-1]

    yield new_tab
    for tab in tabs:
        tab.editor.close()


@pytest.fixture
def glider(new_tab):
    """A tab that a link has opened on a glider, with its corner at (0, 0)."""
    return new_tab("rle=bo$2bo$3o!")


@pytest.fixture
def cells_of():
    return lambda text, x=0, y=0: {(x + i, y + j) for i, j, _ in formats.read(text).tree.cells()}
