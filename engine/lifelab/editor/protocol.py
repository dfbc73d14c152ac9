"""All that passes between the page and the editor. Tests hold the HTML and the scripts to it.

An event comes in as `{"type": NAME, ...fields}`, and an effect goes out in the same form. A name
with a dot belongs to the panel that is named before the dot. The values of HTML controls are text.
"""

from collections.abc import Callable, Mapping
from typing import Any, Generic, Literal, NotRequired, TypedDict, TypeVar, cast

Fields = TypeVar("Fields")
Point = tuple[float, float]  # CSS pixels from the canvas's top left corner
Records = dict[str, str | bytes]
Colouring = Literal["plain", "age", "trails"]

# {selector: {property: value}}. A property is `text`, `value`, `checked`, `time`, a CSS variable,
# or else an attribute. `items` fills a list from its template, and each item is again Elements.
Elements = dict[str, dict[str, object]]

GIVEN = "rule:"  # in the rule menu, before the name of a table that the page was given

EVENTS: dict[str, "Event[Any]"] = {}
EFFECTS: dict[str, "Effect[Any]"] = {}


class Event(Generic[Fields]):
    """By an `action` the user moves on from the last notice. A `quiet` event redraws nothing."""

    def __init__(
        self, name: str, fields: type[Fields], role: Literal["action", "quiet", ""] = ""
    ) -> None:
        self.name, self.fields, self.role = name, fields, role
        EVENTS[name] = self


class Effect(Generic[Fields]):
    """Something that the page does once."""

    def __init__(self, name: str, fields: type[Fields]) -> None:
        self.name, self.fields = name, fields
        EFFECTS[name] = self

    def __call__(self, fields: Fields) -> dict[str, Any]:
        return {"type": self.name, **cast(Mapping[str, object], fields)}


class Router:
    """Each event's one handler."""

    def __init__(self) -> None:
        self.handlers: dict[str, Callable[[Any], object]] = {}

    def on(self, event: Event[Fields], handler: Callable[[Fields], object]) -> None:
        self.handlers[event.name] = handler

    def dispatch(self, event: Mapping[str, Any]) -> None:
        self.handlers[event["type"]](event)


class Update(TypedDict):
    """What has changed since the last update: in the page, and in each open panel."""

    elements: Elements
    panels: dict[str, Elements]
    effects: list[dict[str, Any]]


Nothing = TypedDict("Nothing", {})
Value = TypedDict("Value", {"value": str})
Flag = TypedDict("Flag", {"value": bool})
Name = TypedDict("Name", {"name": str})
Id = TypedDict("Id", {"id": str})
Text = TypedDict("Text", {"text": str})
Source = TypedDict("Source", {"source": str})
Filename = TypedDict("Filename", {"filename": str})


# The page and its surroundings


class Start(TypedDict):
    address: str  # without the fragment
    fragment: str
    session: str  # as the last `session` effect in this tab gave it
    legacy: dict[str, str]  # all that is in localStorage under Lifelab's keys
    restarted: bool


class Address(TypedDict):
    fragment: str
    work: str  # the id of the work that goes with this entry of the browser's history


class Surroundings(TypedDict):
    palette: dict[str, int]
    reduced_motion: bool
    apple: bool


Language = TypedDict("Language", {"catalogue": dict[str, str]})
Size = TypedDict("Size", {"width": int, "height": int, "ratio": float})
Notice = TypedDict("Notice", {"text": str, "error": bool})
Sheet = TypedDict("Sheet", {"name": str, "shown": bool})
Keys = TypedDict("Keys", {"keys": list[str], "copying": list[str]})

START = Event("start", Start)
SURROUNDINGS = Event("surroundings", Surroundings)
LANGUAGE = Event("language", Language)
RESIZE = Event("resize", Size)
NAVIGATE = Event("navigate", Address, "action")
NOTICE = Event("notice", Notice, "quiet")
SHEET = Event("sheet", Sheet)
TAB = Event("tab", Name)

READY = Effect("ready", Nothing)
KEYS = Effect("keys", Keys)
ADDRESS = Effect("address", Address)
SESSION = Effect("session", Text)
SAY = Effect("say", Text)  # to a screen reader
FOCUS = Effect("focus", Id)
EMPTY_FIELD = Effect("empty_field", Id)
FULL_SCREEN = Effect("full_screen", Nothing)  # on or off
SHOW_SHEET = Effect("show_sheet", Sheet)


# Pointers, keys and controls


class Command(TypedDict):
    name: str
    action: NotRequired[str]  # what the button showed as the press began


class Board(TypedDict):
    width: str
    height: NotRequired[str]
    shift: NotRequired[str]
    side: NotRequired[str]


class Press(TypedDict):
    id: int
    point: Point
    button: int
    touch: bool
    shift: NotRequired[bool]


Move = TypedDict("Move", {"id": int, "path": list[Point]})
ColouringChoice = TypedDict("ColouringChoice", {"value": Colouring})
Release = TypedDict("Release", {"id": int, "cancelled": bool})
Wheel = TypedDict("Wheel", {"point": Point, "pixels": float})

POINTER_DOWN = Event("pointer_down", Press, "action")
POINTER_MOVE = Event("pointer_move", Move, "quiet")
POINTER_UP = Event("pointer_up", Release)
POINTER_LEAVE = Event("pointer_leave", Nothing)
DOUBLE_CLICK = Event("double_click", Nothing)  # after both of its presses, or taps
WHEEL = Event("wheel", Wheel)
CURSOR = Event("cursor", Flag)
KEY = Event("key", Name, "action")
COMMAND = Event("command", Command, "action")

GENERATION = Event("generation", Value, "action")
TIMELINE = Event("timeline", Value, "action")
SPEED = Event("speed", Value, "action")
RULE = Event("rule", Value, "action")
PRESET = Event("preset", Value, "action")
EXAMPLE = Event("example", Nothing, "action")
EDGES = Event("edges", Value, "action")
BOARD = Event("board", Board, "action")
DENSITY = Event("density", Value, "action")
SEED = Event("seed", Value, "action")
SOUP = Event("soup", Nothing, "action")
PEN = Event("pen", Value, "action")
PLACE = Event("place", Text, "action")
COLOURING = Event("colouring", ColouringChoice)
LINES = Event("lines", Flag)
MAJOR_LINES = Event("major_lines", Flag)
HEXAGONS = Event("hexagons", Flag)
ABANDON = Event("abandon", Nothing, "action")  # Escape in a field: what was typed does not count


# Files and the clipboard


File = TypedDict("File", {"name": str, "data": bytes})
Files = TypedDict("Files", {"files": list[File]})
Paste = TypedDict("Paste", {"text": str, "onto": bool})
Download = TypedDict("Download", {"format": NotRequired[str]})
Copy = TypedDict("Copy", {"text": str, "done": str})
ReadClipboard = TypedDict("ReadClipboard", {"fallback": str})
SaveFile = TypedDict("SaveFile", {"filename": str, "text": str})

OPEN_FILES = Event("open_files", Files, "action")
OPEN_TEXT = Event("open_text", Text, "action")
PASTE = Event("paste", Paste, "action")
PASTE_CLIP = Event("paste_clip", Id, "action")
CLEAR_CLIPS = Event("clear_clips", Nothing, "action")
DOWNLOAD = Event("download", Download, "action")
LINK_PLAYS = Event("link_plays", Flag, "action")

COPY = Effect("copy", Copy)
READ_CLIPBOARD = Effect("read_clipboard", ReadClipboard)
SAVE_FILE = Effect("save_file", SaveFile)


# Storage


class Write(TypedDict):
    """One transaction. A group's writes are made in order; one that is refused is tried again."""

    group: str
    remove: list[str]  # prefixes of keys, which go first
    put: Records
    precious: bool  # whether to warn before the page is left with this unwritten


class Read(TypedDict):
    prefixes: list[str]
    lock: str  # the id of a work to lock first, if no other tab has it


class Reading(TypedDict):
    """The answer to a Read. It takes in every earlier Write, refused or not."""

    records: Records
    locked: bool
    durable: bool  # whether no write is still refused
    in_use: list[str]  # the ids of the works that tabs have locked
    quota: float  # bytes that the browser allows the site, or 0 if it does not say


StorageNews = TypedDict("StorageNews", {"news": Literal["changed", "rules", "full", "lost"]})
DropLegacy = TypedDict("DropLegacy", {"legacy": dict[str, str]})

READING = Event("reading", Reading, "quiet")
STORAGE = Event("storage", StorageNews, "quiet")
SAVE = Event("save", Name, "action")
REOPEN = Event("reopen", Id, "action")
DELETE = Event("delete", Id, "action")
RESTORE = Event("restore", Id, "action")
PURGE = Event("purge", Nothing, "action")
SHOW_OLDER = Event("show_older", Nothing)

WRITE = Effect("write", Write)
READ = Effect("read", Read)
LOCK = Effect("lock", Id)  # and unlock all other works, once they are written
SAVING = Effect("saving", Flag)  # whether the editor has changes that it has yet to write
PERSIST = Effect("persist", Nothing)
DROP_LEGACY = Effect("drop_legacy", DropLegacy)


# Workers for users' code


class Call(TypedDict):
    worker: str
    number: int
    target: str  # a function of the package
    arguments: str  # JSON


Reply = TypedDict("Reply", {"number": int, "message": str})
Terminate = TypedDict("Terminate", {"worker": str})

REPLY = Event("reply", Reply, "quiet")
STOP_CODE = Event("stop_code", Nothing, "action")

CALL = Effect("call", Call)
TERMINATE = Effect("terminate", Terminate)


# Panels


Place = TypedDict("Place", {"row": str, "column": str})
Growth = TypedDict("Growth", {"rows": NotRequired[str], "columns": NotRequired[str]})
TourMove = TypedDict("TourMove", {"by": NotRequired[str], "edges": NotRequired[str]})
Gif = TypedDict("Gif", {"generations": str, "step": str, "rate": str, "seamless": bool})
Strip = TypedDict("Strip", {"count": str, "step": str})
Pixels = TypedDict("Pixels", {"width": int, "height": int, "rgba": bytes})
Drive = TypedDict("Drive", {"on": Literal["soup", "board"]})
Choice = TypedDict("Choice", {"code": str})
Soups = TypedDict("Soups", {"symmetry": str, "seed": str})
Png = TypedDict("Png", {"filename": str, "pixels": Pixels})
GifFrame = TypedDict("GifFrame", {"pixels": Pixels, "delay": float})
Starter = TypedDict("Starter", {"starter": str})
Notes = TypedDict("Notes", {"notes": str, "script": str})
About = TypedDict("About", {"title": str, "notes": str, "script": str})
LabelIndex = TypedDict("LabelIndex", {"index": str})
LabelPoint = TypedDict("LabelPoint", {"point": Point})
LabelNudge = TypedDict("LabelNudge", {"right": int, "down": int})
LabelText = TypedDict("LabelText", {"text": str, "focus": bool})

ABOUT_EDIT = Event("about.edit", Nothing, "action")
ABOUT_DONE = Event("about.done", Nothing, "action")
ABOUT_TITLE = Event("about.title", Text, "action")
ABOUT_NOTES = Event("about.notes", Notes, "action")
ABOUT_AUTOSTART = Event("about.autostart", Flag, "action")
ABOUT_VIEW = Event("about.view", Flag, "action")
ABOUT_PACE = Event("about.pace", Flag, "action")
ABOUT_STOP = Event("about.stop", Value, "action")
ABOUT_LOOP = Event("about.loop", Value, "action")
ABOUT_FILL = Effect("about.fill", About)

CAPTION_CLOSE = Event("caption.close", Nothing)

LABELS_ADD = Event("labels.add", Nothing, "action")
LABELS_CHOOSE = Event("labels.choose", LabelIndex, "action")
LABELS_TEXT = Event("labels.text", Text, "action")
LABELS_DRAG = Event("labels.drag", LabelPoint)
LABELS_NUDGE = Event("labels.nudge", LabelNudge, "action")
LABELS_REMOVE = Event("labels.remove", Nothing, "action")
LABELS_DONE = Event("labels.done", Nothing, "action")
LABELS_FILL = Effect("labels.fill", LabelText)

LIBRARY_SEARCH = Event("library.search", Value)
LIBRARY_GROUP = Event("library.group", Value)
LIBRARY_OPEN = Event("library.open", Id, "action")
LIBRARY_STAMP = Event("library.stamp", Id, "action")
LIBRARY_REWIND = Effect("library.rewind", Nothing)

LEARN_SECTION = Event("learn.section", Name, "action")
LEARN_LEAVE = Event("learn.leave", Nothing, "action")
LEARN_PREVIEW = Event("learn.preview", Flag)
LEARN_POINTING = Event("learn.pointing", Flag)
LEARN_MATRIX = Event("learn.matrix", Nothing, "action")
LEARN_POINT = Event("learn.point", Place)
LEARN_TOGGLE = Event("learn.toggle", Place, "action")
LEARN_RESIZE = Event("learn.resize", Growth, "action")
LEARN_TOUR = Event("learn.tour", TourMove, "action")
LEARN_CODE = Event("learn.code", Source, "quiet")
LEARN_CHECK = Event("learn.check", Source, "action")
LEARN_STOP = Event("learn.stop", Nothing, "action")
LEARN_DRIVE = Event("learn.drive", Drive, "action")
LEARN_TYPED_MATRIX = Event("learn.typed_matrix", Text, "action")
LEARN_RULE = Event("learn.rule", Value, "action")
LEARN_EDGES = Event("learn.edges", Value, "action")
LEARN_STARTER = Event("learn.starter", Value, "action")
LEARN_FUNCTION = Event("learn.function", Value, "action")
LEARN_FILES = Event("learn.files", Files, "action")
LEARN_CLOSE_FILES = Event("learn.close_files", Nothing, "action")
LEARN_SAVE_CSV = Event("learn.save_csv", Nothing, "action")
LEARN_OPEN_EDITOR = Effect("learn.open_editor", Starter)
LEARN_FOCUS = Effect("learn.focus", Id)
LEARN_SCROLL_TO = Effect("learn.scroll_to", Id)

ANALYSE_IDENTIFY = Event("analyse.identify", Nothing, "action")
ANALYSE_CANCEL = Event("analyse.cancel", Nothing, "action")
ANALYSE_POST = Event("analyse.post", Nothing, "action")
ANALYSE_CHOOSE = Event("analyse.choose", Choice, "action")

SEARCH_START = Event("search.start", Soups, "action")
SEARCH_TOGGLE = Event("search.toggle", Nothing, "action")
SEARCH_WORKERS = Event("search.workers", Value, "quiet")
SEARCH_HAUL = Event("search.haul", Value, "action")
SEARCH_OBJECT = Event("search.object", Choice, "action")
SEARCH_SOUP = Event("search.soup", Id, "action")
SEARCH_HOLD = Event("search.hold", Flag, "quiet")  # the rows stay in order while one is chosen
SEARCH_MORE = Event("search.more", Nothing)
SEARCH_SAVE_CSV = Event("search.save_csv", Nothing, "action")
SEARCH_DELETE = Event("search.delete", Nothing, "action")

PYTHON_RUN = Event("python.run", Source, "action")
PYTHON_STOP = Event("python.stop", Nothing, "action")
PYTHON_SWITCH = Event("python.switch", Nothing, "quiet")  # to another script

EXPORT_PNG = Event("export.png", Nothing, "action")
EXPORT_SVG = Event("export.svg", Nothing, "action")
EXPORT_STRIP = Event("export.strip", Strip, "action")
EXPORT_GIF = Event("export.gif", Gif, "action")
EXPORT_NEXT = Event("export.next", Nothing, "quiet")
EXPORT_CANCEL = Event("export.cancel", Nothing)
EXPORT_SAVE_PNG = Effect("export.save_png", Png)
EXPORT_BEGIN = Effect("export.begin", Filename)
EXPORT_FRAME = Effect("export.frame", GifFrame)
EXPORT_FINISH = Effect("export.finish", Nothing)
EXPORT_ABORT = Effect("export.abort", Nothing)
