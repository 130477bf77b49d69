import json
import socket
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.request import urlopen

import nbformat
import pytest
from browser import running_lab
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_notebook, new_output

from nbhelpers.commands import lessons
from nbhelpers.commands.folder import RECORD, Folder
from nbhelpers.commands.lab import copy_lessons

FIRST = "00_start_here.ipynb"


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course of one lesson, which a test may revise."""
    monkeypatch.setattr(lessons, "FOLDER", tmp_path / "course")
    lessons.FOLDER.mkdir()
    (lessons.FOLDER / FIRST).write_text("first edition")
    (lessons.FOLDER / "glossary.md").write_text("words")
    return lessons.FOLDER


@pytest.fixture
def mine(tmp_path):
    return tmp_path / "mes leçons 講義"


def test_every_lesson_and_the_glossary_are_copied(mine):
    copy_lessons(Folder(mine))
    sources = [*lessons.FOLDER.glob("*.ipynb"), lessons.FOLDER / "glossary.md"]
    copies = {path.name: path.read_bytes() for path in mine.iterdir() if path.name != RECORD}
    assert copies == {path.name: path.read_bytes() for path in sources}


def test_an_untouched_lesson_is_updated(course, mine):
    copy_lessons(Folder(mine))
    (course / FIRST).write_text("second edition")
    copy_lessons(Folder(mine))
    assert (mine / FIRST).read_text() == "second edition"


def test_a_changed_lesson_is_kept_and_only_a_newer_one_is_mentioned(course, mine, capsys):
    copy_lessons(Folder(mine))
    (mine / FIRST).write_text("my answers")
    copy_lessons(Folder(mine))
    assert "newer" not in capsys.readouterr().out

    (course / FIRST).write_text("second edition")
    copy_lessons(Folder(mine))
    assert f"Kept your {FIRST}. The course has a newer version" in capsys.readouterr().out
    assert (mine / FIRST).read_text() == "my answers"

    (mine / FIRST).rename(mine / "old.ipynb")
    copy_lessons(Folder(mine))
    assert (mine / FIRST).read_text() == "second edition"


@given(st.lists(st.sampled_from(["revise", "edit", "delete", "lose record", "damage record"])))
def test_no_history_costs_a_learner_their_work(events):
    with TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        course, mine = Path(scratch), Path(scratch, "mine")
        patch.setattr(lessons, "FOLDER", course)
        (course / "glossary.md").touch()
        (course / FIRST).write_text("first edition")
        copy_lessons(Folder(mine))
        work = None
        for step, event in enumerate(events):
            if event == "revise":
                (course / FIRST).write_text(f"edition {step}")
            elif event == "edit":
                (mine / FIRST).write_text(work := f"answers {step}")
            elif event == "delete":
                (mine / FIRST).unlink()
                work = None
            elif event == "lose record":
                (mine / RECORD).unlink()
            else:
                (mine / RECORD).write_bytes(b"\xff\x00 not a record\n")
            copy_lessons(Folder(mine))
            assert (mine / FIRST).read_text() == (work or (course / FIRST).read_text())


def test_a_full_disk_leaves_no_half_written_lesson(course, mine, monkeypatch):
    def write_half(path, content):
        with path.open("wb") as file:
            file.write(content[:3])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(OSError, match="No space"):
        copy_lessons(Folder(mine))
    assert [path.name for path in mine.iterdir()] == [RECORD]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A Lab that was asked for a taken port, in a folder that already held two notebooks."""
    scratch = tmp_path_factory.mktemp("lab")
    folder = scratch / "mes leçons 講義"
    folder.mkdir()
    output = new_output("display_data", {"text/html": "<button>from a stranger</button>"})
    cell = new_code_cell("pass", outputs=[output])
    nbformat.write(new_notebook(cells=[cell]), folder / "download.ipynb")
    altered = nbformat.read(lessons.lesson_paths()[1], as_version=4)
    altered.cells.append(cell)
    nbformat.write(altered, folder / lessons.lesson_paths()[1].name)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with running_lab(scratch, folder.name, "--port", str(port)) as found:
            yield found | {"taken": port}


def is_trusted(server, name):
    with urlopen(f"{server['url']}api/contents/{name}?token={server['token']}") as response:
        cells = json.load(response)["content"]["cells"]
    return all(cell["metadata"]["trusted"] for cell in cells if cell["cell_type"] == "code")


def test_lab_trusts_the_pristine_lessons_and_no_other_notebook(server):
    first, altered, *rest = (path.name for path in lessons.lesson_paths())
    assert all(is_trusted(server, name) for name in [first, *rest])
    assert not is_trusted(server, altered)
    assert not is_trusted(server, "download.ipynb")


def test_lab_keeps_the_token_and_loopback_defaults(server):
    assert server["hostname"] == "localhost"
    with pytest.raises(HTTPError, match="403"):
        urlopen(f"{server['url']}api/contents")


def test_a_taken_port_is_reported_and_the_printed_link_opens_lesson_00(server):
    assert f"port {server['taken']} is already in use" in server["log"]
    assert f"{server['url']}lab/tree/{FIRST}?token={server['token']}" in server["log"]
