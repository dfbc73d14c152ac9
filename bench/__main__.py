"""Times the built page beside native Golly and lifelib, and prints Markdown tables."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

import lifelab
from bench import arrays, chart, measures, peers, scattered, search, sweep, work
from bench.browser import Site, built_site
from bench.peers import Timing
from bench.work import Job

# Rules of many letters, whose circuits are four times the size of Life's.
INTRICATE = "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8"  # a soup thins out to small objects
BOILING = "B2ce3aiy4-ek5ckr6n/S1e2-kn3-ajq4ceitw5-i6ac7c"  # and here it never settles


class Benchmark:
    def __init__(self, site: Site, folder: Path, runs: int) -> None:
        self.site, self.folder, self.runs = site, folder, runs
        self.charted: dict[str, float] = {}

    def race(self, job: Job, **others: Callable[[Job], Timing]) -> dict[str, float]:
        """Each one's median time. They take turns, so that a busy spell falls on all alike."""
        runners = others | {"page": partial(measures.jump, self.site)}
        runners |= {name: partial(peers.golly, algorithm=name) for name in job.algorithms}
        rounds = [{name: run(job) for name, run in runners.items()} for _ in range(self.runs)]
        if len({timing.population for each in rounds for timing in each.values()}) > 1:
            raise SystemExit(f"the populations of {job.name} disagree: {rounds}")
        seconds = {name: median(each[name].seconds for each in rounds) for name in runners}
        return seconds | {"Golly": min(seconds[name] for name in job.algorithms)}

    def jumps(self) -> None:
        heading(
            "pattern",
            "generations",
            "page, s",
            "Golly, s",
            "lifelib, s",
            "`lifelab run`, s",
            "page : Golly",
            "page : lifelib",
            "`lifelab run` : Golly",
        )
        ratios = []
        for job in work.jumps(work.JUMPS):
            command_line = partial(peers.command_line, folder=self.folder)
            seconds = self.race(job, lifelib=peers.lifelib, run=command_line)
            page, golly, lifelib, run = (seconds[k] for k in ("page", "Golly", "lifelib", "run"))
            ratios.append((golly / page, lifelib / page, golly / run))
            power = f"2^{job.generations.bit_length() - 1}"
            self.charted[f"{job.name}, {power}"] = golly / page
            row(job.name, power, page, golly, lifelib, run, *map(times, ratios[-1]))
        means = map(geometric_mean, zip(*ratios, strict=True))
        row("**geometric mean**", *[""] * 5, *(f"**{times(mean)}**" for mean in means))

    def plane(self) -> None:
        heading("on the plane", "generations", "page, s", "Golly, s", "with", "page : Golly")
        quick, soup = ("QuickLife",), partial(work.soup, self.folder)
        for job in [
            Job("Life soup, 1024 x 1024", soup(1024, "Life"), 10_000, quick),
            Job("Hensel soup, 1024 x 1024", soup(1024, "B3/S2-i34q"), 10_000, quick),
            work.from_collection("Sierpinski-builder.rle", 2**24, "HashLife"),
            Job("intricate Hensel soup, 1024 x 1024", soup(1024, INTRICATE), 2000, quick),
            Job("boiling Hensel soup, 1024 x 1024", soup(1024, BOILING), 2000, quick),
            Job("Brian's Brain soup, 256 x 256", soup(256, "/2/3"), 1000, ("Generations",)),
            work.from_collection("Sawfish.rle", 2**11, "Generations"),
        ]:
            seconds = self.race(job)
            page, golly = seconds["page"], seconds["Golly"]
            self.charted[job.name] = golly / page
            best = min(job.algorithms, key=seconds.__getitem__)
            row(job.name, f"{job.generations:,}", page, golly, best, times(golly / page))

    def hard(self) -> None:
        self.on_both_hosts(work.jumps(work.HARD_JUMPS))

    def families(self) -> None:
        self.on_both_hosts(work.families(self.folder))

    def on_both_hosts(self, jobs: list[Job]) -> None:
        heading(
            "pattern",
            "generations",
            "page, s",
            "CPython, s",
            "Golly, s",
            "page : Golly",
            "CPython : Golly",
        )
        ratios = []
        for job in jobs:
            seconds = self.race(job, CPython=peers.cpython)
            page, cpython, golly = (seconds[name] for name in ("page", "CPython", "Golly"))
            ratios.append((golly / page, golly / cpython))
            row(job.name, f"{job.generations:,}", page, cpython, golly, *map(times, ratios[-1]))
        means = map(geometric_mean, zip(*ratios, strict=True))
        row("**geometric mean**", *[""] * 4, *(f"**{times(mean)}**" for mean in means))

    def sweep(self) -> None:
        heading("Golly's folder", "generations", "patterns", "CPython : Golly", "the three worst")
        for folder, generations, algorithms in sweep.SWEEPS:
            row(folder, f"{generations:,}", *summary(sweep.ratios(folder, generations, algorithms)))

    def long(self) -> None:
        heading("long jumps in Golly's folders", "patterns", "CPython : Golly", "the three worst")
        for folders, algorithm in sweep.LONG_SWEEPS:
            row(", ".join(folders), *summary(dict(sweep.long_jumps(folders, algorithm))))

    def torus(self) -> None:
        heading(
            "torus of soup",
            "generations",
            "page, s",
            "QuickLife, s",
            "page : Golly",
            "cells a second",
        )
        for side, generations in (1024, 10_000), (4096, 625):
            path = work.soup(self.folder, side, f"Life:T{side}")
            seconds = self.race(Job(f"{side} x {side}", path, generations, ("QuickLife",)))
            page, golly = seconds["page"], seconds["Golly"]
            rate = f"{side**2 * generations / page / 1e9:.0f} billion"
            row(f"{side} x {side}", f"{generations:,}", page, golly, times(golly / page), rate)

    def frames(self) -> None:
        heading("at 1920 x 1080", "frames a second", "input to frame, 99th percentile")
        for name, path in [
            ("the gun", None),
            ("a screen full of soup, 1920 x 1080", work.soup(self.folder, 1920, "Life", 1080)),
            ("twice that, 2048 x 2048", work.soup(self.folder, 2048, "Life")),
            ("metapixel-galaxy, zoomed out", work.collected("metapixel-galaxy.mc.gz")),
        ]:
            results = [measures.playing(self.site, path) for _ in range(self.runs)]
            rate, latency = map(median, zip(*results, strict=True))
            row(name, f"{rate:.0f}", f"{1000 * latency:.0f} ms")
        novelty = work.collected("unlimited-novelty.mc")
        latency = self.typical(lambda: measures.latency_in_a_jump(self.site, novelty))
        row("during a jump of unlimited-novelty", "", f"{1000 * latency:.0f} ms")

    def waits(self) -> None:
        heading("wait", "")
        measures.cold_start(self.site, "")  # the server compresses each file once
        pairs = [
            [measures.cold_start(self.site, address) for address in ("", "bare.html")]
            for _ in range(2 * self.runs + 1)
        ]
        ours, bare = map(median, zip(*pairs, strict=True))
        row("cold start", f"{ours:.2f} s, {ours / bare:.2f} x a bare page's {bare:.2f} s")
        row("sent until ready", f"{measures.bytes_until_ready(self.site) / 1e6:.2f} MB")
        row("the R-pentomino's census", f"{self.typical(lambda: measures.census(self.site)):.2f} s")
        soup = work.soup(self.folder, 3640, "Life")
        loop, sparse = work.collected("Tempesti-Loop.rle"), scattered.pattern_file(self.folder)
        for name, measure, path in [
            (f"opening an RLE of {soup.stat().st_size / 1e6:.0f} MB", measures.opening, soup),
            ("opening Tempesti's loop with its table", measures.opening, loop),
            ("10,000 cells over 10^6 x 10^6: Share", scattered.share, sparse),
            ("the same: a macrocell file", scattered.macrocell, sparse),
            ("the same: a union", scattered.union, sparse),
        ]:
            row(name, f"{self.typical(partial(measure, self.site, path)):.2f} s")

    def files(self) -> None:
        heading(
            "format, on CPython",
            "read, s/MB at 1 MB",
            "at 10 MB",
            "write, s/MB at 1 MB",
            "at 10 MB",
        )
        for format in lifelab.formats.WRITERS:
            small, large = (file_speeds(format, megabytes) for megabytes in (1, 10))
            row(format, small[0], large[0], small[1], large[1])

    def arrays(self) -> None:
        heading(
            f"{arrays.SIDE} x {arrays.SIDE} torus, on CPython", "Lifelab, s", "peer, s", "ratio"
        )
        for name, ours, peer in arrays.races():
            rounds = [
                (arrays.seconds(ours), arrays.seconds(peer)) for _ in range(2 * self.runs + 1)
            ]
            lifelabs, peers_ = map(median, zip(*rounds, strict=True))
            row(name, lifelabs, peers_, f"{lifelabs / peers_:.3g}")

    def search(self) -> None:
        heading("soup search", "s", "peer, s", "speed : peer's")
        for name, ours, peer in search.races(self.site, self.folder, self.runs):
            row(name, ours, peer, times(peer / ours))

    def typical(self, measure: Callable[[], float]) -> float:
        return median(measure() for _ in range(self.runs))


def file_speeds(format: str, megabytes: int) -> tuple[float, float]:
    """Seconds a megabyte to read, and to write, a soup of about that size."""
    bytes_a_cell = len(work.soup_pattern(256, "Life").to_text(format)) / 256**2
    pattern = work.soup_pattern(round((megabytes * 1e6 / bytes_a_cell) ** 0.5), "Life")
    began = perf_counter()
    text = pattern.to_text(format)
    written = perf_counter()
    lifelab.parse(text)
    return 1e6 * (perf_counter() - written) / len(text), 1e6 * (written - began) / len(text)


def summary(ratios: dict[str, float]) -> tuple[str, str, str]:
    """How many there are, their mean, and the three worst."""
    worst = sorted(ratios, key=ratios.__getitem__)[:3]
    listed = ", ".join(f"{name} {times(ratios[name])}" for name in worst)
    return str(len(ratios)), times(geometric_mean(ratios.values())), listed


def times(ratio: float) -> str:
    return f"{ratio:.2f} x" if ratio < 2 else f"{ratio:.1f} x"


def heading(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells: str | float) -> None:
    texts = (cell if isinstance(cell, str) else f"{cell:.3f}" for cell in cells)
    print("|", " | ".join(texts), "|", flush=True)


def main() -> None:
    parts = [
        "jumps",
        "hard",
        "plane",
        "families",
        "sweep",
        "long",
        "torus",
        "frames",
        "waits",
        "files",
        "arrays",
        "search",
    ]
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--runs", type=int, default=3, help="how many to take the median of")
    parser.add_argument("--chart", type=Path, help="write the ratios on the plane here, as SVG")
    options = parser.parse_args()
    with built_site() as site, TemporaryDirectory() as folder:
        print(f"Chromium {site.browser.version}, medians of {options.runs}")
        benchmark = Benchmark(site, Path(folder), options.runs)
        for part in options.only:
            getattr(benchmark, part)()
    if options.chart and benchmark.charted:
        options.chart.write_text(chart.svg(benchmark.charted))


if __name__ == "__main__":
    main()
