"""The universe of Larger than Life is held to the reference stepper, a convolution and Golly."""

import random

import numpy as np
import pytest

import lifelab
from lifelab import LimitError, Pattern, Rule, reference
from lifelab.quadtree import Box, Quadtree
from lifelab.rule.long_range.mask import SHAPES
from lifelab.universe import Window, open_universe, universe_for
from lifelab.wasm import HostMachine
from lifelab.wasm.plain import PlainMachine
from oracles import bgolly, result

BOSCO = Rule.parse("Bosco's Rule")
BUG = lifelab.parse(
    "x = 10, y = 11, rule = Bosco\n2b6o$2b6o$b8o$b8o$10o$3o4b3o$3o4b3o$b2o4b2o$b2o4b2o$2b6o$4b2o!"
)
GRIDS = ["", "P9,7", "T3,2", "T1,5", "P131,4", "T5,133", "T137,3", "T0,4", "P5,0", "T17,16"]


def random_rule(shape, radius, grid, rng, states=None):
    cells = (2 * radius + 1) ** 2
    lengths = {"@": cells // 4, "W": cells * rng.choice([1, 2])}
    shape += "".join(rng.choices("0111237c9f", k=lengths.get(shape, 0)))
    most = Rule.parse(f"R{radius},C0,S,B,N{shape}").transition.mask.counts[-1]
    states = states or rng.choice([2, 2, 2, 3, 256])

    def counts(least):
        ends = sorted(rng.randint(least, max(least, most * 2 // 3)) for _ in range(4))
        return ",".join([f"{ends[0]}-{ends[1]}", f"{ends[2]}-{ends[3]}"][: rng.randint(1, 2)])

    births = rng.choice(["0,", "", "", ""]) * (states == 2) + counts(1)
    survivals = counts(0) + rng.choice([f",{most}", ""])
    return Rule.parse(f"R{radius},C{states},S{survivals},B{births},N{shape}:{grid}")


def soup(rule, rng, side=9):
    area = Box(rng.randint(-70, 70), rng.randint(-70, 70), side, side)
    x, y, width, height = rule.grid.across(area) if rule.grid else area
    states = [0, 0, 0, 1, 1, 1, rule.states - 1, rng.randrange(rule.states)]
    spans = ((x, y + row, bytes(rng.choices(states, k=width))) for row in range(height))
    return Quadtree.from_spans(spans)


def listed(tree):
    return {(x, y): state for x, y, state in tree.cells()}


def assert_follows_the_reference(rule, tree, steps, generation=0, **options):
    cells = listed(tree)
    with universe_for(rule)(rule, **options) as universe:
        universe.load(tree, generation)
        for step in steps:
            assert universe.advance(step) == step
            for _ in range(step):
                cells, generation = reference.step(cells, rule, generation), generation + 1
            assert listed(universe.tree()) == cells, rule
            assert universe.population == len(cells)


@pytest.mark.parametrize("shape", [*SHAPES, "@", "W"])
def test_every_shape_on_every_grid(shape):
    rng = random.Random(shape)
    for grid in GRIDS:
        rule = random_rule(shape, rng.choice([2, 3, 4]), grid, rng)
        options = rng.choice([{}, {"fuel": 1}])
        assert_follows_the_reference(rule, soup(rule, rng), [1, 2], rng.randrange(2), **options)


def convolved(cells, rule, wraps):
    """A board's next generation, with the counts from a Fourier transform."""
    transition, side = rule.transition, rule.transition.mask.side
    padded = np.pad(cells == 1, side // 2, "wrap" if wraps else "constant")
    weights = np.frombuffer(transition.mask.square, np.int8).reshape(side, side)[::-1, ::-1]
    shape = [-(-each // 256) * 256 for each in padded.shape]
    sums = np.fft.irfft2(np.fft.rfft2(padded, shape) * np.fft.rfft2(weights, shape))
    counts = sums[side - 1 : len(padded), side - 1 : padded.shape[1]].round().astype(int)
    counts += transition.middle * (cells == 1)
    keys, places = np.unique(counts * 256 + cells, return_inverse=True)
    after = [transition.after_count(key % 256, key // 256) for key in keys.tolist()]
    return np.array(after, np.uint8)[places]


def gradient(width, height, seed):
    """Full at the left and empty at the right, so that nearly every count occurs."""
    chances = np.linspace(1.2, -0.2, width)
    return (np.random.default_rng(seed).random((height, width)) < chances).astype(np.uint8)


def striped_rule(shape, radius, states, grid):
    """One count more or less changes a cell's fate at many places."""
    most = Rule.parse(f"R{radius},C0,S,B,N{shape}").transition.mask.counts[-1]
    step = max(2, most // 16)
    births, survivals = (
        ",".join(f"{first}-{min(most, first + step // 2)}" for first in range(start, most, step))
        for start in (1, step // 3)
    )
    return Rule.parse(f"R{radius},C{states},S{survivals},{most},B{births},N{shape}:{grid}")


def assert_follows_the_convolution(shape, radius, states, kind, width, height):
    rule = striped_rule(shape, radius, states, f"{kind}{width},{height}")
    cells = gradient(width, height, radius)
    pattern = Pattern(Pattern.from_array(cells).tree, rule)
    for _ in range(2):
        pattern, cells = pattern.advance(), convolved(cells, rule, kind == "T")
        assert np.array_equal(pattern.to_array(), cells)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_across_sectors(shape):
    assert_follows_the_convolution(shape, 40, 3, "T", 300, 270)


@pytest.mark.parametrize("radius", [7, 8, 127, 128])
def test_counts_at_the_edge_of_a_lane(radius):
    assert_follows_the_convolution("M", radius, 2, "T", 8 * radius, 20)


@pytest.mark.parametrize(("kind", "radius"), [("@", 20), ("W", 4), ("W", 20)])
def test_a_mask_with_more_terms_than_are_unrolled(kind, radius):
    cells = (2 * radius + 1) ** 2
    count = cells // 4 if kind == "@" else 2 * cells
    shape = kind + "".join(random.Random(radius).choices("0123456789abcdef", k=count))
    assert_follows_the_convolution(shape, radius, 2, "P", 200, 140)


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("board", [("T", 2100, 30), ("P", 700, 520), ("T", 5, 3)])
def test_every_shape_at_the_greatest_range(shape, board):
    assert_follows_the_convolution(shape, 500, 2, *board)


@pytest.mark.parametrize("grid", ["", ":P150,140", ":T150,140"])
@pytest.mark.parametrize(
    "rule",
    ["R5,C0,M1,S34..58,B34..45,NM", "R7,C5,M0,S20..60,B25..45,NN", "R9,C0,M1,S80..150,B75..110,NC"],
)
def test_a_soup_agrees_with_golly(rule, grid, tmp_path):
    start, theirs = tmp_path / "start.rle", tmp_path / "golly.rle"
    soup = Pattern.random(120, 120, 0.4, seed=1, rule=rule + grid)
    soup.save(start)
    bgolly("-q", "-q", "-a", "Larger than Life", "-m", 60, "-o", theirs, start)
    assert result(soup.advance(60).tree) == result(lifelab.load(theirs).tree)
    assert lifelab.load(theirs).population


@pytest.mark.slow
def test_compiled_and_plain_kernels_leave_the_very_same_memory():
    rule, memories = Rule.parse("R2,C3,S3-7,B4-5,NN:T0,9"), []
    for machine in HostMachine(), PlainMachine():
        universe = universe_for(rule)(rule, 1 << 20, 3, machine)
        universe.load(soup(rule, random.Random(1)))
        universe.advance(2)
        universe.sample(Window(-80, -80, 80, 80, 1))
        memories.append((universe.population, universe.tree(), machine.read(0, machine.size)))
    assert memories[0] == memories[1]


@pytest.mark.parametrize("grid", ["", "T140,9", "P0,9"])
@pytest.mark.parametrize("counts", ["C4,S3-7,B4-6", "C0,S3-9,B0,5-8"])
def test_edits_between_generations_and_in_the_middle_of_one(counts, grid):
    rule, rng = Rule.parse(f"R2,{counts},NN:{grid}"), random.Random(grid)
    cells = {}
    with universe_for(rule)(rule, fuel=1) as universe:
        for _ in range(12):
            x, y = rng.choice([-70, -2, 55, 66]), rng.randint(-4, 3)
            changes = dict.fromkeys(list(cells)[:: rng.choice([1, 2, 9])], 0)
            changes |= {(x + i, y + j): 1 for i in range(4) for j in range(2)}
            tree = universe.tree().with_cells((*at, state) for at, state in changes.items())
            universe.load(tree, universe.generation)
            cells = {at: state for at, state in (cells | changes).items() if state}
            for _ in range(rng.randrange(9)):
                if universe.advance(1, seconds=0):
                    cells = reference.step(cells, rule, universe.generation - 1)
            assert (listed(universe.tree()), universe.population) == (cells, len(cells))


@pytest.mark.parametrize("shrink", [0, 1, 3, 5, 8, 40])
def test_a_sample_shows_a_living_cell_of_each_block_or_else_a_dying_one(shrink):
    rule, rng, blocks = Rule.parse("R2,C9,S3-7,B4-6:T300,200"), random.Random(shrink), {}
    cells = {(rng.randrange(300), rng.randrange(200)): rng.randint(1, 8) for _ in range(3000)}
    for (x, y), state in cells.items():
        blocks.setdefault((x >> shrink, y >> shrink), set()).add(state)
    with open_universe(rule) as universe:
        universe.load(Quadtree.from_cells((x - 150, y - 100, s) for (x, y), s in cells.items()))
        for column, row in (-2, -1), (3, 5):
            sample = universe.sample(
                Window((column << shrink) - 150, (row << shrink) - 100, 70, 20, shrink)
            )
            for at, state in enumerate(sample):
                held = blocks.get((column + at % 70, row + at // 70), {0})
                assert state in ({1} & held or held)


def plainly_advanced(pattern, generations):
    """In runs too short for a cycle to be looked for."""
    for _ in range(generations // 10):
        pattern = pattern.advance(10)
    return pattern.advance(generations % 10)


def test_a_ship_goes_any_distance():
    assert BUG.advance(6).tree == BUG.tree.translate(0, -5)
    assert BUG.advance(6 * 10**30 + 3).tree == BUG.advance(3).tree.translate(0, -5 * 10**30)
    with pytest.raises(LimitError):
        BUG.advance(2**1100)


@pytest.mark.parametrize("grid", ["T40,30", "T0,30", "T40,0", "P50,50"])
def test_skipping_whole_periods_changes_nothing(grid):
    pattern = Pattern(BUG.tree, f"Bosco:{grid}")
    assert pattern.advance(1503).tree == plainly_advanced(pattern, 1503).tree


def test_ships_that_are_far_apart_run_as_each_does_alone():
    moves = [(0, 0), (10**20, 5), (-(10**40), 3 * 10**9), (7, -(2**31))]
    fleet = [(x + dx, y + dy, 1) for dx, dy in moves for x, y in BUG.cells()]
    later = {(x + dx, y + dy) for dx, dy in moves for x, y in BUG.advance(500).cells()}
    assert set(Pattern(Quadtree.from_cells(fleet), BOSCO).advance(500).cells()) == later


def test_a_wide_torus_wraps_across_a_long_empty_stretch():
    rule = Rule.parse(f"R2,C0,S0-8,B1,N+:T{2**20},1")
    cells = [(128 * i - 2**19, 0, 1) for i in range(1100)] + [(2**19 - 9, 0, 1)]
    later = Pattern(Quadtree.from_cells(cells), rule).advance()
    assert set(later.cells()) == {
        ((x + dx + 2**19) % 2**20 - 2**19, 0) for x, _, _ in cells for dx in range(-2, 3)
    }


def test_at_the_ceiling_a_universe_keeps_its_last_generation():
    seed = lifelab.parse("x = 1, y = 1, rule = R9,C0,S0-360,B1-360\no!")
    with open_universe(seed.rule, ceiling=1 << 20) as universe:
        universe.load(seed.tree)
        for _ in range(2):
            with pytest.raises(LimitError, match="does not fit"):
                universe.advance(1000)
        side = 18 * universe.generation + 1
        assert universe.population == universe.tree().population == side**2 > 200**2
        universe.load(seed.tree)
        assert (universe.advance(1), universe.population) == (1, 19**2)


@pytest.mark.parametrize("rule", ["R500,C0,S1,B1", "R2,C0,S1,B0:T2000,2000"])
def test_what_cannot_fit_is_refused(rule):
    with pytest.raises(LimitError, match="does not fit"):
        open_universe(Rule.parse(rule), ceiling=1 << 20)
