"""The patterns that are timed."""

import random
from pathlib import Path
from typing import NamedTuple

import lifelab
from lifelab import Pattern
from lifelab.quadtree import Quadtree

GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")
GOLLY_RULES = GOLLY_PATTERNS.with_name("Rules")

JUMPS = {
    "lidka-predecessor.rle": 2**20,
    "Turing-Machine-3-state.rle": 2**20,
    "twinprimes.rle": 2**17,
    "metapixel-galaxy.mc.gz": 2**18,
    "catacryst.mc": 2**22,
    "gotts-dots.mc": 2**30,
    "puffer-train.rle": 2**24,
}

# Patterns that HashLife finds hard: few leaves, in ever new arrangements.
HARD_JUMPS = {
    "p100-H-channel-breeder.rle": 2**20,
    "totalperiodic.mc": 2**18,
    "jagged.mc": 2**20,
    "broken-lines.mc": 2**20,
    "infinity-hotel3.rle": 2**18,
    "twinprimes.rle": 2**17,
}


class Job(NamedTuple):
    name: str
    path: Path
    generations: int
    algorithms: tuple[str, ...]  # of Golly's: the fastest is the peer


def collected(name: str) -> Path:
    for path in GOLLY_PATTERNS.rglob(name):
        return path
    raise SystemExit(f"{name} is missing: install Debian's golly package")


def from_collection(name: str, generations: int, *algorithms: str) -> Job:
    return Job(name.partition(".")[0], collected(name), generations, algorithms)


def jumps(generations: dict[str, int]) -> list[Job]:
    return [from_collection(name, count, "HashLife") for name, count in generations.items()]


def families(folder: Path) -> list[Job]:
    tables = {
        "primes.mc": 2**20,
        "Evoloop.rle": 2**13,
        "Devore-rep.rle": 2**20,
        "golly-constructor.rle.gz": 2**20,
    }
    long_range = "Larger than Life"
    bosco = soup(folder, 1024, "Bosco:T1024")
    return [
        *(from_collection(name, count, "RuleLoader") for name, count in tables.items()),
        Job("Bosco's rule, a 1024 x 1024 torus", bosco, 1000, (long_range,)),
        from_collection("R100-NN-bug.rle", 500, long_range),
        from_collection("Jitterbug.rle", 100_000, long_range),
        from_collection("BugGun.rle", 20_000, long_range),
        Job("LifeHistory soup, 512 x 512", soup(folder, 512, "LifeHistory"), 1000, ("RuleLoader",)),
    ]


def load(path: Path) -> Pattern:
    """As the page and Golly read it: with its markings, and with Golly's rules at hand."""
    return lifelab.load(path, markings=True, rules=[GOLLY_RULES])


def rule_file(path: Path) -> Path | None:
    """The file of Golly's that the page has to be given before it can run a pattern."""
    rule = load(path).rule
    return GOLLY_RULES / f"{rule.spelling}.rule" if rule.transition.definition else None


def soup_pattern(side: int, rule: str, height: int = 0) -> Pattern:
    """A square, or a box of that height, half alive and the same in every run."""
    rng, coin = random.Random(side), bytes([0, 1] * 128)
    rows = (
        (-side // 2, y - side // 2, rng.randbytes(side).translate(coin))
        for y in range(height or side)
    )
    return Pattern(Quadtree.from_spans(rows), rule)


def soup(folder: Path, side: int, rule: str, height: int = 0) -> Path:
    path = folder / f"soup-{len(list(folder.iterdir()))}.rle"
    path.write_text(soup_pattern(side, rule, height).to_text())
    return path
