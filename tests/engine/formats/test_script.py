"""LifeViewer's scripts, read and written."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifelab import formats, limits
from lifelab.formats import script
from lifelab.formats.script import Label, Origin, Script
from lifelab.rule import LIFE, Rule


def read(text):
    return script.read(text.split("\n"))


def test_a_script_may_span_lines_and_stand_among_notes():
    found = read('Hello [[ ZOOM 8\nSTOP 40 ]] world\n\n[[ LABEL 1 -2.5 -4 FIXED "a\nb\\nc" ]]\nBye')
    assert found.notes == ("Hello", "world", "", "Bye")
    assert (found.zoom, found.count("STOP")) == (8, 40)
    assert found.labels == (Label(1, Fraction(-5, 2), Fraction(1, 4), "a b\nc"),)


@pytest.mark.parametrize("words", ["ZOOM -4", "Z 0.25", "ZOOM 1/4", "ZOOM 9 Z .25", "T 0 Z -4.0"])
def test_the_spellings_of_a_zoom(words):
    assert read(f"[[ {words} ]]").zoom == Fraction(1, 4)


@pytest.mark.parametrize(
    "text",
    ["[[ 0 1 ] [ 1 0 ]]", "[[0, 1], [1, 0]]", "see [[LWSS]]", "[[ a, b ]]", "a[[ X ]]", "[["],
)
def test_other_double_brackets_are_notes(text):
    assert read(text) == Script((text,))


@pytest.mark.parametrize(
    ("words", "obeyed", "skipped"),
    [
        ("THEME MONO GRID GPS 8", {"GPS"}, ["THEME", "GRID"]),
        ("COLOR LABEL Red COLOUR GRID 1 2 3 AUTOSTART", {"AUTOSTART"}, ["COLOR", "COLOUR"]),
        ("PASTEMODE X PASTE 3o! 4 5 FLIPX LINEAR ZOOM", set(), ["PASTEMODE", "PASTE", "LINEAR"]),
        ("RLE X 3A! PASTET EVERY 30 X 2", {"X"}, ["RLE", "PASTET"]),
        ('TITLE "STOP 5 ]] now" LOOP 9', {"LOOP"}, ["TITLE"]),
        ('X 1 T 90 "Now" ZOOM 4 GPS 2 STOP 95', {"X", "STOP"}, ["T"]),
        ("AUTOSTART STOP 9 AUTOSTART OFF STOP OFF", set(), []),
        ("ZOOM 0 GPS fast STOP -1 X 1/0 Y 2", {"Y"}, ["ZOOM 0", "GPS fast", "STOP -1", "X 1/0"]),
        ("ZOOM 8 theme 6", {"ZOOM"}, ["theme"]),
        ("LABEL 1 2 STEP 3", {"STEP"}, ["LABEL 1 2"]),
    ],
)
def test_an_argument_is_not_taken_for_a_command(words, obeyed, skipped):
    found = read(f"[[ {words} ]]")
    names = ["X", "Y", "ZOOM", "GPS", "STEP", "AUTOSTART", "STOP", "LOOP", "LABEL"]
    assert ({name for name in names if name in found}, found.skipped) == (obeyed, skipped)
    assert script.read(found.comments) == found


def test_only_what_changes_cells_is_warned_of():
    assert "Without PASTE, KILLGLIDERS," in read("[[ GRID PASTE o! KILLGLIDERS ]]").warning(LIFE)
    assert read("[[ GRID XOFFSET 3 ]]").warning(LIFE) is None
    assert "XOFFSET" in read("[[ XOFFSET 3 ]]").warning(Rule.parse("B3/S23:P9,9"))


def test_a_script_past_the_limit_stays_a_note():
    text = "[[ STOP 5" + ' "a' * limits.SCRIPT_CHARACTERS
    assert read(text).notes == (text,) and "200,000" in read(text).remark


def test_blank_rows_round_the_cells_count_towards_a_place():
    text = 'x = 7, y = 5\n2$2bo!\n[[ X 1 Y 0 LABEL 2 2 8 "it" ARROW 0 0 2 2 8 THEME 6 ]]'
    assert formats.read(text).comments == (
        "[[ X 2 Y 0 ]]",
        '[[ LABEL 0 0 8 "it" ]]',
        "[[ ARROW -2 -2 0 0 8 THEME 6 ]]",
    )


def test_a_script_above_the_header_is_not_skipped_with_the_prose():
    assert formats.read("Look:\n[[ STOP 8 ]]\nx = 1, y = 1\no!").comments == ("[[ STOP 8 ]]",)


def test_comments_stay_as_written_if_nothing_moves():
    text = "#C [[  ZOOM 8 X 1 ]] note\n#C [[ GRID ]]\nx = 3, y = 1, rule = B3/S23\n3o!\n"
    assert formats.write(formats.read(text), "rle") == text


def test_a_stop_counts_from_the_generation_that_is_written():
    def written_at(generation):
        return read("[[ STOP 40 ]]").moved(Origin(), Origin(generation=generation)).lines

    assert (written_at(15), written_at(40)) == (["[[ STOP 25 ]]"], [])


def test_a_new_setting_goes_before_the_waypoints():
    changed = read("[[ Z 2 GRID T 50 ZOOM 4 ]]").having("ZOOM", "8")
    assert changed.lines == ["[[ GRID ZOOM 8 T 50 ZOOM 4 ]]"] and changed.zoom == 8


pieces = st.lists(st.sampled_from([*'a# "\n[]あ<!', "]]", "[[ ", "STOP 1", "#G"]), max_size=9)


@settings(max_examples=200, derandomize=True)
@given(pieces.map("".join).map(str.strip), st.sampled_from(["rle", "macrocell", "cells"]))
def test_any_text_of_a_label_comes_back_from_a_file(text, format):
    comments = Script().with_label(0, Label(Fraction(-3), Fraction(2), Fraction(8), text)).comments
    document = formats.Document(formats.read("3o!").tree, LIFE, comments=comments)
    found = script.read(formats.read(formats.write(document, format)).comments)
    (label,) = found.labels
    assert label._replace(text=label.text.replace("“", '"').replace("”", '"')) == (-3, 2, 8, text)
    assert len(found.commands) == 1 and not found.notes


words = ["[[", "]]", '"', '"a"', "LABEL", "X", "Z", "STOP", "GPS", "T", "RLE", "OFF", "\n"]
words += ["1", "-0", "1/0", "0.5", "9" * 400, ".", "-1/3", "\N{FULLWIDTH DIGIT ONE}"]


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.sampled_from(words), max_size=14).map(" ".join))
def test_no_script_is_an_error(text):
    found = read(f"[[ GRID {text}").moved(Origin(), Origin((1, 1), (1, 1), 1, 1))
    assert found.zoom is None or found.zoom > 0
    assert all(found.count(name) != 0 for name in ("GPS", "STOP"))
    assert all(label.zoom > 0 for label in found.labels) and "GRID" in found.remark
