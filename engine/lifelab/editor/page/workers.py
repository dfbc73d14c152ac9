"""Users' code, which runs in workers of its own so that it can be stopped at any moment."""

import json
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any, NamedTuple

from lifelab.editor import protocol
from lifelab.editor.page.outbox import Outbox
from lifelab.messages import Message

Listeners = Mapping[str, Callable[[Any], object]]


class Workers:
    """Calls functions of the package in the page's pool of workers, one call a worker."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._numbers = count(1)
        self._calls: dict[int, tuple[str, Listeners]] = {}

    def call(
        self, worker: str, target: str, arguments: Mapping[str, object], listeners: Listeners
    ) -> None:
        """`listeners` has a function for each kind of reply that is wanted.

        A call gives "started", any "output", "cut" and what the function posts itself, and then
        either "done" with its value or "crashed" with a reason.
        """
        self.stop(worker)
        number = next(self._numbers)
        self._calls[number] = worker, listeners
        self._outbox.send(
            protocol.CALL(
                {
                    "worker": worker,
                    "number": number,
                    "target": target,
                    "arguments": json.dumps(arguments),
                }
            )
        )

    def is_busy(self, worker: str) -> bool:
        return any(name == worker for name, _ in self._calls.values())

    def stop(self, worker: str) -> None:
        """End the worker's call, if it has one. Replies that are on their way are dropped."""
        if self.is_busy(worker):
            self.terminate(worker)

    def terminate(self, worker: str) -> None:
        """Free the worker, busy or not. Its next call has to start Python again."""
        self._calls = {n: call for n, call in self._calls.items() if call[0] != worker}
        self._outbox.send(protocol.TERMINATE({"worker": worker}))

    def receive(self, number: int, message: str) -> None:
        if number not in self._calls:
            return
        (_, listeners), (kind, data) = self._calls[number], json.loads(message)
        if kind in ("done", "crashed"):
            del self._calls[number]
        if kind in listeners:
            listeners[kind](data)


class UserProgram(NamedTuple):
    """Code of the user's that is running, as the page shows it and stops it."""

    label: Message
    stop: Callable[[], None]
    drives: bool  # whether it is changing the board, so that Pause stops it
    is_background: bool = False  # whether the user works on beside it, so that Escape leaves it


def foremost(programs: Mapping[str, UserProgram]) -> list[UserProgram]:
    """Those that the page shows and stops: the background ones only if there is no other."""
    return [each for each in programs.values() if not each.is_background] or [*programs.values()]
