"""Classic patterns by name.

Cells, discoverers and years come from the Life Lexicon, by Stephen Silver, Dave Greene and
David Bell. The descriptions are our own.
"""

from lifelab.library.entry import Entry
from lifelab.library.searching import search
from lifelab.library.shelves import GROUPS, by_apgcode, entries, find, in_group

__all__ = ["GROUPS", "Entry", "by_apgcode", "entries", "find", "in_group", "search"]
