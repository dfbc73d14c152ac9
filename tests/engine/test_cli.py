"""The command line, as a shell and a person at a terminal use it."""

import gzip
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from lifelab import cli, site
from oracles import ROOT

GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
ENDLESS = "x = 1, y = 1, rule = B1/S1:T700,701\n3o$obo$bo2bo!"
COMMAND = [sys.executable, "-m", "lifelab"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT / "engine")}

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.fixture
def shell(tmp_path, monkeypatch, capfd):
    """Runs a command on a file named `in`, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(command, text=GLIDER):
        Path("in").write_text(text, encoding="utf-8")
        try:
            status = cli.main(command.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capfd.readouterr()

    return run


def test_the_examples_in_the_docs():
    docs = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\$ echo '?(.*?)'? \| lifelab (.*)\n((?:[^$`].*\n)+)", docs, re.M)
    assert len(examples) == docs.count("\n$ ")
    for text, arguments, output in examples:
        done = subprocess.run(
            COMMAND + arguments.split(), input=text, capture_output=True, text=True, env=ENVIRONMENT
        )
        assert (done.returncode, done.stdout, done.stderr) == (0, output, "")


@pytest.mark.parametrize(
    ("text", "options", "output"),
    [
        ("OOO\n.O.", "", ".O.\nOOO\nOOO\n"),
        ("#Life 1.06\n0 0\n1 0\n2 0", "", "#Life 1.06\n1 -1\n1 0\n1 1\n"),
        ("#MCell\n#L 2A$2A", "-g 0", "x = 2, y = 2, rule = B3/S23\n2o$2o!\n"),
        (
            "#CXRLE Gen=5\n2o$2o!",
            "-g 1e3",
            "#CXRLE Pos=0,0 Gen=1005\nx = 2, y = 2, rule = B3/S23\n2o$2o!\n",
        ),
        ("111\n111\n111", "-r B/S8", "0 0 0\n0 1 0\n0 0 0\n"),
        ("00001\n00001\n00001", "-r B3/S23:T5,3", "1 0 0 1 1\n" * 3),
        ("11", "-g 0 -r HighLife --to rle", "x = 2, y = 1, rule = B36/S23:P2,1\n2o!\n"),
        ("11", "-g 0 -r Life:P0,0 --to cells", "OO\n"),
        ("4o!", "-g 0 -r Life:T4,1", "x = 4, y = 1, rule = B3/S23:T4,1\n4o!\n"),
    ],
)
def test_run(shell, text, options, output):
    assert shell(f"run in {options}", text) == (0, output, "")


def test_info_as_json(shell):
    status, output, errors = shell("info in --json", "#N Mine\n" + GLIDER)
    expected = {
        "title": "Mine",
        "rule": "B3/S23",
        "population": 5,
        "size": [3, 3],
        "bounds": [0, 0, 3, 3],
        "kind": "spaceship",
        "period": 4,
        "displacement": [1, 1],
        "apgcode": "xq4_153",
    }
    assert (status, errors) == (0, "")
    assert json.loads(output).items() >= expected.items()


def test_info_on_an_empty_pattern_whose_name_holds_a_terminal_code(shell):
    status, output, _ = shell("info in", "#N a\x1b[2Jb\nx = 0, y = 0\n!")
    assert status == 0 and "\x1b" not in output
    assert re.search(r"Size +0 x 0\nKind +empty\n", output)


def test_a_notice_goes_to_standard_error(shell):
    status, output, errors = shell("run in -g 0", "x = 2, y = 1, rule = LifeHistory\nAB!")
    assert (status, output) == (0, "x = 1, y = 1, rule = B3/S23\no!\n")
    assert "markings are dropped" in errors


@pytest.mark.parametrize(
    ("command", "text", "cause"),
    [
        ("run missing", GLIDER, "missing: No such file"),
        ("run .", GLIDER, ".: "),
        ("run in", "bo$2b?!", "line 1: '?'"),
        ("info in", "", "empty"),
        ("run in -g -1", GLIDER, "-g"),
        ("run in -g soon", GLIDER, "soon"),
        ("run in -g 9^999999999", GLIDER, "-g"),
        ("run in -r B9/S", GLIDER, "B9/S"),
        ("run in -r Life:T2,2", GLIDER, "outside the grid"),
        ("run in -r Life", "x = 1, y = 1, rule = /2/3\nB!", "state 2"),
        ("run in --to gif", GLIDER, "macrocell"),
        ("run in -g 1e50 --to cells", ENDLESS, "use RLE"),
        ("run in -g 1e50 -o nowhere/out", ENDLESS, "nowhere/out: No such file"),
        ("run in -o .", GLIDER, "directory"),
        ("", GLIDER, "COMMAND"),
    ],
)
def test_an_error_is_one_line_and_status_2(shell, command, text, cause):
    status, output, errors = shell(command, text)
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert errors.startswith("lifelab: ") and cause in errors


@pytest.mark.parametrize(
    ("name", "start"), [("out.MC", "[M2]"), ("out.lif", "#Life 1.05"), ("out.txt", "x = 3")]
)
def test_the_extension_of_the_output_names_its_format(shell, name, start):
    assert shell(f"run in -g 0 -o {name}") == (0, "", "")
    assert Path(name).read_text().startswith(start)


def test_gz_output_is_compressed(shell):
    shell("run in -g 0 -o out.cells.gz")
    assert gzip.decompress(Path("out.cells.gz").read_bytes()) == b".O.\n..O\nOOO\n"


@posix_only
def test_a_file_is_replaced_through_its_link_and_keeps_its_mode(shell):
    Path("real").touch(0o600)
    Path("out").symlink_to("real")
    shell("run in -g 0 -o out")
    assert (Path("real").read_text(), Path("real").stat().st_mode & 0o777) == (GLIDER, 0o600)
    assert Path("out").is_symlink()


@pytest.mark.parametrize(
    ("failure", "status"), [(OSError(28, "No space left"), 2), (KeyboardInterrupt(), 130)]
)
def test_a_write_that_fails_leaves_the_old_file_and_no_other(shell, monkeypatch, failure, status):
    def fail(_):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    assert shell("run in -o in")[0] == status
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("in", GLIDER)]


@posix_only
def test_a_terminal_shows_progress_and_ctrl_c_stops_with_nothing_written(tmp_path):
    import termios

    (tmp_path / "in").write_text(ENDLESS)
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [*COMMAND, "run", "in", "-g", "1e15", "-o", "out"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=terminal, env=ENVIRONMENT) as child:
        os.close(terminal)
        try:
            assert re.search(rb"0% .*generation [1-9]", os.read(screen, 999))
            child.send_signal(signal.SIGINT)
            assert child.wait(10) == 130
        finally:
            child.kill()
            os.close(screen)
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


@posix_only
def test_a_pipe_that_closes_early_ends_the_command_quietly(tmp_path):
    (tmp_path / "in").write_text("1000o$" * 300 + "!")
    command = [*COMMAND, "run", str(tmp_path / "in"), "-g", "0", "--to", "cells"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=ENVIRONMENT, **pipes) as child:
        assert child.stdout.read(3) == b"OOO"
        child.stdout.close()
        assert (child.stderr.read(), child.wait(10)) == (b"", 141)


def test_serve_and_site_pass_their_options_on(shell, monkeypatch):
    calls = []
    for name in "serve", "build":
        monkeypatch.setattr(site, name, lambda **options: calls.append(options))
    assert [shell(line)[0] for line in ("serve --port 0 --no-browser", "site out")] == [0, 0]
    assert calls == [{"port": 0, "open_browser": False}, {"directory": "out"}]
