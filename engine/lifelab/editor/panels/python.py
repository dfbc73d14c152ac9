"""The Python tab's way to the board. The user's code runs elsewhere: see `lifelab.console`."""

from lifelab import parse
from lifelab.editor.panels import Panel


class PythonPanel(Panel):
    _runs = 0
    _has_shown = False

    def on_run(self) -> None:
        self._runs += 1
        self._has_shown = False
        self.post("board", self.editor.pattern.to_text("macrocell"))

    def on_show(self, text: str) -> None:
        """All that one run shows is one step to undo."""
        self.post("shown", None)
        pattern = parse(text)
        self.editor.pause()
        self.editor.edit(pattern, group=f"python {self._runs}")
        # An animation would jitter if every frame were fitted.
        box = pattern.bounds
        if not self._has_shown or (box and self.editor.view.box.overlap(box) != box):
            self.editor.command("fit")
        self._has_shown = True
