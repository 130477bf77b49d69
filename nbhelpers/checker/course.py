"""A named set of exercises, with `check`, `hint`, `solution` and `verify`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches

from nbhelpers.checker.display import Note, Verdict
from nbhelpers.checker.judge import judge
from nbhelpers.checker.kinds import Exercise, Function, Quiz, Value
from nbhelpers.checker.running import run
from nbhelpers.checker.trials import further_inputs
from nbhelpers.checker.values import same, shown


class Course:
    """Exercises under a name, which is saved with each verdict.

    `exercises` is a list, or a dict with a list for each lesson. With a dict, a verdict is saved
    under its lesson's name.
    """

    def __init__(
        self, name: str, exercises: Sequence[Exercise] | Mapping[str, Sequence[Exercise]]
    ) -> None:
        if not (isinstance(name, str) and name.strip()):
            raise ValueError('A Course starts with its name, in quotes: Course("week 2", [...]).')
        self.name = name
        self.lessons = dict(exercises) if isinstance(exercises, Mapping) else {name: exercises}
        self.exercises: dict[str, Exercise] = {}
        self.lesson_of: dict[str, str] = {}
        self._hints_asked: Counter[str] = Counter()
        for lesson, listed in self.lessons.items():
            if not (isinstance(listed, list | tuple) and listed):
                raise ValueError(f'"{lesson}" needs a list of one or more exercises.')
            for each in listed:
                if not isinstance(each, Exercise):
                    raise ValueError(f"{shown(each)} is not a Function, a Value or a Quiz.")
                if each.name in self.exercises:
                    raise ValueError(f'Two exercises are called "{each.name}".')
                self.exercises[each.name], self.lesson_of[each.name] = each, lesson

    def find(self, name: str) -> Exercise:
        """The exercise of this name, or a ValueError that suggests the nearest."""
        if not isinstance(name, str):
            first = next(iter(self.exercises))
            raise ValueError(f'The exercise\'s name comes first, in quotes: check("{first}", ...).')
        if name not in self.exercises:
            nearest = get_close_matches(name.lower(), self.exercises, n=1, cutoff=0)[0]
            raise ValueError(f'There is no exercise called "{name}". Did you mean "{nearest}"?')
        return self.exercises[name]

    def check(self, name: str, answer: object = ...) -> Verdict:
        """Try an answer, and say what is wrong with it if anything is."""
        return replace(judge(self.find(name), answer), lesson=self.lesson_of[name]).show()

    def hint(self, name: str) -> Note:
        """Give one more hint at each call, from a nudge to nearly there."""
        hints = self.find(name).hints
        self._hints_asked[name] += 1
        given = hints[: self._hints_asked[name]]
        lines = [f"Hint {number} of {len(hints)}. {text}" for number, text in enumerate(given, 1)]
        if not hints:
            lines.append("This exercise has no hints.")
        elif len(given) < len(hints):
            lines.append("Run this cell again for the next hint.")
        else:
            lines.append(f'That was the last hint. `solution("{name}")` shows a worked answer.')
        return Note(f"Hints for {name}", lines).show()

    def solution(self, name: str) -> Note:
        """Show a worked answer, and why it works."""
        exercise = self.find(name)
        code = exercise.code()
        why = exercise.why or ("" if code else "This exercise has no worked answer to show.")
        return Note(f"A solution to {name}", why.split("\n\n") if why else [], code=code).show()

    def verify(self) -> Note:
        """Prove that each solution passes and each mistake is named, or raise a ValueError."""
        tried = [e for e in self.exercises.values() if isinstance(e, Function | Value | Quiz)]
        problems = [f"{each.name}: {problem}" for each in tried for problem in _problems(each)]
        if problems:
            raise ValueError("\n".join([f'"{self.name}" is not ready.', *problems]))
        summary = "Each solution passes, and each listed mistake gets its own message."
        return Note(f"Verified: {self.name}", [", ".join(e.name for e in tried), summary]).show()


def _problems(exercise: Function | Value | Quiz) -> Iterator[str]:
    right = exercise.solution if isinstance(exercise, Function) else exercise.answer
    verdict = judge(exercise, right)
    if verdict.status != "passed":
        found = verdict.evidence["Error"] if verdict.status == "unchecked" else verdict.message
        yield f"The solution does not pass its own check. {found}"
        return
    if isinstance(exercise, Function):
        inputs = [*exercise.inputs(), *(further_inputs(exercise) if exercise.draw else ())]
        outcomes = [run(exercise.solution, arguments) for arguments in inputs]
        for arguments, outcome in zip(inputs, outcomes, strict=True):
            if outcome.error:
                yield f"The solution fails on the drawn {shown(arguments)}. {outcome.error_text()}"
                return
        if all(same(outcome.value, outcomes[0].value) for outcome in outcomes):
            yield "Every case has the same result, so a fixed answer would pass. Add a case."
    for mistake in exercise.mistakes:
        for wrong in mistake.like:
            verdict = judge(exercise, wrong)
            if verdict.status == "passed":
                yield f'The mistake "{mistake.name}" passes. Nothing tells it from the solution.'
            elif verdict.mistake == "wrong-signature":
                yield f'Each `like` of "{mistake.name}" needs all the parameters of the solution.'
            elif verdict.mistake != mistake.name:
                yield f'The mistake "{mistake.name}" gets another message: {verdict.advice}'
