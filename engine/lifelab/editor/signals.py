"""The observer pattern, by which a part tells of a change without knowing who listens."""

from collections.abc import Callable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Signal(Generic[Value]):
    """Calls its listeners in the order in which they connected."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[Value], object]] = []

    def connect(self, listener: Callable[[Value], object]) -> None:
        self._listeners.append(listener)

    def emit(self, value: Value) -> None:
        for listener in tuple(self._listeners):
            listener(value)
