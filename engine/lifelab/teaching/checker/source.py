"""Loading a learner's file: what it defines, whatever else it does as it runs."""

import ast
import builtins
import inspect
import linecache
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from types import CodeType, ModuleType
from typing import Any

from lifelab.teaching.checker import candidates, programs
from lifelab.teaching.checker.candidates import Candidate
from lifelab.teaching.checker.containment import OverrunError, streams, watchdog

FILE = "your_code.py"
PROGRAM = "__main__"  # the name of the whole file, as a candidate

_MODULE = "your_code"
_READS_INPUT = {"input", "stdin", "fileinput", "open"}
# An online judge imports these, and all their names, for a `class Solution`.
_JUDGES_MODULES = ("collections", "copy", "functools", "itertools", "math")


class Source:
    """A file's candidates. `error` is the first thing that went wrong outside its functions."""

    def __init__(self, text: str) -> None:
        self.error: BaseException | None = None
        self.candidates: list[Candidate] = []
        self._undefined: set[str] = set()
        text = text.removeprefix("\ufeff")
        linecache.cache[FILE] = len(text), None, text.splitlines(keepends=True), FILE
        try:
            self._code = compile(text, FILE, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            self.error = error
            return
        names = candidates.names_in(self._code)
        self._builtins = _builtins(for_judge="Solution" in names)
        self.candidates = _with_distinct_names(_defined_in(self._load(text)))
        if names & _READS_INPUT:
            ways = [programs.conventions(PROGRAM, self._run)]
            self.candidates.insert(0, Candidate(PROGRAM, lambda exercise: ways, FILE))

    def _load(self, text: str) -> dict[str, Any]:
        """A statement at a time, so that a demonstration may fail, ask for input or never end."""
        names = vars(module := ModuleType(_MODULE))
        names["__builtins__"], sys.modules[_MODULE] = self._builtins, module
        future = self._code.co_flags & import_module("__future__").annotations.compiler_flag
        for statement in _statements(text):
            code = compile(ast.Module([statement], []), FILE, "exec", future, dont_inherit=True)
            try:
                with streams(), watchdog(FILE):
                    exec(code, names)
            except (Exception, SystemExit, OverrunError) as error:
                if self.error is None:
                    self.error, self._undefined = error, set(code.co_names)
        return names

    def explains(self, later: BaseException) -> bool:
        """Whether an error is only for want of a name that the failed statement was to define."""
        return isinstance(later, NameError) and later.name in self._undefined

    def _run(self, given: str) -> str:
        with streams(given) as output:
            _run_as_main(self._code, self._builtins)
        return output.text


def _statements(text: str) -> Iterator[ast.stmt]:
    """`import pygame, copy` is two, so that a missing module takes no other with it."""
    for statement in ast.parse(text, FILE).body:
        if isinstance(statement, ast.Import):
            yield from (ast.copy_location(ast.Import([one]), statement) for one in statement.names)
        else:
            yield statement


def _run_as_main(code: CodeType, available: dict[str, Any]) -> None:
    arguments, sys.argv = sys.argv, [FILE]
    try:
        exec(code, {"__name__": "__main__", "__builtins__": available})
    except SystemExit as stop:
        if stop.code:
            raise
    finally:
        sys.argv = arguments


def _builtins(for_judge: bool) -> dict[str, Any]:
    names: dict[str, Any] = {"xrange": range} if for_judge else {}
    for module in map(import_module, ("typing", *(_JUDGES_MODULES if for_judge else ()))):
        names |= {module.__name__: module} | {
            name: value
            for name, value in vars(module).items()
            if name in getattr(module, "__all__", [name])
        }
    if for_judge:
        names["copy"] = import_module("copy")  # the module, and not its function
    else:
        names = {name: names[name] for name in ("List", "Optional", "Tuple", "Set", "Dict")}
    return names | vars(builtins) | {"input": lambda prompt="": input(), "open": _open}


def _open(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
    """Contest programs read their input with `open(0)`."""
    if file in (0, "/dev/stdin"):
        return sys.stdin.buffer if "b" in mode else sys.stdin
    return open(file, mode, *arguments, **options)  # noqa: PTH123


def _defined_in(names: dict[str, Any]) -> list[Candidate]:
    found = []
    for name, value in list(names.items()):
        if callable(value) and getattr(value, "__module__", None) == _MODULE:
            if inspect.isclass(value):
                found += [method for method in candidates.of_class(value) if method.file == FILE]
            else:
                found += candidates.of_function(name, value)
    return found


def _with_distinct_names(found: list[Candidate]) -> list[Candidate]:
    counts = Counter(candidate.name for candidate in found)
    return [
        replace(candidate, name=f"{candidate.owner.__name__}.{candidate.name}")
        if candidate.owner and counts[candidate.name] > 1
        else candidate
        for candidate in found
    ]
