"""Next-state functions as learners write them: right ones, and wrong ones by mistake."""

import copy
from collections import Counter
from contextlib import suppress
from itertools import product

import numpy as np

RIGHT = []
WRONG = []  # (the mistake, the solution)

SOURCE = """\
def next_state(m):
    def lives(r, c):
        near = m[max(r - 1, 0) : r + 2]
        n = sum(sum(row[max(c - 1, 0) : c + 2]) for row in near) - m[r][c]
        return n == 3 or (n == 2 and m[r][c])
    return [[lives(r, c) for c in range(len(m[0]))] for r in range(len(m))]
"""

BLOCK = list(product((-1, 0, 1), repeat=2))
EIGHT = [offset for offset in BLOCK if offset != (0, 0)]


def right(solution):
    RIGHT.append(solution)
    return solution


def wrong(mistake):
    def register(solution):
        WRONG.append((mistake, solution))
        return solution

    return register


def size(m):
    return len(m), len(m[0])


def places(m):
    return product(range(len(m)), range(len(m[0])))


def inside(m, r, c):
    return 0 <= r < len(m) and 0 <= c < len(m[0])


def count(m, r, c, offsets=EIGHT):
    return sum(m[r + dr][c + dc] for dr, dc in offsets if inside(m, r + dr, c + dc))


def lives(cell, n):
    return int(n == 3 or (n == 2 and cell == 1))


def blank(m):
    return [[0] * len(m[0]) for _ in m]


def each_cell(m, counter=count, rule=lives):
    return [[rule(m[r][c], counter(m, r, c)) for c in range(len(m[0]))] for r in range(len(m))]


def write(new, m, where):
    for r, c in where:
        new[r][c] = lives(m[r][c], count(m, r, c))
    return new


def numpy_block_sums(a):
    padded = np.pad(a, 1)
    return sum(padded[r : r + a.shape[0], c : c + a.shape[1]] for r in range(3) for c in range(3))


# Right


@right
def nested_loops(matrix):
    rows, columns = len(matrix), len(matrix[0])
    new = [[0] * columns for _ in range(rows)]
    for r in range(rows):
        for c in range(columns):
            n = -matrix[r][c]
            for i in range(max(r - 1, 0), min(r + 2, rows)):
                for j in range(max(c - 1, 0), min(c + 2, columns)):
                    n += matrix[i][j]
            if n == 3 or (n == 2 and matrix[r][c]):
                new[r][c] = 1
    return new


@right
class Solution:
    def solve(self, matrix):
        for r, c in places(matrix):
            n = sum(matrix[r + i][c + j] & 1 for i, j in EIGHT if inside(matrix, r + i, c + j))
            matrix[r][c] |= lives(matrix[r][c], n) << 1
        for r, c in places(matrix):
            matrix[r][c] >>= 1


@right
class KeepsItsRows:
    def __init__(self):
        self.rows = []

    def solve(self, matrix):
        self.rows += each_cell(matrix)
        return self.rows


@right
def set_of_cells(m):
    live = {(r, c) for r, c in places(m) if m[r][c]}
    seen = Counter((r + dr, c + dc) for r, c in live for dr, dc in EIGHT)
    after = {cell for cell, n in seen.items() if n == 3 or (n == 2 and cell in live)}
    return tuple(tuple((r, c) in after for c in range(len(m[0]))) for r in range(len(m)))


@right
def numpy_bools(m):
    a = np.array(m)
    total = numpy_block_sums(a)
    return (total == 3) | ((total == 4) & (a == 1))


@right
def numpy_floats_in_lists(m):
    return [list(row) for row in np.array(each_cell(m), dtype=float)]


@right
def replaces_its_rows(m):
    m[:] = each_cell(m)


@right
def changes_and_returns_its_argument(m):
    return write(m, copy.deepcopy(m), places(m))


@right
def yields_rows_and_prints(m):
    for row in each_cell(m):
        print(row)
        yield iter(row)


@right
def shares_equal_rows(m):
    rows = {}
    return [rows.setdefault(tuple(row), row) for row in each_cell(m)]


# Wrong


@wrong("counts-itself")
def whole_block(m):
    return each_cell(m, lambda m, r, c: count(m, r, c, BLOCK))


@wrong("counts-itself")
def numpy_whole_block(m):
    a = np.array(m)
    n = numpy_block_sums(a)
    return (n == 3) | ((n == 2) & (a == 1))


@wrong("in-place")
class Overwrites:
    def solve(self, matrix):
        write(matrix, matrix, places(matrix))


@wrong("in-place")
def shallow_copy(m):
    return write(m[:], m, places(m))


@wrong("in-place")
def counts_in_the_copy_by_columns(m):
    new = copy.deepcopy(m)
    return write(new, new, sorted(places(m), key=lambda place: place[::-1]))


@wrong("in-place")
def overwrites_backwards(m):
    return write(m, m, reversed(list(places(m))))


@wrong("in-place")
def overwrites_a_row_at_a_time(m):
    for r, row in enumerate(m):
        m[r] = [lives(cell, count(m, r, c)) for c, cell in enumerate(row)]


@wrong("in-place")
def misreads_its_marks(m):
    for r, c in places(m):
        n = sum(m[r + i][c + j] == 1 for i, j in EIGHT if inside(m, r + i, c + j))
        if lives(m[r][c], n) != m[r][c]:
            m[r][c] = -1 if m[r][c] else 2
    return [[cell > 0 for cell in row] for row in m]


@wrong("in-place")
def deaths_and_then_births(m):
    for r, c in places(m):
        if count(m, r, c) not in (2, 3):
            m[r][c] = 0
    for r, c in places(m):
        if count(m, r, c) == 3:
            m[r][c] = 1


@wrong("negative-index")
def catches_index_error(m):
    def counter(m, r, c):
        n = 0
        for dr, dc in EIGHT:
            with suppress(IndexError):
                n += m[r + dr][c + dc]
        return n

    return each_cell(m, counter)


@wrong("negative-index")
def one_try_round_all_neighbours(m):
    def counter(m, r, c):
        n = 0
        with suppress(IndexError):
            for dr, dc in EIGHT:
                n += m[r + dr][c + dc]
        return n

    return each_cell(m, counter)


@wrong("negative-index")
def forgets_one_lower_bound(m):
    rows, columns = size(m)
    return each_cell(
        m,
        lambda m, r, c: sum(
            m[r + i][c + j] for i, j in EIGHT if 0 <= r + i < rows and c + j < columns
        ),
    )


@wrong("negative-index")
def scatters_counts(m):
    counts = blank(m)
    for (r, c), (dr, dc) in product(places(m), EIGHT):
        with suppress(IndexError):
            counts[r + dr][c + dc] += m[r][c]
    return each_cell(m, lambda m, r, c: counts[r][c])


@wrong("negative-index")
def slices_from_minus_one(m):
    a = np.array(m)
    return each_cell(m, lambda m, r, c: a[r - 1 : r + 2, c - 1 : c + 2].sum() - a[r, c])


@wrong("wraps")
def modulo(m):
    rows, columns = size(m)
    return each_cell(m, lambda m, r, c: sum(m[(r + i) % rows][(c + j) % columns] for i, j in EIGHT))


@wrong("wraps")
def numpy_roll(m):
    a = np.array(m)
    n = sum(np.roll(a, offset, (0, 1)) for offset in EIGHT)
    return ((n == 3) | ((n == 2) & (a == 1))).astype(int)


@wrong("wraps")
def cylinder(m):
    wide = each_cell([[row[-1], *row, row[0]] for row in m])
    return [row[1:-1] for row in wide]


@wrong("skips-border")
def border_left_dead(m):
    return write(blank(m), m, product(range(1, len(m) - 1), range(1, len(m[0]) - 1)))


@wrong("skips-border")
def border_left_unchanged(m):
    write(m, copy.deepcopy(m), product(range(1, len(m) - 1), range(1, len(m[0]) - 1)))


@wrong("skips-border")
def stops_one_short(m):
    return write(blank(m), m, product(range(len(m) - 1), range(len(m[0]) - 1)))


@wrong("skips-border")
def starts_at_one(m):
    return write(blank(m), m, product(range(1, len(m)), range(1, len(m[0]))))


@wrong("skips-border")
def zero_is_not_inside(m):
    rows, columns = size(m)
    return each_cell(
        m,
        lambda m, r, c: sum(
            m[r + i][c + j] for i, j in EIGHT if 0 < r + i < rows and 0 < c + j < columns
        ),
    )


@wrong("no-diagonals")
def four_neighbours(m):
    return each_cell(m, lambda m, r, c: count(m, r, c, [(0, 1), (1, 0), (0, -1), (-1, 0)]))


@wrong("no-diagonals")
def numpy_cross(m):
    a = np.pad(m, 1)
    n = a[:-2, 1:-1] + a[2:, 1:-1] + a[1:-1, :-2] + a[1:-1, 2:]
    return (n == 3) | ((n == 2) & (np.array(m) == 1))


@wrong("no-diagonals")
def skips_equal_offsets(m):
    return each_cell(m, lambda m, r, c: count(m, r, c, [(i, j) for i, j in BLOCK if i != j]))


@wrong("assumes-square")
def one_size(m):
    n = len(m)
    return write([[0] * n for _ in range(n)], m, product(range(n), repeat=2))


@wrong("assumes-square")
def the_width_for_both(m):
    return write(copy.deepcopy(m), m, product(range(len(m[0])), repeat=2))


@wrong("assumes-square")
def one_bound(m):
    n = len(m)
    return each_cell(
        m,
        lambda m, r, c: sum(m[r + i][c + j] for i, j in EIGHT if 0 <= r + i < n and 0 <= c + j < n),
    )


@wrong("assumes-square")
def insists_on_a_square(m):
    assert len(m) == len(m[0])
    return each_cell(m)


@wrong("swapped-axes")
def swapped_sizes(m):
    columns, rows = size(m)
    return write(blank(m), m, product(range(rows), range(columns)))


@wrong("swapped-axes")
def swapped_bounds(m):
    def counter(m, r, c):
        n = 0
        for i, j in EIGHT:
            if inside(m, c + j, r + i):
                with suppress(IndexError):
                    n += m[r + i][c + j]
        return n

    return each_cell(m, counter)


@wrong("swapped-axes")
def transposed_result(m):
    return np.array(each_cell(m)).T


@wrong("swapped-axes")
def counts_round_the_mirrored_cell(m):
    return each_cell(m, lambda m, r, c: count(m, c, r))


@wrong("aliased-rows")
def multiplied_rows(m):
    return write([[0] * len(m[0])] * len(m), m, places(m))


@wrong("aliased-rows")
def multiplied_rows_copied_back(m):
    new = [[0] * len(m[0])] * len(m)
    for r, c in places(m):
        if lives(m[r][c], count(m, r, c)):
            new[r][c] = 1
    m[:] = [row[:] for row in new]


@wrong("aliased-rows")
def multiplied_counts(m):
    counts = [[0] * len(m[0])] * len(m)
    for r, c in places(m):
        counts[r][c] = count(m, r, c)
    return each_cell(m, lambda m, r, c: counts[r][c])


@wrong("aliased-rows")
def multiplied_old_rows(m):
    old = [[0] * len(m[0])] * len(m)
    for r, c in places(m):
        old[r][c] = m[r][c]
    write(m, old, places(m))


@wrong("aliased-rows")
def one_row_for_all(m):
    new, row = [], []
    for cells in each_cell(m):
        row += cells
        new.append(row)
    return new


@wrong("wrong-counts")
def born_with_two(m):
    return each_cell(m, rule=lambda cell, n: n in (2, 3))


@wrong("wrong-counts")
def never_overpopulated(m):
    return each_cell(m, rule=lambda cell, n: n >= 2 if cell else n == 3)


@wrong("wrong-counts")
def count_overflows_three_bits(m):
    return each_cell(m, rule=lambda cell, n: lives(cell, n) or (cell and n == 8))


@wrong("wrong-counts")
def forgets_survivors(m):
    return each_cell(m, rule=lambda cell, n: not cell and n == 3)


@wrong("raises")
def no_bounds(m):
    return each_cell(m, lambda m, r, c: sum(m[r + i][c + j] for i, j in EIGHT))


@wrong("raises")
def needs_two_rows(m):
    return each_cell(m) if len(m[1]) else []


@wrong("raises")
def table_stops_at_seven(m):
    return each_cell(m, rule=lambda cell, n: [0, 0, cell, 1, 0, 0, 0, 0][n])


@wrong("raises")
def exits(m):
    raise SystemExit


@wrong("wrong-shape")
def flat_list(m):
    return [cell for row in each_cell(m) for cell in row]


@wrong("wrong-shape")
def keeps_the_padding(m):
    return each_cell(np.pad(m, 1).tolist())


@wrong("returns-early")
def returns_inside_the_loop(m):
    return each_cell(m)[:1]


@wrong("returns-early")
def returns_after_one_cell(m):
    return write(copy.deepcopy(m), m, [(0, 0)])


@wrong("returns-early")
def returns_at_the_first_live_cell(m):
    new = blank(m)
    for r, c in places(m):
        if lives(m[r][c], count(m, r, c)):
            new[r][c] = 1
            return new
    return None


@wrong("other")
def count_returns_after_one_row(m):
    return each_cell(m, lambda m, r, c: count(m, r, c, EIGHT[:3]))


@wrong("count-not-reset")
def one_count_for_all(m):
    new, n = blank(m), 0
    for r, c in places(m):
        n += count(m, r, c)
        new[r][c] = lives(m[r][c], n)
    return new


@wrong("count-not-reset")
def one_count_for_each_row(m):
    return each_cell(m, lambda m, r, c: sum(count(m, r, left) for left in range(c + 1)))


@wrong("fixed-size")
def twelve_by_twelve(m):
    return write([[0] * 12 for _ in range(12)], m, product(range(12), repeat=2))


@wrong("fixed-size")
def the_size_of_the_example(m):
    return write(blank(m), m, product(range(4), range(3)))


@wrong("fixed-size")
def a_terminal_that_wraps(m):
    return [
        [lives(m[r][c], sum(m[(r + i) % 24][(c + j) % 80] for i, j in EIGHT)) for c in range(80)]
        for r in range(24)
    ]


@wrong("fixed-size")
def always_eight_columns(m):
    return write([[0] * 8 for _ in m], m, product(range(len(m)), range(8)))


@wrong("fixed-size")
def insists_on_five(m):
    return each_cell(np.reshape(m, (5, 5)).tolist())


@wrong("other")
def decides_outside_the_column_loop(m):
    return write(blank(m), m, [(r, len(m[0]) - 1) for r in range(len(m))])


@wrong("other")
def counts_dead_neighbours_too(m):
    return each_cell(m, lambda m, r, c: sum(inside(m, r + i, c + j) for i, j in EIGHT))


@wrong("wrong-shape")
def returns_live_cells(m):
    return {(r, c) for r, c in places(m) if lives(m[r][c], count(m, r, c))}


@wrong("other")
def forgets_to_return(m):
    m = each_cell(m)


@wrong("other")
def unchanged(m):
    return m


@wrong("other")
def all_dead(m):
    return blank(m)


@wrong("other")
def two_generations(m):
    return each_cell(each_cell(m))


@wrong("other")
def upside_down(m):
    return each_cell(m)[::-1]


@wrong("other")
def returns_the_counts(m):
    return each_cell(m, rule=lambda cell, n: n)


@wrong("other")
def only_diagonals(m):
    return each_cell(m, lambda m, r, c: count(m, r, c, [(i, j) for i, j in BLOCK if i and j]))


@wrong("other")
def repeats_the_edge(m):
    return np.array(each_cell(np.pad(m, 1, mode="edge").tolist()))[1:-1, 1:-1]


@wrong("other")
def outside_is_alive(m):
    return np.array(each_cell(np.pad(m, 1, constant_values=1).tolist()))[1:-1, 1:-1]


@wrong("other")
def one_corner_always_alive(m):
    new = each_cell(m)
    new[0][0] = 1
    return new


@wrong("other")
def rows_of_32_bits(m):
    return each_cell([[cell if c < 32 else 0 for c, cell in enumerate(row)] for row in m])
