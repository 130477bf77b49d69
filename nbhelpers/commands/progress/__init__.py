"""`nbhelpers progress`: what learners have done, from the verdicts saved in their notebooks."""

from pathlib import Path

from nbhelpers.commands.lessons import working_folder
from nbhelpers.commands.progress import sheets, views
from nbhelpers.commands.progress.files import read_all
from nbhelpers.commands.progress.learners import assign_learners
from nbhelpers.commands.progress.saved import best_work, handed_in


def report(paths: list[Path], csv_file: Path | None = None, marks_file: Path | None = None) -> None:
    """Print one learner's progress, or a class's. No notebook is run or changed."""
    sheets.check_files(csv_file, marks_file)
    notebooks = read_all(paths or [working_folder()])
    if not notebooks:
        raise ValueError("found no notebook with saved verdicts. Run a lesson and save it first.")
    lessons = handed_in(notebooks)
    learners = assign_learners(notebooks) if paths else {"me": notebooks}
    book = {learner: best_work(learner, own, lessons) for learner, own in learners.items()}
    first, *others = book.values()
    print(*(views.of_class(book, lessons) if others else views.of_learner(first)), sep="\n")
    for file, rows in [(csv_file, sheets.result_rows), (marks_file, sheets.mark_rows)]:
        if file:
            sheets.write(file, rows(book, lessons))
