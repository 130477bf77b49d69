"""Trying an answer beside the solution: on the chosen inputs, and then on further ones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import Any

import numpy as np

from nbhelpers.checker.kinds import Function
from nbhelpers.checker.running import SECONDS, Outcome, run
from nbhelpers.checker.values import is_numeric, same, shown
from nbhelpers.checker.watchdog import Watchdog

FURTHER = 20
LEAST_SECONDS, SLOWER = 2.0, 50  # an answer gets this, and so many times the solution's time


@dataclass
class Trial:
    """One input, the right result for it, and what the answer did with it."""

    arguments: tuple
    expected: Any
    outcome: Outcome
    right: bool


def evidence(inputs: Mapping, outcome: Outcome, expected: Any, *only: str) -> dict[str, str]:
    """What a verdict shows of one call, under every label that applies or `only` under some."""
    lines = [
        f"{name} = {indent(shown(value), ' ' * (len(name) + 3)).lstrip()}"
        for name, value in inputs.items()
    ]
    found = {"Input": "\n".join(lines)}
    if outcome.stopped:
        found["Stopped at"] = outcome.error_line()
    elif outcome.error:
        found["Error"] = f"{outcome.error_line()}\n{outcome.error_text()}".strip()
    else:
        found["You gave"] = shown(outcome.value)
    found |= {"Expected": shown(expected), "You printed": outcome.printed}
    return {label: found[label] for label in only or found if found.get(label)}


def try_answer(exercise: Function, answer: Callable) -> list[Trial]:
    trials = list(_try_on(exercise, answer, exercise.inputs(), further=False))
    # Inputs that we derive ourselves may be out of the exercise's range, so they fail nobody.
    if (exercise.draw or not all(each.right for each in trials)) and not trials[-1].outcome.stopped:
        trials += _try_on(exercise, answer, further_inputs(exercise), further=True)
    return trials


def _try_on(exercise: Function, answer: Any, inputs: Sequence, further: bool) -> Iterator[Trial]:
    for arguments in inputs:
        exercise.named(arguments)
        ours = run(exercise.solution, arguments, timer := Watchdog(6 * SECONDS))
        if not further and (ours.error or ours.value is None):
            problem = ours.error_text() if ours.error else "It returned nothing."
            raise ValueError(f"The solution failed on {shown(arguments)}. {problem}")
        if ours.stopped:
            return
        nan = is_numeric(ours.value) and np.isnan(ours.value).any()
        if ours.value is None or (nan and further and not exercise.draw):
            continue  # this input makes no sense
        litter(ours.value, 0x43)
        outcome = run(answer, arguments, Watchdog(LEAST_SECONDS + SLOWER * timer.used))
        # Nobody chose a random input to be kind to rounding errors.
        right = not outcome.error and same(outcome.value, ours.value, lenient=further)
        if not (right or further or same(run(exercise.solution, arguments).value, ours.value)):
            raise ValueError(f"Two results of the solution on {shown(arguments)} are not equal.")
        yield Trial(arguments, ours.value, outcome, right)
        if outcome.stopped:
            return


def litter(expected: Any, byte: int) -> None:
    """Spoil the memory that `np.empty` will hand out next: it may hold the solution's result."""
    [np.full(8 * getattr(expected, "size", 0), byte, np.uint8) for _ in range(16)]


def further_inputs(exercise: Function) -> list[tuple]:
    """The same at every run. Mistakes that agree by chance on the cases come apart on these."""
    rng, cases = np.random.default_rng(0), exercise.inputs()
    if exercise.draw:
        return [exercise.draw(rng) for _ in range(FURTHER)]
    return [_varied(cases[k % len(cases)], rng) for k in range(FURTHER)]


def _varied(case: tuple, rng: np.random.Generator) -> tuple:
    """Like a case, with other lengths and numbers. Axes of equal length stay equal."""
    lengths: dict[int, int] = {}

    def vary(value: Any) -> Any:
        if type(value) is int:
            return value + int(rng.integers(3))
        if isinstance(value, float):
            return value * rng.uniform(0.5, 1)
        if not isinstance(value, list | np.ndarray) or not np.iterable(value) or not len(value):
            return value
        if isinstance(value, list):
            length = lengths.setdefault(len(value), len(value) + int(rng.integers(3)))
            return [vary(value[k]) for k in rng.integers(len(value), size=length)]
        shape = [lengths.setdefault(n, n + int(rng.integers(3))) for n in value.shape]
        varied = rng.choice(value.ravel(), shape) if value.size else value
        if value.dtype.kind != "f":
            return varied
        varied = varied * rng.uniform(0.5, 1, varied.shape)
        are_shares = np.allclose(value.sum(axis=-1), 1) and varied.sum(axis=-1).all()
        return varied / varied.sum(axis=-1, keepdims=True) if are_shares else varied

    return tuple(map(vary, case))
