"""A piece of work: all that follows from opening one pattern, or from one Clear."""

import os
from typing import Literal

from lifelab.editor.workspace.history import History

# How much it would hurt to lose. Scratch work can be made again: a link's pattern, an empty board.
Kind = Literal["scratch", "opened", "edited", "saved"]
Owner = Literal["user", "lesson", "script"]


class Work:
    """Opening another pattern, a lesson or a script's output never changes this one."""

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

    @property
    def is_listed(self) -> bool:
        """Whether it belongs under Recent."""
        return self.kind in ("opened", "edited") and not self.is_duplicate


def new_id() -> str:
    return os.urandom(8).hex()
