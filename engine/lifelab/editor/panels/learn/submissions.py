"""A class's files, dropped on "My code", and the table of their results."""

from typing import Any

from lifelab import limits
from lifelab.editor import protocol
from lifelab.editor.page.workers import UserProgram
from lifelab.editor.panels.learn.context import Context
from lifelab.editor.protocol import Elements
from lifelab.messages import Message, unpack
from lifelab.teaching import classroom
from lifelab.teaching.checker import Verdict, findings
from lifelab.teaching.checker.crashes import Crash

WORKER = "class"
_TIMER = "submission"


class Submissions:
    """No file runs until Check is pressed. They then take turns in one worker."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._files: list[protocol.File] = []
        self._rows: list[classroom.Row] = []  # of the first files
        self._exercise: dict[str, object] = {}
        on = context.router.on
        on(protocol.LEARN_FILES, lambda event: self._take(event["files"]))
        on(protocol.LEARN_CLOSE_FILES, lambda _: self._take([]))
        on(protocol.LEARN_SAVE_CSV, lambda _: self._save())

    def __bool__(self) -> bool:
        return bool(self._files)

    @property
    def is_busy(self) -> bool:
        return WORKER in self._context.programs

    def check(self, exercise: dict[str, object]) -> None:
        self.forget_results()
        self._exercise = exercise
        label = Message("The files are being checked.")
        self._context.programs[WORKER] = UserProgram(label, self.stop, drives=False)
        self._check_next()

    def stop(self) -> None:
        self._context.programs.pop(WORKER, None)
        self._context.scheduler.cancel(_TIMER)
        self._context.workers.stop(WORKER)

    def forget_results(self) -> None:
        self.stop()
        self._rows = []

    def _take(self, files: list[protocol.File]) -> None:
        self.forget_results()
        self._files = sorted(files, key=lambda file: file["name"])

    def _check_next(self) -> None:
        if len(self._rows) == len(self._files):
            self.stop()
            return
        file, scheduler = self._files[len(self._rows)], self._context.scheduler
        has_started = False

        def started(_: None) -> None:
            nonlocal has_started
            has_started = True
            scheduler.later(_TIMER, timed_out, limits.SUBMISSION_SECONDS)

        def timed_out() -> None:
            self._context.workers.stop(WORKER)
            self._add(classroom.row_of(file["name"], Verdict((findings.TOO_SLOW,))))

        def crashed(reason: str) -> None:
            if has_started:
                crash = Crash(RuntimeError(reason), None, "")
                self._add(classroom.row_of(file["name"], Verdict((findings.EXITS,), crash=crash)))
            else:  # which is not the file's fault
                self.stop()
                failure = Message("Python could not go on: {reason}", reason=reason)
                self._context.notices.error(failure)

        source = bytes(file["data"]).decode(errors="replace")
        self._context.workers.call(
            WORKER,
            "lifelab.teaching.practice.check_submission",
            {"file": file["name"], "source": source, **self._exercise},
            {"started": started, "done": lambda row: self._add(unpack(row)), "crashed": crashed},
        )

    def _add(self, row: classroom.Row) -> None:
        self._context.scheduler.cancel(_TIMER)
        self._rows.append(row)
        self._check_next()

    def _save(self) -> None:
        # Excel reads a file as UTF-8 only if it starts with a byte order mark.
        text = "\ufeff" + classroom.as_csv(self._rows)
        self._context.outbox.send(protocol.SAVE_FILE({"filename": "results.csv", "text": text}))

    def view(self) -> Elements:
        rows, total = self._rows, len(self._files)
        if self.is_busy:
            status = Message("Checking {number} of {total}...", number=len(rows) + 1, total=total)
        elif len(rows) < total:
            status = Message("Press Check to run these files. This is no sandbox.")
        else:
            status = classroom.summary(rows)
        waiting = [{"file": file["name"]} for file in self._files[len(rows) :]]
        tally = ", ".join(f"{mistake}: {count}" for mistake, count in classroom.tally(rows))
        return {
            "#learn-class": {"hidden": not self},
            "#learn-class-status": {"text": status},
            "#learn-tally": {"text": tally},
            "#learn-submissions": {"items": [*map(_item, rows), *map(_item, waiting)]},
            "#learn-csv": {"disabled": len(rows) < total},
        }


def _item(row: Any) -> Elements:
    return {
        "th": {"text": row["file"]},
        ".function": {"text": row.get("function") or ""},
        ".passed": {"text": Message("passed") if row.get("passed") else ""},
        "details": {"hidden": not row.get("mistake")},
        "summary": {"text": row.get("mistake") or ""},
        "p": {"text": row.get("advice", "")},
    }
