"""Whatever two tabs do, in whatever order, nothing is raised and nothing drawn is out of reach."""

from itertools import islice

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from driver import Browser, recoverable
from lifelab.console import script
from lifelab.editor import commands, protocol
from lifelab.editor.panels.learn import SECTIONS
from lifelab.editor.panels.manager import TABS
from lifelab.editor.workspace.rules import EDGES
from lifelab.teaching import practice
from solutions import SOURCE

one_of = st.sampled_from
flags, tabs, pointers = st.booleans(), st.integers(0, 1), st.integers(0, 1)
points = st.tuples(st.integers(-20, 220), st.integers(-20, 170))
TABLE = (
    "@RULE Mine\n@TABLE\nn_states:256\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,255\n"
)
SCRIPT = '[[ AUTOSTART GPS 9 STEP 2 STOP 3 LOOP 5 X 1 LABEL 0 0 8 "a" PASTE o! ]]'
texts = one_of(
    [
        f"x = 3, y = 1\n3o!\n{SCRIPT}",
        *("3o!", "bo$2bo$3o!", "x = 2, y = 1, rule = /2/3\nAB!", "0 1\n1 1", "prose", "!"),
        *("x = 6, y = 1, rule = LifeHistory\nABCDEF!", f"x = 2, y = 1, rule = Mine\nAyO!\n{TABLE}"),
    ]
)
links = one_of(["rle=2o$2o!", "v1=cut", "", "pattern=glider&tab=learn", "rule=B36/S23:T9,9"])
RULES = ["Life", "B36/S23:T9,7", "/2/3", "B0/S2", "B2/S34H:P0,12", "B3/S23:S8", "nonsense", ""]
RULES += ["LifeSuper", "LifeInvestigator:T9,7", "W31:P9,9", "WireWorld:K8*,8", "B2o/S2mH", "Mine"]
RULES += ["R2,C3,S2-5,B4-5,NN", "R12,C0,S1-9,B90-99:T30,30"]
PRESETS = ["Life", "Brian's Brain", "AntiLife", "LifeHistory", "Rule 30", "WireWorld", "Majority"]
PRESETS += ["rule:Mine"]
SCRIPTS = ["show(board.advance(1))", "for n in 1, 2, 3: show(Pattern([(n, n)]))", "1 / 0"]
SHEETS = ["files", "share", "board", "soup", "about", "help", "build"]
PLACE = {"row": one_of("03"), "column": one_of("09")}
PALETTE = dict.fromkeys(["dead", "live", "fading", "old", "trail", "lines", "outside"], 0)

FIELDS = {
    "surroundings": {"palette": st.just(PALETTE), "reduced_motion": flags, "apple": flags},
    "language": {"catalogue": one_of([{}, {"Untitled": "無題"}])},
    "resize": {"width": one_of([1, 200]), "height": st.just(150), "ratio": one_of([1, 1.5])},
    "notice": {"text": st.just("{}"), "error": flags},
    "sheet": {"name": one_of(SHEETS), "shown": flags},
    "tab": {"name": one_of(["", *TABS])},
    "pointer_down": {
        "id": pointers,
        "point": points,
        "button": one_of([0, 1]),
        "touch": flags,
        "shift": flags,
    },
    "pointer_move": {"id": pointers, "path": st.lists(points, min_size=1, max_size=2)},
    "pointer_up": {"id": pointers, "cancelled": flags},
    "wheel": {"point": points, "pixels": st.integers(-300, 100)},
    "cursor": {"value": flags},
    "key": {"name": one_of(sorted(commands.BY_KEY))},
    "command": {"name": one_of(sorted(commands.BY_NAME))},
    "generation": {"value": one_of(["+3", "-2", "0", "20", "x"])},
    "timeline": {"value": one_of("0159")},
    "speed": {"value": one_of("057")},
    "rule": {"value": one_of(RULES)},
    "preset": {"value": one_of(PRESETS)},
    "edges": {"value": one_of(["infinite", *EDGES])},
    "board": {"width": one_of("0159"), "height": one_of("027"), "shift": one_of("01")},
    "density": {"value": one_of(["10", "x"])},
    "seed": {"value": one_of(["1", "x"])},
    "pen": {"value": one_of("0126x")},
    "colouring": {"value": one_of(["plain", "age", "trails"])},
    "lines": {"value": flags},
    "major_lines": {"value": flags},
    "place": {"text": one_of(["3, -2", "1e30 5", "x"])},
    "hexagons": {"value": flags},
    "open_files": {
        "files": st.lists(texts.map(lambda text: {"name": "f", "data": text.encode()}), max_size=2)
    },
    "open_text": {"text": texts},
    "paste": {"text": texts, "onto": flags},
    "download": {"format": one_of(["rle", "cells"])},
    "storage": {"news": one_of(["changed", "rules", "full", "lost"])},
    "save": {"name": one_of(["", "A"])},
    "link_plays": {"value": flags},
    "about.title": {"text": one_of(["", "A"])},
    "about.notes": {"notes": one_of(["", "a\nb", "[[ X"]), "script": one_of(["", SCRIPT])},
    **{f"about.{name}": {"value": flags} for name in ("autostart", "view", "pace")},
    **{f"about.{name}": {"value": one_of(["", "0", "3", "x"])} for name in ("stop", "loop")},
    "labels.choose": {"index": one_of("019")},
    "labels.text": {"text": one_of(["", '"a" ]]'])},
    "labels.drag": {"point": points},
    "labels.nudge": {"right": one_of([-1, 1]), "down": st.just(0)},
    "learn.starter": {"value": one_of(["class", "program"])},
    "library.search": {"value": one_of(["", "toad"])},
    "library.group": {"value": one_of(["", "guns"])},
    "library.open": {"id": one_of(["glider", "brians-brain-ship"])},
    "library.stamp": {"id": one_of(["glider", "brians-brain-ship"])},
    "learn.section": {"name": one_of(SECTIONS)},
    "learn.preview": {"value": flags},
    "learn.pointing": {"value": flags},
    "learn.point": PLACE,
    "learn.toggle": PLACE,
    "learn.resize": {"rows": one_of(["-1", "1"])},
    "learn.tour": {"by": one_of(["-1", "1", "4"])},
    "learn.code": {"source": one_of([SOURCE, ""])},
    "learn.check": {"source": st.just(SOURCE)},
    "learn.typed_matrix": {"text": one_of(["01/11", "0 2", ""])},
    "learn.rule": {"value": one_of(["B3/S23", "Lfie", "WireWorld", "Bosco"])},
    "learn.edges": {"value": one_of(["dead", "torus"])},
    "learn.function": {"value": st.just("next_state")},
    "learn.files": {"files": st.just([{"name": "a.py", "data": b"1 / 0"}])},
    "learn.drive": {"on": one_of(["soup", "board"])},
    "analyse.choose": {"code": one_of(["xq4_153", "xs4_33"])},
    "search.start": {"symmetry": one_of(["C1", "D8_1"]), "seed": one_of(["", "a"])},
    "search.workers": {"value": one_of("12")},
    "search.haul": {"value": st.just("gone")},
    "search.object": {"code": one_of(["xs4_33", "none"])},
    "search.soup": {"id": one_of("07")},
    "search.hold": {"value": flags},
    "python.run": {"source": one_of(SCRIPTS)},
    "export.strip": {"count": one_of("2x"), "step": st.just("1")},
    "export.gif": {
        "generations": one_of("2x"),
        "step": st.just("1"),
        "rate": st.just("5"),
        "seamless": st.just(False),
    },
} | {name: {} for name, event in protocol.EVENTS.items() if event.fields is protocol.Nothing}
del FIELDS["purge"]  # It is the one way to destroy work, and the user asks for it.
del FIELDS["double_click"]  # It takes back its own two clicks, so the three go together.
# These have rules of their own, or are the driver's to send.
OTHERS = {"start", "navigate", "reading", "reply", "reopen", "delete", "restore", "purge"}
OTHERS |= {"double_click", "paste_clip"}

events = st.one_of(
    st.fixed_dictionaries({"type": st.just(name), **fields}) for name, fields in FIELDS.items()
)
EDITS = ["random", "clear", "undo", "redo", "reset", "back", "step", "play", "flip-x", "share"]
EDITS += ["markings", "next-state"]
BUILDING = ["advance-selection", "rewind-selection", "advance-outside", "shrink", "move", "toggle"]
BUILDING += ["paste-mode", "copy", "cut", "line", "flood", "select-all", "select-object", "undo"]


class TwoTabs(RuleBasedStateMachine):
    """`made` has each board that the user drew or opened while storage was taking writes."""

    def __init__(self):
        super().__init__()
        self.browser = Browser()
        self.tabs = [self.open(), self.open()]
        self.made, self.unwritten = set(), [set(), set()]

    def open(self, fragment=""):
        return self.prepared(self.browser.open(fragment))

    def prepared(self, tab):
        tab.send("resize", width=200, height=150, ratio=1)
        tab.type("seed", "1")
        return tab

    def act(self, number, action):
        """Do something in a tab, and note what that drew or opened."""
        tab = self.tabs[number]
        run, work, was_full = tab.workspace.run, tab.workspace.work, self.browser.is_full
        action(tab)
        tab.work()
        now = tab.workspace
        is_opened = now.work is not work and now.work.is_listed and now.work.owner == "user"
        is_finished = now.history.group is None and now.run.generation == now.generation
        if now.run is not run and (now.run.is_drawn or is_opened) and is_finished:
            (self.unwritten[number] if was_full else self.made).add(tab.state)

    @rule(tab=tabs, events=st.lists(events, min_size=1, max_size=4))
    def send(self, tab, events):
        for event in events:
            self.act(
                tab, lambda tab, event=event: tab.send(event["type"], finish=False, **fields(event))
            )

    @rule(tab=tabs, start=points, end=points)
    def draw(self, tab, start, end):
        def stroke(tab):
            tab.do("draw")
            tab.send("pointer_down", id=0, point=start, button=0, touch=False)
            tab.send("pointer_move", id=0, path=[end])
            tab.send("pointer_up", id=0, cancelled=False)

        self.act(tab, stroke)

    @rule(tab=tabs, names=st.lists(one_of(EDITS), min_size=1, max_size=3))
    def command(self, tab, names):
        for name in names:
            self.act(tab, lambda tab, name=name: tab.send("command", name=name, finish=False))

    @rule(tab=tabs, place=st.integers(0, 9), names=st.lists(one_of(BUILDING), max_size=4))
    def build(self, tab, place, names):
        for cell in sorted(islice(self.tabs[tab].pattern, 10))[place : place + 1]:
            self.act(tab, lambda tab, cell=cell: tab.double_click(*cell))
        self.command(tab, names)

    @rule(tab=tabs, place=st.integers(0, 2))
    def paste_a_clip(self, tab, place):
        for id in self.tabs[tab].clips()[place : place + 1]:
            self.tabs[tab].send("paste_clip", id=id)
            self.command(tab, ["toggle"])

    @rule(tab=tabs, seconds=one_of([0, 0.5, 3]))
    def let_time_pass(self, tab, seconds):
        self.tabs[tab].skip(seconds)
        self.tabs[tab].frame()
        self.tabs[tab].work()

    @rule(tab=tabs, replies=st.integers(1, 6))
    def let_code_run(self, tab, replies):
        tab = self.tabs[tab]
        for worker in [*tab.calls]:
            if worker in tab.calls:
                tab.deliver(tab.replies(worker)[:replies])

    @rule(tab=tabs, which=one_of(["recent", "saved"]), place=st.integers(0, 4), deletes=flags)
    def use_files(self, tab, which, place, deletes):
        for _, id in self.tabs[tab].listed(which)[place : place + 1]:
            if deletes:
                self.tabs[tab].send("delete", id=id)
                self.tabs[tab].send("restore", id=id)
            else:
                self.act(tab, lambda tab, id=id: tab.send("reopen", id=id))

    @rule(tab=tabs, fragment=links, goes_back=flags)
    def navigate(self, tab, fragment, goes_back):
        tab = self.tabs[tab]
        entry = tab.fragment, tab.history_entry
        tab.navigate(fragment)
        if goes_back:
            tab.navigate(*entry)

    @rule(tab=tabs, how=one_of(["reload", "link", "close"]), fragment=links)
    def leave(self, tab, how, fragment):
        """What storage has refused is lost, but only if the page was saying so."""
        old = self.tabs[tab]
        if old.saved != "no":
            self.made |= self.unwritten[tab]
        self.unwritten[tab] = set()
        if how == "close":
            old.close()
            self.tabs[tab] = self.open()
        else:
            self.prepared(old.reload(fragment if how == "link" else None))

    @rule(tab=tabs)
    def restart_the_worker(self, tab):
        self.tabs[tab].restart_worker()
        self.prepared(self.tabs[tab])

    @precondition(lambda self: not self.browser.is_full)
    @rule()
    def fill_storage(self):
        self.browser.is_full = True

    @precondition(lambda self: self.browser.is_full)
    @rule()
    def make_room(self):
        self.browser.make_room()
        self.made = self.made.union(*self.unwritten)

    @invariant()
    def the_page_can_be_drawn_and_no_two_tabs_write_one_work(self):
        for tab in self.tabs:
            tab.editor.overlay()
            assert tab.population == tab.pattern.population or tab.workspace.player.jumping
        assert not self.tabs[0].locks & self.tabs[1].locks

    def teardown(self):
        """All that was made is there for a visitor, even with the tabs gone and storage full."""
        try:
            assert self.made <= recoverable(self.browser)
        finally:
            self.browser.close()


def fields(event):
    return {key: value for key, value in event.items() if key != "type"}


def test_the_machine_sends_every_event():
    assert FIELDS.keys() | OTHERS == protocol.EVENTS.keys()


@pytest.mark.parametrize("examples", [5, pytest.param(250, marks=pytest.mark.slow)])
def test_nothing_drawn_is_out_of_reach(examples, monkeypatch):
    monkeypatch.setattr(script, "SECONDS_PER_SHOW", 0)
    monkeypatch.setattr(practice, "check_source", lambda **_: {"passed": True, "name": "f"})
    monkeypatch.setattr(practice, "race", lambda **_: {"learner": 1, "engine": 2})
    options = {"stateful_step_count": 50, "suppress_health_check": list(HealthCheck)}
    run_state_machine_as_test(TwoTabs, settings=settings(max_examples=examples, **options))
