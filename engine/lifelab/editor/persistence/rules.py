"""The rule tables that the page has been given, which a pattern may then name without a file.

rule/NAME/   JSON: when it was given, and the text of its `.rule` file
"""

import json
import time
from collections.abc import Callable
from contextlib import suppress

from lifelab.editor.persistence.storage import Storage
from lifelab.editor.protocol import Reading
from lifelab.formats import RuleBook
from lifelab.formats.definitions import matching_name
from lifelab.rule import Rule

# Past either, the oldest are forgotten. Each work still has a copy of the rules that it uses.
KNOWN_RULES = 200
KNOWN_CHARACTERS = 8 << 20

_PREFIX = "rule/"


class KnownRules:
    """A name stands for the last table that was given under it. None is compiled until used."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._definitions: dict[str, str] = {}  # by name, oldest first

    @property
    def names(self) -> list[str]:
        return sorted(self._definitions, key=str.casefold)

    def definition(self, name: str) -> str | None:
        """The text of the `.rule` file, which `Rule.parse` reads."""
        return self._definitions.get(matching_name(name, self._definitions) or "")

    def parse(self, text: str) -> Rule:
        """As `Rule.parse`, with these names too."""
        return RuleBook(self.definition).parse(text)

    def remember(self, name: str, definition: str) -> None:
        self._definitions.pop(name, None)
        self._definitions[name] = definition
        record = json.dumps({"time": time.time(), "definition": definition})
        self._storage.write(_key(name), {_key(name): record})
        for oldest in [*self._definitions][:-1]:
            size = sum(map(len, self._definitions.values()))
            if len(self._definitions) > KNOWN_RULES or size > KNOWN_CHARACTERS:
                self.forget(oldest)

    def forget(self, name: str) -> None:
        self._definitions.pop(name, None)
        self._storage.write(_key(name), {}, [_key(name)])

    def refresh(self, then: Callable[[], object] = lambda: None) -> None:
        """Read what storage has, to which other tabs may have added."""

        def take(reading: Reading) -> None:
            found = []
            for key, record in reading["records"].items():
                with suppress(ValueError, TypeError, KeyError):  # a damaged one hides no other
                    fields = json.loads(record)
                    found.append((float(fields["time"]), key, str(fields["definition"])))
            self._definitions = {key[len(_PREFIX) : -1]: text for _, key, text in sorted(found)}
            then()

        self._storage.read([_PREFIX], take)


def _key(name: str) -> str:
    """Keys are removed by their prefix, so one name must not be the start of another's key."""
    return f"{_PREFIX}{name}/"
