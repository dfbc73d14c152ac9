"""Cut, copy and paste, as RLE on the system's clipboard."""

from lifelab import formats, limits
from lifelab.editor import protocol
from lifelab.editor.canvas.cursor import Cursor
from lifelab.editor.canvas.selection import Selection
from lifelab.editor.canvas.tools import Tools
from lifelab.editor.exchange.files import Files
from lifelab.editor.exchange.reading import from_data
from lifelab.editor.page.outbox import Outbox
from lifelab.editor.workspace.workspace import Workspace
from lifelab.errors import LifeError, LimitError
from lifelab.messages import Message
from lifelab.pattern import Pattern
from lifelab.rule import LIFE


class Clipboard:
    """Remembers its last copy, to know it again and in case the browser withholds the clipboard."""

    def __init__(
        self,
        workspace: Workspace,
        selection: Selection,
        tools: Tools,
        cursor: Cursor,
        files: Files,
        outbox: Outbox,
    ) -> None:
        self._workspace, self._selection, self._tools = workspace, selection, tools
        self._cursor, self._files, self._outbox = cursor, files, outbox
        self._copied = ""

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
        self._copied = formats.write(Pattern(placed, rule).to_document(), "rle")
        self._outbox.send(protocol.COPY({"text": self._copied, "done": Message("Copied as RLE.")}))

    def cut(self) -> None:
        if self._selection.box:
            self.copy()
            self._selection.erase()

    def ask_for_text(self) -> None:
        self._outbox.send(protocol.READ_CLIPBOARD({"fallback": self._copied}))

    def paste(self, text: str, onto: bool) -> None:
        """Pasted text is opened, unless the user is editing: then it floats over the board."""
        is_editing = self._selection.box or self._tools.tool == "select"
        if not (onto or is_editing or text.split() == self._copied.split()):
            self._files.open_text(text)
            return
        pattern = from_data(text).pattern
        self._selection.stamp(pattern.tree, self._cursor.place)
        theirs, ours = pattern.rule.with_grid(None), self._workspace.rule
        states_its_rule = theirs != LIFE or "rule" in text.lower()
        if states_its_rule and theirs.with_grid(ours.grid) != ours:
            self._selection.tell(
                Message(
                    "These cells are made for {rule}, not for this rule.",
                    rule=theirs.name or str(theirs),
                )
            )
