import os
import subprocess
import sys
from pathlib import Path

import pytest

from nbhelpers.cli import main


def nbhelpers(*arguments, **environment):
    command = [sys.executable, "-m", "nbhelpers", *map(str, arguments)]
    environment = os.environ | environment
    return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=300)


@pytest.mark.parametrize(
    ("arguments", "folder", "options"),
    [
        ([], "my-lessons", []),
        (["é 日本"], "é 日本", []),
        (["--no-browser", "mine"], "mine", ["--no-browser"]),
        (["--port", "9000", "mine"], "mine", ["--port", "9000"]),
        (["--port", "9000"], "my-lessons", ["--port", "9000"]),
        (["mine", "--no-browser", "--ip=::1"], "mine", ["--no-browser", "--ip=::1"]),
    ],
)
def test_lab_takes_a_folder_and_leaves_the_rest_to_jupyter(
    monkeypatch, tmp_path, arguments, folder, options
):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setattr("nbhelpers.commands.lab.start", lambda *given: calls.append(given))
    main(["lab", *arguments])
    assert calls == [(Path(folder), options)]
    assert Path(folder, "00_start_here.ipynb").is_file()


def test_copy_only_copies_and_returns(tmp_path):
    result = nbhelpers("lab", tmp_path / "mine", "--copy-only", JUPYTER_DATA_DIR=str(tmp_path))
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "mine" / "00_start_here.ipynb").is_file()


def test_progress_gets_its_paths_and_csv_file(monkeypatch):
    calls = []
    monkeypatch.setattr("nbhelpers.commands.progress.report", lambda *given: calls.append(given))
    main(["progress", "a", "b c", "--csv", "class.csv", "--marks", "m.csv"])
    assert calls == [([Path("a"), Path("b c")], Path("class.csv"), Path("m.csv"))]


@pytest.mark.parametrize("arguments", [[], ["labs"], ["export"], ["export", "x", "--answers"]])
def test_a_mistyped_command_shows_the_usage(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert capsys.readouterr().err.startswith("usage: nbhelpers")


@pytest.mark.parametrize("command", ["lab", "export"])
def test_a_folder_that_cannot_be_made_ends_in_one_line(command, tmp_path):
    (tmp_path / "file").write_text("mine")
    result = nbhelpers(command, tmp_path / "file")
    assert result.returncode == 1
    assert result.stderr == (
        f"nbhelpers {command}: cannot write to the folder {tmp_path / 'file'} (it is a file); "
        "name another\n"
    )


def test_a_console_that_cannot_show_the_folders_name_stops_nothing(tmp_path):
    result = nbhelpers("export", tmp_path / "講義", PYTHONIOENCODING="ascii")
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "講義" / "index.html").is_file()


def test_help_loads_no_subcommand():
    loaded = nbhelpers("--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "nbhelpers.cli" in loaded
    assert not [name for name in ("jupyterlab", "nbformat", "numpy") if name in loaded]


def test_lab_from_inside_the_working_folder_makes_no_second_copy(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    main(["lab", str(tmp_path / "mine"), "--copy-only"])
    before = sorted((tmp_path / "mine").rglob("*"))
    monkeypatch.chdir(tmp_path / "mine")
    main(["lab", "--copy-only"])
    assert sorted((tmp_path / "mine").rglob("*")) == before


def test_a_data_folder_that_cannot_be_written_does_not_stop_lab(tmp_path):
    (tmp_path / "file").touch()  # not even root can make a folder inside a file
    data = str(tmp_path / "file" / "jupyter")
    result = nbhelpers("lab", tmp_path / "mine", "--copy-only", JUPYTER_DATA_DIR=data)
    assert (result.returncode, result.stderr) == (0, "")
    assert "a temporary one stands in" in result.stdout
