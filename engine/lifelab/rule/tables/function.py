"""Compiles a Python function to a decision tree, by calling it on every neighbourhood."""

import operator
import zlib
from collections.abc import Callable
from itertools import product

from lifelab import limits
from lifelab.errors import LimitError, RuleError
from lifelab.rule.tables import neighbourhoods
from lifelab.rule.tables.neighbourhoods import HEXAGONS, MOORE, VON_NEUMANN, Neighbourhood
from lifelab.rule.tables.rule_file import check_name, parse
from lifelab.rule.tables.table import Table
from lifelab.rule.tables.tree import DecisionTree, Node
from lifelab.rule.tables.tree_section import INPUTS, write_tree
from lifelab.rule.transition import MAX_STATES

_SMALL: dict[object, int] = {n: n for n in range(MAX_STATES + 1)}

Function = Callable[[int, tuple[int, ...]], object]


def from_function(f: Function, states: int, neighbourhood: str, name: str) -> Table:
    """The rule is written as a `.rule` file and read back, so it holds nothing of the function."""
    if not callable(f):
        raise RuleError("a rule needs a function f(state, neighbours), not {value}", value=_show(f))
    if (count := _whole(states)) is None or not 2 <= count <= MAX_STATES:
        raise RuleError(
            "a rule has from 2 to {limit} states, not “{text}”",
            limit=MAX_STATES,
            text=_show(states),
        )
    shape = neighbourhoods.named(str(neighbourhood))
    if shape is None or shape not in (MOORE, VON_NEUMANN, HEXAGONS):
        raise RuleError(
            "the neighbourhood is 'moore', 'von neumann' or 'hexagonal', not {value}",
            value=_show(neighbourhood),
        )
    name = check_name(name) if name else ""
    _check_cases(count, shape)
    section = write_tree(_tabulate(f, count, shape), shape)
    # Named for its content, since a page remembers one rule of each name.
    return parse(f"@RULE {name or f'Function-{zlib.crc32(section.encode()):08x}'}\n{section}")


def _check_cases(states: int, neighbourhood: Neighbourhood) -> None:
    cells = len(neighbourhood.ring) + 1
    if states**cells > limits.FUNCTION_CASES:
        raise LimitError(
            "{states} states in the {neighbourhood} neighbourhood make {cases:,} cases, and a "
            "function may have {limit:,}: use at most {most} states, or write a rule table",
            states=states,
            neighbourhood=neighbourhood.name,
            cases=states**cells,
            limit=limits.FUNCTION_CASES,
            most=max(n for n in range(states) if n**cells <= limits.FUNCTION_CASES),
        )


def _tabulate(f: Function, states: int, neighbourhood: Neighbourhood) -> DecisionTree:
    """The function's tree, which reads its inputs in the order of the `@TREE` format."""
    inputs = INPUTS[4 if neighbourhood is VON_NEUMANN else 8]
    read = [at for at in inputs if at in neighbourhood.ring]
    clockwise = operator.itemgetter(*map(read.index, neighbourhood.ring))
    entries = [
        _next_state(f, state, around, states)
        for around in map(clockwise, product(range(states), repeat=len(read)))
        for state in range(states)
    ]
    layers: list[list[Node]] = []
    for at in reversed(inputs):
        is_read = at in read or not layers
        columns = [entries[state::states] if is_read else entries for state in range(states)]
        index: dict[Node, int] = {}
        entries = [index.setdefault(node, len(index)) for node in zip(*columns, strict=True)]
        layers.insert(0, list(index))
    return DecisionTree.reduced(inputs, layers)


def _next_state(f: Function, state: int, around: tuple[int, ...], states: int) -> int:
    try:
        value = f(state, around)
    except Exception as error:
        error.add_note(f"The rule's function was called as f({state}, {around}).")
        raise
    result = _whole(value)
    if result is None or result >= states:
        raise RuleError(
            "f({state}, {around}) returned {value}, but a state is a whole number from 0 to {last}",
            state=state,
            around=around,
            value=_show(value),
            last=states - 1,
        )
    return result


def _whole(value: object) -> int | None:
    """The value as an int, if it equals a small one, as True and NumPy's numbers do."""
    try:
        return _SMALL.get(value)
    except TypeError:
        return None


def _show(value: object) -> str:
    return repr(value)[:40]
