"""Opening the files and the text that are chosen, dropped or pasted: patterns, and their rules."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from lifelab.editor import protocol
from lifelab.editor.exchange.launcher import Launcher
from lifelab.editor.exchange.reading import Arrival, Incoming, arrival, from_fragment
from lifelab.editor.page.notices import Notices
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.page.sheets import Sheets
from lifelab.editor.scheduler import Scheduler
from lifelab.editor.workspace.rules import Rules
from lifelab.editor.workspace.workspace import Change, Workspace
from lifelab.errors import LifeError, UnknownRuleError
from lifelab.formats import RuleBook
from lifelab.formats.rules import compiled
from lifelab.formats.text import Steps
from lifelab.messages import Message
from lifelab.rule import Transition

_TASK = "open"
_AT_ONCE = 0.05  # seconds of reading, after which the rest is a task


class Known(Protocol):
    """The rules that the page remembers."""

    def book(self) -> RuleBook: ...
    def remember(self, table: Transition, *, replace: bool) -> None: ...


class _Waiting(NamedTuple):
    rule: str
    arrival: Arrival


class Opener:
    """A failed import changes nothing. A pattern that lacks its rule waits for it, until the user
    opens something else."""

    def __init__(
        self,
        workspace: Workspace,
        launcher: Launcher,
        rules: Rules,
        known: Known,
        scheduler: Scheduler,
        notices: Notices,
        outbox: Outbox,
        sheets: Sheets,
    ) -> None:
        self._workspace, self._rules, self._known = workspace, rules, known
        self._scheduler, self._notices = scheduler, notices
        self._outbox, self._sheets = outbox, sheets
        self._launcher = launcher
        self._waiting: list[_Waiting] = []
        self._is_opening = False
        workspace.changed.connect(self._changed)

    def open_text(self, text: str) -> None:
        def steps() -> Steps[None]:
            yield from self._open_all([(text, "")])
            self._outbox.send(protocol.EMPTY_FIELD({"id": "pasted"}))

        self._start(steps())

    def open_files(self, files: list[protocol.File]) -> None:
        """Each opens in turn, so the last is on screen and the rest are under Recent."""
        self._start(self._open_all([(file["data"], file["name"]) for file in files]))

    def read(self, text: str, then: Callable[[Incoming], object]) -> None:
        """Read cells that are to go onto the board. A rule that comes alone is opened as ever."""

        def steps() -> Steps[None]:
            found = arrival(text)
            if found.rules:
                yield from self._open_all([(text, "")])
            else:
                book = self._known.book()._replace(current=self._workspace.rule.transition)
                then((yield from self._read(found, book)))

        self._start(steps())

    def follow(self, fragment: str) -> Incoming | None:
        """What the page's address holds. Its table does not replace one that the user gave."""
        incoming = from_fragment(fragment, self._known.book())
        if incoming:
            self._known.remember(incoming.pattern.rule.transition, replace=False)
        return incoming

    def report(self, fragment: str, error: LifeError) -> None:
        """Say why the page's address could not be followed."""
        self._notices.error(self._wait(Arrival(fragment), error).message)

    def _start(self, steps: Steps[None]) -> None:
        def reported() -> Steps[None]:
            with self._notices.field("files"):
                yield from steps

        self._scheduler.cancel(_TASK)
        waiting = Message("Reading the pattern. Escape stops it.")
        self._notices.run(_TASK, reported(), waiting, _AT_ONCE)

    def _open_all(self, files: list[tuple[str | bytes, str]]) -> Steps[None]:
        """Rules come first, since the patterns beside them, and those that wait, may name them."""
        tables: list[Transition] = []
        patterns: list[Arrival] = []
        failures: list[tuple[str, LifeError]] = []
        for data, filename in files:
            try:
                found = arrival(data, filename)
                tables += map(compiled, found.rules)
                patterns += [] if found.rules else [found]
            except LifeError as error:
                failures.append((filename, error))
            yield
        for table in tables:
            self._known.remember(table, replace=True)
        waited = self._end_waiting({table.spelling.casefold() for table in tables})
        self._waiting, opened = [] if patterns else self._waiting, 0
        for found in waited + patterns:
            try:
                self._open((yield from self._read(found, self._known.book())), found.filename)
                opened += 1
            except LifeError as error:
                failures.append((found.filename, error))
        if tables and not waited and not patterns:
            self._switch_to(tables[0])
        self._sum_up(len(files) + len(waited) * (len(files) > 1), opened, failures)

    def _sum_up(self, total: int, patterns: int, failures: list[tuple[str, LifeError]]) -> None:
        if failures:
            filename, error = failures[0]
            if total == 1:
                raise error
            raise LifeError(
                "Opened {opened} of {total} files. {why}",
                opened=total - len(failures),
                total=total,
                why=Message("{a}: {b}", a=filename, b=error.message),
            )
        if patterns > 1:
            message = Message("Opened {total} files. The others are under Recent.", total=patterns)
            self._notices.show(message)
        self._sheets.request("files", shown=False)

    def _read(self, found: Arrival, book: RuleBook) -> Steps[Incoming]:
        try:
            incoming = yield from found.read(book)
        except LifeError as error:
            raise self._wait(found, error) from None
        self._known.remember(incoming.pattern.rule.transition, replace=False)
        return incoming

    def _open(self, incoming: Incoming, filename: str) -> None:
        pattern = incoming.pattern.replace(name=incoming.pattern.name or filename)
        self._is_opening = True
        try:
            self._launcher.launch(incoming._replace(pattern=pattern), "opened")
        finally:
            self._is_opening = False

    def _switch_to(self, table: Transition) -> None:
        grid = self._workspace.rule.grid if table.fills_space else None
        self._rules.choose_preset(f"{table.spelling}:{grid or ''}\n{table.definition}")
        if self._waiting:
            self._notices.error(
                Message(
                    "The rule is now {given}. The pattern that waits needs the file {rule}.rule.",
                    given=table.spelling,
                    rule=self._waiting[-1].rule,
                )
            )
        elif not self._notices.current:
            message = Message("The rule is now {rule}, and is remembered.", rule=table.spelling)
            self._notices.show(message)

    def _wait(self, found: Arrival, error: LifeError) -> LifeError:
        """The error to show. If a rule is all that is missing, the pattern is kept."""
        if not isinstance(error, UnknownRuleError):
            return error
        self._waiting = [each for each in self._waiting if each.arrival != found]
        self._waiting.append(_Waiting(error.name, found))
        return LifeError(
            "{why}. Drop, paste or choose it, and the pattern opens.", why=error.message
        )

    def _end_waiting(self, rules: set[str]) -> list[Arrival]:
        ready = [each.arrival for each in self._waiting if each.rule.casefold() in rules]
        self._waiting = [each for each in self._waiting if each.rule.casefold() not in rules]
        return ready

    def _changed(self, change: Change) -> None:
        if change.kind == "open" and not self._is_opening:
            self._scheduler.cancel(_TASK)
            self._waiting = []
