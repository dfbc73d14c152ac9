"""Searches the entries, in English and in the language of a message catalogue at once."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import gcd

from lifelab.library.entry import Entry
from lifelab.library.lookup import GROUPS, entries
from lifelab.messages import Message

_HIRAGANA = range(ord("ぁ"), ord("ゖ") + 1)
_AS_KATAKANA = {code: code - ord("ぁ") + ord("ァ") for code in _HIRAGANA}

# These match whole or not at all, so that p3 does not find period 30, nor c/5 the speed 2c/5.
_PERIOD = re.compile(r"(?:(?<![a-z0-9])(?:period|p)|周期)[ :=-]*(\d+)(?![a-z0-9])|(\d+) ?周期")
_SPEED = re.compile(r"(?<![a-z0-9])(?:\(?(\d{1,9}), ?(\d{1,9})\)?|(\d{0,9}))c ?/ ?(\d{1,9})(?!\d)")
_NUMBER = re.compile(r"\d+(?:,\d{3})*")
_WHOLE = re.compile(r"p?\d+|[\d,]*c/\d+")


def search(text: str, catalogue: Mapping[str, str] | None = None) -> list[Entry]:
    """The entries that match every word of `text`, with matches by name first."""
    words = [word if _WHOLE.fullmatch(word) else _fold(word) for word in _spelt_out(text).split()]
    ranks = {entry: _rank(entry, _fold(text), words, catalogue or {}) for entry in entries()}
    found = {entry: rank for entry, rank in ranks.items() if rank is not None}
    return sorted(found, key=found.__getitem__)


def _rank(entry: Entry, whole: str, words: list[str], catalogue: Mapping[str, str]) -> int | None:
    def spellings(texts: Iterable[str]) -> list[str]:
        messages = [text for text in texts if isinstance(text, Message)]
        return [*texts, *(message.localised(catalogue) for message in messages)]

    names = spellings([entry.name, entry.id, *entry.aliases])
    if whole in map(_fold, names):
        return 0
    codes = {_fold(code) for code in (*entry.apgcodes, entry.rule, entry.rule.partition(":")[0])}
    codes |= {f"p{entry.period}"} if entry.period else set()
    facts = spellings([GROUPS[entry.group], *entry.facts])
    missing = [word for word in words if word not in codes]
    for rank, texts in enumerate((names, facts, spellings([entry.description])), 1):
        missing = [word for word in missing if not any(_holds(text, word) for text in texts)]
        if not missing:
            return rank
    return None


def _holds(text: str, word: str) -> bool:
    return word in (_whole_words(text) if _WHOLE.fullmatch(word) else _fold(text))


@lru_cache(maxsize=4096)
def _whole_words(text: str) -> set[str]:
    numbers = (number.replace(",", "") for number in _NUMBER.findall(text))
    return {*numbers, *filter(_WHOLE.fullmatch, _spelt_out(text).split())}


def _spelt_out(text: str) -> str:
    """The text with each period as p30 and each speed in its lowest terms, as words apart."""

    def speed(match: re.Match[str]) -> str:
        far, near = sorted((int(match[1] or match[3] or 1), int(match[2] or 0)), reverse=True)
        common = gcd(far, near, int(match[4])) or 1
        far, near, period = far // common, near // common, int(match[4]) // common
        cells = f"{far},{near}" if 0 < near < far else far if far > 1 else ""
        return f" {cells}c/{period} "

    plain = _SPEED.sub(speed, unicodedata.normalize("NFKC", text).casefold())
    return _PERIOD.sub(lambda match: f" p{match[1] or match[2]} ", plain)


@lru_cache(maxsize=4096)
def _fold(text: str) -> str:
    """Normalise text for matching: ignore case, width, kana, accents and punctuation."""
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    composed = unicodedata.normalize("NFC", unaccented)
    return re.sub(r"[\W_]+", "", composed.casefold().translate(_AS_KATAKANA))
