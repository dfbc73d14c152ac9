"""A class's results: a row for each file, a tally of mistakes, and CSV."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from lifelab.formats import spreadsheet
from lifelab.messages import Message
from lifelab.teaching.checker import Verdict


class Row(TypedDict):
    file: str
    passed: bool
    mistake: str | None
    function: str | None
    advice: str


def row_of(file: str, verdict: Verdict) -> Row:
    advice: str = ""
    if verdict.findings:
        first = verdict.findings[0]
        advice = Message("{title}. {advice}", title=first.title, advice=first.advice)
    if verdict.crash:
        advice = Message("{advice} ({crash})", advice=advice, crash=verdict.crash.summary)
    return Row(
        file=file,
        passed=verdict.passed,
        mistake=verdict.mistake and verdict.mistake.value,
        function=verdict.function or None,
        advice=advice,
    )


def summary(rows: Sequence[Row]) -> Message:
    passed = sum(row["passed"] for row in rows)
    return Message("{passed} of {total} passed", passed=passed, total=len(rows))


def tally(rows: Sequence[Row]) -> list[tuple[str, int]]:
    """Each mistake and the files that make it, the commonest first."""
    return Counter(row["mistake"] for row in rows if row["mistake"]).most_common()


def as_csv(rows: Sequence[Row]) -> str:
    return spreadsheet.as_csv(Row.__annotations__, (row.values() for row in rows))
