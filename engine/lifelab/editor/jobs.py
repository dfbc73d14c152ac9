"""Long work, done a slice at a time so that the page never freezes."""

from collections.abc import Callable, Generator
from typing import NamedTuple

Steps = Generator[object, None, object]

SLICE = 0.008  # seconds: half a frame


class Job(NamedTuple):
    steps: Steps
    background: bool
    due: float


class Jobs:
    """Named generators that take turns. Those in the background wait for all the others."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._jobs: dict[str, Job] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._jobs

    def start(self, name: str, steps: Steps, background: bool = False, delay: float = 0) -> None:
        self.cancel(name)
        self._jobs[name] = Job(steps, background, self._clock() + delay)

    def later(self, name: str, action: Callable[[], object], delay: float) -> None:
        """Do something once, in the background, unless it is already waiting to be done."""

        def once() -> Steps:
            yield from ()
            return action()

        if name not in self:
            self.start(name, once(), background=True, delay=delay)

    def cancel(self, name: str) -> None:
        job = self._jobs.pop(name, None)
        if job and not getattr(job.steps, "gi_running", False):
            job.steps.close()

    @property
    def foreground(self) -> list[str]:
        return [name for name, job in self._jobs.items() if not job.background]

    @property
    def wait(self) -> float | None:
        """Seconds until there is something to do, or None if there never will be."""
        if not self._jobs:
            return None
        return max(0, min(job.due for job in self._jobs.values()) - self._clock())

    def run(self, seconds: float, *, early: bool = False) -> None:
        """Work for about that long. With `early`, also on jobs that are not yet due."""
        deadline = self._clock() + seconds
        while name := self._next(early):
            job = self._jobs[name] = self._jobs.pop(name)  # to the back of the queue
            finished = True
            try:
                finished = next(job.steps, job) is job
            finally:
                if finished and self._jobs.get(name) is job:
                    del self._jobs[name]
            if self._clock() >= deadline or (finished and not job.background):
                return  # a result is shown at once

    def _next(self, early: bool) -> str | None:
        now = self._clock()
        due = (
            name for name in self.foreground or self._jobs if early or self._jobs[name].due <= now
        )
        return next(due, None)
