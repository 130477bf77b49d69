"""The web site: an index, and each lesson as a page and as a deck of slides."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from nbhelpers.commands.export.markup import CODE_COLOURS, title_of
from nbhelpers.commands.export.parts import Part, parts_of
from nbhelpers.commands.export.solutions import solved

COURSE = "Naive Bayes from Scratch"
INTRODUCTION = """\
A course for people who know basic Python. On these pages you can read the lessons, move the
pictures and take the quizzes. To write code and have it checked, open the same lessons
with `nbhelpers lab`."""
TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).with_name("web")), autoescape=True)
TEMPLATES.globals |= {"course": COURSE, "code_colours": CODE_COLOURS}


class Link(NamedTuple):
    name: str
    title: str


def web_files(course: dict[str, NotebookNode], solutions: bool) -> dict[str, Callable]:
    """Each file's name, and the function that makes it."""
    decks = {
        stem: Link(f"{stem}.slides.html", title_of(lesson))
        for stem, lesson in course.items()
        if "slide" in map(slide_type, lesson.cells)
    }
    pages = {"index": index(course, decks, solutions), **course}
    links = [None, *(Link(f"{stem}.html", title_of(page)) for stem, page in pages.items()), None]
    makers: dict[str, Callable] = {}
    for place, (stem, page) in enumerate(pages.items()):
        around = {"previous": links[place], "following": links[place + 2], "deck": decks.get(stem)}
        makers[f"{stem}.html"] = partial(render, page, solutions, **around)
    for stem, deck in decks.items():  # never solved, since the hall must not see an answer first
        makers[deck.name] = partial(render_deck, course[stem], deck, list(decks.values()))
    return makers


def text_page(*paragraphs: str) -> NotebookNode:
    return new_notebook(cells=[new_markdown_cell("\n\n".join(paragraphs), id="text")])


def index(course: dict[str, NotebookNode], decks: dict[str, Link], solutions: bool) -> NotebookNode:
    """Each page's title, and the question in bold that opens it."""
    lines = [f"# {COURSE}", INTRODUCTION]
    if solutions:
        lines.append("**Lecturer's edition:** each exercise is shown with its solution.")
    for stem, page in course.items():
        slides = f" [Slides]({decks[stem].name})" if stem in decks else ""
        lines.append(f"## [{title_of(page)}]({stem}.html){slides}")
        lines += re.findall(r"\A# .*\n+\*\*(.+?)\*\*", page.cells[0].source)
    return text_page(*lines)


def render(lesson: NotebookNode, lecturer: bool = False, **links: Link | None) -> bytes:
    cells = parts_of(solved(lesson) if lecturer else lesson, lecturer)
    page = {"title": title_of(lesson), "parts": [part for _, parts in cells for part in parts]}
    return TEMPLATES.get_template("page.html.j2").render(page, lecturer=lecturer, **links).encode()


def slide_type(cell: NotebookNode) -> str:
    return cell.metadata.get("slideshow", {}).get("slide_type", "")


def render_deck(lesson: NotebookNode, own: Link, decks: list[Link]) -> bytes:
    slides: list[dict[str, list[Part]]] = [{"parts": [], "notes": []}]
    for cell, parts in parts_of(lesson, lecturer=False):
        if slide_type(cell) == "slide" and slides[-1]["parts"]:
            slides.append({"parts": [], "notes": []})
        if slide_type(cell) != "skip":
            slides[-1]["parts"] += [part for part in parts if "only-draws" not in part.look]
        elif cell.cell_type == "markdown":
            slides[-1]["notes"] += parts
    links = {"own": own, "decks": decks, "later": decks[decks.index(own) + 1 :]}
    return TEMPLATES.get_template("deck.html.j2").render(links, slides=slides).encode()
