"""Checking a whole classifier, stage by stage, by what it does and never by its attributes."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from nbhelpers.checker.display import Verdict
from nbhelpers.checker.kinds import Exercise, Mistake
from nbhelpers.checker.running import Outcome, is_stub, run
from nbhelpers.checker.slips import ERROR_ADVICE_IN_A_CLASS, of_error, slip
from nbhelpers.checker.trials import LEAST_SECONDS, evidence
from nbhelpers.checker.values import same, shown
from nbhelpers.checker.watchdog import Watchdog

METHODS = ("__init__", "fit", "predict_proba", "predict")
SEEDS = range(4)  # the first judges; a known mistake must match on them all
TOLERANCE = 1e-3


@dataclass(frozen=True)
class Case:
    """`draw(rng)` gives X, y and X_new. `news` says what sets it apart from the first case."""

    draw: Callable[[np.random.Generator], tuple]
    news: str = ""
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Classifier(Exercise):
    """Write a class with `fit`, `predict_proba` and `predict` that behaves as `solution` does.

    `cases` come simplest first, `label_cases` have unusual labels, and `wide` has so many
    features that a product underflows. No row may be a tie. A mistake's `like` are wrong classes.
    """

    solution: type
    cases: Sequence[Case]
    wide: Case
    label_cases: Sequence[Case] = ()

    def code(self) -> str:
        # The lessons write no type annotations, so the headers are shown without them.
        def bare(header: re.Match) -> str:
            return re.sub(r": [\w.]+| -> [\w.]+", "", header[0]).replace(" = ", "=")

        return re.sub(r"def .*", bare, inspect.getsource(self.solution)).rstrip()

    def worked_cell(self) -> str:
        return f'{self.code()}\n\n\ncheck("{self.name}", {self.solution.__name__})'


@dataclass(frozen=True)
class Use:
    """One use of a class: make it, fit it, and call `method`, with other fits before or after."""

    method: str
    case: Case
    before: Case | None = None  # fitted first, on the same object
    after: Case | None = None  # fitted last, on another object

    def of(self, classifier: type, seed: int = 0) -> Outcome:
        rng = np.random.default_rng(seed + len(SEEDS))
        other = (self.before or self.after or self.case).draw(rng)[:2]

        def use(X: np.ndarray, y: np.ndarray, X_new: np.ndarray) -> Any:
            model = classifier(**self.case.options)
            if self.before:
                model.fit(*other)
            returned = model.fit(X, y)
            if self.after:
                classifier().fit(*other)
            return returned is model if self.method == "fit" else getattr(model, self.method)(X_new)

        return run(use, self.case.draw(np.random.default_rng(seed)), Watchdog(LEAST_SECONDS))

    def evidence(self, name: str, outcome: Outcome, expected: Any) -> dict[str, str]:
        options = ", ".join(f"{key}={value}" for key, value in self.case.options.items())
        lines = [f"model = {name}({options})"]
        lines += ["model.fit(other_X, other_y)"] if self.before else []
        lines += ["model.fit(X, y)"]
        lines += [f"{name}().fit(other_X, other_y)"] if self.after else []
        lines += [f"model.{self.method}(X_new)"] if self.method != "fit" else []
        X, y, X_new = self.case.draw(np.random.default_rng(0))
        # An error comes before the input, which may be long.
        labels = ["Stopped at", "Error", "Input"]
        labels += [] if outcome.error or self.method == "fit" else ["You gave", "Expected"]
        seen = evidence({"X": X, "y": y, "X_new": X_new}, outcome, expected, *labels, "You printed")
        return {"We ran": "\n".join(lines), **seen}


def judge_class(exercise: Classifier, answer: Any) -> Verdict:
    if answer is not ... and not isinstance(answer, type):
        return slip("not-a-class", exercise.name, exercise.solution.__name__).verdict()
    if answer is ... or all(_is_empty(answer, method) for method in METHODS):
        return Verdict("unattempted", "Replace each `...` with your code. Start at the top.")
    fits, probas, labels = ([Use(method, c) for c in exercise.cases] for method in METHODS[1:])
    labels += [Use(method, case) for case in exercise.label_cases for method in METHODS[2:]]
    wide = [Use(method, exercise.wide) for method in METHODS[2:]]
    again = [replace(use, before=exercise.cases[-1]) for use in probas]
    again += [replace(use, after=exercise.cases[-1]) for use in probas]
    # Each stage has its uses, what must hold of them, and what we say if we know no more.
    stages = {
        "fitting": (fits, _agrees, "self-not-returned"),
        "the shape of the probabilities": (probas, _has_shape, "wrong-shape: class"),
        "the sum of each row": (probas, _sums_to_one, "not-probabilities"),
        "the values of the probabilities": (probas, _agrees, "wrong-values"),
        "the labels": (labels, _agrees, "wrong-labels"),
        "many features": (wide, _agrees, "many-features"),
        "a second fit": (again, _agrees, "remembers"),
    }
    marks = {title: f"○ {title} (not tried yet)" for title in stages}
    for title, (uses, holds, key) in stages.items():
        marks[title] = f"✗ {title}"
        listed = {"Stages": "\n".join(marks.values())}
        for place, use in enumerate(uses):
            if _is_empty(answer, use.method):
                return slip("method-missing", use.method).verdict(listed)
            outcome, expected = use.of(answer), use.of(exercise.solution).value
            if outcome.error or not holds(outcome.value, expected):
                mistake = _diagnose(exercise, answer, uses[: place + 1], outcome, key)
                return mistake.verdict(listed | use.evidence(answer.__name__, outcome, expected))
            if outcome.changed is not None:
                ran = use.evidence(answer.__name__, outcome, expected)["We ran"]
                return slip("changed-in-place: class").verdict(listed | {"We ran": ran})
        marks[title] = f"✓ {title}"
    says = f"Your class passes every stage. From our solution: {exercise.why}"
    return Verdict("passed", says, {"Stages": "\n".join(marks.values())})


def _diagnose(
    exercise: Classifier, answer: type, tried: Sequence[Use], outcome: Outcome, key: str
) -> Mistake:
    """The most specific explanation of why the last of `tried` failed."""
    use = tried[-1]
    if outcome.stopped:
        return of_error(outcome)
    if outcome.value is None and not outcome.error:
        return slip("nothing-returned: class", use.method)
    if _told(outcome) != _told(use.of(answer)):
        return slip("unsteady")
    if not outcome.error:
        # The plainest use is in too, so that a fault of `predict` is not laid on the scores.
        tried = [*reversed(tried), Use("predict_proba", exercise.cases[0])]
        seen = [(each, seed, each.of(answer, seed)) for seed in SEEDS for each in tried]
        for mistake in exercise.mistakes:
            for wrong in mistake.like:
                if all(_alike(theirs, each.of(wrong, seed)) for each, seed, theirs in seen):
                    return mistake
    if key in ("many-features", "remembers"):
        return slip(key)  # the same code ran well before, so this says more than an error
    if outcome.error:
        return of_error(outcome, ERROR_ADVICE_IN_A_CLASS, then=use.case.news)
    return slip(key, then=use.case.news)


def _agrees(got: Any, expected: Any) -> bool:
    return same(got, expected, TOLERANCE)


def _has_shape(got: Any, expected: np.ndarray) -> bool:
    return isinstance(got, np.ndarray) and got.dtype.kind in "iuf" and got.shape == expected.shape


def _sums_to_one(got: Any, expected: np.ndarray) -> bool:
    ones = np.ones(len(expected))
    return _has_shape(got, expected) and got.min() >= 0 and _agrees(got.sum(axis=1), ones)


def _alike(one: Outcome, other: Outcome) -> bool:
    return not one.error and not other.error and _agrees(one.value, other.value)


def _is_empty(classifier: type, name: str) -> bool:
    method: Any = getattr(classifier, name, None)
    return method is getattr(object, name, None) or is_stub(method)


def _told(outcome: Outcome) -> str:
    """What a call gave, leaving out where in memory an object lay."""
    return re.sub(r"0x\w+", "", outcome.error_text() if outcome.error else shown(outcome.value))
