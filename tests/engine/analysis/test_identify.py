import json
import pickle
import random
from itertools import product

import pytest

import lifelab
from lifelab import Pattern, identify, library, reference
from lifelab.analysis.identify import identifying
from lifelab.analysis.lab import Budget, Lab, Moment, finish
from oracles import GOLLY_PATTERNS, cases, require

OBJECTS = {case["name"]: case for case in cases("objects")}


def known(name):
    return lifelab.parse(OBJECTS[name]["rle"])


def rle(body, rule="B3/S23"):
    return lifelab.parse(f"x = 0, y = 0\n{body}").with_rule(rule)


def golly(path):
    require((GOLLY_PATTERNS / path).exists(), "Golly's pattern collection")
    return lifelab.load(GOLLY_PATTERNS / path)


def within(pattern, **budget):
    with Lab(pattern.rule, Budget(**budget)) as lab:
        found, _ = finish(identifying(lab, Moment(pattern.tree, pattern.generation)))
        return found, lab.work


GLIDER = rle("bo$2bo$3o!")  # it flies south-east
BLOCK = rle("2o$2o!")


@pytest.mark.parametrize("name", OBJECTS)
def test_the_conformance_objects(name):
    case, found = OBJECTS[name], json.loads(json.dumps(identify(known(name)).to_dict()))
    assert found["kind"] == case["kind"].replace("soup", "methuselah")
    for key in "period", "displacement", "apgcode", "growth", "lifespan", "final_population":
        assert found[key] == case.get(key), key


@pytest.mark.parametrize("name", ["eater 1", "pentadecathlon", "loafer", "queen bee shuttle"])
def test_the_code_is_the_same_in_every_phase_and_orientation(name):
    for turns in range(4):
        turned = known(name).advance(3 * turns).rotate(turns).translate(2**70, -5)
        assert identify(turned).apgcode == OBJECTS[name]["apgcode"]
        assert identify(turned.flip("x")).apgcode == OBJECTS[name]["apgcode"]


@pytest.mark.parametrize(
    ("name", "speed"),
    [
        ("glider", "c/4 diagonal"),
        ("LWSS", "c/2 orthogonal"),
        ("weekender", "2c/7 orthogonal"),
        ("Sir Robin", "(2,1)c/6"),
        ("block-laying switch engine", "c/12 diagonal"),
        ("blinker", None),
    ],
)
def test_speeds(name, speed):
    assert identify(known(name)).speed == speed


def test_common_names_come_from_the_library():
    assert identify(GLIDER).name == library.find("glider").name


def test_an_identity_is_a_value():
    found = identify(known("Gosper glider gun"))
    assert found.output == {"xq4_153": 1}
    assert {found} == {pickle.loads(pickle.dumps(found))}


def test_nothing_is_empty_and_one_cell_lives_for_a_generation():
    assert identify(Pattern()).kind == "empty"
    found = identify(Pattern([(0, 0)]))
    assert (found.kind, found.lifespan, found.final_population) == ("methuselah", 1, 0)


def test_a_lifespan_counts_from_the_patterns_own_generation():
    assert identify(known("R-pentomino").advance(1100)).lifespan == 3


def test_several_objects_that_keep_step_are_one():
    both = identify(known("pulsar") | known("blinker").translate(20, 0))
    assert (both.kind, both.period) == ("oscillator", 6)
    assert identify(rle("2ob2o$2ob2o!")).apgcode == "xs8_rr"
    convoy = identify(GLIDER | GLIDER.translate(10**9, 0))
    assert (convoy.kind, convoy.displacement, convoy.apgcode) == ("spaceship", (1, 1), None)


def test_a_glider_that_misses_a_block_has_settled_already():
    found = identify(GLIDER | BLOCK.translate(1000, 1008))
    assert (found.kind, found.lifespan, found.final_population) == ("methuselah", 0, 9)


@pytest.mark.parametrize("lane", range(-8, 9))
def test_a_collision_is_foreseen_however_far_off(lane):
    near = identify(GLIDER | BLOCK.translate(10, 10 + lane))
    far = identify(GLIDER | BLOCK.translate(10 + 10**12, 10 + 10**12 + lane))
    assert far.final_population == near.final_population
    assert far.lifespan == (near.lifespan and near.lifespan + 4 * 10**12)


def test_a_fast_ship_catches_a_slow_one():
    pair = known("loafer") | known("LWSS").translate(5000, 2)
    assert identify(pair).lifespan > 14 * 990


def test_a_gun_whose_gliders_are_eaten_far_away_is_no_gun():
    gun, eater = known("Gosper glider gun"), rle("2o$obo$2bo$2b2o!")
    found = identify(gun | eater.translate(232, 218))
    assert found.kind == "methuselah"
    assert identify((gun | eater.translate(232, 218)).advance(found.lifespan)).period == 30


def test_a_gun_is_found_among_litter():
    litter = BLOCK.translate(-30, 0) | known("glider").translate(-20, -20)
    found = identify(known("Gosper glider gun") | litter)
    assert (found.kind, found.period, found.output) == ("gun", 30, {"xq4_153": 1})


def test_steady_growth_alone_makes_no_gun_or_puffer():
    two_engines = known("Gosper glider gun") | known("blinker puffer 1").translate(-50, -50)
    assert within(two_engines, generations=2000)[0].kind == "unknown"
    assert within(rle("o!", "B1/S01234V"), generations=100)[0].kind == "unknown"


def test_a_rake_is_a_puffer_whose_output_flies():
    found = identify(library.find("space-rake").pattern())
    assert (found.kind, found.period, found.output) == ("puffer", 20, {"xq4_153": 1})


def test_a_puffer_that_takes_time_to_get_going():
    found = identify(rle("3obo$o$3b2o$b2obo$obobo!"))
    assert (found.kind, found.period, found.output) == ("puffer", 288, {"xs4_33": 8})


def test_an_oscillator_nearby_does_not_lengthen_an_engines_period():
    found = identify(known("blinker puffer 1") | known("pulsar").translate(20, 40))
    assert (found.period, found.growth, found.output) == (8, 3, {"xp2_7": 1})


def test_a_gun_whose_ships_swell_and_shrink_gains_as_in_its_first_phase():
    gun = library.find("p44-mwss-gun").pattern().advance(440)
    for phase in gun, gun.advance(1):
        found = identify(phase)
        assert (found.kind, found.period) == ("gun", 44)
        assert found.growth == phase.advance(44).population - phase.population


def test_a_lengthening_wick_is_no_output():
    assert within(library.find("tubstretcher").pattern(), generations=1000)[0].kind == "unknown"


def test_a_collection_of_oscillators_has_the_least_common_period():
    names = ["pulsar", "figure-8", "tumbler", "pentadecathlon"]
    pattern = Pattern(
        (x + 30 * place, y) for place, name in enumerate(names) for x, y in known(name).cells()
    )
    assert identify(pattern).period == 840


@pytest.mark.parametrize(
    ("body", "rule", "kind", "period", "speed"),
    [
        ("2A$2B!", "/2/3", "spaceship", 1, "c orthogonal"),
        ("o$bo!", "B2/S", "oscillator", 2, None),
        ("bo$2bo$3o!", "B3/S2-i34q", "spaceship", 4, "c/4 diagonal"),
        ("bo$2bo$3o!", "B3/S23:T30,20", "spaceship", 4, "c/4 diagonal"),
        ("bo$2bo$3o!", "B3/S23:T0,20", "spaceship", 4, "c/4 diagonal"),
        ("bo$2bo$3o!", "B3/S23:K20*,20", "spaceship", 4, "c/4 diagonal"),
        ("!", "B0/S:T5,5", "oscillator", 2, None),
    ],
)
def test_other_rules_and_edges(body, rule, kind, period, speed):
    found = identify(Pattern(lifelab.parse(f"x = 0, y = 0, rule = /2/3\n{body}").tree, rule))
    assert (found.kind, found.period, found.speed) == (kind, period, speed)


def test_a_glider_on_a_board_lives_until_it_meets_the_border():
    board = GLIDER.with_rule("B3/S23:P200,200")
    found = identify(board)
    assert board.advance(found.lifespan - 1).population != 4 == found.final_population
    assert identify(board.advance(found.lifespan)).apgcode == "xs4_33"


def first_repeat(pattern):
    """By brute force, the generation at which the pattern enters its cycle."""
    cells, seen = {(x, y): state for x, y, state in pattern.tree.cells()}, {}
    while (key := (frozenset(cells.items()), pattern.rule.background(len(seen)))) not in seen:
        cells = reference.step(cells, pattern.rule, len(seen))
        seen[key] = len(seen)
    return seen[key]


GRIDS = ["P9,8", "T9,8", "T9+2,8", "K8*,7", "K7,8*+1", "C8,7", "S8"]
RULES = ["B3/S23", "B3/S2-i34q", "23/34/3", "B2/S34H", "B0123478/S01234678"]


@pytest.mark.parametrize(("rule", "grid"), list(product(RULES, GRIDS)))
def test_soups_on_boards_settle_when_brute_force_says(rule, grid):
    board = Pattern(rule=f"{rule}:{grid}")
    left, top, width, height = board.rule.grid.box
    for seed in range(2):
        chance = random.Random(seed)
        places = product(range(left, left + width), range(top, top + height))
        soup = board.replace(cells=[place for place in places if chance.random() < 0.4])
        assert identify(soup).lifespan == first_repeat(soup)


def test_b0_on_the_plane_repeats_only_with_its_background():
    rule, chance, found = "B017/S1", random.Random(1), []
    for _ in range(12):
        soup = Pattern([at for at in product(range(4), repeat=2) if chance.random() < 0.5], rule)
        ash = soup.advance(within(soup, generations=200)[0].lifespan or 0)
        if (identity := within(ash, generations=200)[0]).kind == "oscillator":
            assert identity.period % 2 == 0
            assert ash.advance(identity.period).tree == ash.tree
            found.append(identity)
    assert found


def test_past_the_budget_the_answer_is_unknown_and_says_why():
    found, _ = within(known("R-pentomino"), generations=1000)
    assert (found.kind, found.lifespan) == ("unknown", None)
    assert "did not settle" in found.reason


def test_growth_with_no_engine_is_given_up_on_early():
    found, work = within(library.find("space-nonfiller").pattern())
    assert "not as one gun or puffer does" in found.reason
    assert work < Budget().work // 4


def test_the_work_is_the_same_each_time_whatever_has_been_remembered():
    assert len({within(known("soup 13").with_rule("B38/S23"))[1] for _ in range(2)}) == 1


def test_a_huge_pattern_is_unknown_without_being_run():
    found, work = within(golly("HashLife/metapixel-galaxy.mc.gz"))
    assert (found.kind, work) == ("unknown", 0)
