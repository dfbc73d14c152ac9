"""My code: check the learner's function in a worker, time it, and let it drive."""

from collections.abc import Callable, Mapping
from typing import Any

from lifelab.editor import protocol
from lifelab.editor.panels.learn.context import Context
from lifelab.editor.panels.learn.driver import WORKER, Driver
from lifelab.editor.panels.learn.lessons import Lessons
from lifelab.editor.panels.learn.result import CheckResult
from lifelab.editor.panels.learn.submissions import Submissions
from lifelab.editor.protocol import Elements
from lifelab.messages import Message, unpack
from lifelab.teaching.checker.exercise import Exercise

_RULE_FIELD = "exercise"
STARTERS = ("function", "class", "program")  # learn-editor.js has their code
_USUAL = {"exercise": "B3/S23", "edges": "dead", "starter": STARTERS[0]}


class Checking:
    """A result belongs to the source that was checked. Editing that ends a pass, and its drive."""

    def __init__(self, context: Context, lessons: Lessons) -> None:
        self._context = context
        self._driver = Driver(context, lessons)
        self._submissions = Submissions(context)
        self._exercise = Exercise()
        self._starter = STARTERS[0]
        self._source = ""  # as it is now in the editor
        self._picked: str | None = None  # a function's name
        self._result, self._checked = CheckResult(), ""
        self._status = ""
        self._is_outdated = False
        on = context.router.on
        on(protocol.LEARN_CHECK, lambda event: self._check(event["source"]))
        on(protocol.LEARN_CODE, lambda event: self._edited(event["source"]))
        on(protocol.LEARN_STOP, lambda _: self._stop())
        on(protocol.LEARN_DRIVE, lambda event: self._drive(event["on"] == "soup"))
        on(protocol.LEARN_RULE, lambda event: self._enter_rule(event["value"]))
        on(protocol.LEARN_EDGES, lambda event: self._choose_edges(event["value"]))
        on(protocol.LEARN_STARTER, lambda event: self._choose_starter(event["value"]))
        on(protocol.LEARN_FUNCTION, lambda event: self._pick(event["value"]))

    def settings(self) -> dict[str, str]:
        """The exercise, where it is not the usual one. It has no code: a starter is only named."""
        now = str(self._exercise.rule), "torus" if self._exercise.wrap else "dead", self._starter
        return {key: value for key, value in zip(_USUAL, now, strict=True) if value != _USUAL[key]}

    def follow(self, settings: Mapping[str, str], *, is_whole: bool) -> None:
        """If the settings are the whole exercise, what they leave out is the usual."""
        wanted = _USUAL | ({} if is_whole else self.settings()) | {**settings}
        self._choose_edges(wanted["edges"].lower())
        self._enter_rule(wanted["exercise"])
        self._starter = wanted["starter"] if wanted["starter"] in STARTERS else STARTERS[0]

    def open_editor(self) -> None:
        self._context.outbox.send(protocol.LEARN_OPEN_EDITOR({"starter": self._starter}))

    def _choose_starter(self, starter: str) -> None:
        self._starter = starter
        self.open_editor()

    @property
    def _check_options(self) -> dict[str, object]:
        return {"rule": str(self._exercise.rule), "wrap": self._exercise.wrap}

    @property
    def _arguments(self) -> dict[str, object]:
        function = self._result.found.get("name") or self._picked
        return {"source": self._checked, "function": function, **self._check_options}

    @property
    def _is_busy(self) -> bool:
        return self._context.workers.is_busy(WORKER) and not self._driver.is_driving

    def view(self) -> Elements:
        is_busy, is_driving = self._is_busy, self._driver.is_driving
        error = self._context.notices.field_errors.get(_RULE_FIELD)
        outdated = Message("The code has changed since this check.")
        return {
            **self._result.view(is_outdated=self._is_outdated),
            **self._submissions.view(),
            "#learn-editor": {"hidden": bool(self._submissions)},
            "#learn-editing": {"hidden": bool(self._submissions)},
            "#learn-report": {"hidden": bool(self._submissions)},
            "#learn-class-tools": {"hidden": not self._submissions},
            "#learn-exercise-rule": {
                "value": error.typed if error else str(self._exercise.rule),
                "aria-invalid": bool(error),
            },
            "#learn-exercise-error": {"text": error.message if error else "", "hidden": not error},
            "#learn-exercise-edges": {"value": "torus" if self._exercise.wrap else "dead"},
            "#learn-exercise-starter": {"value": self._starter, "hidden": bool(self._submissions)},
            "#learn-status": {"text": outdated if self._is_outdated else self._status},
            "#learn-stop": {"disabled": not (is_busy or is_driving or self._submissions.is_busy)},
            "#learn-drive-soup": {"disabled": is_busy},
            "#learn-drive-board": {"disabled": is_busy},
            "#learn-driving": {"hidden": not is_driving},
        }

    def _call(self, name: str, done: Callable[[Any], None], status: Message) -> None:
        def started(_: None) -> None:
            self._status = status

        def crashed(reason: str) -> None:
            self._status = Message("Python could not go on: {reason}", reason=reason)

        listeners = {"started": started, "done": done, "crashed": crashed}
        target = f"lifelab.teaching.practice.{name}"
        self._context.workers.call(WORKER, target, self._arguments, listeners)

    def _enter_rule(self, text: str) -> None:
        with self._context.notices.field(_RULE_FIELD, text):
            self._set(Exercise.parse(text.strip() or "B3/S23", self._exercise.wrap))

    def _choose_edges(self, edges: str) -> None:
        self._set(Exercise(self._exercise.rule, edges == "torus"))

    def _set(self, exercise: Exercise) -> None:
        """Results belong to their exercise."""
        if exercise != self._exercise:
            self._exercise = exercise
            self._stop()
            self._submissions.forget_results()
            self._result, self._checked = CheckResult(), ""
            self._status, self._is_outdated = "", False

    def _pick(self, name: str) -> None:
        self._picked = name
        self._check(self._source)

    def _check(self, source: str) -> None:
        self._source = source
        self._driver.stop()
        if _RULE_FIELD in self._context.notices.field_errors:
            self._context.outbox.send(protocol.FOCUS({"id": "learn-exercise-rule"}))
            return
        if self._submissions:
            self._submissions.check(self._check_options)
            return
        self._result, self._checked, self._is_outdated = CheckResult(), source, False
        self._status = Message("Starting Python...")
        self._call("check_source", self._checked_it, Message("Checking..."))

    def _checked_it(self, found: object) -> None:
        self._result.found, self._status = unpack(found), ""
        self._context.outbox.send(protocol.LEARN_SCROLL_TO({"id": "learn-report"}))
        if self._result.passed:
            self._call("race", self._raced, Message("Timing your code..."))

    def _raced(self, speeds: dict[str, float]) -> None:
        self._result.speeds, self._status = (speeds["learner"], speeds["engine"]), ""

    def _edited(self, source: str) -> None:
        self._source = source
        self._is_outdated = bool(self._checked) and source != self._checked
        if self._is_outdated:
            self._driver.stop()

    def _stop(self) -> None:
        if self._is_busy:
            stopped = Message(
                "Stopped. A check takes a few seconds: if it went on, look for a loop that "
                "never ends."
            )
            self._status = "" if self._result.passed else stopped
            self._context.workers.stop(WORKER)
        self._driver.stop()
        self._submissions.stop()

    def _drive(self, on_soup: bool) -> None:
        if self._result.passed and not (self._is_outdated or self._is_busy):
            self._driver.start(self._exercise, self._arguments, on_soup=on_soup)
