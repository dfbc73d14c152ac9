"""`lifelab search`."""

import json
import os
import signal
import subprocess
import sys

import pytest

from lifelab import census, cli, search, soup
from oracles import ROOT
from rule_files import drift


@pytest.fixture
def shell(capfd):
    return lambda options: (cli.main(["search", *options.split()]), *capfd.readouterr())


def test_json_has_the_haul(shell):
    status, output, errors = shell("-n 2e1 --seed x -r HighLife --symmetry d2_+1 --start 5 --json")
    haul = search(20, "x", "B36/S23", "D2_+1", start=5)
    assert (status, errors) == (0, "")
    assert json.loads(output) == {
        "soups": 20,
        "census": haul.census,
        "first_soup": haul.first_soup,
        "unsettled": haul.unsettled,
    }


@pytest.mark.parametrize("rule", ["Drift", "./Drift.rule"])
def test_a_rule_file_can_be_searched(shell, tmp_path, monkeypatch, rule):
    (tmp_path / "Drift.rule").write_text(drift())
    monkeypatch.chdir(tmp_path)
    found = json.loads(shell(f"-n 1 -r {rule} --json")[1])
    assert found["census"] == census(soup("k_open0", rule=drift())) != {}


def test_the_table_in_the_docs(shell):
    docs = (ROOT / "docs" / "search.md").read_text("utf-8")
    options, _, table = docs.partition("$ lifelab search ")[2].partition("```")[0].partition("\n")
    assert shell(options) == (0, table, "")


def test_the_table_lists_the_first_unsettled_soups(shell):
    assert shell("-n 22 -r Seeds --workers 1")[1].endswith(" 17, 18, 19 and 2 more\n")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-n many", "'many' is not a whole number"),
        ("--workers 0", "workers is a whole number, 1 or more"),
        ("--symmetry D8_1 -r B2/S34H", "does not have the symmetry D8_1"),
        ("-r B9", "B9"),
    ],
)
def test_a_mistake_is_one_line(shell, options, words):
    status, output, errors = shell(options)
    assert (status, output, errors.count("\n")) == (2, "", 1) and words in errors


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")
@pytest.mark.parametrize("workers", "12")
def test_ctrl_c_at_a_terminal_prints_the_haul_so_far(workers):
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with subprocess.Popen(
        [sys.executable, "-m", "lifelab", "search", "-n", "1e9", "--workers", workers, "--json"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"PYTHONPATH": str(ROOT / "engine")},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            assert b"soups/s" in os.read(screen, 999)
            os.killpg(child.pid, signal.SIGINT)  # as a terminal does, to the workers too
            found = json.loads(child.communicate(timeout=30)[0])
            said = os.read(screen, 1 << 16).decode()
        finally:
            child.kill()
            os.close(screen)
            os.close(terminal)
    assert child.returncode == 130 and found == search(found["soups"]).to_dict()
    assert f"--start {found['soups']} goes on" in said and "Traceback" not in said
