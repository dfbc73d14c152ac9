"""Checking a learner's next-state function: choosing it, trying it, and naming its mistakes."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lifelab.errors import LifeError
from lifelab.rule import LIFE, Rule
from lifelab.teaching.checker import candidates, findings, programs
from lifelab.teaching.checker.candidates import Candidate, Choice, choose
from lifelab.teaching.checker.containment import OverrunError, instead_of_sleep
from lifelab.teaching.checker.crashes import explained, locate
from lifelab.teaching.checker.diagnosis import diagnose
from lifelab.teaching.checker.exercise import Exercise
from lifelab.teaching.checker.findings import Finding, Mistake
from lifelab.teaching.checker.source import FILE, Source
from lifelab.teaching.checker.trials import Trial, Trials
from lifelab.teaching.checker.verdict import Verdict

__all__ = ["Mistake", "Verdict", "check"]


def check(function: object, rule: Rule | str = LIFE, wrap: bool = False) -> Verdict:
    """Try a next-state function. All outside the matrix is dead, unless the edges wrap.

    It takes rows of 0 and 1, a NumPy array or a set of live cells, and either returns the next
    state or changes its argument. A class with one such method will do too, or an instance of one.
    """
    exercise = Exercise.parse(rule, wrap)
    found = _candidates_in(function)
    choice = choose(found, exercise) if found else None
    is_a_guess = len(found) > 1 and getattr(function, "__name__", "") != "Solution"
    if choice is None or (is_a_guess and not choice.computes):
        raise LifeError("Give a function of a matrix, or a class with solve(self, matrix).")
    return _judge(choice, exercise)


def _candidates_in(solution: Any) -> list[Candidate]:
    if inspect.isclass(solution):
        found = candidates.of_class(solution)
    elif callable(solution) and not hasattr(solution, "solve"):
        return candidates.of_function(getattr(solution, "__name__", "function"), solution)
    else:
        found = candidates.of_class(type(solution), solution)
    return [candidate for candidate in found if candidate.name == "solve"] or found


def choose_in(source: Source, exercise: Exercise, name: str | None = None) -> Choice | None:
    """The candidate of that name if there is one, or else the likeliest."""
    named = [candidate for candidate in source.candidates if name in candidate.names]
    return choose(named or source.candidates, exercise) if source.candidates else None


def check_file(
    source: Source,
    exercise: Exercise,
    name: str | None = None,
    chosen: Callable[[Choice], object] = lambda choice: None,
) -> Verdict:
    """`chosen` hears which function it is to be, before the long part of the work."""
    choice, error = choose_in(source, exercise, name), source.error
    if choice is None:
        if error is None:
            return Verdict((findings.NO_FUNCTION,))
        general = findings.UNREADABLE if isinstance(error, SyntaxError) else findings.STOPS_FIRST
        return Verdict((explained(error) or general,), crash=locate(error, FILE))
    chosen(choice)
    if choice.overran:
        return _failure(choice, exercise, [findings.TOO_SLOW], choice.probes[-1])
    verdict = _judge(choice, exercise)
    if error and verdict.crash and source.explains(verdict.crash.error):
        finding = explained(error) or findings.STOPS_FIRST
        return Verdict((finding,), crash=locate(error, FILE), **_about(choice, exercise))
    return verdict


def check_program(name: str, program: programs.Program, exercise: Exercise) -> Verdict:
    """For one that is started anew for each matrix, and so gets fewer."""
    ways = [programs.conventions(name, program)]
    choice = choose([Candidate(name, lambda exercise: ways)], exercise)
    if choice.overran:
        return _failure(choice, exercise, [findings.TOO_SLOW], choice.probes[-1])
    return _judge(choice, exercise, brief=True)


@instead_of_sleep(lambda seconds: None)
def _judge(choice: Choice, exercise: Exercise, brief: bool = False) -> Verdict:
    trials = Trials(choice.convention.function, exercise, brief)
    failure = trials.first_failure()
    if failure is None:
        return Verdict(trials=len(trials), **_about(choice, exercise))
    if isinstance(failure.error, OverrunError):
        return _failure(choice, exercise, [findings.TOO_SLOW], failure)
    found, example = diagnose(trials)
    if found[0] is findings.RAISES:
        found[0] = explained(example.error, choice.candidate.owner) or found[0]
    return replace(_failure(choice, exercise, found, example), trials=len(trials))


def _failure(choice: Choice, exercise: Exercise, found: list[Finding], example: Trial) -> Verdict:
    found = [choice.convention.reworded.get(finding, finding) for finding in found]
    return Verdict(
        findings=tuple(map(findings.on_a_torus, found) if exercise.wrap else found),
        given=example.given,
        expected=example.expected,
        got=example.got,
        returned=example.returned,
        crash=None if example.error is None else locate(example.error, choice.candidate.file),
        printed=example.printed,
        **_about(choice, exercise),
    )


def _about(choice: Choice, exercise: Exercise) -> dict[str, Any]:
    return {"function": choice.candidate.name, "call": choice.convention.call, "exercise": exercise}
