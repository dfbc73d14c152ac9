"""Serving the site from memory, to this machine alone."""

import gzip
import webbrowser
import zlib
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Thread
from urllib.parse import unquote, urlsplit

from lifelab.errors import LifeError
from lifelab.site.assembly import assemble
from lifelab.site.sources import Files

# Not `mimetypes`, which takes its answers from the system: a wrong one stops the page loading.
CONTENT_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".whl": "application/zip",
    ".zip": "application/zip",
}
_COMPRESSED = (".png", ".whl", ".zip")


def serve(port: int = 8000, open_browser: bool = True) -> None:
    """Serve the site and print its address, until interrupted. Port 0 takes any free port."""
    with Server(assemble(), port) as server:
        print(server.url, flush=True)
        if open_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()


class Server(ThreadingHTTPServer):
    """Serves `files` under `prefix` as a static host would, with gzip."""

    request_queue_size = 128  # The page asks for all of its modules at once.

    def __init__(self, files: Files, port: int = 0, prefix: str = "/") -> None:
        try:
            super().__init__(("127.0.0.1", port), Handler)
        except (OSError, OverflowError) as error:
            raise LifeError(
                "cannot listen on port {port}: {reason}; choose another with --port",
                port=port,
                reason=getattr(error, "strerror", error),
            ) from None
        self.files, self.prefix = files, prefix
        self.url = f"http://127.0.0.1:{self.server_port}{prefix}"


class Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # A tab may be closed at any moment.
            super().handle()

    def do_GET(self) -> None:
        name = unquote(urlsplit(self.path).path).removeprefix(self.server.prefix) or "index.html"
        content = self.server.files.get(name)
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        etag = f'W/"{zlib.crc32(content):x}"'
        unchanged = self.headers["If-None-Match"] == etag
        self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK)
        self.send_header("ETag", etag)
        self.send_header("Cache-Control", "no-cache")
        self.send_header("Vary", "Accept-Encoding")
        if unchanged:
            self.end_headers()
        else:
            self.send_content(content, PurePosixPath(name).suffix)

    do_HEAD = do_GET

    def send_content(self, content: bytes, suffix: str) -> None:
        if "gzip" in self.headers.get("Accept-Encoding", "") and suffix not in _COMPRESSED:
            content = compressed(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", CONTENT_TYPES.get(suffix, "text/plain; charset=utf-8"))
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """Say nothing, so that the address stays in sight."""


@cache
def compressed(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6)
