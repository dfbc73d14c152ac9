"""Whatever the text, a reader refuses it with a LifeError or reads what can be written back."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import formats
from lifelab.errors import LifeError
from oracles import cases

SAMPLES = {case["id"]: case["text"] for case in cases("spellings")}
PIECES = [*'bo$!.*OAXpyz#019-,; \t\n[]=:/_"é', "99", "\n#R ", "\n#P ", "\n#L ", "\n#C ", ":T9,9"]


def refuses_or_round_trips(data):
    """Whether it was read."""
    try:
        document = formats.read(data)
    except LifeError as error:
        assert "\n" not in str(error)
        return False
    assert document.tree.max_state < document.rule.states
    for format in {"rle", "macrocell", document.format} & formats.WRITERS.keys():
        try:
            text = formats.write(document, format)
        except LifeError:
            assert format != "macrocell"
            continue
        back = formats.read(text)
        assert (back.format, back.rule) == (format, document.rule)
        assert back.generation == document.generation
        if format == "cells":  # it has no position
            assert formats.write(back, format).split("!")[-1] == text.split("!")[-1]
            assert back.tree.population == document.tree.population
        else:
            assert back.tree == document.tree
    return True


def damaged(text, source):
    for _ in range(source.randint(1, 3)):
        at = source.randrange(len(text) + 1)
        inserted = source.choice(["", source.choice(PIECES), text[at : at + 9]])
        text = text[:at] + inserted + text[at + source.choice([0, 1, 1, 5]) :]
    return text


@pytest.mark.parametrize(
    "family", ["rle", "cells", "life105", "life106", "mc-", "mcell", "apg", "matrix"]
)
def test_damaged_samples(family):
    source = random.Random(family)
    samples = [text for name, text in SAMPLES.items() if name.startswith(family)]
    outcomes = {refuses_or_round_trips(damaged(source.choice(samples), source)) for _ in range(200)}
    assert outcomes == {True, False}


@given(st.binary() | st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_input(data):
    refuses_or_round_trips(data)


@pytest.mark.parametrize(
    "found_by_fuzzing",
    [
        b"#Life\1\0\0\0\0\0\0\7\n.*\n..*\n***",
        b"!\x0cName: a form feed\n.O",
        b"#K  an indented comment\n\n.*.\n..*\n***",
    ],
)
def test_what_once_did_not_round_trip(found_by_fuzzing):
    assert refuses_or_round_trips(found_by_fuzzing)
