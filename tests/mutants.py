"""Right solutions with one slip each, and an independent judge of the name that a slip is given.

Run it to check every mutant and print the shares: `.venv/bin/python tests/mutants.py`.
"""

import ast
import random
from collections import Counter
from copy import deepcopy
from functools import cache, partial
from itertools import combinations, product
from typing import NamedTuple

from lifelab.teaching.checker import check_file
from lifelab.teaching.checker.exercise import Exercise
from lifelab.teaching.checker.source import Source
from solutions import BLOCK, EIGHT, count, each_cell, lives, places

RIGHT = {
    "loops": """
def step(m):
    rows = len(m)
    cols = len(m[0])
    new = [[0] * cols for _ in range(rows)]
    for r in range(rows):
        for c in range(cols):
            n = 0
            for dr in (-1, 0, 1):
                for dc in (-1, 0, 1):
                    if dr == 0 and dc == 0:
                        continue
                    if 0 <= r + dr < rows and 0 <= c + dc < cols:
                        n += m[r + dr][c + dc]
            if m[r][c] == 1 and n == 2:
                new[r][c] = 1
            if n == 3:
                new[r][c] = 1
    return new
""",
    "helper": """
def near(m, r, c):
    n = 0
    for i in range(max(r - 1, 0), min(r + 2, len(m))):
        for j in range(max(c - 1, 0), min(c + 2, len(m[0]))):
            n += m[i][j]
    return n - m[r][c]

def step(m):
    new = []
    for r in range(len(m)):
        row = []
        for c in range(len(m[0])):
            n = near(m, r, c)
            if m[r][c] == 1:
                row.append(int(2 <= n <= 3))
            else:
                row.append(int(n == 3))
        new.append(row)
    return new
""",
    "marks": """
def step(m):
    rows, cols = len(m), len(m[0])
    around = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
    for r in range(rows):
        for c in range(cols):
            n = 0
            for dr, dc in around:
                i, j = r + dr, c + dc
                if i >= 0 and j >= 0 and i < rows and j < cols and abs(m[i][j]) == 1:
                    n += 1
            if m[r][c] == 1 and (n < 2 or n > 3):
                m[r][c] = -1
            if m[r][c] == 0 and n == 3:
                m[r][c] = 2
    for r in range(rows):
        for c in range(cols):
            m[r][c] = int(m[r][c] > 0)
""",
    "slices": """
def step(m):
    new = [row[:] for row in m]
    for r, row in enumerate(m):
        for c, cell in enumerate(row):
            n = 0
            for line in m[max(r - 1, 0) : r + 2]:
                n += sum(line[max(c - 1, 0) : c + 2])
            if n == 3:
                new[r][c] = 1
            elif n != 4:
                new[r][c] = 0
    return new
""",
    "set": """
def step(m):
    seen = {}
    for r in range(len(m)):
        for c in range(len(m[r])):
            if m[r][c]:
                for i in range(r - 1, r + 2):
                    for j in range(c - 1, c + 2):
                        if (i, j) != (r, c):
                            seen[i, j] = seen.get((i, j), 0) + 1
    return [
        [int(seen.get((r, c)) == 3 or seen.get((r, c)) == 2 and m[r][c]) for c in range(len(m[0]))]
        for r in range(len(m))
    ]
""",
    "numpy": """
import numpy as np

def step(m):
    old = np.array(m)
    rows, cols = old.shape
    padded = np.pad(old, 1)
    n = -old
    for i in range(3):
        for j in range(3):
            n = n + padded[i : i + rows, j : j + cols]
    return ((n == 3) | ((n == 2) & (old == 1))).astype(int).tolist()
""",
}

OPERATORS = {
    **{ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.And: [ast.Or], ast.Or: [ast.And]},
    **{ast.BitAnd: [ast.BitOr], ast.BitOr: [ast.BitAnd], ast.NotEq: [ast.Eq]},
    **{ast.Eq: [ast.NotEq, ast.GtE], ast.Lt: [ast.LtE], ast.LtE: [ast.Lt]},
    **{ast.Gt: [ast.GtE], ast.GtE: [ast.Gt]},
}
ALIKE = ["r c", "rows cols", "dr dc", "i j", "m new", "r i", "c j", "min max", "row line"]


class Mutant(NamedTuple):
    kind: str
    line: str  # the one that was changed or moved
    source: str


def slips(tree):
    """Each is a kind, the node at fault, and a change to make to it."""
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and type(node.value) is int:
            for value in node.value - 1, node.value + 1:
                yield "bound", node, lambda n=node, v=value: setattr(n, "value", v)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            for pair in (set(pair.split()) for pair in ALIKE if node.id in pair.split()):
                for other in pair & names - {node.id}:
                    yield "name", node, lambda n=node, v=other: setattr(n, "id", v)
        for other in OPERATORS.get(type(getattr(node, "op", None)), ()):
            yield "operator", node, lambda n=node, v=other: setattr(n, "op", v())
        for at, operator in enumerate(getattr(node, "ops", ())):
            for other in OPERATORS[type(operator)]:
                yield "operator", node, lambda n=node, i=at, v=other: n.ops.__setitem__(i, v())
        if isinstance(node, ast.FunctionDef | ast.For | ast.If):
            yield from moves(node.body)


def moves(body):
    """A statement slides into the block above it, or out of either end of its own."""
    for at, block in enumerate(body):
        inner = getattr(block, "orelse", None) or getattr(block, "body", None)
        if inner and len(inner) > 1:
            yield "indent", inner[-1], lambda i=at, b=inner: body.insert(i + 1, b.pop())
            if isinstance(block, ast.For):
                yield "indent", inner[0], lambda i=at, b=inner: body.insert(i, b.pop(0))
        while inner and at + 1 < len(body):
            yield "indent", body[at + 1], lambda i=at, b=inner: b.append(body.pop(i + 1))
            inner = getattr(inner[-1], "orelse", None) or getattr(inner[-1], "body", None)


def mutants():
    for source in RIGHT.values():
        for number in range(len(list(slips(ast.parse(source))))):
            tree = ast.parse(source)
            kind, node, change = list(slips(tree))[number]
            change()
            yield Mutant(kind, source.splitlines()[node.lineno - 1].strip(), ast.unparse(tree))


# The judge knows nothing of the checker, and uses matrices that the checker has not seen.


@cache
def soups(rows, columns):
    chance = random.Random(f"held out {rows} {columns}").random
    densities = [0.1, 0.2, 0.3, 0.35, 0.4, 0.5, 0.6, 0.8] * 3
    return [[[int(chance() < d) for _ in range(columns)] for _ in range(rows)] for d in densities]


def swept(m, leak):
    new, seen = deepcopy(m), deepcopy(m)
    for r, c in places(m):
        new[r][c] = lives(m[r][c], count(seen, r, c))
        seen[r][c] = leak(m[r][c], new[r][c])
    return new


def swept_by_rows(m):
    m = deepcopy(m)
    for r in range(len(m)):
        m[r] = each_cell(m)[r]
    return m


def is_true(mistake, mutant, given):
    """Whether the mutant has that mistake, as the manual defines it. `given` is the example."""
    names = {}
    exec(mutant.source, names)

    def run(m):
        try:
            result = names["step"](copied := deepcopy(m))
        except Exception as error:
            return error
        return copied if result is None else result

    def agrees(model, where=places, side=10):
        pairs = ((run(m), model(m), m) for m in soups(side, side))
        return all(got[r][c] == right[r][c] for got, right, m in pairs for r, c in where(m))

    def fails_on(*size):
        return any(run(m) != each_cell(m) for m in soups(*size))

    def middle(m):
        return product(range(2, len(m) - 2), repeat=2)

    def counting(offsets):
        return lambda m: each_cell(m, lambda m, r, c: count(m, r, c, offsets))

    def with_edges(rows, columns):
        """Each is the range of indices that is counted, or that is updated."""

        def counter(m, r, c):
            near = [(r + i, c + j) for i, j in EIGHT]
            return sum(m[i][j] for i, j in near if i in rows and j in columns)

        return lambda m: each_cell(m, counter)

    def line_is(index, axis, fixed):
        cells = [(index, k) if axis else (k, index) for k in range(10)]
        return agrees(fixed, lambda m: cells)

    def has_a_dead_or_unchanged_edge(indices):
        fixed = deepcopy, lambda m: [[0] * 10] * 10
        return any(line_is(*edge) for edge in product(indices, (0, 1), fixed))

    def ignores_an_edge():
        spans = range(10), range(1, 10), range(9)
        models = [with_edges(*both) for both in list(product(spans, repeat=2))[1:]]
        inner = list(product(range(1, 9), repeat=2))
        return any(agrees(model, lambda m: inner) for model in models)

    match mistake:
        case "raises":
            return isinstance(run(given), Exception)
        case "wrong-shape":
            return list(map(len, run(given))) != list(map(len, given))
        case "returns-early":
            return mutant.kind == "indent" and mutant.line.startswith("return")
        case "count-not-reset":
            return mutant.kind == "indent" and mutant.line == "n = 0"
        case "counts-itself":
            counted = [some for size in (8, 7, 6) for some in combinations(EIGHT, size)]
            selves = [(0, 0)], [(0, 0)] * 2
            return any(agrees(counting([*a, *b]), middle) for a, b in product(counted, selves))
        case "in-place":
            leaks = min, max, lambda old, new: new
            return agrees(swept_by_rows) or any(agrees(partial(swept, leak=f)) for f in leaks)
        case "no-diagonals":
            corners = [offset for offset in BLOCK if all(offset)]
            sides = [offset for offset in EIGHT if not all(offset)]
            for times, twice in product(product((0, 1, 2), repeat=4), [[], *zip(sides)]):
                some = [at for at, k in zip(corners, times, strict=True) for _ in range(k)]
                if 0 in times and agrees(counting([*sides, *twice, *some]), middle):
                    return True
            return False
        case "wrong-counts":
            outcomes = {
                (m[r][c], count(m, r, c), got[r][c])
                for m, got in ((m, run(m)) for m in soups(10, 10))
                for r, c in places(m)
            }
            return len(outcomes) == len({outcome[:2] for outcome in outcomes})
        case "negative-index":
            wraps = [with_edges(*both) for both in product((range(10), range(-1, 10)), repeat=2)]
            is_slice = ":" in mutant.line.rstrip(":") and has_a_dead_or_unchanged_edge([0])
            return is_slice or any(map(agrees, wraps[1:]))
        case "skips-border":
            is_skipped = has_a_dead_or_unchanged_edge([0, 9]) and agrees(each_cell, middle)
            return is_skipped or ignores_an_edge()
        case "assumes-square":
            return not fails_on(10, 10) and (fails_on(6, 10) or fails_on(10, 6))
        case "swapped-axes":
            return mutant.kind == "name" and (fails_on(10, 10) or fails_on(6, 10))
        case "aliased-rows":
            return len(set(map(id, run(given)))) == 1 < len(given)
    return False  # no slip here makes a function wrap, fixes its size, or keeps it from ending


def outcome(mutant):
    verdict = check_file(Source(mutant.source), Exercise(), "step")
    if verdict.passed:
        names = {}
        exec(mutant.source, names)
        for m in (m for size in ((10, 10), (6, 10), (10, 6)) for m in soups(*size)):
            if (names["step"](copied := deepcopy(m)) or copied) != each_cell(m):
                return "false", verdict
        return "still right", verdict
    named = [finding.mistake for finding in verdict.findings if finding.mistake != "other"]
    if not all(is_true(mistake, mutant, verdict.given) for mistake in named):
        return "false", verdict
    if set(named) <= {"raises", "wrong-shape"}:
        return "symptom" if named else "other", verdict
    return "true", verdict


if __name__ == "__main__":
    tally = Counter()
    for mutant in mutants():
        kind, verdict = outcome(mutant)
        tally[kind] += 1
        if kind == "false":
            print(mutant.source, verdict, sep="\n\n", end="\n\n")
    wrong = tally.total() - tally.pop("still right")
    print(f"{wrong} wrong mutants:")
    for kind in "true", "symptom", "other", "false":
        print(f"{kind:8}{tally[kind]:5}{tally[kind] / wrong:5.0%}")
