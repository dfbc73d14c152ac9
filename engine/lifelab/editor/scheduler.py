"""Cooperative multitasking: long work is done a slice at a time, so the page never freezes."""

from collections.abc import Callable, Generator
from typing import Literal, NamedTuple

Clock = Callable[[], float]
Steps = Generator[object, None, object]
Priority = Literal["foreground", "background", "timer"]

SLICE = 0.008  # seconds: half a frame

_LONGEST_STARVATION = 0.5  # seconds that slow frames may keep the other tasks waiting


class Task(NamedTuple):
    steps: Steps
    priority: Priority
    due: float


class Scheduler:
    """Runs named generators in turn.

    The user waits for a foreground task, and Escape cancels it. Background tasks wait until there
    is none. A timer runs when it is due, whatever else does.
    """

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._tasks: dict[str, Task] = {}
        self._last_run = 0.0

    def __contains__(self, name: str) -> bool:
        return name in self._tasks

    def start(
        self, name: str, steps: Steps, priority: Priority = "foreground", delay: float = 0
    ) -> None:
        self.cancel(name)
        self._tasks[name] = Task(steps, priority, self.clock() + delay)

    def later(
        self, name: str, action: Callable[[], object], delay: float, priority: Priority = "timer"
    ) -> None:
        """Do something once, unless it is already waiting to be done."""

        def once() -> Steps:
            yield from ()
            return action()

        if name not in self:
            self.start(name, once(), priority, delay)

    def cancel(self, name: str) -> None:
        task = self._tasks.pop(name, None)
        if task and not getattr(task.steps, "gi_running", False):
            task.steps.close()

    @property
    def foreground(self) -> list[str]:
        return [name for name, task in self._tasks.items() if task.priority == "foreground"]

    @property
    def wait(self) -> float | None:
        """Seconds until a task is due, or None if there is no task."""
        if not self._tasks:
            return None
        return max(0, min(task.due for task in self._tasks.values()) - self.clock())

    def may_run_in_frame(self, frame_began: float) -> bool:
        """In play, tasks get a little of each quick frame, and of a few slow ones."""
        now = self.clock()
        has_time = now - frame_began < SLICE or now - self._last_run > _LONGEST_STARVATION
        return has_time and self.wait == 0 and not self.foreground

    def run(self, seconds: float) -> None:
        """Work for about that long."""
        self._last_run = self.clock()
        while name := self._next():
            task = self._tasks[name] = self._tasks.pop(name)  # to the back of the queue
            finished = True
            try:
                finished = next(task.steps, task) is task
            finally:
                if finished and self._tasks.get(name) is task:
                    del self._tasks[name]
            has_result = finished and task.priority == "foreground"  # which is shown at once
            if has_result or self.clock() >= self._last_run + seconds:
                return

    def _next(self) -> str | None:
        now, is_busy = self.clock(), bool(self.foreground)
        for name, task in self._tasks.items():
            if task.due <= now and not (is_busy and task.priority == "background"):
                return name
        return None
