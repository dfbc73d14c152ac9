"""Cut, copy and paste, as RLE on the system's clipboard."""

from functools import reduce

from lifelab import formats, limits
from lifelab.editor import protocol
from lifelab.editor.canvas.cursor import Cursor
from lifelab.editor.canvas.selection import Selection
from lifelab.editor.canvas.tools import Tools
from lifelab.editor.exchange.clips import Clips
from lifelab.editor.exchange.opener import Opener
from lifelab.editor.exchange.reading import Incoming
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.workspace.workspace import Workspace
from lifelab.errors import LifeError, LimitError
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.rule import LIFE, Rule
from lifelab.rule.labels import rule_label


class Clipboard:
    """Remembers its last copy, to know it again and in case the browser withholds the clipboard."""

    def __init__(
        self,
        workspace: Workspace,
        selection: Selection,
        tools: Tools,
        cursor: Cursor,
        opener: Opener,
        outbox: Outbox,
        clips: Clips,
    ) -> None:
        self._workspace, self._selection, self._tools = workspace, selection, tools
        self._cursor, self._opener, self._outbox = cursor, opener, outbox
        self._clips, self._copied = clips, ""

    def copy(self) -> None:
        cells, rule = self._selection.cells(), self._workspace.rule
        if cells.bounds is None:
            raise LifeError("there are no live cells to copy")
        if cells.population > limits.CLIPBOARD_CELLS:
            raise LimitError(
                "the clipboard takes at most {limit:,} cells: save the pattern as a file",
                limit=limits.CLIPBOARD_CELLS,
            )
        placed = cells if rule.grid else cells.translate(-cells.bounds.x, -cells.bounds.y)
        pattern = Pattern(placed, rule)
        self._copied = formats.write(pattern.to_document(), "rle")
        self._outbox.send(protocol.COPY({"text": self._copied, "done": Message("Copied as RLE.")}))
        self._clips.add(self._copied, pattern)

    def cut(self) -> None:
        if self._selection.box:
            self.copy()
            self._selection.erase()

    def ask_for_text(self) -> None:
        self._outbox.send(protocol.READ_CLIPBOARD({"fallback": self._copied}))

    def paste(self, text: str, onto: bool) -> None:
        """Pasted text is opened, unless the user is editing: then it floats over the board."""
        is_editing = self._selection.box or self._tools.tool == "select"
        if onto or is_editing or text.split() == self._copied.split():
            self._opener.read(text, lambda incoming: self._float(incoming, text))
        else:
            self._opener.open_text(text)

    def paste_clip(self, id: str) -> None:
        self._clips.fetch(id, lambda text: self.paste(text, onto=True))

    def _float(self, incoming: Incoming, text: str) -> None:
        """Between a rule with markings and any other, the cells become what they are there."""
        from lifelab.editor.workspace.conversion import converted

        tree, rule = incoming.pattern.tree, incoming.pattern.rule
        theirs, ours = rule.transition, self._workspace.rule.transition
        remarks: list[Message] = []
        if (theirs.plain, ours.plain) != (theirs, ours):
            tree, remarks = converted(tree, theirs, ours)
        self._selection.stamp(tree, self._cursor.place)
        self._clips.add(text, incoming.pattern)
        states_its_rule = theirs != LIFE.transition or "rule" in text.lower()
        if states_its_rule and theirs.plain != ours.plain:
            remarks.insert(0, _made_for(rule, is_namesake=theirs.spelling == ours.spelling))
        if remarks:
            self._selection.tell(reduce(lambda a, b: Message("{a} {b}", a=a, b=b), remarks))


def _made_for(rule: Rule, *, is_namesake: bool) -> Message:
    if is_namesake:
        return Message(
            "These cells are made for another table that is also named {rule}.", rule=rule.spelling
        )
    return Message("These cells are made for {rule}, not for this rule.", rule=rule_label(rule))
