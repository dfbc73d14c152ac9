"""Classic patterns by name.

Cells, discoverers and years come from the Life Lexicon, by Stephen Silver, Dave Greene and
David Bell, or are built from those by `constructions/`. The descriptions are our own.
"""

from lifelab.library.entry import Entry
from lifelab.library.lookup import GROUPS, by_apgcode, classics, entries, find, in_group
from lifelab.library.searching import search

__all__ = ["GROUPS", "Entry", "by_apgcode", "classics", "entries", "find", "in_group", "search"]
