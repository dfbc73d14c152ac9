from fractions import Fraction
from math import floor

import pytest

from lifelab import limits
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
        ("", "1", "is not a generation"),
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
