"""Seeded property tests, and which tests are too slow for `make test-quick`."""

from collections import Counter
from fnmatch import fnmatch

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=8)
settings.load_profile("seeded")

# Patterns of "path::name". A single test can instead be marked with `@pytest.mark.slow`.
SLOW = [
    "tests/page/*",
    "tests/site/*",
    "tests/engine/analysis/test_measures.py::*",
    "tests/engine/formats/test_limits.py::*",
    "tests/engine/test_class.py::*",
    "tests/engine/test_cli.py::*",
    "tests/engine/test_collection.py::*",
    "tests/engine/test_conventions.py::*",
    "tests/engine/test_showpieces.py::*",
    "*::test_a_class_is_checked_only_on_a_press_and_a_file_that_hangs_is_one_row",
    "*::test_a_flood_reaches_what_a_plain_search_does",
    "*::test_a_mistake_is_named",
    "*::test_a_peak_is_exact_or_else_says_that_it_is_not",
    "*::test_identify_finds_what_is_stated",
    "*::test_the_exercise_decides_the_verdict_and_the_board_that_is_driven",
    "*::test_the_graph_stays_small_however_long_the_run",
    "*::test_a_vast_tree_with_shared_subtrees_is_cheap_however_deep",
    "*::test_growth_with_no_engine_is_given_up_on_early",
    "*::test_the_engine_cannot_win_the_race_by_skipping_a_cycle",
    "*::test_the_soup_search_shows_the_soup_that_lives_longest",
    "*::test_a_collection_of_oscillators_has_the_least_common_period",
    "*::test_a_pattern_that_outgrows_the_memory_stops_at_its_last_good_generation",
    "*::test_any_one_wrong_count_is_found_and_quoted",
    "*::test_the_engines_own_step_passes",
]

# Of a test that has many cases, the first and one in every so many after it are quick.
SAMPLE_EVERY = 8


@pytest.hookimpl(tryfirst=True)  # before `-m` looks at the marks
def pytest_collection_modifyitems(items):
    earlier_cases = Counter()
    for item in items:
        name = item.nodeid.partition("[")[0]
        if earlier_cases[name] % SAMPLE_EVERY or any(fnmatch(name, each) for each in SLOW):
            item.add_marker(pytest.mark.slow)
        earlier_cases[name] += 1
