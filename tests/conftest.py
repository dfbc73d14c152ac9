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
    "tests/site/test_install.py::*",
    "*::test_a_vast_tree_with_shared_subtrees_is_cheap_however_deep",
    "*::test_growth_with_no_engine_is_given_up_on_early",
    "*::test_the_engine_cannot_win_the_race_by_skipping_a_cycle",
    "*::test_the_soup_search_shows_the_soup_that_lives_longest",
    "*::test_a_collection_of_oscillators_has_the_least_common_period",
    "*::test_a_pattern_that_outgrows_the_memory_stops_at_its_last_good_generation",
    "*::test_any_one_wrong_count_is_found_and_quoted",
    "*::test_the_engines_own_step_passes",
]
# One visit to the built page stands for the rest.
NOT_SLOW = ["tests/page/test_starting.py::test_it_starts_draws_and_steps"]

# Of these, the first case and one in every eight after it are quick.
SAMPLED = [
    "tests/engine/analysis/test_census.py::*",
    "tests/engine/analysis/test_identify.py::*",
    "tests/engine/formats/test_limits.py::*",
    "tests/engine/test_check.py::*",
    "tests/engine/test_class.py::*",
    "tests/engine/test_collection.py::*",
    "tests/engine/test_conformance.py::*",
    "tests/engine/test_conventions.py::*",
    "tests/engine/test_library.py::*",
    "tests/engine/test_mutants.py::*",
    "tests/engine/test_practice.py::*",
    "tests/engine/test_universes.py::*",
    "*::test_a_short_link_that_asks_for_a_great_deal_is_read_or_passed_over",
    "*::test_a_drive_is_in_sight_in_any_tab_and_ends_with_the_users_next_step",
    "*::test_a_stream_that_is_closed_or_cannot_be_written",
]
SAMPLE_EVERY = 8


@pytest.hookimpl(tryfirst=True)  # before `-m` looks at the marks
def pytest_collection_modifyitems(items):
    def is_in(patterns):
        return any(fnmatch(name, pattern) for pattern in patterns)

    earlier_cases = Counter()
    for item in items:
        name = item.nodeid.partition("[")[0]
        is_left_out = is_in(SAMPLED) and earlier_cases[name] % SAMPLE_EVERY
        if is_left_out or (is_in(SLOW) and not is_in(NOT_SLOW)):
            item.add_marker(pytest.mark.slow)
        earlier_cases[name] += 1
