"""There is a warning when Golly would misread a file, and then macrocell serves."""

import warnings

import pytest

import lifelab
from driver import Browser
from lifelab import cli
from oracles import bgolly

GLIDER = lifelab.parse("bo$2bo$3o!")
FAR = GLIDER | GLIDER.translate(1 << 33, 0)


def noted(comment):
    return GLIDER.replace(comments=[comment])


def golly_reads(pattern, format, folder):
    ours, theirs = folder / "ours", folder / "theirs.mc"
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        ours.write_text(pattern.to_text(format), encoding="utf-8")
    bgolly("-a", "HashLife", "-m", 0, "-o", theirs, ours)
    return lifelab.load(theirs) == pattern, bool(warned)


@pytest.mark.parametrize(
    ("pattern", "formats", "is_misread"),
    [
        (GLIDER.translate((1 << 31) - 3, 1 - (1 << 31)), "rle life105 life106", False),
        (GLIDER.translate((1 << 31) - 2, 0), "rle life105 life106", True),
        (GLIDER.translate(0, -1 << 31), "rle life105 life106", True),
        (FAR, "rle", True),
        (noted("o" * 19_997), "rle cells", False),
        (noted("o" * 19_998), "rle", True),
        (noted("あ" * 7000 + " ooo"), "rle cells", True),
    ],
    ids=["near", "right", "top", "wide", "long", "too long", "Japanese"],
)
def test_the_warning_comes_just_when_golly_misreads(pattern, formats, is_misread, tmp_path):
    for format in formats.split():
        assert golly_reads(pattern, format, tmp_path) == (not is_misread, is_misread)
    assert golly_reads(pattern, "macrocell", tmp_path) == (True, False)


def test_macrocell_folds_a_long_comment_at_its_spaces():
    comment = " ".join(map(str, range(9000)))
    assert " ".join(lifelab.parse(noted(comment).to_text("macrocell")).comments) == comment


def test_saving_warns_at_the_callers_line_and_still_saves(tmp_path):
    with pytest.warns(UserWarning, match="Golly.*macrocell") as warned:
        FAR.save(tmp_path / "far.rle")
    assert warned[0].filename == __file__ and lifelab.load(tmp_path / "far.rle") == FAR


def test_the_command_warns_on_standard_error(tmp_path, capfd):
    FAR.save(tmp_path / "far.mc")
    assert cli.main(["run", str(tmp_path / "far.mc"), "--to", "rle"]) == 0
    output, errors = capfd.readouterr()
    assert lifelab.parse(output) == FAR.advance(1) and "use macrocell" in errors


def test_the_page_warns_beside_the_download():
    tab = Browser().open()
    tab.start(FAR)
    tab.sheet("files")
    tab.send("download", format="rle")
    assert lifelab.parse(tab.last["save_file"]["text"]) == FAR
    assert "use macrocell" in tab.text("download-error")
    tab.send("download", format="macrocell")
    assert not tab.text("download-error")
    tab.close()
