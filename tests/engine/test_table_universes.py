"""The universes of tables and trees are held to the reference stepper, on every grid."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lifelab
from grids import boards, tubes
from lifelab import LimitError, Rule, reference
from lifelab.kernels import store
from lifelab.quadtree import Box, Quadtree
from lifelab.universe import Window, open_universe, universe_for
from lifelab.wasm.plain import PlainMachine

SMALL_BYTES = store.HEAP + (304 << 10)
NEIGHBOURS = {"vonNeumann": 4, "Moore": 8, "hexagonal": 6, "oneDimensional": 2}
WIRES = """@RULE Wires
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
var a={0,1,2,3}
var b=a
var c=a
var d=a
var e=a
var f=a
var g=a
var h=a
var i={0,2,3}
var j=i
var k=i
var l=i
var m=i
var n=i
var o=i
1,a,b,c,d,e,f,g,h,2
2,a,b,c,d,e,f,g,h,3
3,1,i,j,k,l,m,n,o,1
3,1,1,i,j,k,l,m,n,1
""".replace("=a", "={0,1,2,3}").replace("=i", "={0,2,3}")
CLOCK = [(1, 0, 2), (2, 0, 1), (3, 0, 3), (0, 1, 3), (4, 1, 3), (1, 2, 3), (2, 2, 3), (3, 2, 3)]


def random_table(neighbourhood, states, seed, grid=""):
    """Each row looks at two cells, so that many of them match. Empty space stays empty."""
    rng, size = random.Random(seed), NEIGHBOURS[neighbourhood] + 1
    used = sorted({0, 1, states // 2, states - 1})
    lines = [f"var any{at}={{{','.join(map(str, used))}}}" for at in range(size)]
    lines.append(",".join("0" * (size + 1)))
    for _ in range(8):
        row = [f"any{at}" for at in range(size)] + [str(rng.choice(used))]
        for at in rng.sample(range(size), 2):
            row[at] = str(rng.choice(used))
        lines.append(",".join(row))
    head = f"@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:none\n"
    return Rule.parse(f"Random:{grid}\n@RULE Random\n{head}" + "\n".join(lines))


def random_tree(neighbours, states, seed, grid=""):
    """On a board, empty space may come alive."""
    rng, lines, below = random.Random(seed), [], range(states)
    for level in range(1, neighbours + 2):
        first = len(lines)
        for node in range(1 if level > neighbours else 5):
            entries = rng.choices(below, k=states)
            if node == 0 and (not grid or "0" in grid):
                entries[0] = below[0]
            lines.append(" ".join(map(str, [level, *entries])))
        below = range(first, len(lines))
    head = f"@TREE\nnum_states={states}\nnum_neighbors={neighbours}\nnum_nodes={len(lines)}\n"
    return Rule.parse(f"Random:{grid}\n@RULE Random\n{head}" + "\n".join(lines))


def soup(rule, seed, side=10):
    rng = random.Random(seed)
    area = Box(rng.randint(-70, 70), rng.randint(-70, 70), side, side)
    x, y, width, height = rule.grid.across(area) if rule.grid else area
    states = [0, 0, 1, rule.states // 2, rule.states - 1]
    spans = ((x, y + row, bytes(rng.choices(states, k=width))) for row in range(height))
    return Quadtree.from_spans(spans)


def listed(tree):
    return {(x, y): state for x, y, state in tree.cells()}


def assert_follows_the_reference(rule, tree, steps, **options):
    cells = listed(tree)
    with universe_for(rule)(rule, **options) as universe:
        universe.load(tree)
        for step in steps:
            assert universe.advance(step) == step
            for _ in range(step):
                cells = reference.step(cells, rule)
            assert (listed(universe.tree()), universe.population) == (cells, len(cells))


grids = st.just("") | boards | tubes
states = st.sampled_from([2, 7, 33])
seeds = st.integers(0, 999)
rules = st.builds(random_table, st.sampled_from(list(NEIGHBOURS)), states, seeds, grids)
rules |= st.builds(random_tree, st.sampled_from([4, 8]), states, seeds, grids)


@pytest.mark.slow
@settings(max_examples=60)
@given(
    rules,
    seeds,
    st.lists(st.integers(0, 6), min_size=1, max_size=3),
    st.sampled_from([{}, {"fuel": 1}, {"fuel": 1, "ceiling": 4 * SMALL_BYTES}]),
)
def test_any_table_or_tree_on_any_grid(rule, seed, steps, options):
    assert_follows_the_reference(rule, soup(rule, seed), steps, **options)


@pytest.mark.parametrize("neighbourhood", NEIGHBOURS)
@pytest.mark.parametrize("fuel", [1, 2000])
def test_a_starved_plane_agrees_with_a_board_and_a_tube(neighbourhood, fuel):
    found = []
    for grid in "", "P400", "P0,400":
        rule = random_table(neighbourhood, 7, fuel, grid)
        with universe_for(rule)(rule, 1 << 24 if grid else SMALL_BYTES, fuel) as universe:
            universe.load(soup(rule.with_grid(None), 1, side=30))
            universe.advance(61)
            found.append(universe.tree())
    assert found[0].population
    assert found[0] == found[1] == found[2]


@pytest.mark.parametrize("grid", ["", "K19*,5"])
def test_compiled_and_plain_kernels_leave_the_very_same_memory(grid):
    rule, memories = random_table("Moore", 3, 1, grid), []
    for machine in lifelab.wasm.HostMachine(), PlainMachine():
        universe = universe_for(rule)(rule, SMALL_BYTES, 3, machine)
        universe.load(soup(rule, 1, side=4))
        universe.advance(3)
        universe.sample(Window(-80, -80, 80, 80, 1))
        memories.append((universe.population, universe.tree(), machine.read(0, machine.size)))
    assert memories[0] == memories[1]


@pytest.mark.parametrize("grid", ["", "T50,37", "T0,9"])
def test_edits_between_runs(grid):
    rule, rng = random_table("vonNeumann", 7, 5, grid), random.Random(1)
    cells = {}
    with open_universe(rule) as universe:
        for _ in range(10):
            x, y = rng.randint(-25, 22), rng.randint(-4, 4)
            changes = {(x + i, y): rng.choice([1, 3, 6]) for i in range(3)}
            changes |= dict.fromkeys(list(cells)[:2], 0)
            universe.load(universe.tree().with_cells((*at, s) for at, s in changes.items()))
            cells = {at: state for at, state in (cells | changes).items() if state}
            for _ in range(universe.advance(rng.randrange(3))):
                cells = reference.step(cells, rule)
            assert (listed(universe.tree()), universe.population) == (cells, len(cells))


@pytest.mark.parametrize("grid", ["", "T70,45"])
@pytest.mark.parametrize("shrink", [0, 1, 3, 5, 40])
def test_a_sample_gives_a_state_that_is_in_each_block(grid, shrink):
    rule = random_table("Moore", 256, 0, grid)
    with open_universe(rule) as universe:
        universe.load(soup(random_table("Moore", 256, 0, "T70,45"), 0))
        universe.advance(2)
        tree, blocks = universe.tree(), {}
        left, top = (at % 2**shrink for at in (tree.x, tree.y))
        if not grid:
            left, top = ((at + 2 ** (tree.level - 1)) % 2**shrink for at in (tree.x, tree.y))
        for x, y, state in tree.cells():
            blocks.setdefault(((x - left) >> shrink, (y - top) >> shrink), set()).add(state)
        sample = universe.sample(
            Window(left - (30 << shrink), top - (30 << shrink), 70, 60, shrink)
        )
    assert any(sample)
    for at, state in enumerate(sample):
        held = blocks.get((at % 70 - 30, at // 70 - 30), {0})
        assert state in held


@pytest.mark.parametrize("grid", ["", "T9,9", "P0,8"])
def test_a_clock_runs_for_ever(grid):
    rule, clock = Rule.parse(f"Wires:{grid}\n{WIRES}"), Quadtree.from_cells(CLOCK)
    with open_universe(rule) as universe:
        universe.load(clock)
        universe.advance(8 * 10**20 + 1)
        assert listed(universe.tree()) == reference.step(listed(clock), rule)


def test_a_board_counts_as_it_goes():
    rule = random_tree(8, 7, 3, "T21,8")
    cells, expected = listed(soup(rule, 0)), []
    for _ in range(12):
        cells = reference.step(cells, rule)
        expected.append(len(cells))
    with open_universe(rule) as board:
        board.load(soup(rule, 0))
        assert board.populations(4, 3) == expected[2::3]


@pytest.mark.parametrize("grid", ["", "T4096"])
def test_what_cannot_fit_is_refused(grid):
    with pytest.raises(LimitError, match="does not fit"):
        open_universe(Rule.parse(f"Wires:{grid}\n{WIRES}"), ceiling=1 << 17)
