"""What becomes of a pattern's states when its rule changes."""

from lifelab.errors import LifeError
from lifelab.messages import Message
from lifelab.quadtree import Quadtree
from lifelab.rule import Transition
from lifelab.rule.lifelike import LifeLike
from lifelab.rule.marked import BOUNDARY, History, Investigator, Marked


def with_markings_toggled(transition: Transition) -> Transition:
    """The base of a rule that has markings, and the History of one that has none."""
    if isinstance(transition, Marked):
        return transition.plain
    if isinstance(transition, LifeLike) and transition.states == 2:
        return History(transition)
    raise LifeError("markings go with a two-state rule of the nearest neighbours, such as Life")


def converted(tree: Quadtree, old: Transition, new: Transition) -> tuple[Quadtree, list[Message]]:
    """The cells in the new rule's states, and a sentence for each kind of thing that was lost."""
    states = [_new_state(state, old, new) for state in range(tree.max_state + 1)]

    def count(wanted: set[int]) -> int:
        picked = [int(state in wanted) for state in range(len(states))]
        return tree.map_states(picked).population if wanted else 0

    removed = {state for state, becomes in enumerate(states) if state and not becomes}
    merged = {state for state, becomes in enumerate(states) if becomes not in (0, state)}
    losses = []
    if not isinstance(old, Marked):
        if gone := count(removed):
            losses.append(
                Message("Cells in states that this rule lacks were removed: {n:,}.", n=gone)
            )
        if changed := count(merged):
            losses.append(
                Message("Cells in other states became plain live cells: {n:,}.", n=changed)
            )
    elif marks := count(removed | merged):
        losses.append(Message("The live cells stay, and markings were removed: {n:,}.", n=marks))
        if count(removed if isinstance(old, Investigator) else removed & {BOUNDARY}):
            losses.append(
                Message("Some acted on their neighbours, so the pattern may now run differently.")
            )
    return tree.map_states(states), losses


def _new_state(state: int, old: Transition, new: Transition) -> int:
    """A state keeps its number where that can mean the same, and otherwise only if it is alive."""
    if isinstance(old, Marked) or isinstance(new, Marked):
        is_akin = type(old) is type(new) or (isinstance(old, History) and isinstance(new, History))
        keeps_number = is_akin and state < new.states
    elif state >= new.states > 2:
        return 0
    else:
        keeps_number = state < new.states
    return state if keeps_number else int(state in old.alive)
