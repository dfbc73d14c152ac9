import io
import json
import os
import re
import subprocess
import zipfile

import pytest

from lifelab.errors import LifeError
from lifelab.site import assemble, cache, sources
from lifelab.site.assembly import merge_catalogues
from lifelab.site.loading import without_site_data
from lifelab.site.node import packages
from lifelab.site.runtime import runtime, stdlib_needs


@pytest.fixture(scope="module")
def files():
    return assemble()


def names_in(archive):
    return set(zipfile.ZipFile(io.BytesIO(archive)).namelist())


def test_the_engine_is_bytecode_with_its_data_and_the_source_of_its_kernels(files):
    names = names_in(files["engine.zip"])
    assert {"lifelab/pattern.pyc", "lifelab/py.typed"} <= names
    assert {name.split("/")[1] for name in names if name.endswith(".py")} == {"kernels"}
    assert not any(name.startswith(("lifelab/cli", "lifelab/site")) for name in names)


def test_the_page_gets_what_it_may_import_and_the_console_gets_everything(files):
    page = names_in(files["vendor/pyodide/python_stdlib.zip"])
    whole = names_in(files["vendor/pyodide/python_stdlib_whole.zip"])
    modules = {name.removesuffix("c") for name in page}
    assert "fractions.pyc" in page
    assert {"_pylong.py", "_ast_unparse.py", "importlib/readers.py"} <= modules
    assert {"unittest/case.py", "encodings/shift_jis.py"} <= whole - modules


def test_the_page_preloads_every_file_of_pyscript(files):
    names = [name for name in files if name.startswith("vendor/pyscript/")]
    assert len(names) == 8
    assert all(f'href="{name}"' in files["index.html"].decode() for name in names)


def test_the_page_preloads_the_still_picture_and_has_one_stylesheet(files):
    html = files["index.html"].decode()
    assert html.index('href="static/js/loading/cells.js"') < html.index('href="vendor/pyscript')
    assert html.count('rel="stylesheet"') == 1
    assert all(rule in files["static/css/page.css"] for rule in (b"--cell-live:", b"#still {"))


def test_pyodide_keeps_ios_off_the_code_that_crashes_it(files):
    """Release 314.0.8 dropped this guard, without which iOS 18.3 and later 18.x crash."""
    for name in "pyodide.mjs", "pyodide.asm.mjs":
        assert b"/iPad|iPhone|iPod/.test(navigator.userAgent)" in files[f"vendor/pyodide/{name}"]


def test_a_pyscript_that_the_patch_does_not_fit_stops_the_build(files):
    with pytest.raises(LifeError, match="does not fit"):
        without_site_data(files)  # which is patched already


def test_the_guard_is_in_the_oldest_syntax(files):
    esbuild = packages() / "esbuild/bin/esbuild"
    versions = [
        subprocess.check_output([esbuild, target], input=files["static/js/guard.js"])
        for target in ("--target=es5", "--target=esnext")
    ]
    assert versions[0] == versions[1]


def test_imports_inside_functions_and_codecs_are_found():
    source = b"""if True:
        import lifelab.rule, js
        def f(data):
            from xml.dom import minidom
            return data.decode("UTF_8_SIG"), "no codec", "\\0"
    """
    assert stdlib_needs({"lifelab/a.py": source}) == {
        "modules": ["xml.dom", "xml.dom.minidom"],
        "codecs": ["utf-8-sig"],
    }


def test_the_catalogues_of_a_language_become_one_file():
    parts = {"static/locales/ja/a.json": b'{"A": "1"}', "static/locales/ja/b.json": b'{"B": "2"}'}
    merged = merge_catalogues(parts | {"static/other.json": b"[]"})
    assert {name: json.loads(content) for name, content in merged.items()} == {
        "static/locales/ja.json": {"A": "1", "B": "2"},
        "static/other.json": [],
    }


@pytest.mark.parametrize(
    "words",
    [
        "The Lifelab contributors",
        "Mozilla Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "@pyscript/core 0.",
        "polyscript 0.",
        "@codemirror/view 6.",
        "gifenc 1.",
    ],
)
def test_the_licences_are_in_the_site(files, words):
    assert words in files["licences.txt"].decode()


# What gives away each thing that is compiled into Pyodide, and its name among the licences.
TRACES = {
    b"ErrorStackParser": "error-stack-parser and stackframe",
    b"MiniLZ4": "MiniLZ4",
    b"hiwire_": "hiwire",
    b"__cxa_": "libc++abi",
    b"sqlite3_": "SQLite",
    b"lzma_": "liblzma",
    b"unidata_version": "Unicode Character Database",
    b"ZSTD_": "Zstandard",
    b"BZ2_": "bzip2",
    b"expat_": "Expat",
    b"ffi_call": "libffi",
    b"Hacl_": "HACL*",
    b"mimalloc": "mimalloc",
    b"libmpdec": "mpdecimal",
    b"deflate 1.": "zlib",
}


def test_all_that_is_compiled_into_pyodide_is_among_the_licences(files):
    code = files["vendor/pyodide/pyodide.asm.wasm"] + files["vendor/pyodide/pyodide.asm.mjs"]
    assert [trace for trace in TRACES if trace not in code] == []
    assert [name for name in TRACES.values() if name not in files["licences.txt"].decode()] == []
    whole = zipfile.ZipFile(io.BytesIO(files["vendor/pyodide/python_stdlib_whole.zip"]))
    for name in "http/cookies.py", "trace.py", "xmlrpc/client.py":
        assert b"Copyright" in whole.read(name)


def test_all_that_is_bundled_into_pyscript_is_among_the_licences(files):
    dist = packages() / "@pyscript/core/dist"
    maps = (dist / f"{name.rpartition('/')[2]}.map" for name in files if "/pyscript/" in name)
    sources = " ".join(" ".join(json.loads(path.read_bytes())["sources"]) for path in maps)
    bundled = set(re.findall(r"node_modules/((?:@[\w-]+/)?[\w-]+)", sources))
    assert "polyscript" in bundled
    assert [name for name in bundled if f"\n{name} " not in files["licences.txt"].decode()] == []


def test_no_licence_has_a_blank_left_in_it(files):
    blank = r"[<\[{](?:year|yyyy|owner|copyright holder|name of)|\bYEAR\b"
    assert re.findall(blank, files["licences.txt"].decode()) == []


def test_without_node_there_is_one_clear_line(tmp_path, monkeypatch):
    monkeypatch.setenv("LIFELAB_CACHE", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LifeError, match=r"^npm is not on PATH: .*Node\.js 20.*$"):
        runtime(sources.engine(), b"")
    assert not any((tmp_path / "npm").iterdir())


def test_a_step_is_done_once_for_each_input_and_old_results_are_dropped(tmp_path, monkeypatch):
    monkeypatch.setenv("LIFELAB_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "KEPT_PER_STEP", 2)
    made = []
    for age, text in enumerate([b"a", b"b", b"a", b"c", b"a", b"b"]):
        entry = cache.cached("step", {"in": text}, lambda at: made.append((at / "in").read_bytes()))
        os.utime(entry, (age, age))
    assert made == [b"a", b"b", b"c", b"b"]
