"""`nbhelpers lab`: give the learner their own copy of the lessons, and open the first."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from jupyter_core.paths import jupyter_data_dir, jupyter_path
from jupyter_server.serverapp import flags
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary

from nbhelpers.commands import lessons
from nbhelpers.commands.folder import Folder

FLAGS = {*LabApp.flags, *flags}  # the options that take no value


def lab(arguments: list[str], copy_only: bool) -> None:
    path, options = split_folder(arguments)
    copy_lessons(Folder(path))
    find_writable_data_folder()
    # Saved explorables run only in a trusted notebook. Jupyter trusts by content, so signing the
    # course's own files covers their unchanged copies, and nothing else in the learner's folder.
    notary = NotebookNotary()
    for lesson in lessons.lesson_paths():
        notary.sign(nbformat.read(lesson, as_version=4))
    notary.store.close()
    if not copy_only:
        start(path, options)


def split_folder(arguments: list[str]) -> tuple[Path, list[str]]:
    """Tell the folder from JupyterLab's options. The 9000 of `--port 9000` is no folder."""
    folders: list[str] = []
    options: list[str] = []
    awaits_value = False
    for argument in arguments:
        is_option = argument.startswith("-")
        (options if is_option or awaits_value else folders).append(argument)
        awaits_value = is_option and "=" not in argument and argument.lstrip("-") not in FLAGS
    if len(folders) > 1:
        raise ValueError(f"name one folder, not {folders}. A name with a space needs quotes.")
    return Path(folders[0]) if folders else lessons.working_folder(), options


def copy_lessons(folder: Folder) -> None:
    """Add what is missing and update what is untouched. Leave the rest as it is."""
    copied = 0
    for source in [*lessons.lesson_paths(), lessons.FOLDER / "glossary.md"]:
        try:
            copied += folder.write(source.name, source.read_bytes())
        except FileExistsError:
            if not folder.wrote(source.name, source.read_bytes()):
                print(
                    f"Kept your {source.name}. The course has a newer version: "
                    "to get it, rename yours and run this command again."
                )
    print(f"Your lessons are in {folder.path.resolve()} (files copied: {copied}).", flush=True)


def find_writable_data_folder() -> None:
    """Jupyter keeps its signatures and its list of servers there, and cannot start without one."""
    try:
        Path(jupyter_data_dir()).mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=jupyter_data_dir()).close()
    except OSError:
        print("Jupyter's data folder is read-only, so a temporary one stands in.", flush=True)
        os.environ["JUPYTER_PATH"] = os.pathsep.join(jupyter_path())  # its kernels are still found
        os.environ["JUPYTER_DATA_DIR"] = stand_in = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, stand_in, ignore_errors=True)


def start(path: Path, options: list[str]) -> None:
    # A first import compiles the libraries and lists the fonts. Do that while the browser opens.
    imports = "import nbhelpers.naive_bayes, nbhelpers.figures.lesson00, sklearn.datasets"
    subprocess.Popen([sys.executable, "-P", "-c", imports], stderr=subprocess.DEVNULL)
    first = f"--LabApp.default_url=/lab/tree/{lessons.lesson_paths()[0].name}"
    # In a container, the usual user is root.
    LabApp.launch_instance([str(path.resolve()), first, "--allow-root", *options])
