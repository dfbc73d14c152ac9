"""What goes out to the page: only what has changed, and in the reader's language."""

from collections.abc import Mapping
from typing import Any

from lifelab.editor.protocol import Effect, Elements
from lifelab.messages import Message


class Outbox:
    """Queues effects, and remembers the last state of each element to send only differences."""

    def __init__(self) -> None:
        self.catalogue: Mapping[str, str] = {}
        self._effects: list[dict[str, Any]] = []
        self._last_effects: dict[str, object] = {}
        self._last_elements: Elements = {}

    def send(self, effect: dict[str, Any]) -> None:
        self._effects.append(self._localised(effect))

    def send_if_changed(self, effect: dict[str, Any]) -> None:
        if self._last_effects.get(effect["type"]) != effect:
            self._last_effects[effect["type"]] = effect
            self.send(effect)

    def forget(self, effect: Effect[Any]) -> None:
        """The page has changed by itself what that effect last set."""
        self._last_effects.pop(effect.name, None)

    @property
    def has_effects(self) -> bool:
        return bool(self._effects)

    def take_effects(self) -> list[dict[str, Any]]:
        effects, self._effects = self._effects, []
        return effects

    def changes(self, elements: Elements) -> Elements:
        """Those of the elements that differ from what was last sent."""
        last = self._last_elements
        changed = {key: value for key, value in elements.items() if last.get(key) != value}
        last.update(changed)
        return {key: self._localised(value) for key, value in changed.items()}

    def resend(self, id: str) -> None:
        """Send an element's state again: the page has changed it."""
        self._last_elements.pop(f"#{id}", None)

    def translate_with(self, catalogue: Mapping[str, str]) -> None:
        self.catalogue = catalogue
        self._last_elements.clear()

    def translate(self, text: str) -> str:
        return text.localised(self.catalogue) if isinstance(text, Message) else text

    def _localised(self, value: object) -> Any:
        if isinstance(value, dict):
            return {key: self._localised(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._localised(item) for item in value]
        return self.translate(value) if isinstance(value, str) else value
