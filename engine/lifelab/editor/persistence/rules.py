"""The rule tables that the page has been given, which a pattern may then name without a file.

rule/NAME/   JSON: when it was given, and the text of its `.rule` file
"""

import json
import time
from contextlib import suppress

from lifelab.editor.persistence.storage import Storage
from lifelab.editor.protocol import Reading
from lifelab.editor.workspace.workspace import Workspace
from lifelab.errors import RuleError
from lifelab.formats import RuleBook
from lifelab.formats.definitions import matching_name
from lifelab.rule import Rule, Transition

# Past either, the oldest are forgotten. Each work still has a copy of the rules that it uses.
KNOWN_RULES = 200
KNOWN_CHARACTERS = 8 << 20

PREFIX = "rule/"


class KnownRules:
    """A name stands for the last `.rule` file that was given under it or, failing that, the first
    table that came with a pattern. None is compiled until it is used."""

    def __init__(self, workspace: Workspace, storage: Storage) -> None:
        self._workspace, self._storage = workspace, storage
        self._definitions: dict[str, str] = {}  # by name, oldest first

    @property
    def names(self) -> list[str]:
        return sorted(self._definitions, key=str.casefold)

    def definition(self, name: str) -> str | None:
        """The text of the `.rule` file, which `Rule.parse` reads."""
        return self._definitions.get(matching_name(name, self._definitions) or "")

    def book(self) -> RuleBook:
        """For reading a pattern, which may also name the open work's table."""
        own = self._workspace.rule.transition
        return RuleBook(
            lambda name: self.definition(name) or (name == own.spelling and own.definition) or None
        )

    def parse(self, text: str) -> Rule:
        """As `Rule.parse`, with these names too. The open work's rule keeps its own."""
        return self.book()._replace(current=self._workspace.rule.transition).parse(text)

    def remember(self, table: Transition, *, replace: bool) -> None:
        """Without `replace`, a name that means something already goes on meaning that."""
        name, definition = table.spelling, table.definition
        if not definition or (not replace and self._is_taken(name)):
            return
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

    def refresh(self) -> None:
        """Another tab has added to what storage has."""
        self._storage.read([PREFIX], self.take)

    def take(self, reading: Reading) -> None:
        found = []
        for key, record in reading["records"].items():
            with suppress(ValueError, TypeError, KeyError):  # one damaged record hides no other
                if key.startswith(PREFIX):
                    fields = json.loads(record)
                    found.append((float(fields["time"]), key, str(fields["definition"])))
        self._definitions = {key[len(PREFIX) : -1]: text for _, key, text in sorted(found)}

    def _is_taken(self, name: str) -> bool:
        try:
            return name in self._definitions or bool(RuleBook().parts(name))
        except RuleError:
            return False


def _key(name: str) -> str:
    """Keys are removed by their prefix, so one name's key must not be the start of another's."""
    return f"{PREFIX}{name}/"
