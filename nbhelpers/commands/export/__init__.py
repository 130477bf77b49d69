"""`nbhelpers export`: the course as web pages and slides that need no server, or for Colab."""

from pathlib import Path

import nbformat
from tqdm import tqdm

from nbhelpers.commands import lessons
from nbhelpers.commands.export.colab import colab_files
from nbhelpers.commands.export.pages import text_page, web_files
from nbhelpers.commands.folder import Folder


def export(path: Path, solutions: bool = False, colab: str | None = None) -> None:
    """Write the web pages and decks, or else notebooks that install the course from `colab`."""
    course = {p.stem: nbformat.read(p, as_version=4) for p in lessons.lesson_paths()}
    course["glossary"] = text_page((lessons.FOLDER / "glossary.md").read_text(encoding="utf-8"))
    if colab is None:
        makers, next_step = web_files(course, solutions), f"Open {path.resolve() / 'index.html'}"
    else:
        makers = colab_files(course, solutions, colab, path)
        next_step = f"Hand out the files in {path.resolve()}"
    # Refuse before the slow work, and write after it, so that two editions never mix.
    folder = Folder(path)
    if taken := [name for name in makers if not folder.is_free(name)]:
        raise FileExistsError(
            f"{path} holds files that this command did not write, or that were changed since: "
            f"{', '.join(taken)}. Move them, or name another folder. Nothing was written."
        )
    made = {name: make() for name, make in tqdm(makers.items(), desc="Exporting", unit="file")}
    for name, content in made.items():
        folder.write(name, content)
    print(f"Wrote {len(made)} files. {next_step}")
