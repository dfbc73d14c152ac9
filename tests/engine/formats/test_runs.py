"""The kernel that decodes long texts reads them as Python does, run by run."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import formats
from lifelab.errors import LifeError
from lifelab.formats import runs
from lifelab.formats.decoder import Decoder, kernel
from lifelab.wasm.plain import PlainMachine

counts = st.sampled_from(["", "", "2", "007", "63", "64", "65", "200"])
gaps = st.sampled_from(["100000000", "999999999", "1073741823", "4294967297", "9" * 30])
cells = st.builds(str.__add__, counts, st.sampled_from([*"b.o$$ABXx\n", "pA", "qX", "yO"]))
moves = st.builds(str.__add__, gaps, st.sampled_from("b$"))
faults = st.sampled_from(["0o", "?", "yP", "é", "999999999o", "7"])


def outcome(text, worth_a_kernel):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "_WORTH_A_KERNEL", worth_a_kernel)
        patch.setattr(runs, "_RUNS_AT_A_TIME", 1)
        try:
            return formats.read(text).tree
        except LifeError as error:
            return str(error)


@given(
    st.lists(cells | cells | cells | moves, min_size=5, max_size=60),
    st.just("") | faults,
    st.integers(-200, 200) | st.just(-(2**70)),
)
def test_the_kernel_agrees_on_the_cells_and_on_the_fault(pieces, fault, corner):
    data = "".join(pieces)
    text = f"#CXRLE Pos={corner},{corner}\nx = 0, y = 0, rule = /2/256\n{data}{fault}\n{data}!"
    assert outcome(text, 0) == outcome(text, len(text))


def test_it_goes_on_where_its_text_or_its_memory_ends(monkeypatch):
    wide = f"{64 * kernel.MOST_PLANES // 9}o$" * 2
    text = (
        "x = 0, y = 0, rule = /2/99\n" + "12pA3.B$" * 70 + "o63b" * kernel.MOST_PLANES + wide + "!"
    )
    expected = outcome(text, len(text))
    assert outcome(text, 0) == expected
    monkeypatch.setattr(kernel, "TEXT_BYTES", 101)
    assert outcome(text, 0) == expected


def test_the_kernel_runs_as_plain_python():
    def decoded(machine):
        with Decoder({"b": 0, "o": 1, "pA": 25}, "pqrstuvwxy", machine) as decoder:
            *stop, planes = decoder.decode(b"70o3bpA64$2pAo?o", 5, 1, 2)
            return stop, list(planes)

    assert decoded(PlainMachine()) == decoded(None)
    assert decoded(None)[0] == [14, 5, 65]
