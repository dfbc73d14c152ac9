"""Endurance in Chromium: long runs stay under the memory ceiling, and long use leaks nothing."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import NamedTuple

from playwright.sync_api import Page

from bench import work
from bench.browser import built_site, command, open_file, value
from lifelab import limits
from lifelab.wasm.machine import KEPT_PROGRAMS

# Notes each module that the worker compiles from now on, and each memory that grows.
_WATCH = """() => {
    const { Memory, Module } = WebAssembly, { grow } = Memory.prototype, seen = new WeakSet();
    self.memories = [], self.modules = [];
    Memory.prototype.grow = function (pages) {
        if (!seen.has(this)) seen.add(this), memories.push(new WeakRef(this));
        return grow.call(this, pages);
    };
    WebAssembly.Module = new Proxy(Module, { construct(_, parts) {
        const module = new Module(...parts);
        modules.push(new WeakRef(module));
        return module;
    } });
}"""
_LOOK = """async () => {
    for (let i = 0; i < 3; i++) gc(), await new Promise((resolve) => setTimeout(resolve, 100));
    const live = (references) => references.map((each) => each.deref()).filter(Boolean);
    return [live(memories).map(({ buffer }) => buffer.byteLength), live(modules).length];
}"""

_WITH_GC = "--js-flags=--expose-gc"
_PLAYING = "[data-command=play][data-action=pause]"
_SCREENFUL_BYTES = 16 << 20  # what is on its way in or out lies past the ceiling
_PAUSE_SECONDS = 2
_FLAT_BYTES = 16 << 20


class Heap(NamedTuple):
    """Pyodide's own memory, which holds whatever a leaked proxy keeps, is one of the memories."""

    memories: list[int]
    modules: int


def heap(page: Page) -> Heap:
    return Heap(*page.workers[0].evaluate(_LOOK))


def require(holds: bool, failure: str) -> None:
    if not holds:
        raise SystemExit(f"failed: {failure}")


def run_flat_out(name: str, path: Path, minutes: float) -> None:
    with built_site(_WITH_GC) as site, site.visit() as page:
        page.workers[0].evaluate(_WATCH)
        open_file(page, path)
        page.fill("#speed", page.get_attribute("#speed", "max") or "")
        end, slowest = monotonic() + 60 * minutes, 0.0
        while monotonic() < end:
            command(page, "play")
            page.wait_for_timeout(10_000)
            if not page.query_selector(_PLAYING):
                require("memory" in page.inner_text("#message"), f"{name} stopped and said nothing")
                print(f"{name}: {page.inner_text('#message')}")
                break
            asked = monotonic()
            command(page, "play")
            page.wait_for_selector(_PLAYING, state="detached")
            slowest = max(slowest, monotonic() - asked)
        largest, population = max(heap(page).memories), value(page, "#population")
        print(
            f"{name}: generation {value(page, '#generation'):,}, {population:,} cells, "
            f"{largest >> 20:,} MiB, Pause answered within {slowest:.2f} s"
        )
        require(population > 0, f"{name} was lost")
        require(largest <= limits.MEMORY_BYTES + _SCREENFUL_BYTES, f"{name} passed the ceiling")
        require(slowest < _PAUSE_SECONDS, f"{name} was slow to pause")


def churn(folder: Path, rounds: int) -> None:
    """Each round is a load, an edit and a change of rule. The first fifth are to warm up."""
    paths = [work.soup(folder, side, "Life") for side in (24, 40, 56)]
    with built_site(_WITH_GC) as site, site.visit() as page:
        page.workers[0].evaluate(_WATCH)
        for turn in range(rounds):
            if turn == rounds // 5:
                warm = heap(page)
            open_file(page, paths[turn % 3])
            before = value(page, "#population")
            page.click("#grid")
            page.wait_for_selector(f"#population:not([data-value='{before}'])")
            survivals = "".join(str(count) for count in range(9) if turn >> count & 1)
            page.fill("#rule", f"B3/S{survivals}{['', ':T100', ':K100'][turn % 3]}")
            page.press("#rule", "Enter")
            command(page, "step")
            page.wait_for_selector("#generation[data-value='1']")
        last = heap(page)
    growth = sum(last.memories) - sum(warm.memories)
    print(
        f"{rounds:,} loads, edits and changes of rule: memories grew by {growth >> 10:,} KiB, "
        f"from {len(warm.memories)} to {len(last.memories)}; "
        f"modules went from {warm.modules} to {last.modules}"
    )
    require(growth < _FLAT_BYTES, "the heap grew")
    # Each machine keeps some programs, and so does the compiler, in Pyodide's own memory.
    require(last.modules <= len(last.memories) * KEPT_PROGRAMS, "modules leaked")


def main() -> None:
    parser = argparse.ArgumentParser(prog="make soak", description=__doc__)
    parser.add_argument("--minutes", type=float, default=5, help="for each run at top speed")
    parser.add_argument("--rounds", type=int, default=1000)
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        runs = {
            "Seeds soup": work.soup(folder, 64, "Seeds"),
            "unlimited-novelty": work.collected("unlimited-novelty.mc"),
        }
        if options.minutes:
            for run in runs.items():
                run_flat_out(*run, options.minutes)
        if options.rounds:
            churn(folder, options.rounds)


if __name__ == "__main__":
    main()
