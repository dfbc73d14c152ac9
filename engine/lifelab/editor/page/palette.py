"""The swatches of a rule's states, from which the pen is chosen."""

from functools import lru_cache

from lifelab.editor.protocol import Elements
from lifelab.render.style import Style
from lifelab.rule import Transition
from lifelab.rule.labels import state_label

_FEW_STATES = 8  # whose names fit in a row


@lru_cache(maxsize=1)
def palette(transition: Transition, style: Style, pen: int) -> Elements:
    names, colours = transition.state_names, style.colours(transition)
    # A hundred states that are all just "dying" are not worth a line each.
    is_named = 3 * len(set(names.values())) > transition.states
    shown = "never" if not is_named else "always" if len(colours) <= _FEW_STATES else "unfolded"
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
        "#pen-field": {"hidden": False, "data-names": shown},
        "#pen": {"max": transition.states - 1, "value": pen},
        "#swatches": {"items": swatches},
    }


def swatch(text: object, colour: int) -> dict[str, object]:
    """The properties of a `.swatch`, whose text is black or white, as is the easier to read."""
    red, green, blue = (((byte / 255 + 0.055) / 1.055) ** 2.4 for byte in colour.to_bytes(3, "big"))
    is_pale = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179
    return {"text": str(text), "--fill": f"#{colour:06x}", "--ink": "black" if is_pale else "white"}
