import gzip
from contextlib import closing
from http.client import HTTPConnection
from threading import Thread

import pytest

from lifelab.errors import LifeError
from lifelab.site import Server


@pytest.fixture
def server():
    with Server({"index.html": b"<p>", "a b.wasm": b"\0asm" * 99}, prefix="/life/") as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def get(server, path, headers=None):
    with closing(HTTPConnection(*server.server_address)) as connection:
        connection.request("GET", path, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_it_listens_on_this_machine_alone(server):
    assert server.server_address[0] == "127.0.0.1"


def test_the_root_is_the_index_whatever_the_query(server):
    assert get(server, "/life/?from=a-friend")[2] == b"<p>"


@pytest.mark.parametrize("path", ["/index.html", "/life/../pyproject.toml", "/life/missing"])
def test_only_the_files_of_the_site_are_served(server, path):
    assert get(server, path)[0] == 404


def test_webassembly_has_its_type_and_is_compressed_for_those_who_ask(server):
    _, headers, body = get(server, "/life/a%20b.wasm", {"Accept-Encoding": "gzip, br"})
    assert (headers["Content-Type"], headers["Content-Encoding"]) == ("application/wasm", "gzip")
    assert gzip.decompress(body) == get(server, "/life/a%20b.wasm")[2] == b"\0asm" * 99


def test_a_file_is_sent_again_only_once_it_has_changed(server):
    condition = {"If-None-Match": get(server, "/life/")[1]["ETag"]}
    assert get(server, "/life/", condition)[0] == 304
    server.files["index.html"] = b"<b>"
    assert get(server, "/life/", condition)[2] == b"<b>"


def test_a_port_in_use_gets_a_clear_error(server):
    with pytest.raises(LifeError, match=f"port {server.server_port}: .*--port"):
        Server({}, server.server_port)
