"""Searches the entries, in English and in the language of a message catalogue at once."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from lifelab.library.entry import Entry
from lifelab.library.lookup import GROUPS, entries
from lifelab.messages import Message

_HIRAGANA = range(ord("ぁ"), ord("ゖ") + 1)
_AS_KATAKANA = {code: code - ord("ぁ") + ord("ァ") for code in _HIRAGANA}


def search(text: str, catalogue: Mapping[str, str] | None = None) -> list[Entry]:
    """The entries that match every word of `text`, with matches by name first."""
    words = [_fold(word) for word in text.split()]
    ranks = {entry: _rank(entry, words, catalogue or {}) for entry in entries()}
    found = {entry: rank for entry, rank in ranks.items() if rank is not None}
    return sorted(found, key=found.__getitem__)


def _rank(entry: Entry, words: list[str], catalogue: Mapping[str, str]) -> int | None:
    def spellings(*messages: Message) -> list[str]:
        return [_fold(text) for each in messages for text in (each, each.localised(catalogue))]

    names = [*spellings(entry.name), *map(_fold, (entry.id, *entry.aliases))]
    facts = [*spellings(GROUPS[entry.group]), _fold(entry.discoverer or "")]
    # A number or a code matches whole or not at all, so that "p3" does not find period 30.
    numbers = (entry.year, entry.period, entry.period and f"p{entry.period}")
    codes = {_fold(str(code)) for code in (*numbers, *entry.apgcodes, entry.rule) if code}

    if "".join(words) in names:
        return 0
    texts = []
    for rank, more in enumerate((names, facts, spellings(entry.description)), 1):
        texts += more
        if all(word in codes or any(_holds(text, word) for text in texts) for word in words):
            return rank
    return None


def _holds(text: str, word: str) -> bool:
    return word in text and not re.fullmatch(r"p?\d+", word)


@lru_cache(maxsize=4096)
def _fold(text: str) -> str:
    """Normalise text for matching: ignore case, width, kana, accents and punctuation."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    composed = unicodedata.normalize("NFC", unaccented)
    return re.sub(r"[\W_]+", "", composed.casefold().translate(_AS_KATAKANA))
