"""What the library's circuitry, breeders and showpieces claim, found by running them."""

from collections import Counter
from itertools import pairwise

import pytest

from constructions.__main__ import OUTPUT, built
from constructions.gliders import gliders, orientations, without_gliders
from lifelab import library
from lifelab.formats import script

HERSCHEL = library.find("herschel").pattern()
LATER = 1200  # generations, by which every part has recovered and each oscillator is in phase


def pattern(id):
    return library.find(id).pattern()


def differences(values):
    return [b - a for a, b in pairwise(values)]


def turn(before, after):
    return {2: 0, 0: 90, -2: 180}[before[0] * after[0] + before[1] * after[1]]


@pytest.mark.slow
def test_the_built_cells_are_what_the_script_builds():
    assert OUTPUT.read_text(encoding="utf-8") == built()


@pytest.mark.parametrize(
    ("id", "sent", "turns"),
    [
        ("snark", 1, [90]),
        ("buckaroo", 1, [90]),
        ("p8-bouncer", 2, [90, 90]),
        ("p4-bumper", 2, [90, 90]),
        ("boojum-reflector", 1, [180]),
        ("rectifier", 2, [180, 180]),  # one of which is on its way out already
        ("silver-reflector", 1, [90, 90, 180]),
        ("semi-snark", 2, [90]),
        ("tremi-snark", 3, [90]),
        ("glider-splitter", 1, [0, 180]),
        ("glider-eater", 1, []),
        ("eater-2-at-work", 4, []),
        ("eater-5", 6, []),
        ("boat-bit", 4, [90]),  # of the two that read the bit, one gets past
    ],
)
def test_a_part_turns_or_eats_its_gliders_and_is_whole_again(id, sent, turns):
    start, end = pattern(id), pattern(id).advance(LATER)
    arriving = gliders(start)
    assert len(arriving) == sent
    assert sorted(turn(arriving[0].heading, each.heading) for each in gliders(end)) == turns
    assert without_gliders(end) == without_gliders(start)


def test_the_snark_takes_a_glider_every_43_generations_and_no_sooner():
    def survivors(gap):
        snark = pattern("snark")
        (first,) = gliders(snark)
        second = first.flown(-11).pattern().advance(44 - gap)
        end = (snark | second).advance(400)
        return without_gliders(end) == without_gliders(snark) and len(gliders(end))

    assert (survivors(43), survivors(42)) == (2, False)


def herschels(pattern):
    """Those that touch nothing else, as the middle of each and its orientation."""
    found = []
    for number, shape in enumerate(orientations(HERSCHEL)):
        _, _, width, height = shape.bounds
        first_x, first_y = min(shape)
        for x, y in pattern:
            placed = shape.translate(x - first_x, y - first_y)
            left, top, _, _ = placed.bounds
            if pattern[x, y] and pattern.crop(left - 1, top - 1, width + 2, height + 2) == placed:
                found.append((left, top, number))
    return found


@pytest.mark.parametrize(
    ("id", "generations", "quarter_turns", "is_mirrored"),
    [
        ("r64", 64, 1, False),
        ("l112", 112, 3, False),
        ("f117", 117, 0, False),
        ("b60", 60, 2, False),
        ("fx77", 77, 2, True),
    ],
)
def test_a_conduit_delivers_its_herschel_on_time(id, generations, quarter_turns, is_mirrored):
    ((x, y, before),) = herschels(pattern(id))
    ((moved_x, moved_y, after),) = herschels(pattern(id).advance(generations))
    assert (moved_x, moved_y) != (x, y) and f"STOP {generations}" in library.find(id).script
    assert ((after // 2 - before // 2) % 4, after % 2 != before % 2) == (quarter_turns, is_mirrored)


def test_the_converters_make_a_herschel_of_a_glider_and_gliders_of_a_herschel():
    assert len(gliders(pattern("syringe"))) == 1 and not herschels(pattern("syringe"))
    assert herschels(pattern("syringe").advance(127))
    start, end = pattern("nw31"), pattern("nw31").advance(LATER)
    assert herschels(start) and gliders(end)
    assert set(without_gliders(end)) < set(start) and len(set(start) - set(end)) == 7


def test_the_counter_lets_one_glider_in_256_out():
    counter, lap = pattern("binary-counter"), 256 * 60
    assert differences(counter.advance(lap).populations(3 * lap, lap)) == [5, 5, 5]


@pytest.mark.parametrize(
    "id", [*(entry.id for entry in library.in_group("breeders")), "four-breeders"]
)
def test_a_breeder_grows_with_the_square_of_time(id):
    populations = pattern(id).advance(2880).populations(7200, 1440)
    (acceleration,) = set(differences(differences(populations)))
    assert acceleration > 0


def test_the_gun_breeder_builds_a_gosper_gun_every_60_generations():
    """Each gun fires two gliders in that time."""
    populations = pattern("gun-breeder").advance(1200).populations(240, 60)
    assert differences(differences(populations)) == [2 * 5] * 3


def test_the_maze_fills_with_gliders_and_loses_none_on_the_way():
    maze = pattern("snark-maze")
    assert 190 < maze.population / without_gliders(pattern("snark")).population < 210
    full = maze.advance(46 * 1000)
    assert full.advance(46) == full and len(gliders(full)) > 600
    assert full.bounds.width < maze.bounds.width + 10


def test_the_virus_alone_wrecks_the_blocks():
    sick = pattern("virus")
    healthy = sick.replace(cells=sick.tree.with_cells([(0, 1, 0)]))
    assert healthy.population == sick.population - 1 and healthy.advance() == healthy
    assert sick.rule.grid.width * sick.rule.grid.height > 10**6
    assert sick.advance(1500).population < sick.population / 5


def test_the_long_line_leaves_triangles_within_triangles():
    """Half of the picture is the whole of it at half the size."""
    ash = pattern("long-line").advance(2100)
    coarse = {(x >> 7, y >> 7) for x, y in ash if 0 <= x < 2048 and y >= 0}
    fine = {(x >> 6, y >> 6) for x, y in ash if 0 <= x < 1024 and 0 <= y < 1024}
    assert len(coarse) < 0.6 * 16 * 16 and len(coarse ^ fine) < len(coarse) / 4


def test_the_spirals_fill_their_torus_and_keep_turning():
    waves = pattern("spirals").advance(200)
    assert len(waves.rule.transition.neighbours) == 96
    assert waves.population > 0.8 * 960 * 600 and waves.advance() != waves


def test_the_ark_lays_down_as_many_cells_as_it_says():
    first, last = pattern("gotts-ark").populations(10**6, 10**6)
    assert first == 16 and last > 400_000


def test_the_loops_multiply_and_the_storm_spreads():
    loop = pattern("loop-colony")
    assert loop.advance(8000).population > 2000 * loop.population / 2
    storm = pattern("star-wars-storm").advance(1000)
    quarters = Counter((x < 0, y < 0) for x, y in storm)
    assert len(quarters) == 4 and min(quarters.values()) > 1000


@pytest.mark.slow
def test_gliders_come_back_to_where_total_aperiodic_began_ever_more_rarely():
    now, visits = pattern("total-aperiodic"), []
    while now.generation < 18_000:
        visits += [now.generation] if now.crop(0, 0, 60, 60).population else []
        now = now.advance(100)
    gaps = differences(visits)
    assert visits[-1] > 16_000 and max(gaps) > 8 * max(gaps[:12])


def test_each_showpiece_starts_by_itself_with_a_script_that_is_obeyed_whole():
    for entry in (*library.in_group("showpieces"), *library.in_group("breeders")):
        commands = script.read(entry.pattern().comments)
        assert "AUTOSTART" in commands and "GPS" in commands and not commands.remark
