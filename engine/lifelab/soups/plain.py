"""Searches and their hauls as data for JSON, which the page passes to workers and stores."""

from collections import Counter
from time import perf_counter
from typing import Any

from lifelab.soups.batch import Search, search_batch
from lifelab.soups.haul import Haul, Lifespan, SoupId


def pack_search(search: Search) -> list[str]:
    """The arguments of `Search.checked`."""
    return [search.rule.definition, search.symmetry, search.seed]


def pack_haul(haul: Haul) -> dict[str, Any]:
    """For a haul of one seed."""
    longest = [[each.soup.number, each.least, each.most] for each in haul.contenders]
    return haul.to_dict() | {"longest": longest}


def unpack_haul(search: Search, data: dict[str, Any]) -> Haul:
    def soup(number: int) -> SoupId:
        return SoupId(int(number), search.seed)

    return Haul(
        search.rule,
        search.symmetry,
        int(data["soups"]),
        Counter({code: int(data["census"][code]) for code in data["census"]}),
        {code: soup(data["first_soup"][code]) for code in data["census"]},
        tuple(map(soup, data["unsettled"])),
        tuple(Lifespan(soup(n), int(least), int(most)) for n, least, most in data["longest"]),
    )


def run_batch(search: list[str], start: int, stop: int, record: int) -> dict[str, Any]:
    """What a worker of the page is called for. It measures a soup that may outlive the record."""
    began = perf_counter()
    haul = search_batch(Search.checked(*search), range(start, stop))
    return {"seconds": perf_counter() - began, "haul": pack_haul(haul.narrowed(record))}
