"""Links: what goes in comes out, damage is noticed, and a link once shared opens for ever."""

import base64
import random
import zlib
from fractions import Fraction
from urllib.parse import quote

import pytest

from lifelab import limits
from lifelab.errors import FormatError, LifeError, LimitError
from lifelab.formats import Document, link
from lifelab.quadtree import Quadtree
from lifelab.rule import LIFE, Rule

GLIDER = Quadtree.from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
VIEW = (Fraction(-7, 2), Fraction(10**30), Fraction(1, 1024))
THREE_CELLS = Quadtree.from_cells([(-2, -1), (0, -1), (1, 0)])
ON_A_TORUS = Document(THREE_CELLS, Rule.parse("B36/S23:T7,4"), 9, "名前", ("a&b",))


def packed(payload):
    return "v1=" + base64.urlsafe_b64encode(zlib.compress(payload)).decode()


def noise(side):
    bits = bytes(byte % 2 for byte in range(256))
    source = random.Random(1)
    return Quadtree.from_spans((0, y, source.randbytes(side).translate(bits)) for y in range(side))


# These are out in the world. Never change them: add new ones.
GOLDEN_RLE = (
    "v1=eJzTNdc3UjA0wAsUDPUNDYxMuJSdI4J8XBUC8ottdY10dA0V3FPzbC25lP0Unk7ofdrZC1SgkKiWxFWhYKtgo"
    "qNQCaSMdBSKSnNSgSwnYzP9YCNjqxBzHROu_KR8FeOkfEUuAB8WHl4"
)
GOLDEN_MACROCELL = (
    "v1=eJw90L1KhDEUhOF-rmJgLXQbM-fk-5K0NlY2WoqFgoKw91_vCflhnvLlBILPN_vi4-3_7_f2_fOEyztf_PnDH"
    "JdXSjUdTaelopIlT54t43p9CMjUGA7aGE76GArzGCqPMTSeY1BiGYPEOgYZ2xjkjGaB4jFt0MFoF-hk7yeosPcTV"
    "Nn7CWrs_QSL-2WDxf26weJ-22DO6BdYZvQLLP7BNtjJ3k-wwt5PsMreT7DG3k_wuF82eNyvGzzutw0e_502eGb0C"
    "-7VjVLZ"
)


def test_a_released_link_of_rle_still_opens():
    assert link.decode(GOLDEN_RLE) == link.Link(ON_A_TORUS, VIEW)


def test_a_released_link_of_macrocell_still_opens():
    opened = link.decode(GOLDEN_MACROCELL)
    tree = opened.document.tree
    assert (tree.population, opened.document.generation, opened.view) == (4**32, 2**70, None)
    assert tree.bounds == (-(2**33), 1 - 2**33, 2**34 - 6, 2**34 - 6)


@pytest.mark.parametrize("view", [VIEW, None])
@pytest.mark.parametrize(
    "document",
    [
        ON_A_TORUS,
        Document(Quadtree(), Rule.parse("B3/S23:K8*,5")),
        Document(Quadtree.from_cells([(10**40, -5, 200), (0, 0, 1)]), Rule.parse("/2/256"), 10**50),
    ],
)
def test_everything_comes_back(document, view):
    fragment = link.encode(document, view)
    assert fragment == quote(fragment, safe="=")
    assert link.decode("#" + fragment) == link.Link(document, view)


def test_a_huge_regular_pattern_makes_a_short_link():
    document = link.decode(GOLDEN_MACROCELL).document
    fragment = link.encode(document)
    assert len(fragment) < 500
    assert link.decode(fragment).document == document


def test_a_link_that_was_cut_anywhere_says_so():
    for length in range(1, len(GOLDEN_RLE)):
        with pytest.raises(FormatError, match="cut short"):
            link.decode(GOLDEN_RLE[:length])


def test_a_changed_character_is_noticed_or_changes_nothing():
    for at in range(3, len(GOLDEN_RLE)):
        for character in "A_.":
            try:
                opened = link.decode(GOLDEN_RLE[:at] + character + GOLDEN_RLE[at + 1 :])
            except FormatError as error:
                assert "damaged" in str(error)
            else:
                assert opened == link.Link(ON_A_TORUS, VIEW)


def test_too_large_a_pattern_is_sent_to_a_file(monkeypatch):
    monkeypatch.setattr(limits, "LINK_CHARACTERS", 2000)
    with pytest.raises(LimitError, match="save it as a file"):
        link.encode(Document(noise(128), LIFE))


def test_comments_are_left_out_before_a_link_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "LINK_CHARACTERS", 2000)
    document = Document(GLIDER, LIFE, comments=(random.Random(1).randbytes(3000).hex(),))
    assert link.decode(link.encode(document)).document == Document(GLIDER, LIFE)


@pytest.mark.parametrize(
    ("fragment", "rule"),
    [
        ("rle=bo$2bo$3o!", "B3/S23"),
        ("rle=bo%242bo%243o%21&rule=B36%2FS23", "B36/S23"),
        ("rule=B3/S23:T30+5,20&rle=bo$2bo$3o", "B3/S23:T30+5,20"),
    ],
)
def test_a_typed_link_has_its_corner_at_the_origin(fragment, rule):
    document = link.decode(fragment).document
    assert (document.tree, str(document.rule)) == (GLIDER, rule)


def test_a_typed_pattern_that_would_hang_over_its_board_is_centred():
    assert link.decode("rle=bo$2bo$3o!&rule=B3/S23:P3,3").document.tree == GLIDER.translate(-1, -1)


def test_a_tab_and_embed_may_follow_any_link():
    assert link.decode("") == link.Link()
    assert link.decode("tab=learn") == link.Link(tab="learn")
    assert link.decode("pattern=glider&embed") == link.Link(pattern="glider", embed=True)
    assert link.decode(GOLDEN_RLE + "&tab=a&embed") == link.Link(ON_A_TORUS, VIEW, None, "a", True)


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("v2=AAAA", "newer Lifelab"),
        ("rle=bo$2b?", "'?' is not a cell"),
        ("rle=bo$2", "middle of a run"),
        ("rle=o!&rule=", "cut short"),
        ("rle=o!&rule=Evoloop", "Evoloop"),
        ("rle=9o!&rule=B3/S23:T4,4", "outside the grid"),
        ("pattern=glider&rule=B36/S23", "cannot also"),
        (packed(b"0 0 0\no!"), "damaged"),
        (packed(b"1/0 0 1\no!"), "damaged"),
        (packed(b"\nx = 9, y = 1, rule = B3/S23:T4,4\n9o!"), "outside the grid"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(fragment, cause):
    with pytest.raises(LifeError) as refusal:
        link.decode(fragment)
    assert cause in str(refusal.value)


def test_a_soup_comes_back():
    assert link.decode(link.encode(Document(noise(70), LIFE))).document.tree == noise(70)
