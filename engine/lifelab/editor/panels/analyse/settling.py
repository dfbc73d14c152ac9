"""Says when the running pattern has died, frozen or begun to repeat.

It never reads the generations as they are played. It runs the pattern a little ahead of the board
by itself, in spare time, so a frame costs a few comparisons and a jump misses nothing.
"""

from lifelab.analysis.lab import Budget, Job, Lab, Moment, live_cells
from lifelab.analysis.settling import Ash, fate
from lifelab.editor.page.notices import Notices
from lifelab.editor.scheduler import Scheduler
from lifelab.editor.workspace.workspace import Workspace
from lifelab.errors import LimitError
from lifelab.messages import Message
from lifelab.numerals import readable
from lifelab.pattern import Pattern

BUDGET = Budget(cells=60_000, work=1 << 31)

_TASK = "watch"
_RETRY_SECONDS = 3
_WORK_A_TURN = 1 << 29  # then it rests until the board moves again, so that a paused page is idle
# The proof comes later than the settling, as escaping ships must first get clear.
_LOOKAHEAD_TIMES, _LOOKAHEAD_PLUS = 3, 4096


class SettleWatcher:
    """Watches the workspace's run. Its verdict stands while the board is at or past that point."""

    def __init__(self, workspace: Workspace, scheduler: Scheduler, notices: Notices) -> None:
        self._workspace, self._scheduler, self._notices = workspace, scheduler, notices
        self._start = start = workspace.run.start
        self._verdict: tuple[int, Message] | None = None  # from which generation, and what to say
        self._retry_at: int | None = None  # the generation at which to start again, if it gave up
        self._search: Job[None] | None = None
        self._begin(start)
        if start.population > BUDGET.cells:
            self._search, self._retry_at = None, start.generation + 1

    def update(self) -> None:
        workspace, scheduler = self._workspace, self._scheduler
        if self._verdict:
            due, verdict = self._verdict
            self._notices.set_settled(verdict if workspace.generation >= due else None)
        elif _TASK in scheduler or workspace.generation <= self._start.generation:
            return
        elif self._search and not self._is_ahead() and workspace.population <= BUDGET.cells:
            scheduler.start(_TASK, self._catch_up(), "background")
        elif self._may_retry():
            scheduler.start(_TASK, self._retry(), "background", _RETRY_SECONDS)

    def close(self) -> None:
        self._notices.set_settled(None)
        self._scheduler.cancel(_TASK)
        self._search = None  # which refers to this watcher, and may hold megabytes of cells
        self._lab.close()

    def _begin(self, pattern: Pattern) -> None:
        self._lab = Lab(pattern.rule, BUDGET)
        self._searched_from, self._retry_at = pattern.generation, None
        self._search = self._searching(pattern)

    def _searching(self, pattern: Pattern) -> Job[None]:
        """Each edit makes a new watcher, so the markings are dropped only once it is needed."""
        live = live_cells(pattern)
        self._lab, start = Lab(live.rule, BUDGET), Moment(live.tree, live.generation)
        try:
            end = yield from fate(self._lab, start)
        except LimitError:
            self._retry_at = start.generation + self._lab.age + 1
        else:
            if isinstance(end, Ash) and (self._start.population or end.bodies):
                self._verdict = self._judge(end)
                self.update()
        self._search = None
        self._lab.close()

    def _is_ahead(self) -> bool:
        run = self._workspace.generation - self._searched_from
        return self._lab.age > _LOOKAHEAD_TIMES * run + _LOOKAHEAD_PLUS

    def _catch_up(self) -> Job[None]:
        enough = self._lab.work + _WORK_A_TURN
        while self._search and not self._is_ahead() and self._lab.work < enough:
            yield next(self._search, None)

    def _may_retry(self) -> bool:
        workspace = self._workspace
        is_due = self._retry_at is not None and workspace.generation >= self._retry_at
        return is_due and workspace.population <= BUDGET.cells

    def _retry(self) -> Job[None]:
        if self._may_retry():
            self._begin(self._workspace.pattern)
            yield from self._catch_up()

    def _judge(self, ash: Ash) -> tuple[int, Message]:
        settled = ash.settled.generation
        if settled == self._searched_from != self._start.generation:
            when = Message("by generation {generation}", generation=readable(settled))
        else:
            when = Message("at generation {generation}", generation=readable(settled))
        if settled > self._start.generation:
            return settled, _sentence(ash, when)
        # A pattern that repeats from its start is left to show it once.
        if ash.bodies and all(any(body.orbit.displacement) for body in ash.bodies):
            longest = max(body.orbit.period for body in ash.bodies)
            return settled + longest, Message("The pattern is nothing but spaceships.")
        return settled + ash.period, _sentence(ash, when)


def _sentence(ash: Ash, when: Message) -> Message:
    moving = {any(body.orbit.displacement) for body in ash.bodies}
    if not moving:
        return Message("The pattern died out {when}.", when=when)
    if moving == {True}:
        return Message("Only spaceships were left {when}.", when=when)
    if ash.period == 1:
        if True in moving:
            return Message("The pattern froze {when}, spaceships aside.", when=when)
        return Message("The pattern froze {when}.", when=when)
    period = readable(ash.period)
    if True in moving:
        return Message(
            "The pattern began to repeat {when}, with period {period}, spaceships aside.",
            when=when,
            period=period,
        )
    return Message(
        "The pattern began to repeat {when}, with period {period}.", when=when, period=period
    )
