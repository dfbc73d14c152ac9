"""What the page tells the user. Each notice and error ends with its cause."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import NamedTuple

from lifelab.editor.scheduler import Scheduler, Steps
from lifelab.errors import LifeError
from lifelab.messages import Message

_READING_SECONDS = 6
_AT_ONCE = 0.2  # seconds


class Notice(NamedTuple):
    """It lasts until the user's next action or, if it has `holds`, for as long as that is true."""

    text: str
    is_error: bool = False
    holds: Callable[[], bool] | None = None
    field: str = ""  # whose error it is


class FieldError(NamedTuple):
    message: Message
    typed: str  # which the field keeps, to be corrected


class Notices:
    """The one passing notice, the errors that stand beside fields, and the settled state."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._notice: Notice | None = None
        self.is_faded = False
        self.field_errors: dict[str, FieldError] = {}
        self._settled: Message | None = None

    @property
    def settled(self) -> Message | None:
        return self._settled

    def set_settled(self, verdict: Message | None) -> None:
        """When it is news, it takes the place of a notice that is no error."""
        if verdict and not self._settled and self._notice and not self._notice.is_error:
            self.move_on()
        self._settled = verdict

    @property
    def current(self) -> Notice | None:
        if self._notice and self._notice.holds and not self._notice.holds():
            self._notice = None
        return self._notice

    def show(self, text: str, holds: Callable[[], bool] | None = None) -> None:
        self._put(Notice(text, holds=holds))
        self._scheduler.later("fade", self._fade, _READING_SECONDS)

    def show_all(self, texts: Sequence[Message]) -> None:
        if texts:
            self.show(joined(texts))

    def run(self, name: str, steps: Steps, waiting: Message, seconds: float | None = None) -> None:
        """Do an edit at once, so that the next key finds it done. One that turns out to be long
        goes on as a task, under a notice."""
        if name in self._scheduler:
            return
        deadline = self._scheduler.clock() + (seconds or _AT_ONCE)
        for _ in steps:
            if self._scheduler.clock() > deadline:
                self._scheduler.start(name, steps)
                self.show(waiting, holds=lambda: name in self._scheduler)
                return

    def error(self, text: str) -> None:
        self._put(Notice(text, is_error=True))

    def move_on(self) -> None:
        """The user has done something else."""
        if self._notice and not self._notice.holds:
            self._notice = None

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except LifeError as error:
            self.error(error.message)

    @contextmanager
    def field(self, name: str, typed: str = "") -> Iterator[None]:
        """An error raised inside stands beside a field until the field is next accepted."""
        self.clear_fields(name)
        try:
            yield
        except LifeError as error:
            self.field_errors[name] = FieldError(error.message, typed)
            self._put(Notice(error.message, is_error=True, field=name))

    def clear_fields(self, *names: str) -> None:
        for name in names:
            self.field_errors.pop(name, None)

    def _put(self, notice: Notice) -> None:
        self._scheduler.cancel("fade")
        self._notice, self.is_faded = notice, False

    def _fade(self) -> None:
        self.is_faded = True


def joined(texts: Sequence[str]) -> str:
    """Several remarks as one notice."""
    return reduce(
        lambda a, b: Message("{a} {b}" if a.endswith(".") else "{a}; {b}", a=a, b=b), texts
    )
