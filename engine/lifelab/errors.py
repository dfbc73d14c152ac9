"""What Lifelab raises when it cannot do as asked."""

from functools import partial

from lifelab.messages import Message


class LifeError(ValueError):
    """Bad input. `message` names the cause, and can be translated."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.message = Message(template, **values)
        super().__init__(self.message)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(type(self), self.message.template, **self.message.values), ()


class FormatError(LifeError):
    """Text that is not a pattern. `line` counts from 1, and is None if no one line is at fault."""

    def __init__(self, template: str, /, line: int | None = None, **values: object) -> None:
        super().__init__(template, **values)
        self.line, self.reason = line, self.message
        if line is not None:
            self.message = Message("line {line}: {reason}", line=line, reason=self.reason)
            self.args = (self.message,)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(type(self), self.reason.template, self.line, **self.reason.values), ()


class RuleError(LifeError):
    """A rule or a grid that is misspelt, or that Lifelab does not run."""


class UnknownRuleError(RuleError):
    """A name that is in no notation. A `.rule` file of that name may define it."""

    @property
    def name(self) -> str:
        return str(self.message.values["rule"])


class LimitError(LifeError):
    """A job that is past one of the limits in `lifelab.limits`."""
