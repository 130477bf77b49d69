"""The report in the terminal: for one learner, or for a class."""

import json
import re
import textwrap
from collections import Counter
from collections.abc import Iterator

from tqdm.utils import disp_len  # counts a Chinese or Japanese character as two columns

from nbhelpers.commands.lessons import ELECTIVES, FOLDER
from nbhelpers.commands.progress.saved import Lessons, Work, n_passed
from nbhelpers.exercises import catalogue, find


def of_learner(work: Work) -> Iterator[str]:
    begun = [lesson for lesson in work if any(r.status != "unattempted" for r in work[lesson])]
    lessons = list(catalogue() | work)
    for lesson in lessons:
        state = "not started" if lesson in work else "no notebook"
        if lesson in begun:
            state = f"{n_passed(work[lesson])} of {len(work[lesson])} passed"
        yield f"{lesson:<{max(map(len, lessons))}}  {state}"
        for _, name, status, mistake in work.get(lesson, []):
            if status == "failed":
                yield f"    not yet: {name} ({mistake})" if mistake else f"    not yet: {name}"
    yield "\n" + where_to_go_on(work, [lesson for lesson in begun if lesson in catalogue()])


def where_to_go_on(work: Work, begun: list[str]) -> str:
    """The first exercise not passed from the furthest lesson begun, or else from the start."""
    route = [lesson for lesson in catalogue() if lesson in begun or lesson not in ELECTIVES]
    furthest = route.index(begun[-1]) if begun else 0
    for lesson in route[furthest:] + route[:furthest]:
        passed = [result.exercise for result in work.get(lesson, []) if result.status == "passed"]
        if left := [each.name for each in catalogue()[lesson] if each.name not in passed]:
            return (
                f'Go on with {left[0]}, under "{heading_above(lesson, left[0])}" in {lesson}.\n'
                "First click its cell, and choose Run → Run All Above Selected Cell."
            )
    return "You have passed every exercise of the core course, and of each elective begun."


def heading_above(lesson: str, name: str) -> str:
    headings = []
    for cell in json.loads((FOLDER / f"{lesson}.ipynb").read_bytes())["cells"]:
        if cell["cell_type"] == "markdown":
            headings += re.findall(r"^#+ (.*)$", "".join(cell["source"]), re.MULTILINE)
        elif re.search(rf'\bcheck\(\s*"{name}"', "".join(cell["source"])):
            break
    return headings[-1]


def of_class(book: dict[str, Work], lessons: Lessons) -> Iterator[str]:
    yield f"Exercises passed by {len(book)} learners, lesson by lesson (- is no notebook)\n"
    short = [lesson.split("_")[0] if lesson in catalogue() else lesson for lesson in lessons]
    table = [["learner", *short, "all"]]
    for learner, work in book.items():
        scores = {lesson: f"{n_passed(results)}/{len(results)}" for lesson, results in work.items()}
        total = f"{sum(map(n_passed, work.values()))}/{sum(map(len, lessons.values()))}"
        table.append([learner, *(scores.get(lesson, "-") for lesson in lessons), total])
    widths = [max(map(disp_len, column)) for column in zip(*table, strict=True)]
    for name, *cells in table:
        padding = " " * (widths[0] - disp_len(name))
        yield "  ".join([name + padding, *map(str.rjust, cells, widths[1:])])
    yield from common_mistakes(book, lessons)


def common_mistakes(book: dict[str, Work], lessons: Lessons) -> Iterator[str]:
    failing = []
    for lesson in lessons:
        rows = [work[lesson] for work in book.values() if lesson in work]
        for name, results in zip(lessons[lesson], zip(*rows, strict=True), strict=True):
            if mistakes := Counter(each.mistake for each in results if each.status == "failed"):
                failing.append((mistakes, mistakes.total() + n_passed(results), lesson, name))
    yield "\nWhat to teach again, most failed first" if failing else "\nNobody has a failed check."
    for mistakes, tried, lesson, name in sorted(failing, key=lambda row: -row[0].total()):
        yield f"\n{name} ({lesson}): {mistakes.total()} failing of {tried} who tried"
        known = find(name).mistakes if lesson in catalogue() else []
        says = {each.name: f"{each.name}: {each.says}" for each in known}
        for mistake, n in mistakes.most_common(3):
            line = says.get(mistake, mistake or "(not recognised)")
            yield textwrap.fill(line, 88, initial_indent=f"{n:>5}  ", subsequent_indent=" " * 7)
