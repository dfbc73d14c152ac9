"""`lifelab check`, as a teacher runs it on a class."""

import csv
import json
import os
import shlex
import sys
import time
from pathlib import Path

import pytest

from lifelab import cli
from oracles import cases
from solutions import SOURCE

# Life in another language. It reads a size line and then the rows.
AWK = """NR == 1 { h = $1; w = $2; next }
{ for (c = 1; c <= NF; c++) m[NR - 1, c] = $c }
END { for (r = 1; r <= h; r++) { for (c = 1; c <= w; c++) {
  n = -m[r, c]
  for (i = -1; i < 2; i++) for (j = -1; j < 2; j++) n += m[r + i, c + j]
  printf "%d ", n == 3 || n == 2 && m[r, c] }
  print "" } }"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs awk and process groups")


@pytest.fixture
def check(tmp_path, monkeypatch, capfd):
    """Writes some files and checks them: the status, the output and the errors."""
    monkeypatch.chdir(tmp_path)

    def run(files, *options):
        for name, text in files.items():
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return cli.main(["check", *options, "--", *files]), *capfd.readouterr()

    return run


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--wrap"]])
def test_the_conformance_data(check, options):
    chosen = [case for case in cases("learners") if case.get("options", []) == options]
    status, output, _ = check({case["id"]: case["source"] for case in chosen}, "--json", *options)
    for case, row in zip(chosen, json.loads(output), strict=True):
        assert list(row) == ["file", "passed", "mistake", "function", "advice"]
        assert (row["file"], row["passed"]) == (case["id"], case["passed"])
        assert row["mistake"] == case.get("mistake")
        assert row["function"] == case.get("function", row["function"])
    assert status == (not all(case["passed"] for case in chosen))


def test_the_table_has_a_row_a_file_and_a_tally(check):
    files = {"a.py": SOURCE, "b.py": SOURCE.replace(" - m[r][c]", "")}
    assert check(files) == (
        1,
        "File  Function    Result\n"
        "a.py  next_state  passed\n"
        "b.py  next_state  counts-itself  It counts the cell itself\n"
        "\n1 of 2 passed\n    1  counts-itself\n",
        "",
    )


def test_one_file_gets_its_whole_report(check):
    assert "given    expected    got" in check({"b.py": "def f(m): return m"})[1]


@pytest.mark.slow
@posix_only
def test_a_file_that_hangs_exits_or_floods_is_one_row(check, tmp_path):
    late = f"import time; time.sleep(4); open({str(tmp_path / 'late')!r}, 'w')"
    files = {
        "hangs.py": f"import subprocess, sys, threading\ndef f(m):\n"
        f" subprocess.Popen([sys.executable, '-c', {late!r}]); threading.Event().wait()",
        "exits.py": "import os\ndef f(m): os._exit(0)",
        "floods.py": "import os\nwhile True: print('x' * 99); os.write(1, b'{}\\n')",
        "litters.py": "open('litter', 'w')\n" + SOURCE + "next_state = next_state",
    }
    began = time.monotonic()
    rows = json.loads(check(files, "--json", "--timeout", "3")[1])
    assert [row["mistake"] for row in rows[:3]] == ["too-slow", "raises", "too-slow"]
    time.sleep(max(0, began + 5 - time.monotonic()))
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(files)


def test_files_as_editors_save_them(check):
    files = {
        "bom.py": b"\xef\xbb\xbf" + SOURCE.replace("\n", "\r\n").encode(),
        "sjis.py": "# 次の世代\n".encode("shift_jis") + SOURCE.encode(),
    }
    assert check(files)[0] == 0


def test_csv_is_safe_to_open_in_a_spreadsheet(check):
    files = {"=1+1.py": "1 / 0", "-a,b.py": 'raise ValueError("\\n=cmd()")'}
    rows = list(csv.DictReader(check(files, "--csv")[1].splitlines()))
    assert [(row["file"], row["passed"]) for row in rows] == [(f"'{n}", "false") for n in files]
    assert rows[1]["advice"].endswith("(line 1: ValueError:  =cmd())")


@posix_only
@pytest.mark.slow
def test_a_program_in_another_language(check):
    files = {"right.awk": AWK, "wrong.awk": AWK.replace("n = -m[r, c]", "n = 0")}
    rows = json.loads(check(files, "--json", "--run", "awk -f {}")[1])
    assert [row["mistake"] for row in rows] == [None, "counts-itself"]
    assert check({}, "--run", "awk -f right.awk")[0] == 0


@posix_only
@pytest.mark.parametrize(("command", "mistake"), [("yes", "too-slow"), ("false", "raises")])
def test_a_program_that_floods_or_fails(check, command, mistake):
    assert json.loads(check({}, "--json", "--run", command)[1])[0]["mistake"] == mistake


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "give some files"),
        ("missing.py", "missing.py: No such file"),
        ("--run ./missing", "not a program"),
        (f"--rule Life:T9 {shlex.quote(sys.executable)}", "without :T9,9"),
        ("--timeout 0 a.py", "above 0"),
        ("--json --csv a.py", "not allowed"),
    ],
)
def test_a_wrong_command_is_one_line(capfd, options, cause):
    assert cli.main(["check", *shlex.split(options)]) == 2
    assert cause in capfd.readouterr().err
