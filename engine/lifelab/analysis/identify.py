"""Classifies a pattern."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from math import gcd, lcm

from lifelab.analysis.apgcode import apgcode, is_codable
from lifelab.analysis.growth import Engine
from lifelab.analysis.lab import Job, Lab, Moment, advance, finish, live_cells
from lifelab.analysis.objects import common_name, counts
from lifelab.analysis.orbits import Orbit, living
from lifelab.analysis.outcome import outcome
from lifelab.analysis.settling import Ash
from lifelab.errors import LimitError
from lifelab.messages import Message
from lifelab.pattern import Pattern, checked


class Kind(StrEnum):
    """The classes of pattern that `identify` tells apart."""

    STILL_LIFE = "still life"
    OSCILLATOR = "oscillator"
    SPACESHIP = "spaceship"
    GUN = "gun"
    PUFFER = "puffer"
    METHUSELAH = "methuselah"
    EMPTY = "empty"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Identity:
    """What `identify` found. A field that does not apply to the kind is None."""

    kind: Kind
    period: int | None = None
    displacement: tuple[int, int] | None = None  # in a period
    apgcode: str | None = None
    name: str | None = None
    growth: int | None = None  # the cells that a gun or a puffer gains in a period
    output: Counter[str] | None = field(default=None, hash=False)  # those cells, by apgcode
    lifespan: int | None = None  # the generations from the pattern's own until it has settled
    final_population: int | None = None
    reason: Message | None = None  # why it is unknown

    @property
    def speed(self) -> Message | None:
        """Such as c/2 orthogonal, c/4 diagonal or (2,1)c/6."""
        if not (self.period and self.displacement and any(self.displacement)):
            return None
        far, near = sorted(map(abs, self.displacement), reverse=True)
        common = gcd(far, near, self.period)
        far, near, period = far // common, near // common, self.period // common
        over = f"/{period}" if period > 1 else ""
        if 0 < near < far:
            return Message("({far},{near})c{over}", far=far, near=near, over=over)
        speed = f"{far if far > 1 else ''}c{over}"
        if near:
            return Message("{speed} diagonal", speed=speed)
        return Message("{speed} orthogonal", speed=speed)

    def to_dict(self) -> dict[str, object]:
        """Plain data, for JSON."""
        return {**vars(self), "speed": self.speed}

    def facts(self, *, with_output: bool = True) -> list[tuple[Message, str]]:
        """The fields that apply, as labels and values for display."""

        def number(value: int | None) -> str | None:
            return None if value is None else f"{value:,}"

        output = ", ".join(f"{count} x {code}" for code, count in (self.output or {}).items())
        facts = [
            (Message("Kind"), _KINDS[self.kind]),
            (Message("Name"), self.name),
            (Message("Period"), number(self.period)),
            (Message("Displacement"), self.speed and str(self.displacement)),
            (Message("Speed"), self.speed),
            (Message("Cells gained each period"), number(self.growth)),
            (Message("Output each period"), output if with_output else None),
            (Message("Lifespan"), number(self.lifespan)),
            (Message("Final population"), number(self.final_population)),
            (Message("apgcode"), self.apgcode),
            (Message("Reason"), self.reason),
        ]
        return [(label, value) for label, value in facts if value]


_KINDS = {
    Kind.STILL_LIFE: Message("still life"),
    Kind.OSCILLATOR: Message("oscillator"),
    Kind.SPACESHIP: Message("spaceship"),
    Kind.GUN: Message("gun"),
    Kind.PUFFER: Message("puffer"),
    Kind.METHUSELAH: Message("methuselah"),
    Kind.EMPTY: Message("empty"),
    Kind.UNKNOWN: Message("unknown"),
}


def identify(pattern: Pattern) -> Identity:
    """What the pattern is, or `unknown` if a fixed budget of work does not show it."""
    pattern = live_cells(checked(pattern))
    with Lab(pattern.rule) as lab:
        found, _ = finish(identifying(lab, Moment(pattern.tree, pattern.generation)))
        return found


def identifying(lab: Lab, start: Moment) -> Job[tuple[Identity, Ash | Engine | None]]:
    """The identity, and the fate that it comes from."""
    try:
        end = yield from outcome(lab, start)
        if isinstance(end, Engine):
            return _of_engine(end), end
        return (yield from _of_ash(lab, start, end)), end
    except LimitError as error:
        return Identity(Kind.UNKNOWN, reason=error.message), None


def _of_engine(engine: Engine) -> Identity:
    period, displacement, growth, output = engine
    kind = Kind.PUFFER if any(displacement) else Kind.GUN
    return Identity(kind, period, displacement, growth=growth, output=counts(output))


def _of_ash(lab: Lab, start: Moment, ash: Ash) -> Job[Identity]:
    orbits = {body.orbit for body in ash.bodies}
    velocities = {orbit.velocity for orbit in orbits}
    lifespan = ash.settled.generation - start.generation
    if lifespan or len(velocities) > 1:
        population = living(ash.settled.tree, lab.rule).population
        return Identity(Kind.METHUSELAH, lifespan=lifespan, final_population=population)
    if not orbits:
        return Identity(Kind.EMPTY)

    period, [(vx, vy)] = lcm(*(orbit.period for orbit in orbits)), velocities
    displacement = int(vx * period), int(vy * period)
    kind = Kind.SPACESHIP if vx or vy else Kind.OSCILLATOR if period > 1 else Kind.STILL_LIFE
    whole = yield from _whole(lab, start, ash, period, displacement)
    code = whole and (yield from apgcode(whole))
    if not code or code.startswith("ov_"):
        return Identity(kind, period, displacement)
    return Identity(kind, period, displacement, code, common_name(code))


def _whole(
    lab: Lab, start: Moment, ash: Ash, period: int, displacement: tuple[int, int]
) -> Job[Orbit | None]:
    """The orbit of all the bodies together, if it is small enough to have a code."""
    if len(ash.bodies) == 1:
        return ash.bodies[0].orbit
    box = start.tree.bounds
    if not box or living(start.tree, lab.rule) != start.tree:
        return None
    if not is_codable(box.width, box.height, period):
        return None
    universe, phases = lab.load(start), [start.tree]
    for _ in range(period - 1):
        yield from advance(universe, 1)
        phases.append(universe.tree())
    needs_edges = any(body.orbit.rule.grid for body in ash.bodies)
    rule = lab.rule if needs_edges else ash.bodies[0].orbit.rule
    return Orbit(rule, phases, displacement, start.generation)
