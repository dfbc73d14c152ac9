"""Which of a learner's functions is the next-state function, and how it is called: by trying."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from types import CodeType
from typing import Any

from lifelab.teaching.checker.containment import OverrunError, watchdog
from lifelab.teaching.checker.conventions import (
    ARRAY,
    CELL_LIST,
    LISTS,
    Convention,
    arities,
    conventions,
    takes,
)
from lifelab.teaching.checker.exercise import Exercise, Matrix, blank, places
from lifelab.teaching.checker.trials import Trial, attempt, rows_of

_PROBES = (5, 7), (7, 5), (6, 6)
# Names only break ties between functions that behave alike.
_STEP_WORDS = re.compile("next|step|gen|evol|tick|advance|update|life|solve|iter", re.I)
_OTHER_WORDS = re.compile("play|run|main|loop|print|show|draw|display|count|neighb|test", re.I)
# The names that exercises set, with their numbers of arguments.
_ASKED_FOR = {"next_state": 1, "next_generation": 1, "get_generation": 2}


@dataclass(frozen=True)
class Candidate:
    """A function, a method or a program. `ways` are its conventions, for each form of board."""

    name: str
    ways: Callable[[Exercise], Iterable[list[Convention]]]
    file: str | None = None
    owner: type | None = None  # a method's class
    uses: frozenset[str] = frozenset()  # the names in its code
    arity: int = 1

    @property
    def names(self) -> tuple[str, ...]:
        """What it can be picked by."""
        if self.owner is None:
            return (self.name,)
        return self.name, self.owner.__name__, f"{self.owner.__name__}.{self.name}"


@dataclass(frozen=True)
class Choice:
    """A candidate, a way to call it, and how that went on a few soups."""

    candidate: Candidate
    convention: Convention
    probes: list[Trial]
    lines_reached: int

    @property
    def passed(self) -> bool:
        return all(trial.passed for trial in self.probes)

    @property
    def overran(self) -> bool:
        return isinstance(self.probes[-1].error, OverrunError)

    @property
    def computes(self) -> bool:
        """Whether it makes a new matrix of cells, as a starter, a copier or a printer does not."""
        return any(t.answer not in (None, t.given, blank(t.given)) for t in self.probes)

    @property
    def merit(self) -> tuple[float, ...]:
        answered = [(trial, answer) for trial in self.probes if (answer := trial.answer)]
        return (
            sum(trial.passed for trial in self.probes),
            self.computes,
            len(answered),
            sum(got[y][x] == t.expected[y][x] for t, got in answered for y, x in places(got)),
            any(trial.got for trial in self.probes),
            self.lines_reached,
        )


def of_function(name: str, function: Any) -> list[Candidate]:
    counts = arities(function)
    ways = partial(conventions, name + "({})", function, counts)
    return [_candidate(name, function, ways, counts, None)] if counts else []


def of_class(owner: type, instance: object = None) -> list[Candidate]:
    """Its public methods. Each call gets a new instance, unless one is given."""
    found = []
    for name in dict.fromkeys(name for base in owner.__mro__ for name in vars(base)):
        method: Any = getattr(owner, name, None)
        if name.startswith("_") or not inspect.isfunction(inspect.unwrap(_unbound(method))):
            continue
        has_self = inspect.isfunction(inspect.getattr_static(owner, name))
        if instance is None and not takes(owner, 0) and takes(method, has_self):
            counts, spelling = arities(owner), f"{owner.__name__}({{}}).{name}()"
            target = partial(_step_of_new_instance, owner, name)
        elif instance is not None or takes(owner, 0):
            # A method that lacks `self` is tried too, so that the report can say so.
            counts = arities(method, has_self) or (arities(method) if _lacks_self(method) else [])
            spelling = f"{owner.__name__}().{name}({{}})"
            target = partial(_call_method, owner if instance is None else lambda: instance, name)
        else:
            continue
        if counts:
            ways = partial(conventions, spelling, target, counts)
            found.append(_candidate(name, method, ways, counts, owner))
    return found


def _unbound(method: Any) -> Any:
    return getattr(method, "__func__", method)


def _lacks_self(method: Any) -> bool:
    return inspect.isfunction(method) and method.__code__.co_varnames[:1] != ("self",)


def _call_method(make: Callable[[], object], name: str, *arguments: object) -> object:
    return getattr(make(), name)(*arguments)


def _step_of_new_instance(owner: type, name: str, *arguments: object) -> object:
    """For a class that is made from a board: the result, or else where the board was kept."""
    game = owner(*arguments)
    boards = [rows_of(value) or value for value in arguments if not isinstance(value, int)]
    kept = [key for key, value in vars(game).items() if (rows_of(value) or value) == boards[0]]
    result = getattr(game, name)()
    if result is None or isinstance(result, owner):
        return getattr(result or game, kept[0]) if kept else None
    return result


def _candidate(
    name: str, function: Any, ways: Any, counts: list[int], owner: type | None
) -> Candidate:
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        return Candidate(name, ways, owner=owner, arity=counts[0])
    return Candidate(name, ways, code.co_filename, owner, names_in(code) - {name}, counts[0])


def names_in(code: CodeType) -> frozenset[str]:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return frozenset(code.co_names).union(*map(names_in, inner))


def choose(candidates: Sequence[Candidate], exercise: Exercise) -> Choice:
    """The one that was asked for, unless it is untouched. Or else the one nearest to right."""
    helpers = frozenset(chain.from_iterable(candidate.uses for candidate in candidates))

    def is_asked_for(candidate: Candidate) -> bool:
        if candidate.owner and candidate.owner.__name__ == "Solution":
            return candidate.arity == 1 and candidate.name not in helpers and _hint(candidate) >= 0
        return candidate.arity == _ASKED_FOR.get(candidate.name)

    def likelihood(candidate: Candidate) -> tuple[int, ...]:
        is_method = candidate.owner is not None
        is_outermost = candidate.name not in helpers
        is_asked = is_asked_for(candidate)
        return is_asked, is_asked and is_method, _hint(candidate), is_outermost, is_method

    # The likeliest come first, so that a driver loop is seldom run at all.
    choices = []
    for candidate in sorted(candidates, key=likelihood)[::-1]:
        choice = best_way(candidate, exercise)
        if choice.passed or len(candidates) == 1:
            return choice
        is_attempt = choice.computes or _reads_cells(choice, exercise)
        if is_attempt and is_asked_for(candidate):
            return choice
        stops = choice.probes[-1].error is not None
        promise = 2 * is_attempt + 2 * _hint(candidate) + stops - 2 * (candidate.arity > 1)
        choices.append(((choice.computes and _hint(candidate) >= 0, promise, choice.merit), choice))
    return max(choices, key=lambda ranked: ranked[0])[1]


def _hint(candidate: Candidate) -> int:
    if _OTHER_WORDS.search(candidate.name):
        return -1
    return int(bool(_STEP_WORDS.search(candidate.name)))


def _reads_cells(choice: Choice, exercise: Exercise) -> bool:
    """An untouched starter measures the matrix, but never looks into a row."""
    looks = []

    class Row(list[int]):
        def __getitem__(self, index: Any) -> Any:
            looks.append(index)
            return super().__getitem__(index)

        def __iter__(self) -> Iterator[int]:
            looks.append(None)
            return super().__iter__()

    def spied_on(matrix: Matrix) -> object:
        choice.convention.function(list(map(Row, matrix)))
        return []

    if choice.convention.form is not LISTS or choice.overran:
        return True
    with watchdog(choice.candidate.file):
        attempt(spied_on, exercise, choice.probes[0].given)
    return bool(looks)


def best_way(candidate: Candidate, exercise: Exercise) -> Choice:
    """Lists, if it can take them: `matrix.copy()` is a mistake that an array would hide."""
    forms = (_best_of(candidate, ways, exercise) for ways in candidate.ways(exercise))
    best = with_lists = next(forms)
    if best.passed or not _may_want_another_form(best):
        return best
    for choice in forms:
        if choice.passed:
            return choice
        does_more = choice.computes or choice.lines_reached > with_lists.lines_reached
        if choice.convention.form is CELL_LIST:  # which is also a matrix of two columns
            does_more = choice.computes and with_lists.probes[0].error is not None
        if (does_more and choice.merit > best.merit) or _is_meant(choice, with_lists):
            best = choice
    return best


def _best_of(candidate: Candidate, ways: list[Convention], exercise: Exercise) -> Choice:
    choices = []
    for convention in ways:
        choices.append(_probe(candidate, convention, exercise))
        if choices[-1].passed:
            break
    return max(choices, key=lambda choice: choice.merit)


def _may_want_another_form(choice: Choice) -> bool:
    errors = [trial.error for trial in choice.probes if trial.error]
    if any(isinstance(error, TypeError | AttributeError | ValueError) for error in errors):
        return True
    return _returns_an_array(choice) or not (errors or any(trial.got for trial in choice.probes))


def _is_meant(choice: Choice, with_lists: Choice) -> bool:
    """Whether this is the array that a wrong function was written for."""
    if choice.convention.form is not ARRAY:
        return False
    has_two_indices = "not tuple" in str(with_lists.probes[0].error)  # board[row, column]
    return has_two_indices or (_returns_an_array(with_lists) and _returns_an_array(choice))


def _returns_an_array(choice: Choice) -> bool:
    """NumPy takes lists without complaint, but `board == 1` is then just False."""
    return hasattr(choice.probes[0].returned, "dtype")


def _probe(candidate: Candidate, convention: Convention, exercise: Exercise) -> Choice:
    probes, reached = [], set[int]()
    for size in _PROBES:
        [soup] = exercise.soups(*size, [0.4])
        exercise.next_state(soup)  # so that it is not worked out under the watchdog
        with watchdog(candidate.file) as lines:
            probes.append(attempt(convention.function, exercise, soup))
        reached |= lines
        if isinstance(probes[-1].error, OverrunError):
            break
    return Choice(candidate, convention, probes, len(reached))
