"""What the page does with few cells that lie far apart, each in a tile of its own."""

import random
from pathlib import Path
from time import perf_counter

from bench.browser import Site, command, open_file
from lifelab import Pattern

CELLS, SIDE = 10_000, 10**6

_UNION = """from time import perf_counter
other, began = board.flip("x").translate(3, 5), perf_counter()
board | other
print("seconds", perf_counter() - began)"""


def pattern_file(folder: Path) -> Path:
    rng, path = random.Random(1), folder / "scattered.rle"
    cells = [(rng.randrange(SIDE), rng.randrange(SIDE)) for _ in range(CELLS)]
    path.write_text(Pattern(cells).to_text())
    return path


def share(site: Site, path: Path) -> float:
    with site.visit() as page:
        open_file(page, path)
        page.wait_for_selector("html[data-saved=yes]", state="attached")
        began = perf_counter()
        command(page, "share")
        page.wait_for_url("**/#v*")
        return perf_counter() - began


def macrocell(site: Site, path: Path) -> float:
    with site.visit() as page:
        open_file(page, path)
        page.wait_for_selector("html[data-saved=yes]", state="attached")
        page.click("[popovertarget=files]")
        page.select_option("#format", "macrocell")
        with page.expect_download():
            began = perf_counter()
            page.click("form[data-event=download] button")
        return perf_counter() - began


def union(site: Site, path: Path) -> float:
    """With its own mirror image, in the console."""
    with site.visit("#tab=python") as page:
        open_file(page, path)
        page.fill("#python-code .cm-content", _UNION)
        page.click("#python-run")
        page.wait_for_selector("#python-output:has-text('seconds')")
        return float(page.inner_text("#python-output").split()[-1])
