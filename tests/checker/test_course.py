"""A lecturer's own exercises."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient

from nbhelpers import Course, Function, Mistake, Quiz, Value
from nbhelpers.checker import judge
from nbhelpers.checker.display import VERDICT_MIME
from nbhelpers.checker.running import is_stub, run

ROOT = Path(__file__).parents[2]
CASES = [(np.array([2, 5, 9]),), (np.array([-1.0, -8.0, -3.5, 0.5]),)]


def spread(values):
    # The ends may be anywhere.
    return values.max() - values.min()


def summary(values: np.ndarray, ddof: int = 0) -> dict:
    return {"mean": values.mean(), "spread": ("std", values.std(ddof=ddof)), "all": values}


def one(exercise):
    return Course("week 2", [exercise])


def spread_course(**options):
    return one(Function(**{"name": "spread", "solution": spread, "cases": CASES, **options}))


def test_the_homework_in_the_manual_is_verified(tmp_path):
    manual = (ROOT / "docs/homework.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], names)
    assert "Verified" in repr(names["course"].verify())


def test_a_solution_and_cases_are_enough():
    course = spread_course()
    verdict = course.check("spread", lambda values: values.min() - values.max())
    assert verdict._repr_mimebundle_()[VERDICT_MIME] == {
        "format": 1,
        "lesson": "week 2",
        "exercise": "spread",
        "status": "failed",
        "mistake": "wrong-sign",
    }
    assert "Reread" not in verdict.message and "hint" not in verdict.message
    assert course.check("spread", np.ptp).advice == "Right on all 2 inputs."
    assert "no hints" in repr(course.hint("spread"))
    assert "def spread(values):\n        # The ends" in repr(course.solution("spread"))


def test_default_arguments_and_results_in_dicts_and_tuples():
    course = one(Function(name="summary", solution=summary, cases=[CASES[0], (*CASES[1], 1)]))

    def right(values, ddof=0):
        std = round(values.std(ddof=ddof), 8)
        return {"all": list(values), "spread": ["std", std], "mean": sum(values) / len(values)}

    assert course.check("summary", right).status == "passed"
    assert course.check("summary", lambda values, ddof=0: right(values)).status == "failed"
    assert course.check("summary", lambda values, ddof=0: {"mean": 1}).mistake == "wrong-keys"
    assert course.check("summary", lambda v, ddof=1: right(v, ddof)).mistake == "wrong-default"
    assert "got a list, tuple or array" in course.check("summary", lambda v, d=0: (1, 2)).advice
    assert "got a number" in course.check("summary", lambda v, d=0: 1).advice
    assert "def summary(values, ddof=0):" in course.check("summary", lambda v, d: 1).advice


@pytest.mark.parametrize(
    "given",
    [{"a": [1, 2], "b": "x"}, [[1], [2, 3]], pd.DataFrame({"a": [1, None], "b": ["x", "y"]})],
)
def test_reading_an_argument_is_not_changing_it(given):
    assert run(len, (given,)).changed is None
    assert (
        run(lambda value: value.pop(0 if isinstance(value, list) else "a"), (given,)).changed == 0
    )


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (np.array([1, 2]) / 3, [0.33, 0.67], [0.67, 0.33]),
        ({"ill": 1 / 3}, {"ill": 0.333}, {"ill": 0.4}),
        ("spam", "spam", "ham"),
        (1001, 1001.0, 1000),
        ((2, 0.125), [2, 0.125], (2, 0.5)),
        ({1, 2}, [2, 1], {1}),
    ],
)
def test_a_name_and_an_answer_are_enough(answer, right, wrong):
    course = one(Value(name="task", answer=answer))
    assert course.check("task", right).status == "passed"
    assert course.check("task", wrong).status == "failed"
    course.verify()


def test_a_quiz_with_no_mistakes_does_not_give_its_answer_away():
    course = one(Quiz(name="task", answer="D"))
    assert course.check("task", "d").status == "passed"
    for wrong in ("b", "both"):
        verdict = course.check("task", wrong)
        assert verdict.status == "failed"
        assert not re.search(r"\bd\b", verdict.message, re.I)


def test_a_typed_number_goes_to_the_candidate_that_rounds_to_it():
    course = one(Value(name="ill", answer=2 / 933, mistakes=[Mistake("odds", "Odds?", 2 / 931)]))
    assert course.check("ill", 0.00215).mistake == "odds"
    assert course.check("ill", 0.00214).status == course.check("ill", 0.0021).status == "passed"


@pytest.mark.parametrize(
    ("declare", "cause"),
    [
        (lambda: spread_course(cases=[np.array([1, 2])]), r"\(x,\)"),
        (lambda: spread_course(cases=[(1, 2)]), "does not fit"),
        (lambda: spread_course(cases=[]), "`cases`"),
        (lambda: spread_course(solution=7), "`solution`"),
        (lambda: spread_course(name="task 1"), "name"),
        (lambda: spread_course(hints="Subtract."), "`hints`"),
        (lambda: spread_course(mistakes=[Mistake("a", "b")]), "needs `like`"),
        (lambda: spread_course(mistakes=[Mistake("a", "b", [3])]), "wrong function"),
        (lambda: Value(name="task", answer=spread), "must be a value"),
        (lambda: Quiz(name="task", answer="ab"), "one letter"),
        (
            lambda: Quiz(name="task", answer="a", mistakes=[Mistake("x", "y", "A")]),
            '"a" is used twice: by `answer` and by the mistake "x"',
        ),
        (lambda: Quiz("task", "b"), "by name.*`answer=`"),
        (lambda: Quiz(name="task", answer="b", hint="x"), "'hint'.*`hints=`"),
        (lambda: Value(name="task"), "'answer'"),
        (lambda: Mistake("x"), "'says'"),
        (lambda: Course("week 2", [Quiz(name="task", answer="a")] * 2), "Two exercises"),
        (lambda: Course("week 2", [spread]), "not a Function"),
        (lambda: Course("week 2", Quiz(name="task", answer="a")), "list"),
    ],
)
def test_a_bad_declaration_fails_at_once(declare, cause):
    with pytest.raises(ValueError, match=cause):
        declare()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"solution": lambda values: values[9]}, "IndexError"),
        ({"solution": lambda values: print(values)}, "returned nothing"),
        ({"solution": lambda values: np.random.default_rng().random()}, "not equal"),
        ({"solution": lambda values: values.sort() or values}, "changes `values`"),
        ({"solution": lambda values: 1}, "same result"),
        ({"draw": lambda rng: (np.array([]),)}, "drawn"),
        ({"draw": lambda rng: np.ones(3)}, r"\(x,\)"),
        ({"mistakes": [Mistake("short", "No.", lambda: 1)]}, '"short" needs all the parameters'),
        ({"mistakes": [Mistake("same", "No.", np.ptp)]}, '"same" passes'),
        ({"mistakes": [Mistake(name, name, np.max) for name in "ab"]}, '"b" gets another'),
    ],
)
def test_verify_finds_what_is_wrong(options, cause):
    with pytest.raises(ValueError, match=cause):
        spread_course(**options).verify()


def test_our_faults_are_shown_as_ours_and_not_saved(monkeypatch):
    verdicts = [spread_course(solution=lambda values: 1 / 0).check("spread", spread)]
    monkeypatch.setattr(judge, "diagnose", None)
    verdicts.append(spread_course().check("spread", np.max))
    for verdict in verdicts:
        assert (verdict.status, verdict.mistake) == ("unchecked", None)
        assert "not in your answer" in verdict.advice
        assert VERDICT_MIME not in verdict._repr_mimebundle_()


def test_only_drawn_inputs_can_fail_an_answer_that_passes_the_cases():
    def learnt_by_heart(values):
        return 7 if len(values) == 3 else 8.5

    assert spread_course().check("spread", learnt_by_heart).status == "passed"
    course = spread_course(draw=lambda rng: (rng.normal(size=5),))
    assert course.check("spread", learnt_by_heart).status == "failed"


@pytest.mark.parametrize("draw", [None, lambda rng: (rng.normal(size=5),)])
def test_a_mistake_that_agrees_by_chance_is_not_named(draw):
    largest = Mistake("largest", "That is the largest value.", np.max)
    cases = [(np.array([1.0, 2.0, 4.0]),), (np.array([3.0, 5.0]),)]
    course = spread_course(cases=cases, mistakes=[largest], draw=draw)
    assert course.check("spread", max).mistake == "largest"
    assert course.check("spread", lambda values: values[-1]).mistake != "largest"


def test_what_a_passing_answer_prints_is_shown():
    verdict = spread_course().check("spread", lambda values: print(values.max()) or spread(values))
    assert verdict.status == "passed"
    assert verdict.evidence == {"Input": "values = [2, 5, 9]", "You printed": "9"}


@pytest.mark.parametrize("folder", ["dist-packages", "site-packages"])
def test_a_librarys_line_is_never_quoted(folder):
    library = {}
    exec(compile("def fail(): 1 / 0", f"/usr/local/{folder}/library.py", "exec"), library)
    assert "lambda: library" in run(lambda: library["fail"](), ()).error_line()


@pytest.mark.parametrize(
    ("body", "untouched"),
    [
        *(
            (body, True)
            for body in ("...", "pass", '"Doc."', "return ...", "raise NotImplementedError")
        ),
        *(
            (body, False)
            for body in ("return 0", "2 * x", "x == 1", "y = 2", "return x", "print()")
        ),
    ],
)
def test_stubs_are_known_by_what_they_do(body, untouched):
    names = {}
    exec(f"def answer(x):\n    {body}", names)
    assert is_stub(names["answer"]) == untouched


def test_each_verdict_and_hint_appears_once_in_a_notebook():
    cells = {
        "from nbhelpers import check, hint": 0,
        'check("double", lambda x: 2 * x)': 1,
        'check("double", lambda x: x)\nx = 1': 1,
        'verdict = check("double")\nverdict': 1,
        "verdict": 1,
        'hint("double")\ncheck("double")\ncheck("double")': 3,
    }
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()
    assert [len(cell.outputs) for cell in notebook.cells] == list(cells.values())
    assert notebook.cells[2].outputs[0].data[VERDICT_MIME]["status"] == "failed"
