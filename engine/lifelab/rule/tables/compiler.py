"""Compiles the rows of a table to a decision tree, without listing the neighbourhoods.

A node stands for the cases that can still match, in order, each without the inputs that have been
read. Reading a state drops the cases that do not allow it, and shortens the others:

    1,{0,2},3 -> 4                   {0,2},3 -> 4
    2,0,0 -> 1          read 1       0,{1,3} -> 2        read 2       3 -> 4
    {0,1},0,{1,3} -> 2

Paths that leave the same cases share a node, as in the subset construction of an automaton. Under
`permute` the neighbours of a case are a multiset, and a state may use up any member that allows it.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from lifelab import limits
from lifelab.errors import LimitError
from lifelab.rule.tables.neighbourhoods import CENTRE, PERMUTE
from lifelab.rule.tables.rows import Case, Rows, States
from lifelab.rule.tables.tree import DecisionTree, Node, check_size

Candidates = tuple[int, ...]  # the cases of one node, as indices into those of its level


def compile_rows(table: Rows) -> DecisionTree:
    count = sum(row.case_count for row in table.rows) * len(table.arrangements)
    if count > limits.TABLE_CASES:
        raise LimitError(
            "the table's bound variables and symmetries make {count:,} rows, "
            "and the limit is {limit:,}",
            count=count,
            limit=limits.TABLE_CASES,
        )
    inputs = (CENTRE, *table.neighbourhood.ring)
    compiler = _Compiler(table.states, dict.fromkeys(_cases(table)))
    layers = [compiler.read(table.symmetry == PERMUTE and at != CENTRE) for at in inputs]
    outputs = [compiler.cases[first][1] for first, *_ in compiler.frontier]
    layers[-1] = [tuple(map(outputs.__getitem__, node)) for node in layers[-1]]
    return DecisionTree.reduced(inputs, layers)


def _cases(table: Rows) -> Iterator[Case]:
    """Every case in the order of trial, and last those that leave a cell as it is."""
    for row in table.rows:
        for (centre, *around), output in row.cases():
            if table.symmetry == PERMUTE:
                around.sort()
            for order in table.arrangements:
                yield (centre, *map(around.__getitem__, order)), output
    anything = [(1 << table.states) - 1] * len(table.neighbourhood.ring)
    for state in range(table.states):
        yield (1 << state, *anything), state


class _Compiler:
    """Builds the tree a level at a time. `frontier` has the nodes of the level that comes next."""

    def __init__(self, states: int, cases: Iterable[Case]) -> None:
        self.states = states
        self.cases = list(cases)
        self.frontier: list[Candidates] = [tuple(range(len(self.cases)))]
        self.steps = self.nodes = 0

    def read(self, any_order: bool) -> list[Node]:
        """Read one more input, and give the entries of the frontier's nodes."""
        classes, moves = self._shorten_cases(any_order)
        width = max(classes) + 1
        everything = (1 << self.states) - 1
        certain = {n for n, (sets, _) in enumerate(self.cases) if set(sets) <= {everything}}
        outputs = [output for _, output in self.cases]
        frontier: dict[Candidates, int] = {}
        seen: dict[Candidates, int] = {}
        layer = []
        self.nodes += len(self.frontier)
        check_size(self.nodes, self.states)
        for candidates in self.frontier:
            buckets: list[list[int]] = [[] for _ in range(width)]
            for case in candidates:
                for kind, shortened in moves[case]:
                    buckets[kind].append(shortened)
            self._spend(sum(map(len, buckets)) + width)
            children = []
            for bucket in map(tuple, buckets):
                if bucket not in seen:
                    child = _simplified(bucket, certain, outputs)
                    seen[bucket] = frontier.setdefault(child, len(frontier))
                children.append(seen[bucket])
            layer.append(tuple(map(children.__getitem__, classes)))
        self.frontier = list(frontier)
        return layer

    def _shorten_cases(self, any_order: bool) -> tuple[list[int], dict[int, list[tuple[int, int]]]]:
        """Replace the cases with what is left of them after one input.

        States that no case tells apart here form a class. Gives each state's class, and for each
        old case its moves: a class that it allows, and the new case that is then left.
        """
        live = {n: self.cases[n] for n in set(chain.from_iterable(self.frontier))}
        reach = None if any_order else 1
        allowed = {states for sets, _ in live.values() for states in sets[:reach]}
        self._spend(len(allowed) * self.states)
        classes = _classes(allowed, self.states)
        member = {kind: state for state, kind in enumerate(classes)}
        kinds = {
            states: {kind for kind, state in member.items() if (states >> state) & 1}
            for states in allowed
        }
        shortened: dict[Case, int] = {}
        moves: dict[int, list[tuple[int, int]]] = {}
        for number, (sets, output) in live.items():
            moves[number] = own = []
            for place, states in enumerate(sets[:reach]):
                # Using up a narrower member leaves a case that matches all that this one would.
                usable = kinds[states]
                for other in sets[:place]:
                    if other & states == other:
                        usable = usable - kinds[other]
                if usable:
                    rest = sets[:place] + sets[place + 1 :], output
                    new = shortened.setdefault(rest, len(shortened))
                    own += [(kind, new) for kind in usable]
            self._spend(len(own))
        self.cases = list(shortened)
        return classes, moves

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > limits.TABLE_STEPS:
            raise LimitError(
                "the table is too intricate: compiling it takes more than {limit:,} steps",
                limit=limits.TABLE_STEPS,
            )


def _classes(sets: Iterable[States], states: int) -> list[int]:
    """A number for each state, which it shares with those that are in just the same sets."""
    numbers: dict[tuple[int, ...], int] = {}
    memberships = (tuple((each >> state) & 1 for each in sets) for state in range(states))
    return [numbers.setdefault(membership, len(numbers)) for membership in memberships]


def _simplified(cases: Candidates, certain: set[int], outputs: list[int]) -> Candidates:
    """The cases that can decide the result, in a standard order so that more nodes are shared."""
    last = next(filter(certain.__contains__, cases))
    kept = list(dict.fromkeys(cases[: cases.index(last)]))
    while kept and outputs[kept[-1]] == outputs[last]:
        kept.pop()
    runs = groupby(kept, outputs.__getitem__)
    return (*chain.from_iterable([sorted(run) for _, run in runs]), last)
