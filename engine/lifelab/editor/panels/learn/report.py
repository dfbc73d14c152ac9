"""What "Check my code" shows, from what the users' worker has found."""

from typing import Any

from lifelab.messages import Message

Picture = list[list[tuple[str, bool]]]  # each cell's text, and whether it is wrong


class Report:
    def __init__(self) -> None:
        self.status: str = ""
        self.busy = False
        self.found: dict[str, Any] = {}
        self.speeds: tuple[float, float] | None = None  # the learner's and the engine's

    @property
    def passed(self) -> bool:
        return bool(self.found.get("passed"))

    def view(self) -> dict[str, object]:
        found, crash = self.found, self.found.get("crash")
        findings = found.get("findings", [])
        mistake = findings[0].get("mistake", "") if findings else ""
        passed = Message(
            "{name} gave the right answer for every one of more than 2,000 matrices.",
            name=found.get("name", ""),
        )
        return {
            "findings": findings,
            "pictures": _pictures(found),
            "#learn-status": {"text": self.status},
            "#learn-drive-soup": {"disabled": self.busy},
            "#learn-drive-board": {"disabled": self.busy},
            "#learn-failed": {"hidden": not findings, "data-mistake": mistake},
            "#learn-evidence": {"hidden": not found.get("given")},
            "#learn-difference": {"text": found.get("difference") or ""},
            "#learn-crash": {"hidden": not crash},
            "#learn-crash-summary": {"text": crash["summary"] if crash else ""},
            "#learn-crash-source": {"text": crash["source"] if crash else ""},
            "#learn-crash-line": {
                "hidden": not (crash and crash["line"]),
                "data-line": str(crash and crash["line"]),
            },
            "#learn-printing": {"hidden": not found.get("printed")},
            "#learn-printed": {"text": found.get("printed", "")},
            "#learn-passed": {"hidden": not self.passed},
            "#learn-passed-text": {"text": passed},
            **self._speeds(),
        }

    def _speeds(self) -> dict[str, object]:
        if self.speeds is None:
            return {"#learn-speeds": {"hidden": True}}
        learner, engine = self.speeds
        ratio = Message(
            "The engine is about {times} times as fast. It is Python too, but it keeps each cell "
            "as one bit, and compiles itself to work on 128 of them at once.",
            times=_rounded(engine / learner),
        )
        return {
            "#learn-speeds": {"hidden": False},
            "#learn-your-speed": {"text": _rounded(learner)},
            "#learn-engine-speed": {"text": _rounded(engine)},
            "#learn-ratio": {"text": ratio},
        }


def _pictures(found: dict[str, Any]) -> dict[str, Picture]:
    given, expected, got = (found.get(name) or [] for name in ("given", "expected", "got"))
    right = {(y, x): cell for y, row in enumerate(expected) for x, cell in enumerate(row)}
    return {
        "given": [[(cell, False) for cell in row] for row in given],
        "expected": [[(cell, False) for cell in row] for row in expected],
        "got": [
            [(cell, cell != right.get((y, x))) for x, cell in enumerate(row)]
            for y, row in enumerate(got)
        ],
    }


def _rounded(number: float) -> str:
    """To two figures, which is all that a quarter of a second can measure."""
    return f"{float(f'{number:.2g}'):,.10g}"
