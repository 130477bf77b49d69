"""Find the notebooks in folders and zip files. Nothing is unpacked to the disk."""

import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path, PurePath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from tqdm import tqdm

from nbhelpers.commands.progress.saved import Notebook, Unreadable, note, printable, read_results

MOST_MEGABYTES = 50  # of one notebook, or of a zip inside a zip
MOST_ZIP_FILES, MOST_ZIP_GIGABYTES = 50_000, 5  # unpacked, with the zips inside it
IGNORED = re.compile(r"(^|/)(\.[^./]|(__MACOSX|site-packages)(/|$))|-checkpoint\.")
# What gets handed in instead of a notebook. Data, pictures and receipts are passed over quietly.
HANDED_IN = {".zip", ".rar", ".7z", ".tar", ".gz", ".pdf", ".html", ".docx"}
Files = Iterator[tuple[str, bytes]]  # each notebook's place and content


class OverLimit(ValueError):
    """Ends the command, where other faults only skip a file."""


def read_all(paths: list[Path]) -> list[Notebook]:
    notebooks: list[Notebook] = []
    visited: dict[str, Path] = {}
    for path in paths:
        if not path.exists():
            raise ValueError(f"there is no file or folder {path}")
        path = Path(os.path.abspath(path))  # keeps the name of a link
        for place, content in tqdm(walk(path, visited), unit=" files", leave=False, disable=None):
            with or_skip(place):
                given = printable(path.as_posix())
                notebooks.append(Notebook(given, printable(place), read_results(content)))
    return notebooks


@contextmanager
def or_skip(place: Path | str) -> Iterator[None]:
    """Name a file that cannot be read, and go on without it."""
    try:
        yield
    except OverLimit:
        raise
    except (Unreadable, OSError) as error:
        note(f"Skipped {place}: {getattr(error, 'strerror', None) or error}.")
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        note(f"Skipped {place}: it cannot be unpacked ({error}).")


def walk(path: Path, visited: dict[str, Path]) -> Files:
    with or_skip(path):
        if (real := os.path.realpath(path)) in visited:
            raise Unreadable(f"it was read already, as {visited[real]}")
        visited[real] = path
        if path.is_dir():
            for child in sorted(path.iterdir()):
                if not IGNORED.search(child.name):
                    yield from walk(child, visited)
        elif path.suffix.lower() == ".zip":
            yield from unzip(path.as_posix(), path, sizes=[])
        elif is_wanted(path.name, path.stat().st_size) and path.is_file():
            yield path.as_posix(), path.read_bytes()


def unzip(place: str, file: Path | BytesIO, sizes: list[int]) -> Files:
    """`sizes` holds those of the files met so far, if this zip lies inside another."""
    is_outer = not sizes
    with ZipFile(file) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        sizes += [entry.file_size for entry in entries]
        if len(sizes) > MOST_ZIP_FILES or sum(sizes) > MOST_ZIP_GIGABYTES * 1e9:
            raise OverLimit(
                f"{place} goes over the limit of {MOST_ZIP_FILES:,} files or "
                f"{MOST_ZIP_GIGABYTES} GB for one zip. Unzip it, and name the folder."
            )
        for entry in sorted(entries, key=lambda entry: entry.filename):
            name = entry.filename.replace("\\", "/").removeprefix("./").strip("/")
            inner, is_zip = f"{place}/{name}", is_outer and name.lower().endswith(".zip")
            with or_skip(inner):
                if IGNORED.search(name) or not is_wanted(name, entry.file_size, is_zip):
                    continue
                # Only these two methods stop at the stated size, whatever the entry really holds.
                if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise Unreadable("it is packed in an unusual way, so unzip it first")
                with archive.open(entry) as packed:
                    content = packed.read(entry.file_size)
                yield from unzip(inner, BytesIO(content), sizes) if is_zip else [(inner, content)]


def is_wanted(name: str, size: int, is_zip: bool = False) -> bool:
    """Whether to read a file: a notebook, or a learner's own zip inside the platform's."""
    file = PurePath(name.lower())
    wanted = is_zip or ".ipynb" in file.name
    if wanted and size > MOST_MEGABYTES * 1e6:
        raise Unreadable(f"it is over the limit of {MOST_MEGABYTES} MB")
    if not wanted and file.suffix in HANDED_IN:
        raise Unreadable("it is not a notebook")
    return wanted
