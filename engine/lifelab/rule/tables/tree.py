"""A transition as a decision tree in which equal subtrees are shared."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from lifelab import limits
from lifelab.errors import LimitError
from lifelab.rule.lattice import Offset, Symmetry

# The entries that are read to prove one symmetry. Past that, the symmetry is not claimed.
_PROOF_ENTRIES = 1 << 22

Node = tuple[int, ...]


@dataclass(frozen=True, repr=False)
class DecisionTree:
    """Every path reads all the inputs in order. Equal functions of them have equal trees.

    A node has an entry for each state: the index of a node of the next level or, at the last level,
    the next state. Children come before their parents, and the root is last.
    """

    inputs: tuple[Offset, ...]  # the cell that is read at each level, from the root
    nodes: tuple[Node, ...]
    levels: tuple[int, ...]  # of each node, 0 for the root

    @classmethod
    def reduced(cls, inputs: Sequence[Offset], layers: Sequence[Sequence[Node]]) -> "DecisionTree":
        """The tree whose root is `layers[0][0]`. An entry is an index into the next layer."""
        index: dict[tuple[int, Node], int] = {}

        @cache
        def add(level: int, position: int) -> int:
            node = layers[level][position]
            if level + 1 < len(inputs):
                children = {child: add(level + 1, child) for child in dict.fromkeys(node)}
                node = tuple(map(children.__getitem__, node))
            check_size(len(index), len(node))
            return index.setdefault((level, node), len(index))

        add(0, 0)
        add.cache_clear()
        levels, nodes = zip(*index, strict=True)
        return cls(tuple(inputs), nodes, levels)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.inputs, self.nodes))

    @property
    def states(self) -> int:
        return len(self.nodes[0])

    def walk(self, cells: Mapping[Offset, int]) -> int:
        """The next state of a cell, given the state at each input that is relevant."""
        entry = len(self.nodes) - 1
        for at in self.inputs:
            entry = self.nodes[entry][cells.get(at, 0)]
        return entry

    @cached_property
    def relevant(self) -> frozenset[Offset]:
        """The inputs that can make a difference."""
        pairs = zip(self.levels, self.nodes, strict=True)
        return frozenset(self.inputs[level] for level, node in pairs if min(node) != max(node))

    def has_symmetry(self, symmetry: Symmetry) -> bool:
        """Whether a turned or reflected neighbourhood always gives the same state."""
        images = {at: symmetry(*at) for at in self.relevant}
        if set(images.values()) != self.relevant:
            return False
        try:
            return _Comparison(self, [images.get(at, at) for at in self.inputs]).holds()
        except _OutOfWorkError:
            return False


def check_size(nodes: int, states: int) -> None:
    if nodes * states > limits.TREE_ENTRIES:
        raise LimitError(
            "the rule is too large: a decision tree of {states} states may have {nodes:,} nodes",
            states=states,
            nodes=limits.TREE_ENTRIES // states,
        )


class _OutOfWorkError(Exception):
    """A comparison has read `_PROOF_ENTRIES`."""


class _Comparison:
    """Whether a tree gives the same results when its levels read the inputs in another order.

    The tree is walked beside its image, from which the same input is taken out at each step.
    Both are reduced, so a node that meets two different images shows a difference at once.
    """

    def __init__(self, tree: DecisionTree, image_inputs: list[Offset]) -> None:
        self.tree = tree
        self.nodes = list(tree.nodes)
        heights = (len(tree.inputs) - level for level in tree.levels)
        self.index = {key: n for n, key in enumerate(zip(heights, tree.nodes, strict=True))}
        self.splits: dict[tuple[int, int], Node] = {}
        self.images: dict[int, int] = {}
        self.depths = []  # for each level, how far down the image has the same input
        for at in tree.inputs:
            self.depths.append(image_inputs.index(at))
            image_inputs.remove(at)

    def holds(self) -> bool:
        root = len(self.tree.nodes) - 1
        return self._agree(0, root, root)

    def _agree(self, level: int, node: int, image: int) -> bool:
        if level == len(self.depths):
            return node == image
        if node in self.images:
            return self.images[node] == image
        self.images[node] = image
        parts = self._split(image, len(self.depths) - level, self.depths[level])
        pairs = zip(self.nodes[node], parts, strict=True)
        return all(self._agree(level + 1, *pair) for pair in dict.fromkeys(pairs))

    def _split(self, node: int, height: int, depth: int) -> Node:
        """What is left of a node for each state of the input that is so many levels below it."""
        if depth == 0:
            return self.nodes[node]
        if (node, depth) not in self.splits:
            if len(self.splits) * self.tree.states**2 > _PROOF_ENTRIES:
                raise _OutOfWorkError
            below = [self._split(child, height - 1, depth - 1) for child in self.nodes[node]]
            self.splits[node, depth] = tuple(
                self._intern(height - 1, part) for part in zip(*below, strict=True)
            )
        return self.splits[node, depth]

    def _intern(self, height: int, node: Node) -> int:
        if (number := self.index.setdefault((height, node), len(self.nodes))) == len(self.nodes):
            self.nodes.append(node)
        return number
