"""One piece of work's whole history, as records that are added to and not rewritten.

    work/ID/log/00000 ...   chunks: the new nodes, rules and runs, and how the stacks changed
    work/ID/present         JSON: the number of chunks, and the state on screen
    work/ID/checkpoint      a chunk by itself: cells that save running again from the start

A run names its rule. One that takes long to define, such as a table, stands once under "rules",
and its runs have its number there and their grid. Likewise each version of the notes and the script
stands once under "annotations", and a snapshot has its number. Early works have only "comments".

This is stored data, and stays readable for ever: another layout needs another database.
"""

import json
from fractions import Fraction
from typing import Any, NamedTuple

from lifelab.editor.persistence.chunks import NodeTable, reading_stored_data
from lifelab.editor.protocol import Records
from lifelab.editor.workspace.history import Run, Snapshot
from lifelab.editor.workspace.work import Work
from lifelab.messages import pack, unpack
from lifelab.pattern import Pattern
from lifelab.quadtree import Box
from lifelab.render.view import Fit, Framing
from lifelab.rule import Rule

_STACKS = ("past", "future", "undone")
_LONGEST_NAME = 400  # characters, of a rule that each run spells out

# The log is compacted, in one transaction, once it is slow to read or is mostly garbage.
_MOST_CHUNKS = 1000
_LEAST_GARBAGE = 1 << 20  # bytes


def prefix(id: str) -> str:
    return f"work/{id}/"


def checkpoint_key(id: str) -> str:
    return f"{prefix(id)}checkpoint"


class Changes(NamedTuple):
    put: Records
    remove: list[str]


class Journal:
    """Knows what storage has of a work, and so what there is to add."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self._start_again()

    def _start_again(self) -> None:
        self._nodes = NodeTable()
        self._runs: dict[Run, int] = {}
        self._rules: list[tuple[str, str]] = []  # the spelling and the definition of each
        self._stacks: dict[str, list[Snapshot]] = {name: [] for name in _STACKS}
        self._annotations: dict[tuple[str, ...], int] = {}
        self._checkpoint: Pattern | None = None
        self._chunks = self.size = self.checkpoint_size = 0
        self._check_at = _LEAST_GARBAGE

    def changes(self, present: Snapshot, *, with_checkpoint: bool) -> Changes:
        """What brings storage up to date."""
        work, start = self.work, prefix(self.work.id)
        present = present._replace(comments=work.comments)
        if self._needs_compacting(present.run):
            self._start_again()
        changes = Changes({}, [] if self._chunks else [start])
        if chunk := self._next_chunk(present):
            changes.put[f"{start}log/{self._chunks:05}"] = chunk
            self._chunks, self.size = self._chunks + 1, self.size + len(chunk)
        changes.put[f"{start}present"] = json.dumps(
            {
                "chunks": self._chunks,
                "snapshot": self._dump(present),
                "furthest": present.run.furthest,
                "name": pack(work.name),
                "kind": work.kind,
                "owner": work.owner,
                "duplicate": work.is_duplicate,
                "saved_as": work.saved_as,
            }
        )
        nearest = present.run.nearest(present.generation)
        if with_checkpoint and nearest is not present.run.start and nearest is not self._checkpoint:
            table = NodeTable()
            header = {"run": self._runs[present.run], "generation": nearest.generation}
            chunk = table.write({**header, "tree": table.add(nearest.tree)})
            changes.put[checkpoint_key(work.id)] = chunk
            self._checkpoint, self.checkpoint_size = nearest, len(chunk)
        return changes

    @staticmethod
    def read(id: str, records: Records) -> tuple["Journal", Snapshot]:
        with reading_stored_data():
            fields = json.loads(records[f"{prefix(id)}present"])
            work = Work(unpack(fields["name"]), (), fields["kind"], fields["owner"], id)
            work.is_duplicate, work.saved_as = fields["duplicate"], fields["saved_as"]
            journal, runs = Journal(work), list[Run]()
            for number in range(fields["chunks"]):
                journal._replay(_as_bytes(records[f"{prefix(id)}log/{number:05}"]), runs)
            for name, stack in journal._stacks.items():
                getattr(work.history, name).extend(stack)
            present = _snapshot(fields["snapshot"], runs, [*journal._annotations])
            if present.comments is not None:
                work.comments = present.comments
            present.run.furthest = fields["furthest"]
            if checkpoint := records.get(checkpoint_key(id)):
                journal._read_checkpoint(_as_bytes(checkpoint), runs)
            return journal, present

    def _needs_compacting(self, current: Run) -> bool:
        if self._nodes.size > self._check_at:
            self._check_at = self._nodes.size + _LEAST_GARBAGE
            if self._nodes.size > 2 * self.work.history.bytes(current) + _LEAST_GARBAGE:
                return True
        return self._chunks >= _MOST_CHUNKS

    def _next_chunk(self, present: Snapshot) -> bytes | None:
        header: dict[str, object] = {}
        stored_rules, stored_annotations = len(self._rules), len(self._annotations)
        new_runs = self._add_run(present.run)
        self._dump(present)  # so that its comments are in this chunk
        for name, stored in self._stacks.items():
            stack: list[Snapshot] = getattr(self.work.history, name)
            kept = min(len(stored), len(stack))
            while kept and stored[kept - 1] is not stack[kept - 1]:
                kept -= 1
            if (kept, kept) != (len(stored), len(stack)):
                stored[kept:] = added = stack[kept:]
                new_runs += [run for snapshot in added for run in self._add_run(snapshot.run)]
                header[name] = [kept, [self._dump(snapshot) for snapshot in added]]
        if new_rules := self._rules[stored_rules:]:
            header["rules"] = new_rules
        if new_annotations := [*self._annotations][stored_annotations:]:
            header["annotations"] = [pack([*comments]) for comments in new_annotations]
        return self._nodes.write(header | {"runs": new_runs}) if header or new_runs else None

    def _add_run(self, last: Run) -> list[list[object]]:
        """Those of a run and its earlier runs that are new, earliest first."""
        missing = []
        for run in last.lineage():
            if run in self._runs:
                break
            missing.append(run)
        added: list[list[object]] = []
        for run in reversed(missing):
            self._runs[run] = len(self._runs)
            tree, earlier = self._nodes.add(run.tree), run.earlier and self._runs[run.earlier]
            rule = self._add_rule(run.rule)
            added.append([tree, rule, run.generation, run.size, earlier, run.is_drawn])
        return added

    def _add_rule(self, rule: Rule) -> str | list[object]:
        text = rule.spelling, rule.transition.definition
        if not rule.transition.definition and len(rule.spelling) <= _LONGEST_NAME:
            return str(rule)
        if text not in self._rules:
            self._rules.append(text)
        return [self._rules.index(text), str(rule.grid or "")]

    def _rule(self, stored: str | list[Any]) -> Rule:
        if isinstance(stored, str):
            return Rule.parse(stored)
        number, grid = stored
        spelling, definition = self._rules[number]
        return Rule.parse(f"{spelling}:{grid}\n{definition}")

    def _dump(self, snapshot: Snapshot) -> list[object]:
        run, generation, selection, framing, comments = snapshot
        fields = [self._runs[run], generation, selection, framing and _dump_framing(framing)]
        if comments is None:
            return [*fields]
        return [*fields, self._annotations.setdefault(comments, len(self._annotations))]

    def _replay(self, chunk: bytes, runs: list[Run]) -> None:
        header = self._nodes.read(chunk)
        self._chunks, self.size = self._chunks + 1, self.size + len(chunk)
        self._rules += map(tuple, header.get("rules", ()))
        for tree, rule, generation, size, earlier, is_drawn in header["runs"]:
            before = None if earlier is None else runs[earlier]
            run = Run(self._nodes.tree(tree), self._rule(rule), generation, size, before, is_drawn)
            self._runs[run] = len(runs)
            runs.append(run)
        for comments in header.get("annotations", ()):
            self._annotations[(*unpack(comments),)] = len(self._annotations)
        annotations = [*self._annotations]
        for name in header.keys() & _STACKS:
            kept, added = header[name]
            self._stacks[name][kept:] = [_snapshot(fields, runs, annotations) for fields in added]
        if "comments" in header:
            self.work.comments = tuple(unpack(header["comments"]))

    def _read_checkpoint(self, chunk: bytes, runs: list[Run]) -> None:
        table = NodeTable()
        header = table.read(chunk)
        run = runs[header["run"]]
        self._checkpoint = Pattern(table.tree(header["tree"]), run.rule, header["generation"])
        self.checkpoint_size = len(chunk)
        run.add_checkpoint(self._checkpoint)


def _dump_framing(framing: Framing) -> list[object]:
    (x, y), zoom, fit = framing
    ratios = [number.as_integer_ratio() for number in (x, y, zoom)]
    return [*ratios, fit and [fit.box, fit.largest.as_integer_ratio()]]


def _snapshot(fields: list[Any], runs: list[Run], annotations: list[tuple[str, ...]]) -> Snapshot:
    run, generation, selection, framing, *annotation = fields
    comments = annotations[annotation[0]] if annotation else None
    if framing:
        x, y, zoom, fit = framing
        fit = fit and Fit(Box(*fit[0]), Fraction(*fit[1]))
        framing = Framing((Fraction(*x), Fraction(*y)), Fraction(*zoom), fit)
    return Snapshot(runs[run], generation, selection and Box(*selection), framing, comments)


def _as_bytes(record: str | bytes) -> bytes:
    if isinstance(record, str):
        raise TypeError
    return record
