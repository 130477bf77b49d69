"""What an exercise is made of: a function to write, a value to work out, or a quiz."""

import ast
import inspect
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from textwrap import dedent
from typing import Any, Literal

from nbhelpers.checker.display import Verdict


class _Declared(type):
    """Makes a missing, unknown or unnamed field a ValueError, like any other bad declaration."""

    def __call__(cls, *unnamed: Any, **named: Any) -> Any:
        try:
            return super().__call__(*unnamed, **named)
        except TypeError as error:
            listed = ", ".join(f"`{each.name}=`" for each in fields(cls))  # type: ignore[arg-type]
            problem = str(error).replace(".__init__", "").partition(". ")[0]
            raise ValueError(f"{problem}. Give its fields by name. They are {listed}.") from None


@dataclass(frozen=True)
class Mistake(metaclass=_Declared):
    """A wrong answer that we know by its behaviour, and what a tutor would say about it.

    `like` holds ways of making it: wrong functions, wrong values or a quiz letter. Where those
    are too many to list, `symptom(result, *arguments)` tells it from the result alone.
    `section` is the heading to reread, if that is not the exercise's own.
    """

    name: str
    says: str
    like: Sequence[Any] = ()
    symptom: Callable[..., Any] | None = None
    section: str | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.name, str) and isinstance(self.says, str)):
            raise ValueError("A Mistake starts with two strings: a short name, and what to say.")
        if not isinstance(self.like, list | tuple):
            object.__setattr__(self, "like", [self.like])

    def verdict(self, evidence: Mapping[str, str] | None = None) -> Verdict:
        return Verdict("failed", self.says, evidence or {}, self.name, self.section)


@dataclass(frozen=True)
class NoLoops:
    """A ban on loops. `inputs(n)` gives arguments whose banned axes have length about n."""

    over: Literal["samples", "anything"]
    inputs: Callable[[int], tuple]


@dataclass(frozen=True)
class Formula:
    """A function passed as an argument, which a verdict shows as its formula."""

    text: str
    function: Callable[[Any], Any]

    def __call__(self, x: Any) -> Any:
        return self.function(x)

    def __repr__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Exercise(metaclass=_Declared):
    name: str
    section: str = ""
    hints: Sequence[str] = ()
    why: str = ""
    mistakes: Sequence[Mistake] = ()

    def __post_init__(self) -> None:
        named = isinstance(self.name, str) and self.name.isidentifier()
        self._require(named, 'The name must be one that a variable could have, such as "task_1".')
        texts = [self.section, self.why]
        self._require(_list_of(str, texts), "`section` and `why` must each be a string.")
        self._require(_list_of(str, self.hints), "`hints` must be a list of strings.")
        self._require(_list_of(Mistake, self.mistakes), "`mistakes` must be a list of Mistake.")
        for each in self.mistakes:
            self._require(each.like or each.symptom, f'The mistake "{each.name}" needs `like`.')

    def _require(self, condition: object, problem: str) -> None:
        if not condition:
            raise ValueError(f"{self.name!r}: {problem}")

    def _likes(self) -> list[Any]:
        return [wrong for mistake in self.mistakes for wrong in mistake.like]

    def code(self) -> str:
        """The worked answer as Python source, if there is one."""
        return ""

    def worked_cell(self) -> str:
        """The exercise's cell, solved."""
        return f'{self.code()}\n\n\ncheck("{self.name}", {self.name})'


@dataclass(frozen=True, kw_only=True)
class Function(Exercise):
    """Write a function.

    `cases` are the arguments to try, simplest first, or a function that gives them if they need
    a heavy import. `draw(rng)` gives further arguments at random: an answer must be right on those
    too, and a mistake is confirmed on them before it is named. `axes` name the result's axes.
    """

    solution: Callable[..., Any]
    cases: Sequence[tuple] | Callable[[], Sequence[tuple]]
    draw: Callable[[Any], tuple] | None = None
    axes: Sequence[str] = ()
    no_loops: NoLoops | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require(callable(self.solution), "`solution` must be a function, with no brackets.")
        self._require(self.draw is None or callable(self.draw), "`draw` must be a function.")
        self._require(all(map(callable, self._likes())), "Each `like` must be a wrong function.")
        if not callable(self.cases):
            self._require(_list_of(object, self.cases) and self.cases, "`cases` must be a list.")
            for case in self.cases:
                self.named(case)

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    def named(self, case: tuple) -> dict[str, Any]:
        """A case's arguments by name, or a ValueError if the solution cannot take them."""
        self._require(isinstance(case, tuple), "Each case is a tuple. Write one argument as (x,).")
        try:
            return inspect.signature(self.solution).bind(*case).arguments
        except TypeError as error:
            raise ValueError(f"{self.name!r}: A case does not fit the solution: {error}.") from None

    def inputs(self) -> Sequence[tuple]:
        return self.cases() if callable(self.cases) else self.cases

    def header(self) -> str:
        # The lessons write no type annotations, so the header is shown without them.
        parameters = inspect.signature(self.solution).parameters.values()
        bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
        return f"def {self.name}{bare}:"

    def code(self) -> str:
        """Empty unless the solution was written with `def`, in a file or a notebook."""
        try:
            source = dedent(inspect.getsource(self.solution))
            definition = ast.parse(source).body[0]
        except (OSError, TypeError, SyntaxError):
            return ""
        if not isinstance(definition, ast.FunctionDef):
            return ""
        lines, start = source.rstrip().splitlines(), definition.body[0].lineno - 1
        if start < definition.lineno:
            return f"{self.header()}\n    {ast.unparse(definition.body[0])}"
        while lines[start - 1].strip()[:1] in ("#", ""):
            start -= 1
        return "\n".join([self.header(), *lines[start:]])


@dataclass(frozen=True, kw_only=True)
class Value(Exercise):
    """Work out a number, a shape or an array. `working` is an expression that gives `answer`."""

    answer: Any
    working: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        values = [self.answer, *self._likes()]
        are_values = not any(callable(each) or each is None or each is ... for each in values)
        self._require(are_values, "`answer` and each `like` must be a value, such as 0.25.")

    def code(self) -> str:
        answer = self.answer.tolist() if hasattr(self.answer, "tolist") else self.answer
        return f"{self.name} = {self.working or repr(answer)}"


@dataclass(frozen=True, kw_only=True)
class Quiz(Exercise):
    """Choose a letter. Each other letter may be the `like` of a mistake."""

    answer: str

    def __post_init__(self) -> None:
        super().__post_init__()
        letters = [as_letter(each) for each in [self.answer, *self._likes()]]
        self._require(all(letters), '`answer` and each `like` must be one letter, such as "b".')
        owners = ["`answer`", *(f'the mistake "{m.name}"' for m in self.mistakes for _ in m.like)]
        for k, letter in enumerate(letters):
            both = f"by {owners[letters.index(letter)]} and by {owners[k]}"
            self._require(letter not in letters[:k], f'"{letter}" is used twice: {both}.')

    @property
    def letters(self) -> list[str]:
        return sorted([self.answer, *self._likes()])

    def code(self) -> str:
        return f'check("{self.name}", "{self.answer}")'

    def worked_cell(self) -> str:
        return self.code()


@dataclass(frozen=True, kw_only=True)
class Written(Exercise):
    """Explain in your own words. Nothing checks it: `solution` shows `why`, the model answer."""


def as_letter(choice: object) -> str | None:
    """A quiz's letter, however it was typed: " (C) " and the full-width "ｃ" are both "c"."""
    text = unicodedata.normalize("NFKC", choice) if isinstance(choice, str) else ""
    letter = text.strip(" ().。").lower()
    return letter if len(letter) == 1 and letter.isalnum() else None


def _list_of(kind: type, items: object) -> bool:
    return isinstance(items, list | tuple) and all(isinstance(item, kind) for item in items)
