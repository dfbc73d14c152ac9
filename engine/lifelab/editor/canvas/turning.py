"""Turns and flips that keep a pattern running as it did: the rule's own symmetries."""

from typing import Literal, NamedTuple

from lifelab.errors import LimitError
from lifelab.messages import Message
from lifelab.quadtree import Quadtree, nodes
from lifelab.rule import Transition
from lifelab.rule.lattice import Symmetry

Turn = Literal["rotate-right", "rotate-left", "flip-x", "flip-y"]

SHEARED_TILES = 2048  # of 64 x 64 cells: a turn of hexagons moves each of their rows


class Choice(NamedTuple):
    """What a turn comes to in a rule, and what to say if that is not simply what was asked."""

    symmetry: Symmetry
    is_safe: bool = True
    remark: Message | None = None


def choose(turn: Turn, transition: Transition) -> Choice:
    """The turn itself, or else the nearest of the rule's symmetries, if one is near."""
    lattice, own = transition.lattice, transition.symmetries
    turns = lattice.symmetries[: len(lattice.symmetries) // 2]
    if turn in ("flip-x", "flip-y"):
        asked = lattice.mirror.then(turns[len(turns) // 2]) if turn == "flip-y" else lattice.mirror
        remark = Message("The mirror is tilted to the nearest one that this rule has.")
        others = [(asked.then(tilt), remark) for tilt in (turns[1], turns[-1])]
    else:
        asked, *further = turns[1:] if turn == "rotate-right" else turns[:0:-1]
        others = [
            (each, Message("This rule's least turn is {angle}°.", angle=360 * steps // len(turns)))
            for steps, each in enumerate(further, 2)
        ]
    if asked in own:
        return Choice(asked)
    near = (Choice(symmetry, True, remark) for symmetry, remark in others if symmetry in own)
    unsafe = Message("This rule is not symmetric that way, so the cells will run differently.")
    return next(near, Choice(asked, False, unsafe))


def reoriented(tree: Quadtree, symmetry: Symmetry) -> Quadtree:
    """The cells after a symmetry of either lattice, somewhere near the origin."""
    a, b, c, d = symmetry
    if c and d:
        return reoriented(tree, Symmetry(c, d, a, b)).transpose()
    if c:
        return reoriented(tree.transpose(), Symmetry(b, a, d, c))
    tree = Quadtree(tree.root, tree.level)
    if b and nodes.fold(tree.root, lambda _: 1, sum, 0) > SHEARED_TILES:
        raise LimitError(
            "hexagons can be turned or flipped only within {limit:,} tiles of 64 x 64 cells",
            limit=SHEARED_TILES,
        )
    tree = tree.flip_x() if a < 0 else tree
    tree = tree.flip_y() if d < 0 else tree
    if not b:
        return tree
    return Quadtree.from_spans((x + b * d * y, y, states) for x, y, states in tree.spans())
