"""What is measured in the page. Times come from the page's own clock, in seconds."""

import gzip
from pathlib import Path
from statistics import quantiles

from bench import work
from bench.browser import Site, command, open_file, value
from bench.peers import Timing
from bench.work import Job

# From the next event of a kind to the first frame in which a selector matches.
_STOPWATCH = """([type, selector]) => {
    window.stopwatch = new Promise((resolve) => addEventListener(type, ({ timeStamp }) => {
        const observer = new MutationObserver(() => {
            if (!document.querySelector(selector)) return;
            observer.disconnect();
            requestAnimationFrame(() => resolve((performance.now() - timeStamp) / 1000));
        });
        observer.observe(document, { subtree: true, attributes: true, childList: true });
    }, { capture: true, once: true }));
}"""

# The worker sends a new generation with each frame that it has drawn.
_FRAME_RATE = """(seconds) => new Promise((resolve) => {
    const seen = new Set(), field = document.querySelector("#generation");
    new MutationObserver(() => seen.add(field.dataset.value)).observe(field, { attributes: true });
    setTimeout(() => resolve(seen.size / seconds), 1000 * seconds);
})"""

# Arrow keys pan, and the worker reports the new view. The picture follows within a frame.
_LATENCIES = """async (count) => {
    const grid = document.querySelector("#grid"), times = [];
    for (let i = 0; i < count; i++) {
        await new Promise((resolve) => setTimeout(resolve, 5 + (i * 7) % 17));
        const view = grid.dataset.view, began = performance.now();
        await new Promise((resolve) => {
            const observer = new MutationObserver(() => {
                if (grid.dataset.view === view) return;
                observer.disconnect();
                requestAnimationFrame(resolve);
            });
            observer.observe(grid, { attributes: true });
            const key = i % 2 ? "ArrowLeft" : "ArrowRight";
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        });
        times.push((performance.now() - began) / 1000);
    }
    return times;
}"""
_SIXTY_A_SECOND = "6"  # on the speed slider
_SETTLING_MS = 600  # for what follows a load, such as storing it


def jump(site: Site, job: Job) -> Timing:
    """From the Enter key to the exact population, in a page that has never run anything."""
    with site.visit() as page:
        open_file(page, job.path)
        page.wait_for_timeout(_SETTLING_MS)
        target = value(page, "#generation") + job.generations
        page.fill("#generation", str(target))
        page.evaluate(_STOPWATCH, ["keydown", f"#generation[data-value='{target}']"])
        page.keyboard.press("Enter")
        return Timing(page.evaluate("stopwatch"), value(page, "#population"))


def opening(site: Site, path: Path) -> float:
    with site.visit() as page:
        shown = f"#population[data-value='{work.load(path).population}']"
        page.evaluate(_STOPWATCH, ["change", shown])
        open_file(page, path)
        return float(page.evaluate("stopwatch"))


def census(site: Site) -> float:
    with site.visit("#pattern=r-pentomino&tab=analyse") as page:
        page.wait_for_selector("#panel-analyse[data-ready]")
        page.evaluate(_STOPWATCH, ["click", "#analyse-rows li"])
        page.click("#analyse-identify")
        return float(page.evaluate("stopwatch"))


def playing(site: Site, path: Path | None) -> tuple[float, float]:
    """Frames a second, and the 99th percentile of the time from input to frame."""
    with site.visit() as page:
        if path:
            open_file(page, path)
        page.fill("#speed", _SIXTY_A_SECOND)
        command(page, "play")
        page.wait_for_timeout(_SETTLING_MS)
        return page.evaluate(_FRAME_RATE, 4), _worst_in_a_hundred(page.evaluate(_LATENCIES, 200))


def latency_in_a_jump(site: Site, path: Path) -> float:
    with site.visit() as page:
        open_file(page, path)
        page.fill("#generation", "2^60")
        page.keyboard.press("Enter")
        times = page.evaluate(_LATENCIES, 200)
        if page.get_attribute("#grid", "aria-busy") != "true":
            raise SystemExit("the jump ended before its latency was measured")
        return _worst_in_a_hundred(times)


def cold_start(site: Site, address: str) -> float:
    with site.visit(address) as page:
        return float(page.evaluate("readyAt")) / 1000


def bytes_until_ready(site: Site) -> int:
    """The gzipped size of every file that is asked for, by the page or by its worker."""
    asked = set()
    with site.browser.new_context(service_workers="block") as context:
        context.on("request", lambda request: asked.add(request.url))
        page = context.new_page()
        page.goto(site.server.url)
        page.wait_for_selector("html[data-engine=ready]", state="attached")
        names = {url.removeprefix(site.server.url) or "index.html" for url in asked}
    return sum(
        len(gzip.compress(site.server.files[name], 6)) for name in names & {*site.server.files}
    )


def _worst_in_a_hundred(times: list[float]) -> float:
    return quantiles(times, n=100, method="inclusive")[-1]
