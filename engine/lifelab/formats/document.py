"""What every format is read into and written from."""

from collections.abc import Iterable
from dataclasses import dataclass

from lifelab.messages import Message
from lifelab.quadtree import Quadtree
from lifelab.regex import regex
from lifelab.rule import Rule

_LINE_END = regex(r"\r\n?|\n")


@dataclass(frozen=True)
class Document:
    """Cells, their rule, and what a file said about them.

    `notices` tell the user what reading left out or changed; `format` is the one that was read.
    A script in the comments counts from the bounds of the cells, as it will when they are written.
    """

    tree: Quadtree
    rule: Rule
    generation: int = 0
    name: str = ""
    comments: tuple[str, ...] = ()
    notices: tuple[Message, ...] = ()
    format: str = "rle"

    def notes(self, name_prefix: str, comment_prefix: str) -> list[str]:
        """The name and comments as lines of a file. No line break in them escapes its prefix."""
        name = _LINE_END.sub(" ", self.name)
        lines = [name_prefix + name] if name else []
        for comment in self.comments:
            lines += [comment_prefix + line for line in _LINE_END.split(comment)]
        return [line.rstrip() + "\n" for line in lines]


def may_have_script(comments: Iterable[str]) -> bool:
    """Few patterns do, and the rest are spared importing `formats.script`."""
    return any("[[" in comment for comment in comments)
