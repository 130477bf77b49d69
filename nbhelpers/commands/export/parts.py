"""A lesson's cells as pieces of HTML, which both its page and its deck are made of."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from nbformat import NotebookNode

from nbhelpers.checker.display import VERDICT_MIME, Note
from nbhelpers.checker.kinds import Exercise, Quiz
from nbhelpers.commands.answers import has_tag, unfolded
from nbhelpers.commands.export.markup import code_to_html, markdown_to_html
from nbhelpers.commands.export.solutions import exercises_in
from nbhelpers.exercises import check, find
from nbhelpers.folding import CLOSING, OPENING, as_html

BACK_AND_NEXT = re.compile(r"^(Back|Next): \[.*", re.MULTILINE)
WHERE_TO_WRITE = re.compile(r".*(Double-click|`solution\().*")
# An explorable's remark, and the line that a cell prints while it waits for the learner's code.
NEEDS_PYTHON = re.compile(
    r'<p class="nb-needs-python">.*?</p>|(?<=[>\n])[^<>\n]{0,99}\. Run it again [^<\n]*\n'
)
ONLY_DRAWS = re.compile(r"(figures|explore)\.\w+\((.|\n )*\n?\)")


class Part(NamedTuple):
    look: str  # its classes in the style sheets
    html: str
    answer: bool = False


def fold(summary: str, body: str, opened: bool = False, attributes: str = "") -> str:
    return f"<details{attributes}{' open' * opened}><summary>{summary}</summary>{body}</details>"


def quiz(source: str, exercise: Quiz, opened: bool) -> Iterator[Part]:
    """The question, and then choices that each open on what `check` says of them."""
    starts = "".join(rf"(?<![^\s;])\({letter}\) (.*?)" for letter in exercise.letters)
    found = re.fullmatch(rf"(.*){starts}(\n\n.*|)", source, re.DOTALL)
    if not found:
        raise ValueError(f"The cell above {exercise.name} must list its choices: (a) …, (b) ….")
    question, *choices, after = found.groups()
    folds = ""
    for letter, choice in zip(exercise.letters, choices, strict=True):
        text = re.sub(r"(\s|&emsp;|<br>|\\$|\n-)+$", "", choice)
        label = markdown_to_html(f"({letter}) {text}").strip().removeprefix("<p>")
        right = letter == exercise.answer
        says = Note("✓ Right" if right else "✗ Not this one", [check(exercise.name, letter).advice])
        group = f' name="{exercise.name}" class="{"right" if right else "wrong"}"'
        folds += fold(label.removesuffix("</p>"), says._repr_html_(), opened and right, group)
    yield Part("prose", markdown_to_html(question.removesuffix("- ") + after))
    yield Part("choices", folds)


def help_with(exercise: Exercise, opened: bool = False) -> Part:
    """The hints, of which each holds the next, and then the solution."""
    hints, why = "", markdown_to_html(exercise.why)
    for number, text in reversed(list(enumerate(exercise.hints, start=1))):
        hints = fold(f"Hint {number} of {len(exercise.hints)}", markdown_to_html(text) + hints)
    if code := exercise.code():
        return Part("help", hints + fold("Solution", code_to_html(code) + why))
    return Part("help prose", hints + fold("Model answer", why, opened))


def output_html(output: NotebookNode) -> str:
    if output.output_type == "error":
        return f'<pre class="error">{escape(f"{output.ename}: {output.evalue}")}</pre>'
    data = output.get("data") or {"text/plain": output.get("text", "")}
    if data.get(VERDICT_MIME, {}).get("status") == "unattempted":
        return ""  # a reader cannot attempt it
    html = re.sub("<pre[^>]*></pre>", "", NEEDS_PYTHON.sub("", as_html(data)))
    return html[len(OPENING) : -len(CLOSING)] if html.startswith(OPENING) else html


def parts_of(lesson: NotebookNode, lecturer: bool) -> Iterator[tuple[NotebookNode, list[Part]]]:
    """Each cell, with what a reader sees of it. In the lecturer's edition the answers are open."""
    exercises = exercises_in(lesson)
    for place, cell in enumerate(lesson.cells):
        source, answer = unfolded(cell.source), has_tag(cell, "answer")
        parts: list[Part] = []
        if has_tag(cell, "notebook-only", "quiz"):
            pass
        elif isinstance(asked := exercises.get(place + 1), Quiz):
            parts += quiz(source, asked, lecturer)
        elif has_tag(cell, "written"):
            name = re.findall(r'solution\("(\w+)"\)', source)[0]
            parts.append(Part("prose", markdown_to_html(WHERE_TO_WRITE.sub("", source))))
            parts.append(help_with(find(name), lecturer))
        elif cell.cell_type == "markdown":
            parts.append(Part("prose", markdown_to_html(BACK_AND_NEXT.sub("", source)), answer))
        else:
            shown = "".join(map(output_html, cell.outputs))
            look = " ".join(["code", *cell.metadata.get("tags", [])])
            look += " only-draws" * bool(ONLY_DRAWS.fullmatch(source))
            parts.append(Part(look, code_to_html(source), answer and not shown))
            parts.append(Part("output", shown, answer))
            if place in exercises and not lecturer:
                parts.append(help_with(exercises[place]))
        yield cell, [part for part in parts if part.html.strip()]
