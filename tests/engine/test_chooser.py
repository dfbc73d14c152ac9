"""The choice between HashLife and tiles, on made-up engines whose costs are known."""

import pytest

from lifelab.universe.chooser import Chooser

MOVE = 0.01


def seconds_of_jump(generations, hashlife, tiles, *, is_tiled, population=lambda _: 1000):
    """An engine is its seconds a generation, given the generation and its seconds run so far."""
    chooser, now, spent, moves = Chooser(), 0, {False: 0.0, True: 0.0}, 0
    while now < generations:
        rate = (tiles if is_tiled else hashlife)(now, spent[is_tiled])
        done = min(max(1, round(0.004 / rate)), generations - now)
        now, spent[is_tiled] = now + done, spent[is_tiled] + done * rate
        if not chooser.record(done * rate, done):
            continue
        left, was_tiled = generations - now, is_tiled
        if is_tiled:
            is_tiled = not chooser.starts_trial(left, population(now), MOVE, 0)
        elif chooser.may_probe(MOVE) and chooser.wants_probe(left, tiles(now, 0) / 2):
            is_tiled = chooser.ends_probe(left, tiles(now, 0))
        else:
            continue
        if is_tiled != was_tiled:
            chooser.start_stint()
        if not (is_tiled and was_tiled):
            chooser.charge(MOVE)
            moves += 1
    return sum(spent.values()) + moves * MOVE


def steady(rate):
    return lambda *_: rate


@pytest.mark.parametrize("is_tiled", [False, True])
@pytest.mark.parametrize(("hashlife", "tiles"), [(4e-4, 1e-4), (1e-4, 4e-4), (1e-4, 1.1e-4)])
def test_a_long_run_takes_little_longer_than_on_the_quicker_engine(hashlife, tiles, is_tiled):
    seconds = seconds_of_jump(10**5, steady(hashlife), steady(tiles), is_tiled=is_tiled)
    assert seconds < 1.35 * 10**5 * min(hashlife, tiles)


@pytest.mark.parametrize("is_tiled", [False, True])
def test_a_huge_jump_waits_for_hashlife_to_warm_up(is_tiled):
    def hashlife(generation, seconds):
        return 1e-3 if seconds < 0.5 else 0.01 / generation

    assert seconds_of_jump(10**12, hashlife, steady(1e-4), is_tiled=is_tiled) < 4


def test_chaos_runs_on_tiles_and_its_ash_on_hashlife():
    def hashlife(generation, _):
        return 1e-3 if generation < 20_000 else 0.01 / generation

    def tiles(generation, _):
        return 2e-4 if generation < 20_000 else 1e-5

    assert seconds_of_jump(10**6, hashlife, tiles, is_tiled=True) < 7  # alone, 20 s and 14 s


def test_a_soup_that_is_dying_down_is_left_on_tiles():
    def population(generation):
        return 10**6 / generation**0.2

    engines = steady(4e-4), steady(1e-4)
    seconds = seconds_of_jump(10_000, *engines, is_tiled=True, population=population)
    assert seconds == pytest.approx(1)
