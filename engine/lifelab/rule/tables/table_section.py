"""Reads `@TABLE`: three settings, then variables and rows."""

import re
from collections import Counter

from lifelab.messages import Message
from lifelab.regex import regex
from lifelab.rule.tables import neighbourhoods
from lifelab.rule.tables.neighbourhoods import Neighbourhood
from lifelab.rule.tables.rows import Row, Rows, States
from lifelab.rule.tables.section import Section, leading_number

_SETTING = regex(r"(?i)(n_states|neighbou?rhood|symmetries)\s*[:=]\s*(.*)", re.ASCII)
_VARIABLE = regex(r"(?i)var\s+([^\s={},;:@]+)(.*)")
_MEMBER = regex(r"[^\s={},;]+")
_ENTRY = regex(r"[^\s,;]+")
_DIGITS = regex(r"[0-9]{2}")  # of a row that has no commas
_MARGOLUS = regex(r"(?i)margolus|square4")


def read_table(section: Section) -> Rows:
    return _Reader(section).read()


class _Reader:
    """What has been declared so far."""

    def __init__(self, section: Section) -> None:
        self.section = section
        self.states = 0
        self.neighbourhood: Neighbourhood | None = None
        self.symmetry = ""
        self.variables: dict[str, list[int]] = {}
        self.sets: dict[str, States] = {}  # of the variables, and of the numbers that were met
        self.rows: list[Row] = []

    def read(self) -> Rows:
        for statement in self.section.statements():
            if found := _SETTING.match(statement):
                self._set(found[1].lower(), found[2])
            elif found := _VARIABLE.match(statement):
                self._declare(found[1], _MEMBER.findall(found[2]))
            else:
                self._add_row(statement)
        return Rows(self.states, self._settled(), self.symmetry, self.rows)

    def _set(self, setting: str, value: str) -> None:
        before = self.states, self.neighbourhood
        if setting == "n_states":
            self.states = self.section.state_count(value)
            self.section.rewrite(f"n_states:{self.states}")
        elif setting == "symmetries":
            self.symmetry = value.lower()  # as in Golly, the last one holds for all the rows
            self.section.rewrite(f"symmetries:{self.symmetry}")
            if not self.neighbourhood:
                raise self.section.error(Message("neighborhood: must come before symmetries:"))
        else:
            self.neighbourhood = self._neighbourhood(value)
            self.section.rewrite(f"neighborhood:{self.neighbourhood.name}")
        if self.sets and before != (self.states, self.neighbourhood):
            raise self.section.error(
                Message("{setting}: cannot change after a variable or a row", setting=setting)
            )
        if self.neighbourhood and (self.symmetry or setting == "symmetries"):
            self._check_symmetry(self.neighbourhood)

    def _neighbourhood(self, name: str) -> Neighbourhood:
        if neighbourhood := neighbourhoods.named(name):
            return neighbourhood
        if name.lower().startswith("triangular"):
            reason = Message("Lifelab does not run triangular grids")
        elif _MARGOLUS.match(name):
            reason = Message("Lifelab does not run Margolus neighbourhoods")
        else:
            reason = Message(
                "the neighborhood is Moore, vonNeumann, hexagonal or oneDimensional, not “{text}”",
                text=name[:40],
            )
        raise self.section.error(reason)

    def _check_symmetry(self, neighbourhood: Neighbourhood) -> None:
        if self.symmetry not in neighbourhood.symmetries:
            raise self.section.error(
                Message(
                    "“{text}” is not among the symmetries of {neighbourhood}: {symmetries}",
                    text=self.symmetry[:40],
                    neighbourhood=neighbourhood.name,
                    symmetries=", ".join(neighbourhood.symmetries),
                )
            )

    def _settled(self) -> Neighbourhood:
        """The neighbourhood, once all three settings are known."""
        if self.states and self.neighbourhood and self.symmetry:
            return self.neighbourhood
        missing = "symmetries" if self.neighbourhood else "neighborhood"
        raise self.section.error(
            Message(
                "a table begins with n_states:, neighborhood: and symmetries:, "
                "and {setting}: is missing",
                setting=missing if self.states else "n_states",
            )
        )

    def _declare(self, name: str, members: list[str]) -> None:
        self._settled()
        if not members:
            raise self.section.error(Message("variable {name} has no states", name=name[:40]))
        values: list[int] = []
        states = 0
        for member in members:
            if new := self._states(member) & ~states:
                ordered = self.variables.get(member) or [self._state(member)]
                values += [state for state in ordered if (new >> state) & 1]
                states |= new
        self.variables[name], self.sets[name] = values, states
        self.section.rewrite(f"var {name}={{{','.join(members)}}}")

    def _add_row(self, statement: str) -> None:
        width = len(self._settled().ring) + 2
        entries, separator = _ENTRY.findall(statement), ","
        if self.states <= 10 and "," not in statement and _DIGITS.match(statement):
            entries, separator = list(entries[0]), "," if self.variables else ""
        if len(entries) < width:
            raise self.section.error(
                Message(
                    "a row of this table has {width} entries, and “{text}” has {count}",
                    width=width,
                    text=statement[:40],
                    count=len(entries),
                )
            )
        *inputs, output = entries = entries[:width]  # as in Golly, the rest is a comment
        text = self.section.rewrite(separator.join(entries))
        counts = Counter(filter(self.variables.__contains__, entries))
        # Golly tries the values in this order, which shows where two turns of a row disagree.
        names = sorted((name for name in counts if counts[name] > 1), reverse=True)
        bound = {name: self.variables[name] for name in names}
        sets = tuple(entry if entry in bound else self._states(entry) for entry in inputs)
        result = output if output in bound else self._output(output)
        self.rows.append(Row(self.section.line, text, sets, result, bound))

    def _states(self, entry: str) -> States:
        if entry not in self.sets:
            self.sets[entry] = 1 << self._state(entry)
        return self.sets[entry]

    def _output(self, entry: str) -> int:
        state, *others = self.variables.get(entry) or [self._state(entry)]
        if others:
            raise self.section.error(
                Message(
                    "variable {name} is the row's result, so it must also be one of its inputs",
                    name=entry[:40],
                )
            )
        return state

    def _state(self, entry: str) -> int:
        if (state := leading_number(entry)) is None:
            raise self.section.error(
                Message("“{text}” is neither a state nor a variable from above", text=entry[:40])
            )
        if state >= self.states:
            raise self.section.no_such_state(state, self.states)
        return state
