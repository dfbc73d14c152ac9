"""A piece of work: all that follows from opening one pattern, or from one Clear."""

import os
from typing import TYPE_CHECKING, Literal

from lifelab.editor.workspace.history import History
from lifelab.formats.document import may_have_script

if TYPE_CHECKING:
    from lifelab.formats.script import Script

# How much it would hurt to lose. Scratch work can be made again: a link's pattern, an empty board.
Kind = Literal["scratch", "opened", "edited", "saved"]
Owner = Literal["user", "lesson", "script"]


class Work:
    """Opening another pattern, a lesson or a script's output never changes this one.

    The script in its comments has the board's own coordinates and generations.
    """

    def __init__(
        self,
        name: str = "",
        comments: tuple[str, ...] = (),
        kind: Kind = "scratch",
        owner: Owner = "user",
        id: str = "",
    ) -> None:
        self.id = id or new_id()
        self.name, self.comments = name, comments
        self.kind, self.owner = kind, owner
        self.history = History()
        self.is_duplicate = False  # of what another tab has open, and not yet changed
        self.saved_as = ""  # the id of the named save that it came from, or last went to
        self._script: tuple[tuple[str, ...], Script | None] = (), None  # and what it was read from

    @property
    def script(self) -> "Script | None":
        if self._script[0] is not self.comments:
            self._script = self.comments, None
            if may_have_script(self.comments):
                from lifelab.formats import script

                self._script = self.comments, script.read(self.comments)
        return self._script[1]

    @property
    def notes(self) -> tuple[str, ...]:
        """The comments without the script."""
        return self.script.notes if self.script else self.comments

    @property
    def is_listed(self) -> bool:
        """Whether it belongs under Recent."""
        return self.kind in ("opened", "edited") and not self.is_duplicate


def new_id() -> str:
    return os.urandom(8).hex()
