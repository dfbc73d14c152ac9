"""Patterns coming in and going out: files, the clipboard, and links."""

import re
from functools import reduce
from importlib import import_module
from typing import TYPE_CHECKING

from lifelab import formats
from lifelab.editor.jobs import Steps
from lifelab.editor.panels import TABS
from lifelab.editor.view import View
from lifelab.errors import LimitError
from lifelab.formats import link
from lifelab.messages import Message
from lifelab.pattern import Pattern

if TYPE_CHECKING:
    from lifelab.editor.editor import Editor

# For an attribute in double quotes. Importing `html` would add its table of entities to start-up.
_ESCAPES = str.maketrans({"&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;"})


def open_data(editor: "Editor", data: str | bytes, filename: str = "") -> None:
    document = formats.read(data)
    pattern = Pattern.from_document(document)
    editor.open(pattern if pattern.name else pattern.replace(name=filename))
    _tell(editor, document.notices)


def paste(editor: "Editor", text: str, *, onto: bool = False) -> None:
    """Pasted text is opened, unless the user is editing: then it is added to the board."""
    own = text.split() == editor.clipboard.split()
    if onto or own or editor.selection or editor.hand.tool == "select":
        editor.stamp(formats.read(text).tree)
    else:
        open_data(editor, text)


def save(editor: "Editor", format: str) -> None:
    document = _translated(editor).to_document()
    filename = file_stem(editor) + formats.WRITERS[format].extension

    def writing() -> Steps:
        written = []
        for piece in formats.pieces(document, format):
            written.append(piece)
            yield None
        editor.notify(None)
        editor.outbox.effect("download", filename=filename, text="".join(written))
        return None

    editor.notify(Message("Writing the file. Escape stops it."))
    editor.jobs.start("save", writing())


def file_stem(editor: "Editor") -> str:
    """The pattern's name, made safe for a file of any kind."""
    stem = re.sub(r"\.[A-Za-z]{1,5}(\.gz)?$", "", editor.tr(editor.session.run.start.name))
    return re.sub(r"[^\w-]+", "-", stem).strip("-")[:80] or "pattern"


def share(editor: "Editor") -> None:
    """Put the whole state in the address, and copy that. If it is too big, offer the file."""
    document, view = _translated(editor).to_document(), editor.view
    editor.outbox.effect("sheet", selector="#share", shown=True)
    try:
        fragment = link.encode(document, (*view.centre, view.zoom))
    except LimitError:
        editor.outbox.show({"#share-fields": {"hidden": True}, "#share-file": {"hidden": False}})
        editor.notify(
            Message("This pattern is too big for a link. Send it as a file instead."), True
        )
        return
    address = f"{editor.keeper.address}#{fragment}"
    # An embedded pattern has no view of its own, so that it is fitted to the frame.
    embedded = f"{editor.keeper.address}#{link.encode(document, None)}&embed".translate(_ESCAPES)
    title = (document.name or "Lifelab").translate(_ESCAPES)
    snippet = f'<iframe src="{embedded}" title="{title}" width="480" height="360"></iframe>'
    editor.keeper.set_fragment(fragment)
    editor.outbox.show({"#share-fields": {"hidden": False}, "#share-file": {"hidden": True}})
    editor.outbox.show({"#link": {"value": address}, "#snippet": {"value": snippet}})
    editor.outbox.effect("copy", text=address, done=Message("The link is copied."))


def open_link(editor: "Editor", fragment: str) -> bool:
    """Open what a link holds, and say whether that was a pattern."""
    found = link.decode(fragment)
    editor.embedded = found.embed
    if found.embed:
        editor.hand.choose("pan")
        editor.show_tab(None)
    pattern = Pattern.from_document(found.document) if found.document else None
    if found.pattern:
        pattern = import_module("lifelab.library").find(found.pattern).pattern()  # on demand
    if pattern is not None:
        editor.open(pattern, keep=False)
        _tell(editor, found.document.notices if found.document else ())
    if found.view:
        x, y, zoom = found.view
        editor.view = View(editor.view.canvas, (x, y), zoom, None)
    if found.tab in TABS and not found.embed:
        editor.show_tab(found.tab)
    return pattern is not None


def _tell(editor: "Editor", notices: tuple[Message, ...]) -> None:
    if notices:
        editor.notify(reduce(lambda a, b: Message("{a}; {b}", a=a, b=b), notices))


def _translated(editor: "Editor") -> Pattern:
    pattern = editor.pattern
    comments = tuple(map(editor.tr, pattern.comments))
    return pattern.replace(name=editor.tr(pattern.name), comments=comments)
