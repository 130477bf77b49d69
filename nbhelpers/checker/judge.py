"""From an answer to a verdict."""

import inspect
from dataclasses import replace
from typing import Any

import numpy as np

from nbhelpers.checker import patterns
from nbhelpers.checker.diagnosis import changed, diagnose
from nbhelpers.checker.display import Verdict
from nbhelpers.checker.kinds import Exercise, Function, Quiz, Value, as_letter
from nbhelpers.checker.loops import judge_loops
from nbhelpers.checker.running import Outcome, is_stub, run
from nbhelpers.checker.slips import of_error, slip
from nbhelpers.checker.stages import Classifier, judge_class
from nbhelpers.checker.trials import Trial, evidence, try_answer
from nbhelpers.checker.values import is_numeric, plain, same, shown

UNEXPLAINED = "That is not the result we expected. Work it through by hand, one step at a time."
OUR_FAULT = (
    "The fault is in the exercise or in the checker, not in your answer. Nothing is recorded. "
    "Please show this to whoever gave you the exercise."
)


def judge(exercise: Exercise, answer: Any) -> Verdict:
    says = f'This one is not checked. Compare your answer with `solution("{exercise.name}")`.'
    verdict = Verdict("unchecked", says)
    try:
        with np.errstate(all="ignore"):
            match exercise:
                case Quiz():
                    verdict = _judge_quiz(exercise, answer)
                case Value():
                    verdict = _judge_value(exercise, answer)
                case Function():
                    verdict = _judge_function(exercise, answer)
                case Classifier():
                    verdict = judge_class(exercise, answer)
    except Exception as error:  # the answer's own errors never get past `run`
        verdict = Verdict("unchecked", OUR_FAULT, {"Error": Outcome(error=error).error_text()})
    if verdict.status == "failed":
        section = verdict.section or exercise.section
        verdict = replace(verdict, section=section, offers_hint=bool(exercise.hints))
    return replace(verdict, exercise=exercise.name)


def _is_blank(answer: Any) -> bool:
    return answer is ... or answer is None or (isinstance(answer, str) and answer in "?？")


def _judge_quiz(quiz: Quiz, answer: Any) -> Verdict:
    if _is_blank(answer):
        return Verdict("unattempted", "Replace the `?` with a letter, and run the cell.")
    if (letter := as_letter(answer)) is None:
        return slip("not-a-choice").verdict()
    if letter == as_letter(quiz.answer):
        return Verdict("passed", quiz.why or "That is right.")
    for mistake in quiz.mistakes:
        if letter in map(as_letter, mistake.like):
            return mistake.verdict()
    return Verdict("failed", f"`{letter}` is not right. Look at the choices again.")


def _judge_value(exercise: Value, answer: Any) -> Verdict:
    if _is_blank(answer):
        return Verdict("unattempted", "Replace the `...` with your answer, and run the cell.")
    outcome, expected = run(lambda: answer, ()), plain(exercise.answer)
    if outcome.error:
        return of_error(outcome).verdict()
    got = outcome.value
    # A short number was typed in, and may be rounded; a long one was computed.
    typed = is_numeric(got) and same(got, _rounded(got, 4), 0)
    whole = isinstance(expected, np.ndarray) and expected.dtype.kind != "f"
    tolerance = 1e-12 if whole else 5e-3 if typed or not is_numeric(got) else 2e-4
    wrongs = [(plain(wrong), mistake) for mistake in exercise.mistakes for wrong in mistake.like]
    candidates = [(expected, None), *wrongs]
    # What was typed may be close to two of them. The one that rounds to it is the one meant.
    meant = [m for v, m in candidates if any(same(got, _rounded(v, d), 1e-12) for d in (2, 3, 4))]
    meant += [m for v, m in candidates if same(got, v, tolerance)]
    if meant and meant[0] is None:
        return Verdict("passed", exercise.why or "That is right.")
    mistake = meant[0] if meant else None
    if isinstance(exercise.answer, tuple) and whole and is_numeric(expected) and expected.ndim == 1:
        mistake = mistake or patterns.of_tuple(got, expected)
    mistake = mistake or patterns.of_form([(got, expected)])
    mistake = mistake or patterns.of_values([(got, expected)], tolerance)
    # The expected value is the whole answer here, so it stays hidden.
    seen = {"You gave": shown(answer if isinstance(answer, tuple) else got)}
    return mistake.verdict(seen) if mistake else Verdict("failed", UNEXPLAINED, seen)


def _rounded(value: Any, digits: int) -> Any:
    if not is_numeric(value) or value.dtype.kind != "f":
        return value
    return np.reshape([float(f"{item:.{digits}g}") for item in value.flat], value.shape)


def _judge_function(exercise: Function, answer: Any) -> Verdict:
    def seen(trial: Trial, *only: str) -> dict[str, str]:
        return evidence(exercise.named(trial.arguments), trial.outcome, trial.expected, *only)

    if answer is ... or is_stub(answer):
        return Verdict("unattempted", "Replace the `...` with your code, and run the cell.")
    if not callable(answer):
        return slip("not-a-function", exercise.name).verdict()
    try:
        for case in exercise.inputs():
            inspect.signature(answer).bind(*case)
    except TypeError:
        return slip("wrong-signature", exercise.header()).verdict()
    except ValueError:
        pass  # some built-in functions publish no signature; calling them will tell
    trials = sorted(try_answer(exercise, answer), key=lambda trial: trial.right)  # failures first
    right, tried = sum(trial.right for trial in trials), len(trials)
    if right < tried:
        if mistake := diagnose(exercise, answer, trials):
            return mistake.verdict(seen(trials[0]))
        nearly = f"Right on {right} of our {tried} inputs. What is different about this one?"
        return Verdict("failed", nearly if 2 * right > tried else UNEXPLAINED, seen(trials[0]))
    for trial in trials:
        if mistake := changed(exercise, trial):
            return mistake.verdict(seen(trial, "Input"))
    if exercise.no_loops and (looping := judge_loops(answer, exercise.no_loops)):
        return looping
    why = f" From our solution: {exercise.why}" if exercise.why else ""
    printed = next((seen(t, "Input", "You printed") for t in trials if t.outcome.printed), {})
    return Verdict("passed", f"Right on all {tried} inputs.{why}", printed)
