"""The two reports for a spreadsheet: a row an exercise, and a row a learner."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from pathlib import Path

from nbhelpers.commands.folder import write_whole
from nbhelpers.commands.progress.saved import Lessons, Result, Work, n_passed
from nbhelpers.spreadsheet import as_text

RESULT_COLUMNS = ["learner", *Result._fields]
HEADERS = {"--csv": ",".join(RESULT_COLUMNS), "--marks": r"learner,.*,total \(of \d+\)"}


def check_files(csv_file: Path | None, marks_file: Path | None) -> None:
    """Refuse to replace anything but an earlier report of the same kind."""
    if csv_file and marks_file and csv_file.resolve() == marks_file.resolve():
        raise ValueError("--csv and --marks need two different files.")
    for option, path in [("--csv", csv_file), ("--marks", marks_file)]:
        if path and (path.suffix.lower() == ".ipynb" or (path.exists() and not path.is_file())):
            raise ValueError(f"{path} cannot be a report. Give {option} a name such as class.csv.")
        if path and path.exists():
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                header = file.readline(10_000)
            if header and not re.fullmatch(HEADERS[option], header.strip().replace('"', "")):
                raise ValueError(f"{path} is no earlier report. Give {option} another name.")


def result_rows(book: dict[str, Work], lessons: Lessons) -> Iterator[list]:
    yield RESULT_COLUMNS
    for learner, work in book.items():
        for lesson, names in lessons.items():
            for result in work.get(lesson) or [Result(lesson, name, "missing") for name in names]:
                yield [learner, *result]


def mark_rows(book: dict[str, Work], lessons: Lessons) -> Iterator[list]:
    columns = [f"{lesson} (of {len(names)})" for lesson, names in lessons.items()]
    yield ["learner", *columns, f"total (of {sum(map(len, lessons.values()))})"]
    for learner, work in book.items():
        marks = [n_passed(work[lesson]) if lesson in work else "" for lesson in lessons]
        yield [learner, *marks, sum(map(n_passed, work.values()))]


def write(path: Path, rows: Iterable[list]) -> None:
    cells = ([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text := StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows(cells)
    # Without the byte-order mark, Excel garbles every accent.
    write_whole(path.resolve(), text.getvalue().encode("utf-8-sig"))
    print(f"\nWrote {path}")
