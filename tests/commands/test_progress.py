import csv
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbhelpers import Course, Value, check
from nbhelpers.checker.display import VERDICT_MIME
from nbhelpers.commands.lessons import ELECTIVES
from nbhelpers.commands.progress import files, report
from nbhelpers.commands.progress.learners import assign_learners
from nbhelpers.commands.progress.saved import Notebook, Result, best_work
from nbhelpers.exercises import catalogue, find, lesson_of

ONE, TWO = "01_products_and_argmax", "02_bayes_theorem"
# It ends in .json so that nbval does not run it.
FORMAT_1 = Path(__file__).parent / "fixtures" / "verdicts_format_1.ipynb.json"


def verdict(exercise="posterior", status="passed", mistake=None):
    lesson = lesson_of(find(exercise))
    return dict(format=1, lesson=lesson, exercise=exercise, status=status, mistake=mistake)


def failed(mistake):
    return verdict(status="failed", mistake=mistake)


def save(path, *verdicts, counts=None):
    cells = [
        {"execution_count": count, "outputs": [{"data": {VERDICT_MIME: each}}]}
        for each, count in zip(verdicts, counts or range(len(verdicts)), strict=True)
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"cells": [{"cell_type": "markdown"}, *cells]}), encoding="utf-8")
    return path


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "class").mkdir()
    return tmp_path / "class"


@pytest.fixture
def results(tmp_path):
    def results(*paths):
        report(list(paths), tmp_path / "out.csv")
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            return {
                (row["learner"], row["exercise"]): (row["status"], row["mistake"])
                for row in csv.DictReader(file)
            }

    return results


def test_format_1_still_opens(results):
    found = results(FORMAT_1)
    assert found["verdicts_format_1", "posterior"] == ("failed", "not-normalised")
    assert found["verdicts_format_1", "product"] == ("passed", "")


def test_what_check_saves_reaches_the_report(folder, results):
    bundle = check("posterior", lambda prior, likelihood: prior * likelihood)._repr_mimebundle_()
    save(folder / f"{TWO}.ipynb", bundle[VERDICT_MIME])
    assert results(folder)["class", "posterior"] == ("failed", "not-normalised")


def test_one_learner_sees_each_lesson_and_where_to_go_on(folder, capsys):
    names = [exercise.name for exercise in catalogue()[TWO]]
    before = names[: names.index("posterior")]
    save(folder / f"{ONE}.ipynb", verdict("product", "unattempted"))
    save(folder / f"{TWO}.ipynb", *map(verdict, before), failed("not-normalised"))
    report([folder], None)
    shown = " ".join(capsys.readouterr().out.split())
    assert f"00_start_here no notebook {ONE} not started" in shown
    assert f"{TWO} {len(before)} of {len(names)} passed not yet: posterior (not-normal" in shown
    assert f'Go on with posterior, under "Exercise: posterior" in {TWO}' in shown
    assert "Run All Above" in shown


@pytest.mark.parametrize("skipped", [set(), ELECTIVES])
def test_a_finished_course(folder, capsys, skipped):
    for lesson in catalogue().keys() - skipped:
        exercises = catalogue()[lesson]
        save(folder / f"{lesson}.ipynb", *(verdict(exercise.name) for exercise in exercises))
    report([folder], None)
    assert "passed every exercise" in capsys.readouterr().out


def test_a_class_sees_its_commonest_mistakes_first(folder, results, capsys):
    for learner, mistake in zip("abc", ["prior-left-out"] + ["not-normalised"] * 2, strict=True):
        save(folder / learner / f"{TWO}.ipynb", failed(mistake), failed(mistake))
    save(folder / "d" / f"{TWO}.ipynb", verdict())
    save(folder / "d" / f"{ONE}.ipynb", verdict("product", "failed"))
    assert results(folder)["a", "product"] == ("missing", "")
    shown = " ".join(capsys.readouterr().out.split())
    n_one, n_two = len(catalogue()[ONE]), len(catalogue()[TWO])
    assert f"c - 0/{n_two} 0/{n_one + n_two} d 0/{n_one} 1/{n_two} 1/{n_one + n_two}" in shown
    order = ["3 failing of 4", "2 not-normalised: ", "1 prior-left-out", "1 (not recognised)"]
    assert sorted(order, key=shown.index) == order


STAMP = "attempt_2025-03-01-10-00-00"
# Each layout maps a learner to their files. One that holds 01 is lesson 01; the rest are lesson 02.
LAYOUTS = {
    "subfolders": {"ann": [f"ann/{ONE}", f"ann/{TWO}"], "bob/renamed": ["bob/renamed"]},
    "wrapped": {"ann": [f"download/ann/{TWO}"], "bob": [f"download/bob/{TWO}"]},
    "groups": {f"{g}/{n}": [f"{g}/{n}/{TWO}"] for g in ["mon", "tue"] for n in ["ann", "bob"]},
    "groups of files": {
        f"{g}/{n}": [f"{g}/{n} - {TWO}"] for g in ["mon", "tue"] for n in ["Ann Lee", "Bo", "Cy"]
    },
    "canvas": {
        "leeann (1001)": [f"leeann_1001_50001_{ONE}", f"leeann_LATE_1001_50007_{TWO}-1"],
        "leeann (1002)": [f"leeann_1002_50002_{TWO}"],
        "ngbo (1003)": ["ngbo_late_1003_50003_Untitled"],
    },
    "two weeks of canvas": {
        name: [f"w1/{start}_50001_{ONE}", f"w1/{start}_50002_{TWO}", f"w2/{late}_60001_{TWO}"]
        for name, start, late in [
            ("20231234lee (1001)", "20231234lee_1001", "20231234lee_LATE_1001"),
            ("'20239999 (1002)", "20239999_1002", "20239999_1002"),
            ("learner (1003)", "1003", "LATE_1003"),
            ("anon_aB3x9", "anon_aB3x9", "LATE_anon_aB3x9"),
        ]
    },
    "names that only look like canvas": {
        name: [f"{name}_{TWO}"]
        for name in ["cs_101_20231", "cs_101_20232", "a/hw_1_2025", "b/hw_1_2025"]
    },
    "moodle": {
        "Zoë Lee": [
            f"week1/Zoe\u0308 Lee_71_assignsubmission_file_/{ONE}",
            f"week2/Zoë Lee_95_assignsubmission_file/{TWO}",
        ],
        "Bo Ng (Bo Ng_96_assignsubmission_)": [f"week2/Bo Ng_96_assignsubmission_file_{TWO}"],
        "Bo Ng (Bo Ng_97_assignsubmission_)": [f"week2/Bo Ng_97_assignsubmission_file_{TWO}"],
        "Team": [f"week2/Team_assignsubmission_file/{TWO}"],
    },
    "blackboard": {
        "a_smith": [f"Lab_2_a_smith_{STAMP}_{TWO}", f"Lab_2_a_smith_{STAMP}_{ONE}"],
        "j_smith": [f"Lab_2_j_smith_{STAMP}_{TWO}"],
    },
    "classroom": {
        "Ann Lee": [f"Ann Lee - {ONE}", f"Ann Lee - {TWO}", f"Ann Lee - {TWO}-Copy1"],
        "Bo Ng": [f"{TWO} - Bo Ng"],
    },
    "no names": {"class": [TWO], "'(1)": [f"{TWO}(1)"], "'(2)": [f"{TWO} (2)"]},
    "one name twice": {"Bo (Bo - …)": [f"Bo - {TWO}"], "Bo (Bo/…)": [f"Bo/{TWO}"]},
    "renamed": {name: [name] for name in ["ann", "bob"]},
    "one learner": {"class": [ONE, TWO, f"{TWO}-Copy1"]},
    "a working folder": {
        "my-lessons": [f"my-lessons/{name}" for name in [TWO, f"old/{TWO}", f"{ONE}_done", "v2"]]
    },
}


def zipped(folder):
    path = folder.with_name(f"{folder.name}.zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in folder.rglob("*"):
            archive.write(file, file.relative_to(folder.parent))
    return path


@pytest.mark.parametrize("pack", [Path, zipped])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_file_goes_to_its_learner(folder, results, layout, pack):
    expected = {}
    for number, (learner, names) in enumerate(LAYOUTS[layout].items()):
        for file in names:
            exercise = "product" if ONE in file or file.endswith(" 01") else "posterior"
            save(folder / f"{file}.ipynb", verdict(exercise, "failed", f"slip-{number}"))
            expected[learner, exercise] = ("failed", f"slip-{number}")
    assert {
        key: row for key, row in results(pack(folder)).items() if row[0] == "failed"
    } == expected


def test_several_paths(folder, results):
    saved = [save(folder / name / "my-lessons" / f"{TWO}.ipynb", verdict()) for name in "ab"]
    assert {learner for learner, _ in results(*saved, saved[0])} == {"a/my-lessons", "b/my-lessons"}
    assert len({learner for learner, _ in results(*(file.parent for file in saved))}) == 2


def test_weeks_join_unless_a_pass_could_hide_a_failure(folder, results):
    for name in ["ann", "bob"]:
        save(folder / "w1" / name / f"{ONE}.ipynb", verdict("product"))
        save(folder / "w2" / name / f"{TWO}.ipynb", failed("slip"))
    save(folder / "w1" / "bob" / f"{TWO}.ipynb", verdict())
    found = results(folder / "w1", folder / "w2")
    assert {learner for learner, _ in found} == {"ann", "bob (w1/bob/…)", "bob (w2/bob/…)"}


segments = st.sampled_from(["mon", "Ann", "Ann Lee", "7", "cs_101_2023", "old"])


@given(
    st.lists(
        st.tuples(st.lists(segments, max_size=2).map(tuple), segments), min_size=1, unique=True
    )
)
def test_two_differently_placed_copies_of_a_lesson_are_never_merged(places):
    result = [Result(TWO, "posterior", "passed")]
    batch = [
        Notebook("/class", "/".join(["/class", *folders, f"{name}_{TWO}.ipynb"]), result)
        for folders, name in places
    ]
    assert len(assign_learners(batch)) == len(batch)


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege on Windows")
def test_a_linked_folder_counts_and_a_loop_ends(folder, tmp_path, results, capsys):
    save(tmp_path / "elsewhere" / f"{TWO}.ipynb", failed("slip"))
    save(folder / "bob" / f"{TWO}.ipynb", verdict())
    for name, target in [("ann", tmp_path / "elsewhere"), ("loop", folder), ("cy", folder / "x")]:
        (folder / name).symlink_to(target, target_is_directory=True)
    assert results(folder)["ann", "posterior"] == ("failed", "slip")
    assert [line.split(": ")[0] for line in capsys.readouterr().err.splitlines()] == [
        f"Skipped {folder / name}" for name in ["cy", "loop"]
    ]


def test_a_learners_own_zip_inside_the_platforms(folder, tmp_path, results):
    for name in ["ann_11", "bob_12"]:
        own = save(tmp_path / name / "old" / f"{TWO}.ipynb", failed(name)).parents[1]
        save(own / "old" / f"{TWO}-Copy1.ipynb", failed(name))
        zipped(own).rename(folder / f"{name}_500_work.zip")
    assert results(zipped(folder))["bob (12)", "posterior"] == ("failed", "bob_12")


def test_a_learners_damaged_zip_does_not_stop_the_report(folder, tmp_path, results, capsys):
    own = zipped(save(tmp_path / "bob" / f"{TWO}.ipynb", verdict()).parent)
    (folder / "bob.zip").write_bytes(own.read_bytes()[40:])
    save(folder / "ann.ipynb", verdict())
    assert results(zipped(folder))["ann", "posterior"] == ("passed", "")
    assert f"bob.zip/bob/{TWO}.ipynb: it cannot be unpacked" in capsys.readouterr().err


def test_a_download_whose_name_only_looks_like_canvas_merges_nobody(folder, results):
    save(folder / "ann" / f"{TWO}.ipynb", verdict())
    save(folder / "bob" / f"{TWO}.ipynb", failed("slip"))
    download = zipped(folder).rename(folder.with_name("cs_101_2025_week1.zip"))
    assert results(download)["bob", "posterior"] == ("failed", "slip")


@pytest.mark.parametrize("limit", [{"MOST_ZIP_FILES": 1}, {"MOST_ZIP_GIGABYTES": 1e-7}])
def test_a_zip_over_the_limits_is_refused(folder, monkeypatch, limit):
    save(folder / "ann" / f"{TWO}.ipynb", verdict())
    save(folder / "bob" / f"{TWO}.ipynb", verdict())
    monkeypatch.setattr(files, *limit.popitem())
    with pytest.raises(ValueError, match="over the limit"):
        report([zipped(folder)])


@pytest.mark.parametrize("inside", ["", "my-lessons", "my-lessons/old"])
def test_with_no_path_it_reads_the_working_folder(folder, monkeypatch, capsys, inside):
    save(folder / "my-lessons" / f"{TWO}_v2.ipynb", verdict())
    save(folder / "my-lessons" / "old" / f"{TWO}.ipynb", failed("slip"))
    monkeypatch.chdir(folder / inside)
    report([])
    assert f"{TWO} 1 of" in " ".join(capsys.readouterr().out.split())


def test_marks_and_a_lecturers_own_exercises(folder):
    homework = Course("week 2", [Value(name="posterior", answer=3)])  # a name that we use too
    for name, answer in [("ann", 3), ("bob", 4)]:
        saved = homework.check("posterior", answer)._repr_mimebundle_()[VERDICT_MIME]
        save(folder / f"{name}_1{answer}_500_week 2.ipynb", saved)
    save(folder / f"bob_14_501_{TWO}.ipynb", verdict())
    for _ in range(2):  # an earlier report is replaced
        report([folder], None, folder / "marks.csv")
    n = len(catalogue()[TWO])
    assert (folder / "marks.csv").read_text(encoding="utf-8-sig").splitlines() == [
        f'"learner","{TWO} (of {n})","week 2 (of 1)","total (of {n + 1})"',
        '"ann (13)","",1,1',
        '"bob (14)",1,0,1',
    ]


def test_a_failed_write_leaves_the_earlier_report(folder, monkeypatch):
    def write_half(path, content):
        path.write_text("learner")
        raise OSError(28, "No space left on device")

    report([FORMAT_1], folder / "a.csv")
    earlier = (folder / "a.csv").read_bytes()
    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(OSError, match="No space left"):
        report([FORMAT_1], folder / "a.csv")
    assert [(file.name, file.read_bytes()) for file in folder.iterdir()] == [("a.csv", earlier)]


def test_the_latest_hand_in_gives_the_mistake(folder, results, capsys):
    save(folder / f"Lab_ann_{STAMP}_z.ipynb", failed("early"))
    save(folder / "Lab_ann_attempt_2025-03-02-09-00-00_a.ipynb", failed("late"))
    assert results(folder)["ann", "posterior"] == ("failed", "late")
    assert f"ann: 2 notebooks of {TWO}" in capsys.readouterr().err


def test_of_several_checks_the_last_run_gives_the_mistake(folder, results):
    checks = [failed("late"), failed("early"), verdict(status="unattempted")]
    save(folder / f"{TWO}.ipynb", *checks, counts=[8, 3, 9])
    assert results(folder)["class", "posterior"] == ("failed", "late")


@given(st.lists(st.sampled_from(["passed", "failed", "unattempted"]), min_size=1))
def test_no_further_check_undoes_a_pass(statuses):
    notebooks = [Notebook("", "", [Result(TWO, "posterior", status)]) for status in statuses]
    (best,) = best_work("ann", notebooks, {TWO: ["posterior"]})[TWO]
    assert (best.status == "passed") == ("passed" in statuses)


def test_bad_files_are_named_and_skipped_and_checkpoints_ignored(folder, results, capsys):
    good = save(folder / f"{TWO}.ipynb", failed("slip"))
    good.write_bytes(good.read_text().encode("utf-8-sig"))
    for name in [".ipynb_checkpoints/a", f"{TWO}-checkpoint", "__MACOSX/a", "._a"]:
        save(folder / f"{name}.ipynb", verdict())
    contents = {"cut.ipynb": '{"cells": [', "list.ipynb": "[]", "deep.ipynb": "[" * 100_000}
    for name, content in (contents | {"work.zip": "PK", "essay.pdf": "%PDF"}).items():
        (folder / name).write_text(content)
    save(folder / "odd.ipynb", verdict(status="excellent"))
    save(folder / "foreign.ipynb")
    save(folder / "future.ipynb", {"format": 2})
    with (folder / "huge.ipynb").open("wb") as file:
        file.truncate(50_000_001)

    assert results(folder)["class", "posterior"] == ("failed", "slip")
    reasons = dict.fromkeys([*contents, "odd.ipynb"], "damaged") | {
        "work.zip": "not a zip",
        "essay.pdf": "not a notebook",
        "foreign.ipynb": "no verdict",
        "future.ipynb": "upgrade",
        "huge.ipynb": "50 MB",
    }
    notes = capsys.readouterr().err.splitlines()
    assert len(notes) == len(reasons)
    for name, reason in reasons.items():
        assert any(f"{name}: " in note and reason in note for note in notes)


def test_an_unknown_exercise_is_named_and_the_rest_counts(folder, results, capsys):
    save(folder / f"{TWO}.ipynb", verdict(), verdict() | {"exercise": "retired"})
    assert results(folder)["class", "posterior"] == ("passed", "")
    assert "'retired'" in capsys.readouterr().err


def test_nothing_to_report_is_an_error(folder):
    with pytest.raises(ValueError, match="no notebook"):
        report([folder], None)
    with pytest.raises(ValueError, match="no file or folder"):
        report([folder / "lost"], None)


def test_names_stay_text(folder, results, capsys):
    risky, safe = ["=1+1", "+x", "@x", "-x", "007", "1-2", "1e5", "TRUE", "mar1"], ["Mary", "李"]
    for name in risky + safe:
        save(folder / name / f"{TWO}.ipynb", failed("=A1\x1b[2J\n\ud800"))
    found = results(folder)
    assert {learner for learner, _ in found} == {*(f"'{name}" for name in risky), *safe}
    assert found["Mary", "posterior"] == ("failed", r"'=A1\x1b[2J\n\ud800")
    assert "\x1b" not in capsys.readouterr().out


@pytest.mark.parametrize("name", [f"{TWO}.ipynb", "notebook.csv"])
def test_the_csv_never_replaces_a_notebook(folder, name):
    before = save(folder / name, verdict()).read_bytes()
    with pytest.raises(ValueError, match="--csv"):
        report([folder], folder / name)
    assert (folder / name).read_bytes() == before


def test_the_command_in_an_ascii_console(folder):
    for name in ["Zoë", "bob"]:
        save(folder / name / f"{TWO}.ipynb", verdict())
    command = [sys.executable, "-m", "nbhelpers", "progress", folder, "--csv", folder / "a.csv"]
    done = subprocess.run(
        command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert b"2 learners" in done.stdout
    content = (folder / "a.csv").read_bytes()
    assert content.startswith(b'\xef\xbb\xbf"learner","lesson","exercise","status","mistake"\r\n')
    assert "Zoë".encode() in content


def test_copies_inside_one_canvas_hand_in_stay_one_learner(folder, tmp_path, results):
    save(tmp_path / "own" / f"{TWO}.ipynb", failed("slip"))
    save(tmp_path / "own" / f"{TWO}_final.ipynb", verdict())
    zipped(tmp_path / "own").rename(folder / "ann_11_500_work.zip")
    save(folder / f"bob_12_501_{TWO}.ipynb", failed("slip"))
    assert {learner for learner, _ in results(folder)} == {"ann (11)", "bob (12)"}


def test_two_spellings_of_one_name_merge_no_lesson():
    result = [Result(TWO, "posterior", "passed")]
    names = ["zoe\u0308", "zo\xeb"]
    batch = [Notebook("/class", f"/class/{name}/{TWO}.ipynb", result) for name in names]
    assert len(assign_learners(batch)) == 2
