"""An exception in a learner's code: where it is, and words for those that puzzle beginners."""

import re
import traceback
import unicodedata
from pathlib import PurePath
from typing import NamedTuple

from lifelab.messages import Message
from lifelab.teaching.checker import findings
from lifelab.teaching.checker.containment import OverrunError
from lifelab.teaching.checker.findings import Finding, Mistake

_WIDE_SPACE = Finding(
    Mistake.RAISES,
    Message("There is a full-width space"),
    Message(
        "This line has a full-width space, as a Japanese or Chinese keyboard types it. It looks "
        "like two spaces, but Python cannot read it. Replace it with ordinary spaces."
    ),
)
_ODD_SPACE = Finding(
    Mistake.RAISES,
    Message("There is a space that Python cannot read"),
    Message(
        "This line has a special space, as code copied from a web page often has. Delete its "
        "spaces and type them again."
    ),
)


class Crash(NamedTuple):
    """An exception, at the deepest line of the learner's own that it passed through."""

    error: BaseException
    line: int | None
    source: str

    @property
    def summary(self) -> str:
        text = self.error.msg if isinstance(self.error, SyntaxError) else self.error
        error = f"{type(self.error).__name__}: {text}".removesuffix(": ")[:500]
        if isinstance(self.error, OverrunError):
            error = Message("it was still running")
        if self.line is None:
            return error
        return Message("line {line}: {reason}", line=self.line, reason=error)


def locate(error: BaseException, file: str | None) -> Crash:
    """Find the learner's line: in `file`, or else in whichever file the checker called into."""
    if isinstance(error, SyntaxError) and error.filename == file:
        return Crash(error, error.lineno, (error.text or "").strip())
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if PurePath(frame.filename).parent != PurePath(__file__).parent
    ]
    file = file or (frames[0].filename if frames else None)
    for frame in reversed(frames):
        if frame.filename == file:
            return Crash(error, frame.lineno, frame.line or "")
    return Crash(error, None, "")


def explained(error: BaseException | None, owner: type | None = None) -> Finding | None:
    """A finding for an exception whose cause is certain. `owner` is the class that was called."""
    match error:
        case OverrunError():
            return findings.TOO_SLOW
        case ModuleNotFoundError(name=str(name)):
            return _missing_module(name)
        case SyntaxError() if code := re.search(r"invalid .*U\+([0-9A-F]+)", error.msg):
            character = chr(int(code[1], 16))
            if character.isspace():
                return _WIDE_SPACE if character == "\u3000" else _ODD_SPACE
            plain = unicodedata.normalize("NFKC", character)
            return _wide_character(character, plain) if plain.isascii() else None
        case NameError(name=str(name)) if owner and name == "self":
            *_, (frame, _) = traceback.walk_tb(error.__traceback__)
            method = frame.f_code.co_name
            return _missing_self(method) if hasattr(owner, method) else None
        case NameError(name=str(name)) if owner and name in vars(owner):
            return _missing_self_dot(name)
        case TypeError() if call := re.search(r"(\w+)\(\) takes .* positional", str(error)):
            code = getattr(vars(owner).get(call[1]), "__code__", None) if owner else None
            if code and code.co_varnames[:1] != ("self",):
                return _missing_self(call[1])
    return None


def _missing_self(method: str) -> Finding:
    advice = Message(
        "Python hands a method its object first, so {method} needs self before its other "
        "parameters.",
        method=method,
    )
    title = Message("A method lacks self")
    return Finding(Mistake.RAISES, title, advice, f"def {method}(self, ...):")


def _missing_self_dot(name: str) -> Finding:
    advice = Message("{name} belongs to the class, so write self.{name} to reach it.", name=name)
    return Finding(Mistake.RAISES, Message("A name lacks self"), advice)


def _missing_module(name: str) -> Finding:
    advice = Message(
        "The module {name} is not installed where the check runs. The page has Python's standard "
        "library and NumPy.",
        name=name,
    )
    return Finding(Mistake.RAISES, Message("That module is not here"), advice)


def _wide_character(character: str, plain: str) -> Finding:
    advice = Message(
        "This line has {character}, which Python cannot read. Type {plain} instead.",
        character=character,
        plain=plain,
    )
    return Finding(Mistake.RAISES, Message("There is a full-width character"), advice)
