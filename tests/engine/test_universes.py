"""Every universe is held to the reference stepper, also when starved of memory and of fuel."""

import gc
import os
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lifelab
from lifelab import LimitError, Pattern, Rule, limits, reference
from lifelab.kernels import store
from lifelab.quadtree import Box, Quadtree
from lifelab.universe import Window, open_universe, universe_for
from lifelab.universe.plane import Plane
from lifelab.universe.store import Store
from lifelab.universe.tree import TablePlane
from lifelab.wasm.plain import PlainMachine
from oracles import ROOT
from pictures import picture

TINY_BYTES = store.HEAP + (48 << 10)
TRANSITIONS = ["Life", "B36/S23", "B2-a/S12", "B2/S34H", "B13/S012V", "/2/3", "345/26/5", "23/2/8"]
MARKED = ["LifeHistory", "B2/S34HSuper", "LifeSuper", "B2n3/S23-qInvestigator", "B13/S012VHistory"]
B0 = ["B03/S23", "B0123478/S01234678"]
GLIDER = picture(".O. ..O OOO")
GUN = lifelab.parse(
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
    "11bo3bo$12b2o!"
)

sides = st.sampled_from([1, 2, 3, 8, 31, 63, 64, 65, 127, 128, 129])
short = st.integers(1, 6)
sizes = st.tuples(sides, short) | st.tuples(short, sides)
shapes = ["P{},{}", "T{},{}", "T{}+1,{}", "T{},{}-5", "K{}*,{}", "K{},{}*+1", "C{},{}"]
boards = st.builds(lambda shape, size: shape.format(*size), st.sampled_from(shapes), sizes)
boards |= st.integers(1, 12).map("S{}".format)
tubes = st.builds(str.format, st.sampled_from(["P0,{}", "P{},0", "T0,{}", "T{},0"]), short)


def soup(rule, seed, side=12):
    rng = random.Random(seed)
    area = Box(rng.randint(-70, 70), rng.randint(-70, 70), side, side)
    x, y, width, height = rule.grid.across(area) if rule.grid else area
    states = [0, 0, 0, 1, 1, 1, rule.states - 1, *rng.choices(range(rule.states), k=3)]
    spans = ((x, y + row, bytes(rng.choices(states, k=width))) for row in range(height))
    return Quadtree.from_spans(spans)


def plane_for(rule):
    """HashLife alone."""
    return TablePlane if rule.transition.KERNEL == "tree" else Plane


def listed(tree):
    return {(x, y): state for x, y, state in tree.cells()}


def assert_follows_the_reference(rule, seed, steps, **options):
    tree, generation = soup(rule, seed), seed % 2
    cells = listed(tree)
    with universe_for(rule)(rule, **options) as universe:
        universe.load(tree, generation)
        for step in steps:
            assert universe.advance(step) == step
            for _ in range(step):
                cells, generation = reference.step(cells, rule, generation), generation + 1
            assert listed(universe.tree()) == cells
            assert (universe.population, universe.generation) == (len(cells), generation)


@settings(max_examples=120)
@given(
    st.sampled_from([*TRANSITIONS, *B0, *MARKED, "W110"]),
    st.just("") | boards | tubes,
    st.integers(0, 999),
    st.lists(st.integers(0, 6), min_size=1, max_size=3),
    st.sampled_from([{}, {"fuel": 1}, {"fuel": 1, "ceiling": 2 * TINY_BYTES}]),
)
def test_any_rule_on_any_grid(transition, grid, seed, steps, options):
    assert_follows_the_reference(Rule.parse(f"{transition}:{grid}"), seed, steps, **options)


@settings(max_examples=15)
@given(st.integers(0, 2**512 - 1), st.sampled_from(["", ":T9,7"]))
def test_the_circuit_of_any_table(table, grid):
    rule = Rule(table, 2, "", "MAP", Rule.parse(f"Life{grid}").grid)
    assert_follows_the_reference(rule, table % 999, [1, 2])


@pytest.mark.parametrize(
    "rule", ["Life", "/2/3", "B03/S23", "Life:K9*,5", "23/2/8:T130+3,2", "LifeSuper:T9,4"]
)
def test_the_kernels_run_as_plain_python(rule):
    assert_follows_the_reference(Rule.parse(rule), 1, [1, 2], machine=PlainMachine())


def test_compiled_and_plain_kernels_leave_the_very_same_memory():
    memories = []
    for machine in lifelab.wasm.HostMachine(), PlainMachine():
        plane = Plane(GLIDER.rule, TINY_BYTES, 3, machine)
        plane.load(GLIDER.tree)
        plane.advance(96)
        plane._store.collect(keep=2)
        plane.sample(Window(0, 0, 40, 40, 0))
        memories.append((plane.population, machine.read(0, machine.size)))
    assert memories[0] == memories[1]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("fuel", [1, 2000])
def test_a_starved_plane_collects_and_agrees_with_a_board(seed, fuel, monkeypatch):
    collections, compact = [], Store.compact
    monkeypatch.setattr(Store, "compact", lambda store: collections.append(compact(store)))
    rule = Rule.parse("Life")
    tree = soup(rule, seed, side=64)
    with universe_for(rule)(rule, ceiling=TINY_BYTES, fuel=fuel) as plane:
        plane.load(tree)
        plane.advance(700)
        assert plane.tree() == Pattern(tree, "Life:P1024").advance(700).tree
        assert plane.size <= TINY_BYTES
    assert collections


@pytest.mark.parametrize(("rule", "ceiling"), [("Life", TINY_BYTES), ("WireWorld", 2 * TINY_BYTES)])
def test_a_plane_can_be_used_between_any_two_slices_of_a_collection(rule, ceiling):
    rule, rng, reads_in_slides = Rule.parse(rule), random.Random(1), 0
    tree, kind = soup(rule, 1, side=64), plane_for(rule)
    with kind(rule, ceiling, fuel=4) as starved, kind(rule) as roomy:
        starved.load(tree)
        roomy.load(tree)
        while reads_in_slides < 60:
            roomy.advance(starved.advance(16, seconds=0))
            reads_in_slides += starved._store._is_sliding
            if starved._store._is_sliding and rng.random() < 0.7:
                window = Window(-128, -128, 99, 99, rng.choice([1, 2, 6]))
                assert starved.sample(window) == roomy.sample(window)
                assert starved.population == roomy.population
            if rng.random() < 0.02:
                assert starved.tree() == roomy.tree()
            if rng.random() < 0.01:
                tree = soup(rule, rng.randrange(99), side=64)
                starved.load(tree)
                roomy.load(tree)


def test_what_cannot_fit_stops_at_the_last_good_generation():
    seed = Pattern([(0, 0), (1, 0), (5, 1), (3, 2), (4, 2)], "B2/S1")
    with open_universe(seed.rule, ceiling=TINY_BYTES) as plane:
        plane.load(seed.tree)
        with pytest.raises(LimitError, match="does not fit"):
            plane.advance(10**6)
        stopped = seed.advance(plane.generation).tree
        assert plane.generation > 100
        with pytest.raises(LimitError, match="does not fit"):
            plane.load(soup(seed.rule, 0, side=1024))
        assert plane.population == stopped.population
        assert plane.tree() == stopped


def test_a_board_that_cannot_fit_is_refused():
    with pytest.raises(LimitError, match="does not fit"):
        open_universe(Rule.parse("Life:T4096"), ceiling=1 << 20)


def test_no_time_still_makes_progress():
    with universe_for(GUN.rule)(GUN.rule, fuel=1) as plane:
        plane.load(GUN.tree)
        calls = 0
        while plane.generation < 300:
            plane.advance(300 - plane.generation, seconds=0)
            calls += 1
        assert calls > 10
        assert plane.tree() == GUN.advance(300).tree


@pytest.mark.parametrize("grid", ["", ":T200,130", ":T0,40"])
def test_edits_between_runs(grid):
    rule, rng = Rule.parse(f"Life{grid}"), random.Random(1)
    cells = listed(soup(Rule.parse("Life:T20"), 0))
    with open_universe(rule) as universe:
        universe.load(Quadtree.from_cells(cells))
        for _ in range(12):
            x, y = rng.randint(-95, 95), rng.randint(-18, 18)
            changes = {(x + i, y): 1 for i in range(3)} | dict.fromkeys(list(cells)[:2], 0)
            universe.load(universe.tree().with_cells((*at, s) for at, s in changes.items()))
            cells = {at: 1 for at, state in (cells | changes).items() if state}
            if rng.random() < 0.4:
                universe.advance(1)
                cells = reference.step(cells, rule)
            assert (listed(universe.tree()), universe.population) == (cells, len(cells))


def test_many_loads_do_not_grow_the_memory():
    with Plane(GUN.rule) as plane:
        sizes = []
        for seed in range(300):
            plane.load(soup(GUN.rule, seed, side=64))
            sizes.append(plane._store.capacity)
    assert sizes[-1] == sizes[10]


@pytest.mark.parametrize("exponent", [60, 200, 1020])
def test_a_glider_goes_a_quarter_of_any_number_of_generations(exponent):
    assert GLIDER.advance(2**exponent) == GLIDER.translate(2**exponent // 4, 2**exponent // 4)


def test_a_leap_can_be_interrupted_at_any_depth():
    with Plane(GLIDER.rule, fuel=40) as plane:
        plane.load(GLIDER.tree)
        plane._highest_exponent = 1020
        plane.advance(2**1020)
        assert plane.tree() == GLIDER.tree.translate(2**1018, 2**1018)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system does not fork")
def test_a_forked_process_can_compile_a_new_rule():
    script = """
import lifelab, multiprocessing
lifelab.step([[1]])
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(lifelab.step, ([[1]], 1, "B/S0")).get(20))"""
    environment = os.environ | {"PYTHONPATH": str(ROOT / "engine")}
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, env=environment)
    assert (done.stdout, done.stderr) == (b"[[1]]\n", b"")


def test_a_universe_that_the_collector_closes_is_not_used_again():
    def job():
        with open_universe(GLIDER.rule):
            yield

    cycle = [job()]
    cycle.append(cycle)
    next(cycle[0])
    del cycle
    gc.collect()
    assert GLIDER.advance(4) == GLIDER.translate(1, 1)


def test_a_population_past_64_bits_is_exact():
    periods = 2**70
    assert GUN.advance(30 * periods).population == 36 + 5 * periods


def test_a_run_past_the_limit_is_refused():
    with pytest.raises(LimitError):
        GLIDER.advance(2 ** (limits.COORDINATE_BITS + 5))


@pytest.mark.parametrize("rule", ["Life:T7,9", "Life:K10*,8", "B03/S23:T6,6", "Life:T0,5"])
def test_a_board_that_repeats_skips_whole_cycles(rule):
    start = picture("OOO") if "T0" in rule else GLIDER
    history = [start.with_rule(rule)]
    while (following := history[-1].advance()) not in history:
        history.append(following)
    first, far = history.index(following), 10**30 + 7
    assert history[0].advance(far) == history[first + (far - first) % (len(history) - first)]


@pytest.mark.parametrize("grid", ["T0,20", "T20,0"])
def test_a_tube_skips_the_laps_of_a_glider(grid):
    glider, far = GLIDER.with_rule(f"Life:{grid}"), 80 * 10**30
    moved = glider.translate(far // 4, 0) if grid == "T0,20" else glider.translate(0, far // 4)
    assert glider.advance(far + 7) == moved.advance(7)


def test_a_tube_follows_a_spaceship():
    ship = picture(".O..O O.... O...O OOOO.", "Life:P0,12")
    assert ship.advance(4000) == ship.translate(-2000, 0)


def test_the_largest_board_that_users_are_promised():
    corner = GLIDER.translate(8189, 8189).with_rule("Life:T16384")
    assert corner.advance(12) == GLIDER.translate(-8192, -8192).with_rule(corner.rule)


@pytest.mark.parametrize("grid", ["", ":T200,200"])
@pytest.mark.parametrize("shrink", [1, 2, 4])
def test_zoomed_out_a_block_shows_its_most_telling_state(grid, shrink):
    """State 1 comes first, and then History's other live states."""
    rule, chance = Rule.parse(f"LifeHistory{grid}"), random.Random(shrink)
    cells = {(chance.randrange(64), chance.randrange(64)): chance.randint(1, 6) for _ in range(99)}
    corner = -100 if grid else 0  # blocks line up with the board's corner, or the tree's
    tree = Quadtree.from_cells((*at, state) for at, state in cells.items()).translate(
        corner, corner
    )
    side = 64 >> shrink
    with open_universe(rule) as universe:
        universe.load(tree)
        shown = universe.sample(Window(corner, corner, side, side, shrink))
    for at, state in enumerate(shown):
        states = {
            s for (x, y), s in cells.items() if (y >> shrink, x >> shrink) == divmod(at, side)
        }
        assert state in (states & {1} or states & {3, 5} or states or {0})


@pytest.mark.parametrize("rule", ["LifeHistory", "WireWorld", "23/2/8"])
@pytest.mark.parametrize("shrink", [5, 6, 9])
def test_far_out_on_the_plane_a_block_shows_its_most_telling_state(rule, shrink):
    rule, chance = Rule.parse(rule), random.Random(shrink)
    side, cells = 8 << shrink, {}
    for _ in range(120):
        cells[chance.randrange(side), chance.randrange(side)] = chance.randrange(1, rule.states)
    with plane_for(rule)(rule) as plane:
        plane.load(Quadtree.from_cells((*at, state) for at, state in (cells | {(0, 0): 2}).items()))
        cells, shown = listed(plane.tree()), plane.sample(Window(0, 0, 8, 8, shrink))
    for at, state in enumerate(shown):
        states = {s for (x, y), s in cells.items() if (y >> shrink, x >> shrink) == divmod(at, 8)}
        assert state in (states & {1} or states & {3, 5, 7} or states or {0})
