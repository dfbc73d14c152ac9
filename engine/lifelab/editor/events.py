"""Which part each of the page's events goes to. Panels register their own."""

from fractions import Fraction

from lifelab.editor import commands, protocol
from lifelab.editor.parts import Parts
from lifelab.editor.presenter import Presenter
from lifelab.editor.session import Session
from lifelab.render.view import CanvasSize


def register(parts: Parts, session: Session, presenter: Presenter) -> None:
    _surroundings(parts, session, presenter)
    _pointers_and_keys(parts)
    _fields(parts)
    _files_and_storage(parts)


def _surroundings(parts: Parts, session: Session, presenter: Presenter) -> None:
    def surroundings(event: protocol.Surroundings) -> None:
        parts.display.palette = event["palette"]
        parts.workspace.player.reduced_motion = event["reduced_motion"]
        presenter.modifier = "⌘" if event["apple"] else "Ctrl"

    def resize(event: protocol.Size) -> None:
        ratio = Fraction(event["ratio"]).limit_denominator(1000)
        parts.camera.resize(CanvasSize(max(event["width"], 1), max(event["height"], 1), ratio))

    def notice(event: protocol.Notice) -> None:
        (parts.notices.error if event["error"] else parts.notices.show)(event["text"])

    on = parts.router.on
    on(protocol.START, session.start)
    on(protocol.NAVIGATE, lambda event: session.navigate(event["fragment"], event["work"]))
    on(protocol.SURROUNDINGS, surroundings)
    on(protocol.LANGUAGE, lambda event: parts.outbox.translate_with(event["catalogue"]))
    on(protocol.RESIZE, resize)
    on(protocol.NOTICE, notice)
    on(protocol.SHEET, lambda event: parts.sheets.note(event["name"], event["shown"]))
    on(protocol.TAB, lambda event: parts.panels.show_tab(event["name"] or None))
    on(protocol.REPLY, lambda event: parts.workers.receive(event["number"], event["message"]))
    on(protocol.STOP_CODE, lambda _: commands.stop_programs(parts))


def _pointers_and_keys(parts: Parts) -> None:
    def command(event: protocol.Command) -> None:
        # The press that commits a typed generation starts a jump, and so turns Play into Stop.
        if event.get("action") == "play" and parts.workspace.player.jumping:
            parts.workspace.play()
        else:
            commands.BY_NAME[event["name"]].run(parts)

    def down(event: protocol.Press) -> None:
        shift = event.get("shift", False)
        gestures.down(event["id"], event["point"], event["button"], event["touch"], shift)

    on, gestures = parts.router.on, parts.gestures
    on(protocol.POINTER_DOWN, down)
    on(
        protocol.DOUBLE_CLICK,
        lambda _: None if parts.links.is_embedded else gestures.double_click(),
    )
    on(protocol.POINTER_MOVE, lambda event: gestures.move(event["id"], event["path"]))
    on(protocol.POINTER_UP, lambda event: gestures.up(event["id"], event["cancelled"]))
    on(protocol.POINTER_LEAVE, lambda _: parts.cursor.leave())
    on(protocol.WHEEL, lambda event: gestures.wheel(event["point"], event["pixels"]))
    on(protocol.CURSOR, lambda event: parts.cursor.show(event["value"]))
    on(protocol.KEY, lambda event: commands.press(parts, event["name"]))
    on(protocol.COMMAND, command)


def _fields(parts: Parts) -> None:
    def board(event: protocol.Board) -> None:
        height, shift = event.get("height", "0"), event.get("shift") or "0"
        parts.rules.resize(event["width"], height, shift, event.get("side", "x"))

    def preset(event: protocol.Value) -> None:
        name, grid = event["value"].removeprefix(protocol.GIVEN), parts.workspace.rule.grid
        if name == event["value"]:
            parts.rules.choose_preset(name)
        elif definition := parts.known_rules.definition(name):
            parts.rules.choose_preset(f"{name}:{grid or ''}\n{definition}")

    def colouring(event: protocol.ColouringChoice) -> None:
        parts.display.colouring = event["value"]

    def lines(event: protocol.Flag) -> None:
        parts.display.lines = event["value"]

    def major_lines(event: protocol.Flag) -> None:
        parts.display.major_lines = event["value"]

    def place(event: protocol.Text) -> None:
        with parts.notices.field("place", event["text"]):
            parts.cursor.go_to(event["text"])
            parts.sheets.request("build", shown=False)
            parts.outbox.send(protocol.FOCUS({"id": "grid"}))

    on = parts.router.on
    on(protocol.GENERATION, lambda event: parts.timeline.enter(event["value"]))
    on(protocol.TIMELINE, lambda event: parts.timeline.scrub(int(event["value"])))
    on(protocol.SPEED, lambda event: parts.workspace.player.set_speed(int(event["value"])))
    on(protocol.RULE, lambda event: parts.rules.enter(event["value"]))
    on(protocol.PRESET, preset)
    on(protocol.EXAMPLE, lambda _: parts.rules.open_example())
    on(protocol.EDGES, lambda event: parts.rules.choose_edges(event["value"]))
    on(protocol.BOARD, board)
    on(protocol.DENSITY, lambda event: parts.filler.enter_density(event["value"]))
    on(protocol.SEED, lambda event: parts.filler.enter_seed(event["value"]))
    on(protocol.SOUP, lambda _: parts.filler.fill_as_set())
    on(protocol.PEN, lambda event: parts.tools.enter_pen(event["value"]))
    on(protocol.COLOURING, colouring)
    on(protocol.LINES, lines)
    on(protocol.MAJOR_LINES, major_lines)
    on(protocol.PLACE, place)
    on(protocol.HEXAGONS, lambda event: parts.camera.allow_hexagons(event["value"]))
    on(protocol.ABANDON, lambda _: parts.notices.field_errors.clear())


def _files_and_storage(parts: Parts) -> None:
    def reopen(event: protocol.Id) -> None:
        parts.sheets.request("files", shown=False)
        parts.recent.reopen(event["id"])

    def save(event: protocol.Name) -> None:
        parts.saved.save(event["name"])
        parts.listing.refresh()

    def paste_clip(event: protocol.Id) -> None:
        parts.sheets.request("build", shown=False)
        parts.clipboard.paste_clip(event["id"])

    news = {
        "changed": parts.listing.refresh,
        "rules": parts.known_rules.refresh,
        "full": parts.eviction.relieve,
        "lost": parts.autosave.rewrite,
    }
    on = parts.router.on
    on(protocol.OPEN_FILES, lambda event: parts.opener.open_files(event["files"]))
    on(protocol.OPEN_TEXT, lambda event: parts.opener.open_text(event["text"]))
    on(protocol.PASTE, lambda event: parts.clipboard.paste(event["text"], event["onto"]))
    on(protocol.PASTE_CLIP, paste_clip)
    on(protocol.CLEAR_CLIPS, lambda _: parts.clips.clear())
    on(protocol.DOWNLOAD, lambda event: parts.files.download(event.get("format")))
    on(protocol.LINK_PLAYS, lambda event: parts.links.share_playing(event["value"]))
    on(protocol.READING, parts.storage.answer)
    on(protocol.STORAGE, lambda event: news[event["news"]]())
    on(protocol.SAVE, save)
    on(protocol.REOPEN, reopen)
    on(protocol.DELETE, lambda event: parts.saved.delete(event["id"]))
    on(protocol.RESTORE, lambda event: parts.saved.restore(event["id"]))
    on(protocol.PURGE, lambda _: parts.eviction.purge_deleted())
    on(protocol.SHOW_OLDER, lambda _: parts.listing.show_older())
