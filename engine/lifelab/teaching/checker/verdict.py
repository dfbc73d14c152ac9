"""The outcome of a check, as data and as a report to read."""

import reprlib
from dataclasses import dataclass, field
from itertools import zip_longest

from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.teaching.checker.crashes import Crash
from lifelab.teaching.checker.exercise import Exercise, Matrix
from lifelab.teaching.checker.findings import Finding, Mistake
from lifelab.teaching.checker.trials import Rows
from lifelab.teaching.explanation import explain


@dataclass(frozen=True, repr=False)
class Verdict:
    """True if the function passed. If not, `given` is the smallest matrix that shows why."""

    findings: tuple[Finding, ...] = ()
    given: Matrix | None = None
    expected: Matrix | None = None
    got: Rows | None = None  # None if it raised, or returned something other than rows
    returned: object = None
    crash: Crash | None = None
    printed: str = ""  # by the function, while it ran on `given`
    function: str = ""  # the name of what was checked
    call: str = ""  # how it was called, such as "advance(matrix, 1)"
    exercise: Exercise = field(default_factory=Exercise)
    trials: int = 0  # the matrices that it was given

    @property
    def passed(self) -> bool:
        return not self.findings

    @property
    def mistake(self) -> Mistake | None:
        return self.findings[0].mistake if self.findings else None

    @property
    def difference(self) -> Message | None:
        """Where the result first departs from the expected one, and why that one is right."""
        if self.given is None or self.expected is None or self.crash:
            return None
        if self.got is None:
            return Message("Your code gave {value}.", value=reprlib.repr(self.returned))
        if list(map(len, self.got)) != list(map(len, self.expected)):
            return None  # its cells do not line up with the expected ones
        board = Pattern.from_array(self.given, self.exercise.rule_for(self.given))
        left, top = -(len(self.given[0]) // 2), -(len(self.given) // 2)
        for y, rows in enumerate(zip(self.expected, self.got, strict=True)):
            for x, (expected, got) in enumerate(zip(*rows, strict=True)):
                if expected != got:
                    why = explain(board, left + x, top + y)
                    return Message(
                        "Look at matrix[{row}][{column}]. {why} Your code gave {value}.",
                        row=y,
                        column=x,
                        why=why.summary,
                        value=reprlib.repr(got),
                    )
        return None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        checked = self.call and f"Checked {self.call}."
        if self.passed:
            return f"Passed. {checked}".rstrip()
        parts = [checked]
        parts += [f"{found.title} ({found.mistake}).\n{found.advice}" for found in self.findings]
        parts.append(_side_by_side(given=self.given, expected=self.expected, got=self.got))
        if self.crash:
            parts.append(f"{self.crash.summary}\n    {self.crash.source}".rstrip())
        parts += [self.difference or "", self.printed and f"It printed:\n{self.printed.rstrip()}"]
        return "\n\n".join(filter(None, parts))


def _side_by_side(**matrices: Matrix | Rows | None) -> str:
    pictures = [
        [caption, *(" ".join(map(reprlib.repr, row)) for row in matrix)]
        for caption, matrix in matrices.items()
        if matrix is not None
    ]
    widths = [max(map(len, picture)) for picture in pictures]
    return "\n".join(
        "    ".join(map(str.ljust, lines, widths)).rstrip()
        for lines in zip_longest(*pictures, fillvalue="")
    )
