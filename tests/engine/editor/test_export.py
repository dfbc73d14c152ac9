import re
from fractions import Fraction
from math import floor
from xml.etree import ElementTree

import pytest

from lifelab import library, limits
from lifelab.editor.exchange.recording import fitted
from lifelab.quadtree import Box
from lifelab.render.view import CanvasSize, View


class Encoder:
    """Stands in for the page's encoder, which asks for one frame at a time."""

    def __init__(self, tab):
        self.tab, self.posts = tab, []
        tab.sheet("share")

    def send(self, event, **fields):
        self.tab.effects.clear()
        self.tab.send(f"export.{event}", **fields)
        self.posts = [each for each in self.tab.effects if each["type"].startswith("export.")]
        assert len(self.posts) <= 1
        return self.posts[0] if self.posts else {"type": None}

    def begin(self, length, step=1, seamless=False):
        return self.send(
            "gif", generations=str(length), step=str(step), rate="10", seamless=seamless
        )

    def record(self, *timing, **options):
        effect, frames = self.begin(*timing, **options), []
        while effect["type"] in ("export.begin", "export.frame"):
            effect = self.send("next")
            frames += [effect["pixels"]] if "pixels" in effect else []
        return frames

    @property
    def error(self):
        return self.tab.text("export-error")


def live_cells(frame, viewport, colour):
    """The cells whose middles have that colour, among those that show whole."""
    left, top, zoom, width, height, _ = viewport
    assert (frame["width"], frame["height"]) == (width, height)

    def middles(start, pixels):
        cells = range(floor(start) + 1, floor(start + pixels / zoom))
        return [(cell, floor((cell + Fraction(1, 2) - start) * zoom)) for cell in cells]

    columns, rows, wanted = middles(left, width), middles(top, height), colour.to_bytes(3, "big")
    return {
        (x, y)
        for x, px in columns
        for y, py in rows
        if frame["rgba"].startswith(wanted, 4 * (py * width + px))
    }


def test_a_png_is_the_canvas_with_its_trails(glider):
    glider.type("colouring", "trails")
    for _ in range(3):
        glider.do("step")
        on_screen = glider.parts.display.picture().rgba()
    effect = Encoder(glider).send("png")
    picture = effect["pixels"]
    assert (effect["filename"], picture["rgba"]) == ("pattern.png", on_screen)
    assert (
        live_cells(picture, glider.view.viewport, glider.parts.display.style.live) == glider.cells
    )


@pytest.mark.parametrize(
    ("length", "step", "generations"), [(3, 1, [0, 1, 2]), (7, 3, [0, 3, 6]), (2, 5, [0])]
)
def test_a_gif_starts_at_the_generation_on_screen_and_leaves_the_board_there(
    glider, length, step, generations
):
    glider.do("step")
    live, before = glider.parts.display.style.live, glider.state
    frames = Encoder(glider).record(length, step)
    assert [live_cells(frame, fitted(glider.view), live) for frame in frames] == [
        set(glider.pattern.advance(generation).cells()) for generation in generations
    ]
    assert glider.state == before
    glider.do("undo")
    assert glider.generation == 0


@pytest.mark.parametrize("colouring", ["plain", "age", "trails"])
def test_a_seamless_gif_of_a_gun_is_the_same_in_its_second_period(new_tab, colouring):
    tab = new_tab("pattern=gosper-glider-gun")
    tab.type("colouring", colouring)
    frames = Encoder(tab).record(60, 5, seamless=True)
    assert frames[:6] == frames[6:]
    assert len({frame["rgba"] for frame in frames}) == 6
    unsettled = Encoder(tab).record(60, 30)
    assert unsettled[0] != unsettled[1]


def test_a_seamless_gif_of_an_oscillator_starts_with_the_phase_on_screen(new_tab):
    encoder = Encoder(new_tab("pattern=pulsar"))
    assert encoder.record(3, seamless=True) == encoder.record(3) != []


def test_a_spaceship_that_leaves_the_view_does_not_make_a_blank_loop(glider):
    encoder = Encoder(glider)
    assert encoder.record(4, seamless=True) == []
    assert "empties" in encoder.error


def test_a_length_that_is_no_period_cannot_be_seamless(new_tab):
    encoder = Encoder(new_tab("pattern=pulsar"))
    assert encoder.record(4, seamless=True) == []
    assert encoder.posts == [{"type": "export.abort"}]
    assert "does not repeat after 4 generations" in encoder.error
    assert len(encoder.record(4)) == 4 and not encoder.error


@pytest.mark.parametrize(
    ("length", "step", "cause"),
    [
        ("601", "1", "601 frames, and a GIF may have 600: take at least 2 "),
        ("1e6", "10", "at least 1,667 generations"),
        ("0", "1", "at least one generation"),
        ("10", "-1", "at least one generation"),
        ("ten", "1", "“ten”"),
        ("4", "", "is not a generation"),
    ],
)
def test_bad_timing_is_refused_with_its_cause(glider, length, step, cause):
    encoder = Encoder(glider)
    assert encoder.begin(length, step) == {"type": None}
    assert cause in encoder.error


@pytest.mark.parametrize("by_escape", [False, True])
def test_closing_the_sheet_or_escape_stops_a_recording_that_would_never_end(new_tab, by_escape):
    tab = new_tab("pattern=maze")
    encoder = Encoder(tab)
    encoder.begin("1e12", "1e11", seamless=True)
    tab.send("export.next", finish=False)
    tab.work()
    assert "export" in tab.parts.scheduler
    tab.press("Escape") if by_escape else tab.sheet("share", shown=False)
    assert "export" not in tab.parts.scheduler and "export.abort" in tab.last
    assert encoder.send("next") == {"type": None}


def test_a_second_press_of_save_a_gif_does_not_stop_the_first(glider):
    encoder = Encoder(glider)
    encoder.begin(4)
    assert encoder.begin(4) == {"type": None}
    assert encoder.send("next")["type"] == "export.frame"


@pytest.mark.parametrize(
    "canvas", [CanvasSize(3000, 1700, Fraction(2)), CanvasSize(300, 2), CanvasSize()]
)
@pytest.mark.parametrize("side", [3, 300, 2**200])
def test_a_gif_shows_the_whole_view_within_its_limit(canvas, side):
    view = View.fitting(canvas, Box(-side, 5, side, side))
    x, y, zoom, width, height, _ = fitted(view)
    assert (x, y) == (view.x, view.y)
    assert 0 < min(width, height) <= max(width, height) <= limits.GIF_SIDE
    assert abs(width - canvas.width / view.scale * zoom) < 1
    assert zoom < 1 or zoom.denominator == 1


@pytest.mark.parametrize(
    ("link", "period"),
    [
        ("", 30),
        ("pattern=pulsar", 3),
        ("pattern=glider", 4),
        ("rle=o$obo$2bo$b2o$bo!&rule=B2o/S2m34H", 4),
        ("rle=bo$2bo$3o!&rule=B3/S23:T8,6", 96),
    ],
)
def test_with_no_length_a_gif_is_one_loop(new_tab, link, period):
    tab = new_tab(link)
    tab.send("resize", width=240, height=160, ratio=1)
    frames = [frame["rgba"] for frame in Encoder(tab).record("")]
    assert len(frames) == len(set(frames)) == period
    outcome = re.fullmatch(
        rf"The GIF is a loop of length {period}, from generation (\d+)\.",
        tab.text("export-outcome"),
    )
    if link != "pattern=glider" and "H" not in link:  # the view stays, so the board can check it
        end = tab.pattern.advance(int(outcome[1]) + period)
        first = {"width": 240, "height": 160, "rgba": frames[0]}
        shown = live_cells(first, fitted(tab.view), tab.parts.display.style.live)
        assert shown and shown <= set(end.cells())


def test_a_pattern_with_no_loop_is_shown_from_the_generation_on_screen(new_tab):
    tab = new_tab("pattern=r-pentomino")
    frames = Encoder(tab).record("", 2)
    assert live_cells(frames[0], fitted(tab.view), tab.parts.display.style.live) == tab.cells
    assert len(frames) == 60 and "shows 120 generations" in tab.text("export-outcome")


def test_a_gif_follows_if_the_view_does(glider):
    live, viewport = glider.parts.display.style.live, fitted(glider.view)
    assert not live_cells(Encoder(glider).record(800, 400)[1], viewport, live)
    glider.do("follow")
    first, last = Encoder(glider).record(800, 400)
    assert first == last and live_cells(last, viewport, live) == glider.cells


def test_a_gif_that_follows_zooms_out_in_frames_of_one_size(new_tab):
    tab = new_tab("pattern=r-pentomino")
    tab.do("follow")
    frames = Encoder(tab).record(1000, 100)
    assert len({(frame["width"], frame["height"]) for frame in frames}) == 1
    last, live = frames[-1], tab.parts.display.style.live.to_bytes(3, "big") + b"\xff"
    pixels = [last["rgba"][at : at + 4] for at in range(0, len(last["rgba"]), 4)]
    assert pixels.count(live) == tab.pattern.advance(900).population  # at a pixel a cell


SVG = "{http://www.w3.org/2000/svg}"


def saved_svg(tab, event, **fields):
    tab.sheet("share")
    tab.send(f"export.{event}", **fields)
    return ElementTree.fromstring(tab.last["save_file"]["text"])


def near(*place):
    return tuple(round(float(number), 2) for number in place)


def drawn(picture, colour):
    """The squares of that colour in an inner `svg`, by their distance in cells from its corner."""
    left, top, _, _ = map(float, picture.get("viewBox").split())
    path = picture.find(f"{SVG}path[@fill='#{colour:06x}']").get("d")
    runs = [map(int, run) for run in re.findall(r"M(\d+) (\d+)h(\d+)", path)]
    return {near(x + i - left, y - top) for x, y, length in runs for i in range(length)}


def test_an_svg_of_the_view_has_its_cells_and_keeps_the_name_as_text(new_tab):
    tab = new_tab()
    tab.start(library.find("glider").pattern().translate(10**30, -5).replace(name="<a> & \x01b"))
    root, view = saved_svg(tab, "svg"), tab.view
    assert (root.get("width"), root.find(f"{SVG}title").text) == ("800", "<a> & b")
    assert drawn(root.find(f"{SVG}svg"), 0) == {near(x - view.x, y - view.y) for x, y in tab.cells}


def test_an_svg_of_the_view_shows_the_labels_that_the_page_does(new_tab):
    tab = new_tab()
    labels = r'LABEL 1 -2 16 "a <b>\nc" LABEL 9000 0 16 "far" LABEL 0 0 4000 "faded"'
    tab.open(f"#C [[ ZOOM 16 {labels} ]]\nx = 3, y = 3\nbo$2bo$3o!")
    first, second = saved_svg(tab, "svg").iter(f"{SVG}text")
    x, y = tab.point(1, -2)
    assert (first.text, second.text, first.get("font-size")) == ("a <b>", "c", "16.0")
    assert float(first.get("x")) == x and float(first.get("y")) < y < float(second.get("y"))


def test_an_svg_has_the_rules_colours_and_hexagons(new_tab):
    tab = new_tab("rle=.BA$C2.C$.2C!&rule=WireWorld")
    colours = tab.parts.display.style.colours(tab.pattern.rule.transition)
    picture = saved_svg(tab, "svg").find(f"{SVG}svg")
    assert [len(drawn(picture, colour)) for colour in colours[1:]] == [1, 1, 4]
    hexagon = saved_svg(new_tab("rle=o!&rule=B2/S34H"), "svg").find(f".//{SVG}path").get("d")
    assert len(re.findall("[lv]", hexagon)) == 5  # and a sixth side closes it


def test_a_strip_has_each_generation_in_one_box_over_its_number(glider):
    glider.do("step")
    root = saved_svg(glider, "strip", count="3", step="2")
    phases = [set(glider.pattern.advance(n).cells()) for n in (0, 2, 4)]
    left, top = (min(axis) - 1 for axis in zip(*set().union(*phases), strict=True))
    assert [drawn(picture, 0) for picture in root.iterfind(f"{SVG}g/{SVG}svg")] == [
        {(x - left, y - top) for x, y in phase} for phase in phases
    ]
    assert [text.text for text in root.iter(f"{SVG}text")] == ["1", "3", "5"]
    assert glider.last["save_file"]["filename"] == "pattern-strip.svg" and glider.generation == 1


@pytest.mark.parametrize(
    ("link", "count", "cause"),
    [("pattern=glider", "101", "from 1 to 100"), ("rle=!", "5", "no cells in view")],
)
def test_a_strip_is_refused_with_its_cause(new_tab, link, count, cause):
    encoder = Encoder(new_tab(link))
    encoder.send("strip", count=count, step="1")
    assert cause in encoder.error and "save_file" not in encoder.tab.last
