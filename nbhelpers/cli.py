"""The `nbhelpers` command. Each subcommand is imported only when it runs."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from nbhelpers.commands.lessons import WORKING_FOLDER


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nbhelpers", description="Naive Bayes from Scratch")
    commands = parser.add_subparsers(dest="command", required=True)

    lab = commands.add_parser(
        "lab",
        usage="%(prog)s [FOLDER] [--copy-only] [JupyterLab's options]",
        allow_abbrev=False,
        help="copy the lessons to a working folder and open the first",
        description=f"Copy the lessons to FOLDER (default: {WORKING_FOLDER}) and open the first in "
        "JupyterLab. A file that you have changed is never overwritten. Any other option "
        "goes to JupyterLab, such as --port 9000 or --no-browser.",
    )
    lab.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")

    progress = commands.add_parser("progress", help="one learner's progress, or a class's")
    what = f"a notebook, a folder or a zip (default: {WORKING_FOLDER})"
    progress.add_argument("paths", nargs="*", type=Path, metavar="PATH", help=what)
    progress.add_argument("--csv", type=Path, metavar="FILE", help="write a row for each exercise")
    progress.add_argument("--marks", type=Path, metavar="FILE", help="write a row for each learner")

    export = commands.add_parser("export", help="write the course as web pages")
    export.add_argument("folder", type=Path, metavar="FOLDER", help="where to write the pages")
    export.add_argument(
        "--solutions", action="store_true", help="fill in each solution, and run the lessons"
    )
    export.add_argument(
        "--colab",
        metavar="REQUIREMENT",
        help="write notebooks for Colab, which install the course from this address or wheel",
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    parser = build_parser()
    options, rest = parser.parse_known_args(arguments)
    if rest and options.command != "lab":
        parser.error(f"unrecognised arguments: {' '.join(rest)}")
    # A console that lacks a letter of some name must not stop the command.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        command = import_module(f"nbhelpers.commands.{options.command}")
        if options.command == "lab":
            command.lab(rest, options.copy_only)
        elif options.command == "progress":
            command.report(options.paths, options.csv, options.marks)
        else:
            command.export(options.folder, options.solutions, options.colab)
    except (ValueError, OSError) as error:
        sys.exit(f"nbhelpers {options.command}: {error}")
    except KeyboardInterrupt:
        sys.exit(f"nbhelpers {options.command}: interrupted")
