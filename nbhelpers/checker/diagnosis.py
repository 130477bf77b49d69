"""Why a function is wrong. A mistake is named only if it holds on every input that we tried."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, product
from typing import Any

import numpy as np

from nbhelpers.checker import patterns
from nbhelpers.checker.kinds import Function, Mistake
from nbhelpers.checker.running import run
from nbhelpers.checker.slips import of_error, slip
from nbhelpers.checker.trials import LEAST_SECONDS, Trial, litter
from nbhelpers.checker.values import is_numeric, plain, same
from nbhelpers.checker.watchdog import Watchdog

Suspects = Iterator[tuple[Mistake, Callable]]  # each with a function that makes it in this exercise
PARTS_KEPT = {
    "first-skipped": slice(1, None),
    "last-skipped": slice(-1),
    "first-only": slice(1),
    "last-only": slice(-1, None),
}


def diagnose(exercise: Function, answer: Callable, trials: Sequence[Trial]) -> Mistake | None:
    """The most specific explanation that is confirmed. The first of the trials is a failure."""
    outcome = trials[0].outcome
    if outcome.stopped:
        return of_error(outcome)
    scored = [(_likeness(like, trials), each) for each in exercise.mistakes for like in each.like]
    score, closest = max(scored, key=lambda pair: pair[0], default=(0, None))
    if score:
        return closest
    if _right_with_our_defaults(exercise, answer, trials[0]):
        return slip("wrong-default", exercise.header())
    if outcome.error:
        return of_error(outcome)
    if outcome.value is None or outcome.value is ...:
        return slip("printed-not-returned" if outcome.printed else "nothing-returned")
    returned = [trial for trial in trials if not trial.outcome.error]
    for trial in returned:
        litter(trial.expected, 0x44)
        again = run(answer, trial.arguments).value
        if isinstance(again, np.ndarray) and not same(again, trial.outcome.value):
            huge = is_numeric(again) and np.any(np.abs(again) > 1e12)
            return slip("unfilled" if huge else "changes-between-calls")
    for k, name in enumerate(exercise.parameters):
        if _likeness(lambda *given, k=k: given[k], trials) > 2:
            return slip("input-returned", name)
    pairs = [(trial.outcome.value, trial.expected) for trial in returned]
    return (
        patterns.of_form(pairs, exercise.axes)
        or patterns.of_values(pairs)
        or next(_experiments(exercise, answer, trials, returned), None)
        or patterns.of_proportions(pairs)
        or changed(exercise, trials[0])
    )


def _experiments(
    exercise: Function, answer: Callable, trials: Sequence[Trial], returned: Sequence[Trial]
) -> Iterator[Mistake]:
    """The mistakes that take further calls to confirm, most specific first."""
    yield from (
        each for each, like in _misreadings(exercise, trials) if _likeness(like, trials) > 2
    )
    wrong = [(trial.outcome.value, *trial.arguments) for trial in returned if not trial.right]
    for mistake in exercise.mistakes:
        if mistake.symptom and all(run(mistake.symptom, each).value for each in wrong):
            yield mistake
    yield from (each for each, like in _scalings(exercise, trials) if _likeness(like, trials) > 2)
    for position, name in enumerate(exercise.parameters):
        if _ignores(exercise, answer, returned, position):
            yield slip("parameter-ignored", name)


def changed(exercise: Function, trial: Trial) -> Mistake | None:
    if (position := trial.outcome.changed) is None:
        return None
    name = exercise.parameters[min(position, len(exercise.parameters) - 1)]
    copy = "clone" if hasattr(trial.arguments[position], "clone") else "copy"
    return slip("changed-in-place", name, copy)


def _likeness(wrong: Callable, trials: Sequence[Trial]) -> int:
    """On how many inputs `wrong` does as the answer does, or 0 if it is not the same mistake."""
    agreements = doubts = 0
    for trial in trials:
        theirs, ours = trial.outcome, run(wrong, trial.arguments)
        if theirs.error and ours.error:
            # The words name the shapes or the index; their order depends on the spelling.
            agree = sorted(theirs.error_text().split()) == sorted(ours.error_text().split())
        else:
            agree = not (theirs.error or ours.error) and same(theirs.value, ours.value)
        if ours.changed is not None and theirs.changed is None:
            return 0
        if not agree:
            # Two spellings of one slip may raise differently on a few other inputs. But many
            # slips raise the same error, so a match that rests on an error must be exact.
            if trial is trials[0] or trials[0].outcome.error or not (theirs.error or ours.error):
                return 0
            doubts += not (theirs.error and ours.error)
        agreements += agree
    return agreements if doubts < agreements else 0


def _misreadings(exercise: Function, trials: Sequence[Trial]) -> Suspects:
    """The right work on swapped arguments, or on a part of one."""

    def swapped(a: int, b: int, *given: Any) -> Any:
        return exercise.solution(*(given[{a: b, b: a}.get(k, k)] for k in range(len(given))))

    def cut(position: int, axis: int, kept: slice, alone: bool, *given: Any) -> Any:
        """Unless `alone`, we also cut the arguments that have an item for each of its own."""
        length = _shape(given[position])[axis]
        parts = [x[kept] if not alone and _shape(x)[:1] == (length,) else x for x in given]
        parts[position] = given[position][:, kept] if axis else given[position][kept]
        return exercise.solution(*parts)

    names = exercise.parameters[: min(len(trial.arguments) for trial in trials)]
    for a, b in combinations(range(len(names)), 2):
        yield slip("arguments-swapped", names[a], names[b]), partial(swapped, a, b)
    for k, name, axis, ndim in _axes(exercise, trials):
        item = name + ("[:, {}]" if axis else "[{}, :]" if ndim > 1 else "[{}]")
        for (key, kept), alone in product(PARTS_KEPT.items(), (False, True)):
            mistake = slip(key, first=item.format(0), last=item.format(-1))
            yield mistake, partial(cut, k, axis, kept, alone)


def _scalings(exercise: Function, trials: Sequence[Trial]) -> Suspects:
    """The right result, multiplied or divided by the length of an argument."""

    def scaled(position: int, axis: int, power: float, *given: Any) -> Any:
        return plain(exercise.solution(*given)) * np.float64(_shape(given[position])[axis]) ** power

    for k, name, axis, _ in _axes(exercise, trials):
        length = f"{name}.shape[1]" if axis else f"len({name})"
        yield slip("sum-or-mean: sum", length), partial(scaled, k, axis, 1)
        yield slip("sum-or-mean: mean", length), partial(scaled, k, axis, -1)


def _axes(exercise: Function, trials: Sequence[Trial]) -> Iterator[tuple[int, str, int, int]]:
    """Each argument's position and name, one of its first two axes, and how many it has."""
    for k, name in enumerate(exercise.parameters[: min(len(each.arguments) for each in trials)]):
        ndim = min(len(_shape(trial.arguments[k])) for trial in trials)
        yield from ((k, name, axis, ndim) for axis in range(min(ndim, 2)))


def _shape(value: Any) -> tuple:
    return (len(value),) if isinstance(value, list | str) else getattr(value, "shape", ())


def _right_with_our_defaults(exercise: Function, answer: Callable, trial: Trial) -> bool:
    full = inspect.signature(exercise.solution).bind(*trial.arguments)
    full.apply_defaults()
    left_out = len(full.arguments) > len(trial.arguments)
    return left_out and same(run(partial(answer, **full.kwargs), full.args).value, trial.expected)


def _ignores(exercise: Function, answer: Callable, trials: Sequence[Trial], position: int) -> bool:
    """Whether this argument moves the right result, and never the learner's."""
    proofs = 0
    for trial in (each for each in trials if position < len(each.arguments)):
        for other in _other_values(trial.arguments[position]):
            arguments = (*trial.arguments[:position], other, *trial.arguments[position + 1 :])
            ours = run(exercise.solution, arguments)
            if not ours.error and not same(ours.value, trial.expected):
                theirs = run(answer, arguments, Watchdog(LEAST_SECONDS))
                if not same(theirs.value, trial.outcome.value):
                    return False
                proofs += 1
    return proofs > 2


def _other_values(value: Any) -> Iterator[Any]:
    if isinstance(value, int | float | np.number):
        yield from (value + 1, value / 2 if isinstance(value, float) else value + 5)
    elif is_numeric(value) and value.size:
        yield from (np.roll(value, 1), value * 2, np.full_like(value, value.flat[-1]))
