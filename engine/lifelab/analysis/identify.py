"""Classifies a pattern."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import gcd, lcm

from lifelab.analysis.apgcode import apgcode, is_codable
from lifelab.analysis.growth import Engine
from lifelab.analysis.isotropic import catagolue_name
from lifelab.analysis.lab import Job, Lab, Moment, advance, finish, live_cells
from lifelab.analysis.measures import Measures, admit, measures
from lifelab.analysis.objects import common_name, counts
from lifelab.analysis.orbits import Orbit, is_clear_of_edges, living
from lifelab.analysis.outcome import outcome
from lifelab.analysis.settling import Ash
from lifelab.errors import LimitError
from lifelab.messages import Message
from lifelab.pattern import Pattern, checked

_CATAGOLUE = "https://catagolue.hatsya.com/object"
_CATAGOLUE_LONGEST_CODE = 1280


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
    reason: Message | None = None  # why it is unknown, or could not be measured
    catagolue: str | None = None  # the address of the object's page there
    measures: Measures | None = None  # only if they were asked for

    @property
    def settled(self) -> bool:
        """Whether it holds only its final objects already, be they one or many."""
        return self.lifespan == 0 or self.kind in _REPEATING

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
        measured = self.measures and self.measures.to_dict()
        return {**vars(self), "speed": self.speed, "settled": self.settled, "measures": measured}

    def facts(self, *, with_output: bool = True) -> list[tuple[Message, str]]:
        """The fields that apply, as labels and values for display."""

        def number(value: int | None) -> str | None:
            return None if value is None else f"{value:,}"

        output = ", ".join(f"{count} x {code}" for code, count in (self.output or {}).items())
        facts = [
            (Message("Kind"), Message("settled") if self.lifespan == 0 else _KINDS[self.kind]),
            (Message("Name"), self.name),
            (Message("Period"), number(self.period)),
            (Message("Displacement"), self.speed and str(self.displacement)),
            (Message("Speed"), self.speed),
            (Message("Cells gained each period"), number(self.growth)),
            (Message("Output each period"), output if with_output else None),
            (Message("Lifespan"), number(self.lifespan or None)),
            (Message("Final population"), number(self.final_population)),
            (Message("apgcode"), self.apgcode),
            *(self.measures.facts() if self.measures else ()),
            (Message("Reason") if self.kind is Kind.UNKNOWN else Message("Note"), self.reason),
        ]
        return [(label, value) for label, value in facts if value]


_REPEATING = Kind.STILL_LIFE, Kind.OSCILLATOR, Kind.SPACESHIP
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


def identify(pattern: Pattern, measure: bool = False) -> Identity:
    """What the pattern is, or `unknown` if a fixed budget of work does not show it.

    With `measure`, a still life, an oscillator or a spaceship also gets its `measures`.
    """
    pattern = live_cells(checked(pattern))
    start = Moment(pattern.tree, pattern.generation)
    with Lab(pattern.rule) as lab:
        found, end = finish(identifying(lab, start))
        return finish(measuring(lab, start, found, end)) if measure else found


def identifying(lab: Lab, start: Moment) -> Job[tuple[Identity, Ash | Engine | None]]:
    """The identity, and the fate that it comes from."""
    try:
        end = yield from outcome(lab, start)
        if isinstance(end, Engine):
            return _of_engine(end), end
        return (yield from _of_ash(lab, start, end)), end
    except LimitError as error:
        return Identity(Kind.UNKNOWN, reason=error.message), None


def measuring(lab: Lab, start: Moment, found: Identity, end: Ash | Engine | None) -> Job[Identity]:
    """What `identifying` found, with the measures that it has or the reason that it has none."""
    if not (isinstance(end, Ash) and found.period and found.displacement):
        return found
    try:
        admit(start.tree, found.period)
        whole = yield from _whole(lab, start, end, found.period, found.displacement)
        return replace(found, measures=(yield from measures(whole)))
    except LimitError as error:
        return replace(found, reason=error.message)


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
    found = Identity(kind, period, displacement)
    if len(ash.bodies) > 1 and not _is_codable(lab, start, period):
        return found
    whole = yield from _whole(lab, start, ash, period, displacement)
    code = yield from apgcode(whole)
    if code.startswith("ov_"):
        return found
    rule = None if whole.rule.grid else catagolue_name(whole.rule.transition)
    address = (
        f"{_CATAGOLUE}/{code}/{rule}" if rule and len(code) <= _CATAGOLUE_LONGEST_CODE else None
    )
    return replace(found, apgcode=code, name=common_name(code), catagolue=address)


def _is_codable(lab: Lab, start: Moment, period: int) -> bool:
    box = start.tree.bounds
    is_alive = living(start.tree, lab.rule) == start.tree
    return box is not None and is_alive and is_codable(box.width, box.height, period)


def _whole(
    lab: Lab, start: Moment, ash: Ash, period: int, displacement: tuple[int, int]
) -> Job[Orbit]:
    """The orbit of all the bodies together. Its rule has a grid only if the edges may matter."""
    if len(ash.bodies) == 1:
        [(orbit, x, y, _)] = ash.bodies
        phases = [phase.translate(x, y) for phase in orbit.phases]
        return Orbit(orbit.rule, phases, displacement, orbit.first_generation)
    universe, phases = lab.load(start), [start.tree]
    for _ in range(period - 1):
        yield from advance(universe, 1)
        phases.append(universe.tree())
    grid = lab.rule.grid
    is_clear = grid and all(is_clear_of_edges(body, grid, period) for body in ash.bodies)
    rule = ash.bodies[0].orbit.rule if is_clear else lab.rule
    return Orbit(rule, phases, displacement, start.generation)
