"""What goes out to the page: only what has changed, and in the reader's language."""

from collections.abc import Mapping
from typing import Any

from lifelab.messages import Message

_UNSENT = object()


class Outbox:
    def __init__(self) -> None:
        self.catalogue: Mapping[str, str] = {}
        self._sent: dict[str, dict[str, object]] = {}
        self._shown: dict[str, dict[str, object]] = {}
        self._effects: list[dict[str, object]] = []

    def effect(self, type: str, /, **details: object) -> None:
        """Ask the page to do something once."""
        self._effects.append({"type": type, **details})

    def show(self, elements: Mapping[str, dict[str, object]]) -> None:
        """Change some of the page's elements once."""
        self._shown.update(elements)

    def elements(self, state: Mapping[str, object]) -> dict[str, Any]:
        """The changes to the page's elements: those asked for once, and those of its state."""
        elements: dict[str, Any] = self._localised(self._shown)
        self._shown = {}
        for selector, properties in self.changes("page", state).items():
            elements[selector] = elements.get(selector, {}) | properties
        return elements

    @property
    def has_effects(self) -> bool:
        return bool(self._effects)

    def take_effects(self) -> list[dict[str, Any]]:
        effects, self._effects = self._effects, []
        return [self._localised(effect) for effect in effects]

    def changes(self, part: str, state: Mapping[str, object]) -> dict[str, Any]:
        """The keys of one part's state whose values differ from those last sent."""
        sent = self._sent.setdefault(part, {})
        changed = {key: value for key, value in state.items() if sent.get(key, _UNSENT) != value}
        sent.update(changed)
        return {key: self._localised(value) for key, value in changed.items()}

    def resend(self, *selectors: str) -> None:
        """Send those of the page's elements again, changed or not."""
        for selector in selectors:
            self._sent.get("page", {}).pop(selector, None)

    def translate_with(self, catalogue: Mapping[str, str]) -> None:
        self.catalogue = catalogue
        self._sent.clear()

    def _localised(self, value: object) -> Any:
        if isinstance(value, Message):
            return value.localised(self.catalogue)
        if isinstance(value, dict):
            return {key: self._localised(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._localised(item) for item in value]
        return value
