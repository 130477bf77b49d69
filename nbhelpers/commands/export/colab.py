"""The lessons as notebooks for Colab, where each one stands alone on a new machine."""

import re
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from nbhelpers.commands.answers import FOLD_CODE
from nbhelpers.commands.export.solutions import solved

TITLE = "# @title Run this cell first, each time you open the lesson. It installs the course.\n"
UPLOAD = """\
from pathlib import Path

from google.colab import files

if not Path(requirement).exists():
    print(f"Choose the file {requirement}, which came with the lessons.")
    files.upload()
"""
COLAB_LACKS = ["dateparser>=1.2.2,<2", "python-calamine>=0.6.1,<1"]
# With --no-deps, pip replaces none of Colab's libraries and does not fetch JupyterLab.
# The requirement reaches pip as one argument: `%pip` would hand it to a shell.
INSTALL = f"""\
wanted = [{", ".join(map(repr, COLAB_LACKS))}, requirement]
pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--", *wanted]
installing = subprocess.run(pip, capture_output=True, text=True)
if installing.returncode:
    raise RuntimeError(f"The course was not installed. pip said:\\n{{installing.stderr}}")
print("The course is installed. To open another lesson, choose File > Upload notebook.")"""


def colab_files(course: dict, solutions: bool, requirement: str, path: Path) -> dict[str, Callable]:
    """Each file's name, and the function that makes it."""
    install, wheel = installer(requirement)
    makers: dict[str, Callable] = {
        f"{stem}.ipynb": partial(for_colab, course[stem], install, solutions) for stem in course
    }
    if wheel and wheel.parent.resolve() != path.resolve():
        makers[wheel.name] = wheel.read_bytes
    return makers


def installer(requirement: str) -> tuple[str, Path | None]:
    """The first cell's code, and the wheel to hand out with it if the requirement names one."""
    if not requirement.strip() or requirement.startswith("-") or not requirement.isprintable():
        raise ValueError("--colab needs one wheel, or one address that pip can install from.")
    if re.search(r"https?://[^/\s]*@", requirement):
        raise ValueError(
            "The address holds a login, which every student could read. "
            "Give a public address, or a wheel."
        )
    wheel = None
    if "://" not in requirement and requirement.endswith(".whl"):
        wheel = Path(requirement)
        if not wheel.is_file():
            raise FileNotFoundError(f"There is no wheel at {wheel}. `uv build` makes one.")
        requirement = wheel.name
    opening = f"{TITLE}import subprocess\nimport sys\n\nrequirement = {requirement!r}\n"
    return opening + UPLOAD * bool(wheel) + INSTALL, wheel


def for_colab(lesson: NotebookNode, install: str, solutions: bool = False) -> bytes:
    lesson = solved(lesson) if solutions else deepcopy(lesson)
    if any(cell.cell_type == "code" for cell in lesson.cells):
        lesson.cells.insert(0, new_code_cell(install, id="install"))
    for cell in lesson.cells:
        if cell.cell_type == "markdown":
            # Colab can reach neither a file beside this one nor a heading, so links become text.
            link = r"\[([^\[\]]+)\]\((?:#|\w+\.(?:ipynb|md))(?:[^()\s]|\([^()]*\))*\)"
            cell.source = re.sub(link, r"*\1*", cell.source)
        elif cell.source.startswith((FOLD_CODE, TITLE)):
            cell.source = cell.source.replace(FOLD_CODE, '# @title Answer (click "Show code")')
            cell.metadata.cellView = "form"  # Colab's way to fold code
    return (nbformat.writes(lesson) + "\n").encode()
