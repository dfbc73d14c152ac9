"""`lifelab search`: the haul of some soups, as a table or as JSON."""

import json
import os
import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager

from lifelab.analysis.objects import common_name
from lifelab.cli import files
from lifelab.cli.terminal import printable, say
from lifelab.soups.batch import Search
from lifelab.soups.haul import Haul
from lifelab.soups.progress import progress_bar
from lifelab.soups.searching import hauls

_INTERRUPTED = 130
_LISTED_UNSETTLED = 20


def search(
    count: int, start: int, seed: str, rule: str, symmetry: str, workers: int | None, as_json: bool
) -> int:
    book, rule = files.with_rule_file(files.rule_book(os.curdir, markings=True, folders=[]), rule)
    soups = Search.checked(book.parse(rule), symmetry, seed)
    haul = Haul(soups.rule, soups.symmetry)
    parts = hauls(soups, range(start, start + count), workers)
    with _deferred_interrupt() as interrupts, progress_bar(count, None) as show, closing(parts):
        for part in parts:
            haul += part
            show(haul)
            if interrupts:
                break
    files.save(json.dumps(haul.to_dict()) + "\n" if as_json else _as_table(haul, soups))
    if haul.soups < count:
        say(f"stopped after {haul.soups:,} soups; --start {start + haul.soups} goes on from there")
    return _INTERRUPTED if interrupts else 0


@contextmanager
def _deferred_interrupt() -> Iterator[list[int]]:
    """Only note the first Ctrl-C, so that the batch in hand is finished. A second is obeyed."""
    interrupts: list[int] = []
    previous = signal.getsignal(signal.SIGINT)

    def note(number: int, _: object) -> None:
        interrupts.append(number)
        signal.signal(signal.SIGINT, previous)

    if previous is not signal.SIG_IGN:  # as it is in a background job
        signal.signal(signal.SIGINT, note)
    try:
        yield interrupts
    finally:
        signal.signal(signal.SIGINT, previous)


def _as_table(haul: Haul, soups: Search) -> str:
    """The rarest objects come last, where they stay on the screen."""
    rows = [("count", "first soup", "object")] + [
        (f"{count:,}", str(haul.first_soup[code]), f"{code}  {common_name(code) or ''}".rstrip())
        for code, count in reversed(haul.rarest_first())
    ]
    counts, firsts = (max(len(row[column]) for row in rows) for column in (0, 1))
    lines = [f"{count:>{counts}}  {first:>{firsts}}  {name}" for count, first, name in rows]
    lines += [
        "",
        f"{haul.soups:,} soups of {soups.rule}, symmetry {soups.symmetry}, seed {soups.seed}: "
        f"{haul.census.total():,} objects of {len(haul.census):,} kinds",
    ]
    for soup, lifespan, _ in haul.narrowed().contenders:
        lines.append(f"Longest-lived: soup {soup.number}, {lifespan:,} generations")
    if unsettled := haul.unsettled:
        listed = ", ".join(map(str, unsettled[:_LISTED_UNSETTLED]))
        more = len(unsettled) - _LISTED_UNSETTLED
        lines.append(f"Unsettled: {listed}" + (f" and {more:,} more" if more > 0 else ""))
    return "".join(f"{printable(line)}\n" for line in lines)
