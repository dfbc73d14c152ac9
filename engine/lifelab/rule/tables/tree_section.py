"""Reads and writes `@TREE`: three settings, then a node to a line, children first."""

import re

from lifelab.messages import Message
from lifelab.regex import regex
from lifelab.rule.tables.neighbourhoods import (
    CENTRE,
    HEXAGONS,
    MOORE,
    NE,
    NW,
    SE,
    SW,
    VON_NEUMANN,
    E,
    N,
    Neighbourhood,
    S,
    W,
)
from lifelab.rule.tables.section import Section, leading_number
from lifelab.rule.tables.tree import DecisionTree, Node, check_size

# The order in which a tree reads its inputs, by its number of neighbours.
INPUTS = {4: (N, W, E, S, CENTRE), 8: (NW, NE, SW, SE, N, W, E, S, CENTRE)}

# The format has no hexagons. They are eight neighbours of which two are ignored, and this comment.
_HEXAGONAL = "# neighborhood:hexagonal"

_SETTING = regex(r"(?i)num_(states|neighbou?rs|nodes)\s*[=:]\s*(.*)", re.ASCII)
_NODE = regex(r"\d{1,9}+(?:[\s,]++\d{1,9}+)*+", re.ASCII)


def write_tree(tree: DecisionTree, neighbourhood: Neighbourhood) -> str:
    """The section for a tree that reads its inputs in one of the format's orders."""
    depth = len(tree.inputs)
    nodes = zip(tree.levels, tree.nodes, strict=True)
    lines = [
        "@TREE",
        *([_HEXAGONAL] if neighbourhood is HEXAGONS else []),
        f"num_states={tree.states}",
        f"num_neighbors={depth - 1}",
        f"num_nodes={len(tree.nodes)}",
        *(" ".join(map(str, (depth - level, *node))) for level, node in nodes),
    ]
    return "\n".join(lines)


def read_tree(section: Section) -> tuple[DecisionTree, Neighbourhood]:
    tree = _Reader(section).read()
    if len(tree.inputs) == len(INPUTS[4]):
        return tree, VON_NEUMANN
    if _HEXAGONAL in section.lines and tree.relevant.isdisjoint([NE, SW]):
        return tree, HEXAGONS
    return tree, MOORE


class _Reader:
    """The settings and the nodes so far. A node's depth is 1 if its entries are states."""

    def __init__(self, section: Section) -> None:
        self.section = section
        self.settings: dict[str, int] = {}
        self.nodes: list[Node] = []
        self.at_depth: dict[int, set[int]] = {}  # what an entry one level up may be

    def read(self) -> DecisionTree:
        for statement in self.section.statements():
            if not self.nodes and (found := _SETTING.match(statement)):
                self._set(found[1].lower().replace("our", "or"), found[2])
            else:
                self._add_node(statement)
        _, neighbours, count = self._settled()
        if count != len(self.nodes):
            raise self.section.error(
                Message(
                    "num_nodes is {count:,}, but the tree has {found:,}",
                    count=count,
                    found=len(self.nodes),
                )
            )
        if count - 1 not in self.at_depth.get(neighbours + 1, ()):
            raise self.section.error(
                Message("the tree's last node must have depth {depth}", depth=neighbours + 1)
            )
        layers = [self.nodes[-1:], *[self.nodes] * neighbours]
        return DecisionTree.reduced(INPUTS[neighbours], layers)

    def _set(self, setting: str, text: str) -> None:
        value = self.section.state_count(text) if setting == "states" else leading_number(text)
        if setting == "neighbors" and value not in INPUTS:
            raise self.section.error(
                Message("num_neighbors is 4 or 8, not “{text}”", text=text[:40])
            )
        if value is None:
            raise self.section.error(Message("“{text}” is not a number of nodes", text=text[:40]))
        self.settings[setting] = value
        self.section.rewrite(f"num_{setting}={value}")

    def _settled(self) -> tuple[int, int, int]:
        try:
            return self.settings["states"], self.settings["neighbors"], self.settings["nodes"]
        except KeyError as missing:
            raise self.section.error(
                Message(
                    "a tree begins with num_states, num_neighbors and num_nodes, "
                    "and num_{setting} is missing",
                    setting=missing.args[0],
                )
            ) from None

    def _add_node(self, statement: str) -> None:
        states, neighbours, count = self._settled()
        if not self.nodes:
            check_size(count, states)
            self.at_depth[0] = set(range(states))
        words = statement.replace(",", " ").split()
        if len(words) != states + 1 or not _NODE.fullmatch(statement):
            raise self.section.error(
                Message(
                    "a node is a depth and {states} numbers, not “{text}”",
                    states=states,
                    text=statement[:40],
                )
            )
        depth, *entries = map(int, words)
        if not 1 <= depth <= neighbours + 1:
            raise self.section.error(
                Message("a node's depth is from 1 to {depth}", depth=neighbours + 1)
            )
        if wrong := set(entries) - self.at_depth.get(depth - 1, set()):
            if depth == 1:
                raise self.section.no_such_state(min(wrong), states)
            raise self.section.error(
                Message(
                    "{node} is not an earlier node of depth {depth}",
                    node=min(wrong),
                    depth=depth - 1,
                )
            )
        self.at_depth.setdefault(depth, set()).add(len(self.nodes))
        self.nodes.append(tuple(entries))
        self.section.lines[self.section.current] = " ".join(words)
