"""What "Check my code" shows, from what the users' worker has found."""

from typing import Any

from lifelab.editor.protocol import Elements
from lifelab.messages import Message


class CheckResult:
    """What the check found, and how fast a function that passed is."""

    def __init__(self) -> None:
        self.found: dict[str, Any] = {}
        self.speeds: tuple[float, float] | None = None  # the learner's and the engine's

    @property
    def passed(self) -> bool:
        return bool(self.found.get("passed"))

    def view(self, *, is_outdated: bool) -> Elements:
        found, crash = self.found, self.found.get("crash")
        findings = found.get("findings", [])
        names = found.get("candidates", [])
        mistake = findings[0].get("mistake", "") if findings else ""
        passed = Message(
            "{name} gave the right answer for every one of {count:,} matrices.",
            count=found.get("trials", 0),
            name=found.get("name", ""),
        )
        return {
            **_pictures(found),
            "#learn-checked": {"hidden": not found.get("name")},
            "#learn-function": {
                "items": [{"": {"text": name, "value": name}} for name in names],
                "value": found.get("name", ""),
                "hidden": len(names) < 2,
            },
            "#learn-call": {"text": found.get("call", "")},
            "#learn-findings": {"items": [_finding(finding) for finding in findings]},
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
            "#learn-passed": {"hidden": is_outdated or not self.passed},
            "#learn-passed-text": {"text": passed},
            **self._speeds(),
        }

    def _speeds(self) -> Elements:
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


def _finding(finding: dict[str, str]) -> Elements:
    code = finding.get("code") or ""
    return {
        "h4": {"text": finding["title"]},
        "p": {"text": finding["advice"]},
        "pre": {"text": code, "hidden": not code},
    }


def _pictures(found: dict[str, Any]) -> Elements:
    expected = found.get("expected") or []
    right = {(y, x): text for y, row in enumerate(expected) for x, text in enumerate(row)}

    def cell(text: str, is_wrong: bool) -> Elements:
        kind = "live" if text == "1" else "dead"
        return {"": {"text": text, "class": f"{kind} wrong" if is_wrong else kind}}

    view: Elements = {}
    for name in "given", "expected", "got":
        rows = [
            [cell(text, name == "got" and text != right.get((y, x))) for x, text in enumerate(row)]
            for y, row in enumerate(found.get(name) or [])
        ]
        view[f"#learn-{name}"] = {"items": [{"": {"items": row}} for row in rows]}
        view[f"figure:has(> #learn-{name})"] = {"hidden": not rows}
    return view


def _rounded(number: float) -> str:
    """To two figures, which is all that a quarter of a second can measure."""
    return f"{float(f'{number:.2g}'):,.10g}"
