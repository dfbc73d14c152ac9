"""The page's reader of the fragment agrees with Python's, which has the last word."""

import base64
import json
import random
import subprocess
import zlib
from fractions import Fraction

import pytest

import lifelab
from lifelab import library, limits
from lifelab.errors import LifeError
from lifelab.formats import link, macrocell, rle
from lifelab.site.loading import library_index
from oracles import ROOT

# For each fragment, what the reader makes of it, with the 64 x 64 cells at each end of its bounds.
READER = """
import { readFileSync } from "node:fs";
import { readFragment } from "./static/js/fragment.js";
const results = [];
for (const fragment of JSON.parse(readFileSync(0, "utf8"))) {
  const { unpack, ...link } = readFragment(fragment);
  const pattern = await unpack();
  const box = pattern?.cells?.bounds;
  const corners = box ? [[box.x, box.y], [box.x + box.width - 64n, box.y + box.height - 64n]] : [];
  const seen = corners.map(([left, top]) =>
    [...pattern.cells.sample({ left, top, columns: 64, rows: 64, shrink: 0 })]);
  results.push({ ...link, pattern, seen });
}
console.log(JSON.stringify(results, (_, value) => typeof value === "bigint" ? `${value}` : value));
"""


def read_in_javascript(fragments):
    done = subprocess.run(
        ["node", "--input-type=module", "-e", READER],
        input=json.dumps(fragments),
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
        timeout=60,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def packed(payload):
    return "v1=" + base64.urlsafe_b64encode(zlib.compress(payload.encode())).decode().rstrip("=")


TABLE = "@RULE Mesh\nx = 1, y = 1\n@TABLE\nn_states:3\nneighborhood:{}\nsymmetries:none\n0,{}1,2"


def shared_links():
    draw = random.Random(1)
    rules = ["B3/S23", "B2-a/S12", "/2/3", "2/13/200", "B2/S34H", "B3/S23:T90,71", "B3/S23:P0,80"]
    rules += ["LifeHistory", "B2/S34HSuper", "WireWorld", "R5,C3,M1,S34..58,B34..45,NM:T90,80"]
    rules += ["R2,C2,S3,B4-5,N#", "R3,C2,S3,B4,NA", "R2,C2,S3,B4,N@ABCDEA", "MAP" + "AB" * 11]
    rules += [TABLE.format("Moore", "0," * 7), TABLE.format("hexagonal", "0," * 5)]
    for rule in [*rules, "B3/S23:K80*,75", "B3/S23:S81", "B3/S23:T80+3,90"]:
        states = lifelab.Rule.parse(rule).states
        for far in [0, 0, 3] + [-(2**70), 2**1000] * (not lifelab.Rule.parse(rule).grid):
            width, height = draw.randint(1, 30), draw.randint(1, 30)
            cells = [
                (far + x - width // 2, y - height // 2 - far, draw.randrange(1, states))
                for x in range(width)
                for y in range(height)
                if draw.random() < 0.4
            ]
            name = draw.choice(["", "<img src=x> & 日本語", "x = 1, y = 1, rule = B/S"])
            pattern = lifelab.Pattern(cells, rule, name=name, generation=abs(far))
            document = pattern.replace(
                comments=("#N no", "x = 9, y = 9", "[[ X 1 ]]")
            ).to_document()
            view = draw.choice([None, (Fraction(far * 2 + 1, 2), Fraction(-far), Fraction(3, 7))])
            yield link.encode(document, view)
            for format in rle, macrocell:
                yield packed("\n" + "".join(format.write(document)))
    yield link.encode(lifelab.Pattern([]).to_document())
    yield packed("\n" + "".join(macrocell.write(lifelab.Pattern([]).to_document())))
    yield link.encode(library.find("gosper-glider-gun").pattern().advance(10**12).to_document())


GLIDER = link.encode(lifelab.parse("bo$2bo$3o!").to_document())
TYPED = [
    "rle=bo$2bo$3o!",
    "rle=bo%242bo%243o%21&rule=b36%2Fs23",
    "rle=3b2o$$%20 4o2$",
    "rle=o!ignored&rle=2o!",
    "rle=bo$2bo$3o!&rule=HighLife:T3,3",
    "rle=bo$2bo$3o!&rule=B3/S23:t20+2,20",
    "rle=9b5o$o!&rule=Life:P0,1000",
    "rle=7$5o!&rule=Life:P9",
    "rle=2o![[%20AUTOSTART%20]]",
    "rle=AB$2.A!&rule=/2/3",
    "rle=ABC$DE!&rule=LifeHistory",
    "rle=ABC$DE!&rule=LifeHistory&markings",
    "rle=ABC$DF!&rule=LifeHistory:T9,9",
    "rle=ABC$DpA!&rule=B36/S23Super",
    "rle=ABC$DF!&rule=LifeInvestigator",
    "rle=ABC!&rule=WireWorld",
    "rle=2o!&rule=HexLife",
    "rle=2o!&rule=Life without Death",
    "rle=2o!&rule=b2/s34h:T8,8",
    "rle=2o!&rule=R2,C2,S3,B4,N+:T20,30",
    "rule=B36/S23",
    "rule=B3/S23:P0,0",
]
OTHERS = [
    *("", "&", "tab=learn", "embed", "pattern=Glider&tab=python", "pattern=", "v2=&embed"),
    *("play", "gps=8", "step=2", f"{GLIDER}&tab=learn&section=code&exercise=B36/S23&play&gps=4"),
    *(f"{GLIDER}&{end}" for end in ("embed", "embed=", "embed=1", "embed=0", "embed=false")),
    *(f"{GLIDER}{end}" for end in ("==", "&%65mbed", "&embed=0&embed", "&utm_source=mail")),
]
DAMAGED = [
    *(GLIDER[:length] for length in range(1, len(GLIDER))),
    *(GLIDER[:at] + GLIDER[at].swapcase() + GLIDER[at + 1 :] for at in range(3, len(GLIDER) - 1)),
    *(f"{GLIDER}{end}" for end in (".", "&v2=A", "%")),
    *("section-2", "rle=", "rle=o!&rule=", "rle=o!&pattern=glider", "rle=<b>", "rle=0o!", "rle=3"),
    packed("1 2\nx = 1, y = 1, rule = B3/S23\no!"),
    packed("1 2 0\nx = 1, y = 1, rule = B3/S23\no!"),
    packed("\n[M2]\n*$\n4 1 1 1 2\n"),
    packed("\n[M2]\n*$\n5 1 1 1 1\n"),
    packed("\nx = 1, y = 1, rule = B3/S23\n" + " " * limits.LINK_BYTES + "o!"),
    "rle=o" + "b" * 4 * limits.LINK_CHARACTERS,
]


def cells_in(tree, left, top):
    found = bytearray(64 * 64)
    for x, y, state in tree.crop(lifelab.quadtree.Box(left, top, 64, 64)).cells():
        found[(y - top) * 64 + x - left] = state
    return list(found)


def assert_same_pattern(read, document):
    pattern, tree, grid = read["pattern"], document.tree, document.rule.grid
    assert (pattern["name"], int(pattern["generation"])) == (document.name, document.generation)
    sides = pattern["grid"] and (int(pattern["grid"]["width"]), int(pattern["grid"]["height"]))
    assert sides == (grid and (grid.width, grid.height))
    assert pattern["isHexagonal"] == (document.rule.transition.lattice.name == "hexagonal")
    assert int(pattern["cells"]["population"]) == tree.population
    bounds, box = pattern["cells"]["bounds"], tree.bounds
    assert (bounds and tuple(map(int, bounds.values()))) == box
    corners = [(box.x, box.y), (box.right - 64, box.bottom - 64)] if box else []
    assert read["seen"] == [cells_in(tree, *corner) for corner in corners]


@pytest.mark.slow
def test_both_read_the_same_links():
    fragments = [*shared_links(), *TYPED, *OTHERS]
    for fragment, read in zip(fragments, read_in_javascript(fragments), strict=True):
        document, view, id, tab, embed = link.decode(fragment)
        assert (read["embed"], read["tab"]) == (embed, tab), fragment
        assert read["id"] == (id.lower() if id else None)
        assert (read["isLink"], bool(read["pattern"])) == (bool(document or id), bool(document))
        if document:
            assert_same_pattern(read, document)
            rule, parts = read["pattern"]["rule"], read["pattern"].get("view")
            assert rule == str(document.rule) or not fragment.startswith("v1")
            assert (parts and tuple(Fraction(*map(int, part)) for part in parts.values())) == view


def is_refused(fragment):
    try:
        link.decode(fragment)
    except LifeError:
        return True
    return False


def test_what_python_refuses_has_no_picture_and_is_still_an_embed():
    fragments = [f"{fragment}&embed" for fragment in DAMAGED if is_refused(f"{fragment}&embed")]
    fragments += filter(is_refused, DAMAGED)
    assert len(fragments) > len(DAMAGED)
    for fragment, read in zip(fragments, read_in_javascript(fragments), strict=True):
        assert (read["isLink"], read["id"]) == (True, None), fragment[:99]
        assert not (read["pattern"] or {}).get("cells"), fragment[:99]
        assert read["embed"] == fragment.endswith("&embed")


def test_the_library_index_holds_each_entry():
    entries = [entry for entry in library.entries() if not entry.script]
    index = json.loads(library_index(entries))
    assert list(index) == [entry.id for entry in entries]
    fragments = ["rle={runs}&rule={rule}&markings".format(**entry) for entry in index.values()]
    for entry, read in zip(entries, read_in_javascript(fragments), strict=True):
        assert index[entry.id]["name"] == entry.name
        assert_same_pattern(read, entry.pattern().replace(name="").to_document())


FULL_SQUARE = "\n[M2]\n" + "********$" * 8 + "\n"
FULL_SQUARE += "".join(f"{at + 3} {at} {at} {at} {at}\n" for at in range(1, 1022))
HEADER = "\nx = 1, y = 1, rule = B3/S23\n"


@pytest.mark.parametrize(
    ("payload", "population"),
    [
        (FULL_SQUARE, 4**1024),
        (FULL_SQUARE + "1025 1022 0 0 0\n", None),
        ("\n[M2]\n" + "*$\n" * 1_000_000, None),
        (HEADER + "ob" * 2_000_000, 2_000_000),
        (HEADER + "999999999999999o!", 999999999999999),
        (HEADER + "9" * 4_000_000 + "o!", None),
        ("9" * 4_000_000 + " 1 1" + HEADER + "o!", None),
        ("\n" + "x = 1" * 800_000, None),
        (HEADER + " " * 50_000_000, None),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_short_link_that_asks_for_a_great_deal_is_read_or_passed_over(payload, population):
    [read] = read_in_javascript([packed(payload)])
    cells = (read["pattern"] or {}).get("cells")
    assert (cells and int(cells["population"])) == population
