"""A section of a `.rule` file, as lines that know their numbers."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from lifelab.errors import RuleError
from lifelab.messages import Message
from lifelab.regex import regex
from lifelab.rule.transition import MAX_STATES

_NUMBER = regex(r"\+?0*(\d{1,9})(?!\d)", re.ASCII)


@dataclass
class Section:
    """A reader takes `statements` in turn, and rewrites those that Golly would not read."""

    rule: str
    title: str  # such as TABLE
    start: int  # the line of the title, counted from that of @RULE, which is 1
    above: int  # the lines before @RULE, which count in a message
    lines: list[str] = field(default_factory=list)  # those after the title
    current: int = -1  # the index of the line that is being read

    @property
    def line(self) -> int:
        return self.start + 1 + self.current

    def statements(self) -> Iterator[str]:
        """The lines that say something, without comments or full-width characters."""
        for index, line in enumerate(self.lines):
            if statement := unicodedata.normalize("NFKC", line).partition("#")[0].strip():
                self.current = index
                yield statement
        self.current = -1

    def rewrite(self, statement: str) -> str:
        """Replace the current statement, and give its line, which keeps its comment."""
        comment = self.lines[self.current].partition("#")[2]
        self.lines[self.current] = line = f"{statement} #{comment}" if comment else statement
        return line

    def error(self, reason: Message) -> RuleError:
        return RuleError(
            "rule {rule!r}, line {line}: {reason}",
            rule=self.rule,
            line=self.above + self.line,
            reason=reason,
        )

    def state_count(self, text: str) -> int:
        count = leading_number(text)
        if count is None or not 2 <= count <= MAX_STATES:
            raise self.error(
                Message(
                    "a rule has from 2 to {limit} states, not “{text}”",
                    limit=MAX_STATES,
                    text=text[:40],
                )
            )
        return count

    def no_such_state(self, state: int, states: int) -> RuleError:
        return self.error(
            Message("there is no state {state}: the last is {last}", state=state, last=states - 1)
        )


def leading_number(text: str) -> int | None:
    """As in Golly, whatever follows the digits is ignored."""
    return int(found[1]) if (found := _NUMBER.match(text)) else None
