"""The PyScript entry. In a worker, it binds the editor to the page's messages and its canvas."""

# The engine is imported from a zip, which has first to be put on the path.
# ruff: noqa: E402

import gc
import sys
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any

import js
from polyscript import xworker
from pyodide.ffi import create_proxy, jsnull, to_js

sys.path.insert(0, "engine.zip")
gc.disable()  # until the first frame: what start-up makes is kept for good

from lifelab import limits
from lifelab.editor.editor import Editor
from lifelab.editor.protocol import Update
from lifelab.wasm.machine import Machine

SMALL_DEVICE_BYTES = limits.MEMORY_BYTES // 4


class Painter:
    """Draws the editor's picture on an OffscreenCanvas."""

    def __init__(self, canvas: Any) -> None:
        self.canvas = canvas
        self.context = canvas.getContext("2d", to_js({"alpha": False}))
        self.size = (0, 0)

    def paint(self, editor: Editor) -> None:
        context, palette = self.context, editor.parts.display.palette
        frame = editor.parts.display.picture()
        if self.size != (frame.width, frame.height):
            self.size = self.canvas.width, self.canvas.height = frame.width, frame.height
            context.textAlign, context.textBaseline, context.lineCap = "center", "middle", "round"
        context.putImageData(js.ImageData.new(frame.pixels, *self.size), 0, 0)

        layers, labels = editor.overlay()
        for path, tone, opacity, line_width, dash in layers:
            colour = f"#{palette[tone]:06x}{round(opacity * 255):02x}"
            if line_width:
                context.strokeStyle, context.lineWidth = colour, line_width
                context.setLineDash(to_js([dash] if dash else []))
                context.stroke(js.Path2D.new(path))
            else:
                context.fillStyle = colour
                context.fill(js.Path2D.new(path))
        for text, tone, x, y, size in labels:
            context.font, context.lineWidth = f"600 {size}px system-ui, sans-serif", size / 4
            halo = palette["live" if tone == "dead" else "dead"]
            context.strokeStyle, context.fillStyle = f"#{halo:06x}", f"#{palette[tone]:06x}"
            context.setLineDash(to_js([]))
            context.strokeText(text, x, y)
            context.fillText(text, x, y)


class Host:
    """Gives the editor its turns: one for each message, slice of work and animation frame."""

    def __init__(self, canvas: Any, small_device: bool) -> None:
        ceiling = SMALL_DEVICE_BYTES if small_device else limits.MEMORY_BYTES
        Machine.budget = ceiling * 3 // 2  # a full board leaves room to analyse and to record
        self.editor = Editor(ceiling)
        self.painter = Painter(canvas)
        self.on_frame, self.on_work = self.callback(self.frame), self.callback(self.work)
        self.frame_asked = self.work_asked = False
        self.timer = 0
        # A message to oneself is the quickest way to let events in: timers are slowed to 4 ms.
        self.channel = js.MessageChannel.new()
        self.channel.port1.onmessage = self.on_work
        self.ask_for_work = self.channel.port2.postMessage

    def callback(self, step: Callable[[], None]) -> Any:
        return create_proxy(lambda *_: self.turn(step))

    def turn(self, step: Callable[[], None]) -> None:
        try:
            step()
        except Exception:
            js.console.error(traceback.format_exc())
            self.editor.recover()
            post(self.editor.update())
        self.schedule()

    def handle(self, events: list[dict[str, Any]]) -> None:
        for event in events:
            self.turn(partial(self.editor.handle, event))  # one that fails loses no other
        if self.editor.wants_frame and self.painter.size == (0, 0):
            self.frame()  # the page is ready only with its first picture
        post(self.editor.update())

    def work(self) -> None:
        self.work_asked = False
        if self.editor.work():
            post(self.editor.update())

    def frame(self) -> None:
        self.frame_asked = False
        if self.editor.frame():
            self.painter.paint(self.editor)
        post(self.editor.update())
        self.editor.after_frame()

    def schedule(self) -> None:
        if self.editor.wants_frame and not self.frame_asked:
            self.frame_asked = True
            js.requestAnimationFrame(self.on_frame)
        wait = self.editor.wait
        if wait is None or self.work_asked:
            return
        if self.timer:
            js.clearTimeout(self.timer)
            self.timer = 0
        if wait == 0:
            self.work_asked = True
            self.ask_for_work(0)
        else:
            self.timer = js.setTimeout(self.on_work, wait * 1000 + 1)


def post(update: Update) -> None:
    if any(update.values()):
        xworker.postMessage(to_js({"lifelab": update}, create_pyproxies=False))


def plain(value: Any) -> Any:
    """Data from JavaScript, with Python's own bytes and None."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(plain, value))
    return bytes(value) if isinstance(value, memoryview) else None if value is jsnull else value


def start(message: Any) -> None:
    """The first message brings the canvas. Each one brings a list of events."""
    host = Host(message.data.canvas, message.data.smallDevice)

    def receive(message: Any) -> None:
        host.turn(lambda: host.handle([plain(event) for event in message.data.events.to_py()]))
        xworker.postMessage("answered")

    xworker.onmessage = create_proxy(receive)
    receive(message)
    gc.freeze()
    gc.enable()


xworker.onmessage = create_proxy(start)
xworker.postMessage("loaded")
