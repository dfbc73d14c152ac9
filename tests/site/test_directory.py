"""`lifelab site DIR` never destroys a file that it did not write."""

import json

import pytest

from lifelab.errors import LifeError
from lifelab.site import directory
from lifelab.site.directory import RECORD, sha256, write
from lifelab.site.sources import read_tree

FIRST = {"index.html": b"one", "static/old.js": b"old", "static/same.js": b"same"}
SECOND = {"index.html": b"two", "static/new.js": b"new", "static/same.js": b"same"}


def test_a_second_build_replaces_the_first_and_leaves_other_files(tmp_path):
    write(FIRST, tmp_path)
    (tmp_path / "CNAME").write_bytes(b"mine")
    (tmp_path / "static/notes.txt").write_bytes(b"mine too")
    write(SECOND, tmp_path)
    assert read_tree(tmp_path, "") == SECOND | {"CNAME": b"mine", "static/notes.txt": b"mine too"}


@pytest.mark.parametrize("name", ["index.html", "static", RECORD])
def test_a_file_in_the_way_is_named_and_nothing_is_written(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(LifeError, match=f"{name} is in the way"):
        write(FIRST, tmp_path)
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [(name, b"mine")]


def test_a_file_edited_since_the_last_build_is_not_overwritten(tmp_path):
    write(FIRST, tmp_path)
    (tmp_path / "index.html").write_bytes(b"edited")
    with pytest.raises(LifeError, match=r"index\.html is in the way"):
        write(SECOND, tmp_path)
    assert read_tree(tmp_path, "") == FIRST | {"index.html": b"edited"}


def test_an_edited_file_that_the_site_no_longer_has_is_kept(tmp_path):
    write(FIRST, tmp_path)
    (tmp_path / "static/old.js").write_bytes(b"edited")
    write(SECOND, tmp_path)
    assert read_tree(tmp_path, "") == SECOND | {"static/old.js": b"edited"}


def test_nothing_is_written_through_a_link_inside_the_directory(tmp_path):
    for name in ("site", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "site/static").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(LifeError, match="static is in the way"):
        write(FIRST, tmp_path / "site")
    assert not any((tmp_path / "elsewhere").iterdir())


def test_a_record_cannot_have_a_file_outside_the_directory_removed(tmp_path):
    outside = tmp_path / "outside"
    outside.write_bytes(b"mine")
    (tmp_path / "site").mkdir()
    pairs = [[name, sha256(b"mine")] for name in ("../outside", str(outside))]
    (tmp_path / "site" / RECORD).write_text(json.dumps({"version": 1, "files": pairs}))
    write(FIRST, tmp_path / "site")
    assert outside.read_bytes() == b"mine"


def test_an_interrupted_build_can_be_run_again(tmp_path, monkeypatch):
    def interrupt_after_the_first_file(path, content):
        replace(path, content)
        if path.name != RECORD:
            raise KeyboardInterrupt

    replace = directory.replace
    write(FIRST, tmp_path)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(directory, "replace", interrupt_after_the_first_file)
        write(SECOND, tmp_path)
    write(SECOND, tmp_path)
    assert read_tree(tmp_path, "") == SECOND
