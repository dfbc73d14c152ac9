"""Splits an object of a Life-like rule into the smallest pieces that repeat on their own.

Cells that touch, or that contribute to the same birth, are in one piece. That leaves the dead cells
between pieces, where one piece may suppress a birth that another would cause. A block on a table is
thus one object, while two blocks side by side, each stable alone, are two.
"""

from collections import defaultdict
from typing import NamedTuple

from lifelab.analysis.clusters import Cell, Place, folding, listed
from lifelab.analysis.lab import Job
from lifelab.analysis.orbits import Orbit, is_flooded
from lifelab.rule import Rule

# Where several pieces could suppress a birth, the search branches, at most this many times.
_MOST_CHOICES = 32


class _Pieces:
    """A union-find over the indices of the first phase's cells."""

    def __init__(self, parents: list[int]) -> None:
        self.parents = parents
        self.count = sum(cell == parent for cell, parent in enumerate(parents))

    def of(self, cell: int) -> int:
        while (parent := self.parents[cell]) != cell:
            self.parents[cell] = cell = self.parents[parent]
        return cell

    def join(self, cells: list[int]) -> None:
        first, *others = {self.of(cell) for cell in cells}
        for other in others:
            self.parents[other] = first
        self.count -= len(others)


class _Gap(NamedTuple):
    """A cell that is not born despite its live neighbours, which map to their ancestors."""

    neighbours: dict[Place, int]
    dying: list[int]  # the cell itself, if it is still fading in a Generations rule
    generation: int


def split(orbit: Orbit) -> Job[list[list[Cell]]]:
    """The pieces, as cells of the first phase."""
    cells = [(x, y, state) for (x, y), state in (yield from listed(orbit.phases[0])).items()]
    if is_flooded(orbit.rule):
        return [cells]
    pieces = _Pieces(list(range(len(cells))))
    gaps = yield from _trace(orbit, cells, pieces)
    pieces = yield from _finest(orbit.rule, pieces, gaps)
    parts = defaultdict(list)
    for number, cell in enumerate(cells):
        parts[pieces.of(number)].append(cell)
    return list(parts.values())


def _trace(orbit: Orbit, cells: list[Cell], pieces: _Pieces) -> Job[list[_Gap]]:
    """Follow the cells' descendants for a period, joining those that meet."""
    fold, offsets, gaps = folding(orbit.rule.grid), orbit.rule.neighbours, []
    first = {(x, y): number for number, (x, y, _) in enumerate(cells)}
    states, ancestors = {(x, y): state for x, y, state in cells}, first
    for age in range(orbit.period):
        if pieces.count == 1:
            return []
        phase, dx, dy = orbit.phase(age + 1)
        following, heirs = (yield from listed(phase.translate(dx, dy))), {}
        live = {place: ancestors[place] for place, state in states.items() if state == 1}
        near = set(states)
        for x, y in live:
            near.update(at for i in (-1, 0, 1) for j in (-1, 0, 1) if (at := fold(x + i, y + j)))
            yield
        for x, y in near:
            seen = {(i, j): live[at] for i, j in offsets if (at := fold(x + i, y + j)) in live}
            own = [ancestors[x, y]] if (x, y) in states else []
            if (x, y) in live or (not own and (x, y) in following):
                own += seen.values()
                pieces.join(own)
            elif len({*map(pieces.of, [*seen.values(), *own])}) > 1:
                gaps.append(_Gap(seen, own, orbit.first_generation + age))
            if (x, y) in following:
                heirs[x, y] = own[0]
            yield
        states, ancestors = following, heirs
    dx, dy = orbit.displacement
    for (x, y), number in first.items():
        pieces.join([number, ancestors[x + dx, y + dy]])
    return gaps


def _finest(rule: Rule, pieces: _Pieces, gaps: list[_Gap]) -> Job[_Pieces]:
    """Join as few pieces as it takes for none to cause a birth when it is alone."""
    untried, found, choices_left = [pieces], [], _MOST_CHOICES
    while untried:
        pieces = untried.pop()
        count, choice = pieces.count, None
        for gap in gaps:
            if need := _need(rule, pieces, gap):
                piece, helpers = choice = need
                if len(helpers) == 1 or not choices_left:
                    pieces.join([piece, helpers[0]])
            yield
        if pieces.count < count:
            untried.append(pieces)
        elif choice is None:
            found.append(pieces)
        else:
            choices_left -= 1
            for helper in helpers:
                untried.append(_Pieces(pieces.parents.copy()))
                untried[-1].join([piece, helper])
    return max(found, key=lambda pieces: pieces.count)


def _need(rule: Rule, pieces: _Pieces, gap: _Gap) -> tuple[int, list[int]] | None:
    """A piece that alone would give birth in the gap, and the others that could prevent it."""
    around = defaultdict(set)
    for offset, cell in gap.neighbours.items():
        around[pieces.of(cell)].add(offset)
    owner = {pieces.of(cell) for cell in gap.dying}
    background = rule.background(gap.generation)
    for piece, offsets in around.items():
        live = set(rule.neighbours) - offsets if background else offsets
        born = rule.next_state(background, live) != rule.background(gap.generation + 1)
        if born and piece not in owner:
            return piece, sorted((around.keys() | owner) - {piece})
    return None
