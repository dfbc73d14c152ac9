"""The tiled plane, and the moves to and from it, are held to the reference and to HashLife."""

import random
from collections import defaultdict
from functools import reduce
from weakref import WeakSet

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lifelab
from lifelab import LimitError, Pattern, Rule, reference
from lifelab.quadtree import Quadtree
from lifelab.universe import Window, adaptive, sliced, tiled
from lifelab.universe.adaptive import AdaptivePlane
from lifelab.universe.chooser import Chooser
from lifelab.universe.plane import Plane
from lifelab.universe.tiled import TiledPlane
from lifelab.wasm import machine as machines
from lifelab.wasm.plain import PlainMachine
from pictures import picture

INTRICATE = "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8"
RULES = [
    *("Life", "B36/S23", "B2-a/S12", INTRICATE, "B2/S34H", "B13/S012V", "B1/S1"),
    *("/2/3", "345/26/5", "23/2/8", "B03/S23", "B0123478/S01234678"),
    *("LifeHistory", "LifeSuper", "LifeInvestigator"),
]
GLIDER = picture(".O. ..O OOO")


def soup(rule, rng, side=12, spread=40):
    x, y = rng.randint(-spread, spread), rng.randint(-spread, spread)
    states = [0, 0, 0, 1, 1, rng.randrange(rule.states)]
    return Quadtree.from_spans(
        (x, y + row, bytes(rng.choices(states, k=side))) for row in range(side)
    )


def listed(tree):
    return {(x, y): state for x, y, state in tree.cells()}


def follow_the_reference(universe, rng, rounds, corners=(0,)):
    """Steps, parts of steps and edits, in any order."""
    rule, generation = universe.rule, rng.randrange(2)
    tree = reduce(Quadtree.union, (soup(rule, rng).translate(at, -at) for at in corners))
    universe.load(tree, generation)
    cells = listed(tree)
    for _ in range(rounds):
        match rng.randrange(4):
            case 0:
                near = rng.choice([*cells, (corners[0], -corners[0])])
                place = near[0] + rng.randint(-2, 2), near[1] + rng.randint(-2, 2)
                tree = universe.tree().with_cells([(*place, rng.randrange(rule.states))])
                universe.load(tree, generation)
                cells, done = listed(tree), 0
            case 1:
                done = universe.advance(3, seconds=0)
            case _:
                done = universe.advance(rng.randint(1, 5))
        for _ in range(done):
            cells, generation = reference.step(cells, rule, generation), generation + 1
        assert (universe.population, universe.generation) == (len(cells), generation)
        if rng.randrange(2):
            assert listed(universe.tree()) == cells
    assert listed(universe.tree()) == cells


@settings(max_examples=60)
@given(st.sampled_from(RULES), st.integers(0, 9999), st.sampled_from([1, 2000]))
def test_any_rule_through_steps_and_edits(rule, seed, fuel):
    with TiledPlane(Rule.parse(rule), fuel=fuel) as plane:
        follow_the_reference(plane, random.Random(seed), rounds=8)


def test_compiled_and_plain_kernels_leave_the_very_same_memory():
    memories = []
    for machine in lifelab.wasm.HostMachine(), PlainMachine():
        plane = TiledPlane(GLIDER.rule, machine=machine)
        follow_the_reference(plane, random.Random(1), rounds=5)
        plane._make_room()
        found = plane.populations(2, 2), plane.sample(Window(-40, -40, 40, 40, 1))
        memories.append((found, machine.read(0, machine.size)))
    assert memories[0] == memories[1]


@pytest.mark.parametrize("fuel", [1, 2000])
@pytest.mark.parametrize("rule", ["Life", "B36/S23", "B03/S23", "LifeHistory"])
def test_edits_among_sleeping_tiles_agree_with_hashlife(rule, fuel):
    rule, rng = Rule.parse(rule), random.Random(fuel)
    with TiledPlane(rule, fuel=fuel) as tiles, Plane(rule) as plane:
        tree = soup(rule, rng, side=150)
        for _ in range(25):
            for universe in tiles, plane:
                universe.load(tree, plane.generation)
            tiles.advance(step := rng.randint(1, 90 if not rule.has_background else 9))
            plane.advance(step + tiles.advance(1, seconds=0))
            assert (tiles.population, tiles.tree()) == (plane.population, plane.tree())
            x, y = (32 * rng.randrange(4) + rng.randint(-3, 3) for _ in "xy")
            tree = tiles.tree()
            tree = tree.with_cells((tree.x + 64 + x + i, tree.y + 64 + y) for i in range(3))


def test_the_tiles_that_a_glider_leaves_are_freed():
    with TiledPlane(GLIDER.rule, ceiling=24 << 10) as plane:
        plane.load(GLIDER.tree)
        plane.advance(40_000)
        assert plane.tree() == GLIDER.tree.translate(10_000, 10_000)


def test_what_cannot_fit_stops_at_the_last_good_generation():
    seed = Pattern([(0, 0), (1, 0), (5, 1), (3, 2), (4, 2)], "B2/S1")
    with TiledPlane(seed.rule, ceiling=64 << 10) as plane:
        plane.load(seed.tree)
        with pytest.raises(LimitError, match="does not fit"):
            plane.advance(10**6)
        assert plane.generation > 100
        assert plane.tree() == seed.advance(plane.generation).tree


def test_a_settled_pattern_jumps_at_once():
    blinker = picture("OOO")
    with TiledPlane(blinker.rule) as plane:
        plane.load(blinker.tree)
        plane.advance(10**30 + 1)
        assert plane.tree() == blinker.advance().tree


@pytest.mark.parametrize(("every", "fuel"), [(1, 2000), (3, 1), (7, 5), (50, 1)])
def test_populations_come_in_batches(every, fuel):
    rule = GLIDER.rule
    with TiledPlane(rule, fuel=fuel) as tiles, Plane(rule) as plane:
        for universe in tiles, plane:
            universe.load(soup(rule, random.Random(every), side=400))
        assert tiles.populations(20, every) == plane.populations(20, every)
        assert (tiles.generation, tiles.tree()) == (plane.generation, plane.tree())


@pytest.mark.parametrize("rule", ["Life", "23/2/8"])
def test_the_map_is_that_of_the_cells(rule):
    rule, rng = Rule.parse(rule), random.Random(2)
    tree = soup(rule, rng, side=90).union(GLIDER.tree.translate(-5000, 70_000))
    tree = tree.with_cells([(-300, -200, rule.states - 1)])
    cells = listed(tree)
    with TiledPlane(rule) as plane:
        plane.load(tree)
        for shrink in [*range(8), 12, 40, 300]:
            for reach in 3, 40, 2**33:
                x, y = (rng.randint(-reach << shrink, 9 << shrink) for _ in "xy")
                left, top = (x - tree.x) >> shrink, (y - tree.y) >> shrink
                held = defaultdict(set)
                for (i, j), state in cells.items():
                    column, row = ((i - tree.x) >> shrink) - left, ((j - tree.y) >> shrink) - top
                    if 0 <= column < 50 and 0 <= row < 45:
                        held[50 * row + column].add(state)
                found = plane.sample(Window(x, y, 50, 45, shrink))
                assert all(state in (held.get(at) or {0}) for at, state in enumerate(found))


@pytest.fixture
def restless(monkeypatch):
    """Makes every choice between the engines by a coin, and lists which ran."""
    rng, ran = random.Random(0), []

    class Coin(Chooser):
        def record(self, *_):
            return True

        def starts_trial(self, *_):
            return rng.random() < 0.85

        may_probe = wants_probe = ends_probe = starts_trial

    def run(plane, generations, seconds, _is_awaited, run=AdaptivePlane._run):
        ran.append(plane.is_tiled)
        run(plane, min(generations, rng.randint(1, 40)), seconds, True)

    monkeypatch.setattr(adaptive, "Chooser", Coin)
    monkeypatch.setattr(adaptive, "_PROBE_GENERATIONS", 2)
    monkeypatch.setattr(adaptive, "_LEAST_TILES_BYTES", 16 << 10)
    monkeypatch.setattr(tiled, "_BATCH_LEAVES", 2)
    monkeypatch.setattr(tiled, "_BLOCK_DEPTH", 1)
    monkeypatch.setattr(sliced, "_PART_CELLS", 20)
    monkeypatch.setattr(sliced, "_PART_LEVEL", 6)
    monkeypatch.setattr(AdaptivePlane, "_run", run)
    return ran


@pytest.mark.parametrize("rule", RULES)
def test_any_rule_with_moves_at_random(rule, restless):
    starved = [{}, {"fuel": 1}, {"fuel": 1, "ceiling": 400 << 10}]
    for seed, options in enumerate(2 * starved):
        with AdaptivePlane(Rule.parse(rule), **options) as plane:
            follow_the_reference(plane, random.Random(seed), rounds=8)
    assert set(restless) == {False, True}


@pytest.mark.parametrize(
    ("corners", "fits_tiles"),
    [
        ((2**200,), True),
        ((-(2**31) - 9, -(2**30)), True),
        ((-(2**30), 2**30 - 99), True),
        ((0, 2**32), False),
        ((5, 2**70), False),
    ],
)
def test_far_places_with_moves_at_random(corners, fits_tiles, restless):
    for seed, rule in enumerate(["Life", "B03/S23", "/2/3"]):
        with AdaptivePlane(Rule.parse(rule)) as plane:
            follow_the_reference(plane, random.Random(seed), 10, corners)
    assert any(restless) == fits_tiles


def test_hashlife_is_copied_in_parts_in_the_middle_of_a_collection(restless):
    rule, copies = GLIDER.rule, 0
    with sliced.SlicedPlane(rule, 250 << 10, fuel=5) as starved, Plane(rule) as plane:
        for universe in starved, plane:
            universe.load(soup(rule, random.Random(3), side=130))
        while copies < 3:
            plane.advance(starved.advance(1, seconds=0))
            if starved._store._is_sliding:
                copies += len([*starved.tree_in_slices()]) > 1
                assert starved.tree() == plane.tree()


@pytest.mark.parametrize("rule", ["Life", "LifeHistory"])
def test_the_cells_can_be_read_at_every_slice_of_a_move(rule, restless):
    rule, rng = Rule.parse(rule), random.Random(3)
    with AdaptivePlane(rule, fuel=5) as adapting, Plane(rule) as plane:
        for universe in adapting, plane:
            universe.load(soup(rule, random.Random(3), side=130))
        while adapting.generation < 20:
            plane.advance(adapting.advance(20 - adapting.generation, seconds=0))
            assert adapting.population == plane.population
            adapting.sample(Window(0, 0, 90, 90, 1))
            if rng.random() < 0.1:
                assert adapting.tree() == plane.tree()
        assert adapting.tree() == plane.tree()
    assert set(restless) == {False, True}


def test_moves_on_the_plain_machine(restless):
    plane = AdaptivePlane(GLIDER.rule, machine=PlainMachine())
    plane.load(GLIDER.tree)
    for _ in range(8):
        plane.advance(1)
        assert plane.host == "python"
    assert (plane.tree(), set(restless)) == (GLIDER.tree.translate(2, 2), {False, True})


@pytest.mark.parametrize("ceiling", [600 << 10, 1 << 30])
def test_a_pattern_that_outgrows_the_tiles_carries_on(ceiling, restless):
    seed = Pattern([(0, 0), (1, 0), (5, 1), (3, 2), (4, 2)], "B2/S1")
    with AdaptivePlane(seed.rule, ceiling) as adapting, Plane(seed.rule) as plane:
        for universe in adapting, plane:
            universe.load(seed.tree)
            universe.advance(100)
        assert adapting.populations(30, 7) == plane.populations(30, 7)
        assert adapting.advance(50) == plane.advance(50)
        assert adapting.tree() == plane.tree()
        assert sum(engine.size for engine in adapting._opened) <= ceiling


def test_a_soup_starts_on_tiles_and_its_edits_stay_there():
    tree = soup(GLIDER.rule, random.Random(0), side=200)
    with AdaptivePlane(GLIDER.rule) as plane:
        plane.load(tree)
        plane.advance(50)
        plane.load(plane.tree().union(GLIDER.tree), 50)
        assert plane._opened == [plane._tiles]
        plane.load(Quadtree.from_spans((0, 2 * y, b"\1" * 400) for y in range(200)))
        assert not plane.is_tiled


@pytest.mark.parametrize("kind", [Plane, TiledPlane])
def test_universes_share_the_budget_of_a_page(kind, monkeypatch):
    budget, seed = 3 << 20, soup(Rule.parse("Seeds"), random.Random(0))
    monkeypatch.setattr(machines, "SMALL_BYTES", 0)
    monkeypatch.setattr(machines.Machine, "_all", WeakSet())
    monkeypatch.setattr(machines.Machine, "budget", budget)
    other, own = lifelab.wasm.HostMachine(), lifelab.wasm.HostMachine()
    other.reserve(2 << 20)
    plane = kind(Rule.parse("Seeds"), machine=own)
    plane.load(seed)
    with pytest.raises(LimitError, match="does not fit in 1 MB"):
        plane.advance(10**5)
    assert other.size + own.size <= budget
    del other
    assert plane.advance(100) == 100


def test_a_small_job_opens_only_hashlife():
    with AdaptivePlane(GLIDER.rule) as plane:
        plane.load(GLIDER.tree)
        plane.advance(2**40)
        plane.populations(10, 1)
        assert plane._opened == [plane._hashlife]


def test_a_soup_that_fits_nowhere_changes_nothing():
    small, large = (soup(GLIDER.rule, random.Random(0), side) for side in (200, 2000))
    with AdaptivePlane(GLIDER.rule, ceiling=600 << 10) as plane:
        plane.load(small, 7)
        assert plane.is_tiled
        with pytest.raises(LimitError, match="does not fit"):
            plane.load(large)
        assert (plane.tree(), plane.generation) == (small, 7)
