"""The swatches of a rule's states, from which the pen is chosen."""

from collections.abc import Mapping
from functools import lru_cache

from lifelab.editor.protocol import Elements
from lifelab.render.style import Style
from lifelab.rule import Transition
from lifelab.rule.labels import state_label

_MOST_LISTED = 32  # states that are listed by name; more are a grid of numbers


@lru_cache(maxsize=1)
def palette(transition: Transition, style: Style, pen: int) -> Elements:
    names, colours = transition.state_names, style.colours(transition)
    is_listed = transition.states <= _MOST_LISTED and _tells_states_apart(names)
    swatches: list[Elements] = [
        {
            "": {"title": state_label(transition, state)},
            "input": {
                "value": state,
                "checked": state == pen,
                "aria-label": state_label(transition, state),
            },
            ".swatch": swatch(state, colour),
            ".name": {"text": names.get(state, "")},
        }
        for state, colour in enumerate(colours)
    ]
    return {
        "#pen-field": {"hidden": False, "data-layout": "list" if is_listed else "grid"},
        "#pen": {"max": transition.states - 1, "value": pen},
        "#pen-swatch": swatch(pen, colours[pen]),
        "#pen-name": {"text": names.get(pen) or state_label(transition, pen)},
        "#swatches": {"items": swatches},
    }


def swatch(text: object, colour: int) -> dict[str, object]:
    """The properties of a `.swatch`, whose text is black or white, as is the easier to read."""
    red, green, blue = (((byte / 255 + 0.055) / 1.055) ** 2.4 for byte in colour.to_bytes(3, "big"))
    is_pale = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179
    return {"text": str(text), "--fill": f"#{colour:06x}", "--ink": "black" if is_pale else "white"}


def _tells_states_apart(names: Mapping[int, str]) -> bool:
    """A long row of states that are all just "dying" is not worth a line each."""
    return 3 * len(set(names.values())) > len(names)
