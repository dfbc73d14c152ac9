"""The rule as a person would write it: slow, plain, and the oracle for everything else."""

from collections.abc import Mapping
from itertools import product

from lifelab.rule import LIFE, Rule

Cell = tuple[int, int]


def step(cells: Mapping[Cell, int], rule: Rule = LIFE, generation: int = 0) -> dict[Cell, int]:
    """The next generation. Both map each cell that is not dead to its state."""
    before, after = rule.background(generation), rule.background(generation + 1)

    def state(x: int, y: int) -> int:
        seen = rule.grid.seen_at(x, y) if rule.grid else (x, y)
        return (cells.get(seen, 0) if seen else 0) ^ before

    def next_state(x: int, y: int) -> int:
        around = [state(x + dx, y + dy) for dx, dy in rule.neighbours]
        return rule.transition.next_state(state(x, y), around) ^ after

    return {cell: new for cell in _may_change(cells, rule) if (new := next_state(*cell))}


def _may_change(cells: Mapping[Cell, int], rule: Rule) -> set[Cell]:
    """The whole of a board or, on an endless grid, the cells that can see a live one."""
    if rule.grid and (box := rule.grid.box):
        return set(product(range(box.x, box.right), range(box.y, box.bottom)))
    near = {(x - dx, y - dy) for x, y in cells for dx, dy in ((0, 0), *rule.neighbours)}
    return {seen for cell in near if (seen := rule.grid.seen_at(*cell) if rule.grid else cell)}
