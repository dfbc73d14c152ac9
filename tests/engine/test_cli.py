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
from rule_files import drift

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


def test_markings_are_kept_on_request(shell):
    marked = "x = 2, y = 1, rule = LifeHistory\nAB!\n"
    assert shell("run in -g 0 --markings", marked) == (0, marked, "")
    assert shell("run in -r LifeHistory", "o!")[1].endswith("rule = LifeHistory\nB!\n")
    assert json.loads(shell("info in --json --markings", marked)[1])["rule"] == "LifeHistory"


def test_a_rule_file_is_looked_for_in_folders_or_named_outright(shell):
    pattern = "x = 1, y = 1, rule = Drift\nB!"
    status, _, errors = shell("info in", pattern)
    assert status == 2 and "needs the file Drift.rule" in errors
    Path("rules").mkdir()
    Path("rules/Drift.rule").write_text(drift())
    moved = f"#CXRLE Pos=1,0 Gen=1\n{pattern}\n{drift()}"
    assert shell("run in --rules . --rules rules", pattern) == (0, moved, "")
    assert shell("run in -r rules/Drift.rule", pattern) == (0, moved, "")
    assert shell("run in -r Drift --rules rules", "x = 1, y = 1, rule = /2/3\nB!") == (0, moved, "")
    assert shell("run in", moved)[1].startswith("#CXRLE Pos=2,0 Gen=2")
    Path("West.rule").write_text(drift(towards="west"))
    assert shell("run in -r West.rule:T9,9", moved)[1].startswith("#CXRLE Pos=0,0 Gen=2")
    assert "nowhere: No such file" in shell("info in --rules nowhere")[2]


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


def as_a_foreground_job():
    """A shell has its background jobs ignore Ctrl-C, and their children inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@posix_only
def test_a_terminal_shows_progress_and_ctrl_c_stops_with_nothing_written(tmp_path):
    import termios

    (tmp_path / "in").write_text(ENDLESS)
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [*COMMAND, "run", "in", "-g", "1e15", "-o", "out"]
    with subprocess.Popen(
        command, cwd=tmp_path, stderr=terminal, env=ENVIRONMENT, preexec_fn=as_a_foreground_job
    ) as child:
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


def in_a_shell(folder, line):
    (folder / "in").write_text(GLIDER)
    script = f'lifelab() {{ "$0" -m lifelab "$@"; }}; {line}'
    done = subprocess.run(
        ["sh", "-c", script, sys.executable],
        cwd=folder,
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
        timeout=60,
    )
    return done.returncode, done.stdout, done.stderr


@posix_only
@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("run in >&-", (2, "", "lifelab: standard output is closed\n")),
        ("info in >&-", (2, "", "lifelab: standard output is closed\n")),
        ("run - <&-", (2, "", "lifelab: standard input is closed\n")),
        ("run in -g 0 -o out <&- >&- 2>&- && cat out", (0, GLIDER, "")),
        ("run in -g 4 --to cells 2>&-", (0, ".O.\n..O\nOOO\n", "")),
        ("run missing 2>&-", (2, "", "")),
        ("run missing 2</dev/null", (2, "", "")),
        ("run in 1</dev/null", (2, "", "lifelab: [Errno 9] Bad file descriptor\n")),
    ],
)
def test_a_stream_that_is_closed_or_cannot_be_written(tmp_path, line, outcome):
    assert in_a_shell(tmp_path, f"lifelab {line}") == outcome


@pytest.mark.skipif(sys.platform != "linux", reason="others do not enforce `ulimit -v`")
def test_it_runs_in_two_gigabytes_of_address_space(tmp_path):
    commands = [
        "ulimit -v 2000000",
        "lifelab run in -g 1e9 --to cells",
        "lifelab run in -r Life:T20000,20000 -o out",
        "lifelab info in",
    ]
    status, output, errors = in_a_shell(tmp_path, " && ".join(commands))
    assert (status, errors) == (0, "")
    assert output.startswith(".O.\n..O\nOOO\n") and "xq4_153" in output


# Runs the command as its installed script does, and sends it Ctrl-C as a module is looked for.
INTERRUPTING = """
import signal, sys

def interrupt():
    signal.raise_signal(signal.SIGINT)

class Finalised:
    __del__ = lambda self: interrupt()

def wrapped():
    try:
        interrupt()
    except KeyboardInterrupt as error:
        raise TypeError from error

class Finder:
    def find_spec(name, *_):
        if name == "{module}":
            {how}()

sys.meta_path.insert(0, Finder)
from lifelab.cli import main
sys.exit(main())
"""


@posix_only
@pytest.mark.parametrize(
    ("module", "how"),
    [
        ("lifelab.errors", "interrupt"),
        ("wasmtime", "interrupt"),
        ("wasmtime", "Finalised"),
        ("wasmtime", "wrapped"),
    ],
)
def test_ctrl_c_during_imports_ends_the_command_quietly(module, how):
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTING.format(module=module, how=how), "info", "-"],
        input=GLIDER.encode(),
        capture_output=True,
        env=ENVIRONMENT,
        preexec_fn=as_a_foreground_job,
    )
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


def test_importing_the_command_is_quick_and_the_package_still_offers_its_modules():
    code = """if True:
        import sys, lifelab.cli
        assert [name for name in sys.modules if "lifelab" in name] == ["lifelab", "lifelab.cli"]
        assert lifelab.formats.WRITERS and not hasattr(lifelab, "nothing")
    """
    assert subprocess.run([sys.executable, "-c", code], env=ENVIRONMENT).returncode == 0


def test_a_fault_of_our_own_is_one_line_too(shell, monkeypatch):
    monkeypatch.setattr(site, "build", lambda directory: {}[directory])
    status, _, errors = shell("site out")
    assert (status, errors.count("\n")) == (2, 1) and "unexpected KeyError" in errors


def test_serve_and_site_pass_their_options_on(shell, monkeypatch):
    calls = []
    for name in "serve", "build":
        monkeypatch.setattr(site, name, lambda **options: calls.append(options))
    assert [shell(line)[0] for line in ("serve --port 0 --no-browser", "site out")] == [0, 0]
    assert calls == [{"port": 0, "open_browser": False}, {"directory": "out"}]
