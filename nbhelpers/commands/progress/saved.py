"""Read the verdicts that `check` left in notebooks' outputs, and add them up."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tqdm import tqdm

from nbhelpers.checker.display import VERDICT_FORMAT, VERDICT_MIME
from nbhelpers.exercises import catalogue

RANK = {"unattempted": 0, "failed": 1, "passed": 2}
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class Result(NamedTuple):
    lesson: str
    exercise: str
    status: str = "unattempted"
    mistake: str = ""


Lessons = dict[str, list[str]]  # each lesson's exercises, by name
Work = dict[str, list[Result]]  # for each lesson that a learner has, a result for every exercise


@dataclass(eq=False)
class Notebook:
    given: str  # the PATH under which it was found
    place: str  # its own path, in which a zip counts as a folder
    results: list[Result]  # in the order in which they were checked
    learner: str = ""
    source: str = ""  # the hand-in that it came with, such as one week's folder

    def lessons(self) -> set[str]:
        return {result.lesson for result in self.results}


class Unreadable(Exception):
    """Says why a file has nothing for the report."""


def printable(text: str) -> str:
    """Text from other people's files must not steer the terminal or break a row."""
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def note(text: str) -> None:
    tqdm.write(printable(text), file=sys.stderr)


def read_results(content: bytes) -> list[Result]:
    try:
        cells = json.loads(content)["cells"]
        results = [
            as_result(output["data"][VERDICT_MIME])
            for cell in sorted(cells, key=lambda cell: cell.get("execution_count") or 0)
            for output in cell.get("outputs", [])
            if VERDICT_MIME in output.get("data", {})
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unreadable("it is damaged, or not a notebook") from None
    if not results:
        raise Unreadable("it holds no verdict; were its outputs cleared?")
    return results


def as_result(verdict: dict) -> Result:
    if verdict["format"] > VERDICT_FORMAT:
        raise Unreadable("its verdicts are in a newer format; upgrade nbhelpers to read it")
    if verdict["status"] not in RANK:
        raise ValueError("not a verdict")
    texts = verdict["lesson"], verdict["exercise"], verdict["status"], verdict["mistake"] or ""
    return Result(*map(printable, texts))


def handed_in(notebooks: list[Notebook]) -> Lessons:
    """The lessons that anybody has: ours, and then a lecturer's own, known only from verdicts."""
    seen = {(each.lesson, each.exercise) for notebook in notebooks for each in notebook.results}
    ours = sorted(catalogue().keys() & {lesson for lesson, _ in seen})
    lessons = {lesson: [each.name for each in catalogue()[lesson]] for lesson in ours}
    for lesson, name in sorted(seen):
        if lesson not in ours:
            lessons.setdefault(lesson, []).append(name)
        elif name not in lessons[lesson]:
            note(f"Not counted: {name!r} is no exercise in this release.")
    return lessons


def best_work(learner: str, notebooks: list[Notebook], lessons: Lessons) -> Work:
    """A pass stands, whatever else was tried. Of several failures, the latest does."""
    copies = Counter(lesson for notebook in notebooks for lesson in notebook.lessons())
    for lesson, n in copies.items():
        if n > 1:
            note(f"{learner}: {n} notebooks of {lesson} count as one, each exercise at its best.")
    results = [result for notebook in notebooks for result in notebook.results]
    best = {(r.lesson, r.exercise): r for r in sorted(results, key=lambda r: RANK[r.status])}
    return {
        lesson: [best.get((lesson, name), Result(lesson, name)) for name in names]
        for lesson, names in lessons.items()
        if lesson in copies
    }


def n_passed(results: Iterable[Result]) -> int:
    return sum(result.status == "passed" for result in results)
