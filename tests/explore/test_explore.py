"""The numbers in the explorables, against values worked out another way."""

import json
import math
import re
import subprocess
import sys
from base64 import b64decode
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal
from sklearn.datasets import load_iris
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import confusion_matrix, precision_score, recall_score
from sklearn.naive_bayes import GaussianNB, MultinomialNB

from nbhelpers import explore
from nbhelpers.explore.drawing import Panel, Scene, percent
from nbhelpers.explore.live import Control, Explorable

MESSAGES = ["lunch tomorrow", "are you free for lunch", "see you", "free money", "win free prize"]
VECTORIZER = CountVectorizer().fit(MESSAGES)
MODEL = MultinomialNB().fit(VECTORIZER.transform(MESSAGES), ["ham"] * 3 + ["spam"] * 2)
IS_SPAM = np.arange(4601) % 5 < 2
P_SPAM = 1 / (1 + np.exp(4 - 9 * IS_SPAM - 12 * np.sin(np.arange(4601))))
ARGUMENTS = {"message": (VECTORIZER, MODEL), "threshold": (IS_SPAM, P_SPAM)}
TYPED = ["message", "shapes"]
LIVE = [name for name in explore.__all__ if name not in TYPED]


def build(name):
    return getattr(explore, name)(*ARGUMENTS.get(name, ()))


def states(explorable):
    return product(*(control.values for control in explorable.controls))


def texts(panel, look=""):
    return [mark["text"] for mark in panel.marks["text"] if mark["text"] and look in mark["class"]]


def test_importing_loads_no_heavy_library():
    code = "import sys; from nbhelpers import explore; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "nbhelpers.explore.live" in loaded
    assert not loaded & {"pandas", "matplotlib", "sklearn", "ipywidgets", "scipy"}


@pytest.mark.parametrize("name", explore.__all__)
def test_the_output_is_small_repeatable_and_has_a_still(name):
    first, second = (build(name)._repr_mimebundle_() for _ in range(2))
    html = first["text/html"]
    assert html == second["text/html"]
    assert len(json.dumps(first, ensure_ascii=False).encode()) < 200_000
    assert first["text/plain"].startswith(build(name).title)
    still = ElementTree.fromstring(b64decode(re.search('base64,(.*?)"', html)[1]))
    assert sum(bool(text.text) for text in still.iterfind(".//{*}text")) > 10


@pytest.mark.parametrize("name", LIVE)
def test_the_tracks_hold_the_words_of_every_state(name):
    explorable = build(name)
    *_, axes, values, codes = next(track for track in explorable.tracks() if track[0] == ".words")
    assert axes == list(range(len(explorable.controls)))
    assert [values[code] for code in codes] == [
        explorable.draw(*state).words for state in states(explorable)
    ]


def test_a_track_spans_only_the_controls_that_it_depends_on():
    def draw(a, b):
        return Scene([Panel(f"b is {b}")], "the same")

    controls = [Control("choice", "a", range(5), 0), Control("choice", "b", "xy", "x")]
    assert Explorable("", controls, draw).tracks() == [
        ["svg:nth-child(1) text", 0, "text", [1], ["b is x", "b is y"], [0, 1]]
    ]


def test_a_table_has_a_box_and_a_text_for_each_value():
    panel = Panel()
    x, y = panel.cells((10, 20), (40, 30), [[1, 2, 3], [4, 5, 6]], ["plain", "now", "plain"])
    assert (x.tolist(), y.tolist()) == ([30, 70, 110], [35, 65])
    assert len(panel.marks["rect"]) == 6 and texts(panel, "now") == ["2", "5"]


def test_a_line_leaves_out_a_point_with_no_value():
    panel = Panel()
    panel.line([-0.01, 1.26, 2], [5, 6, np.nan], "line")
    assert panel.marks["path"] == [{"class": "line", "d": "M0 5 1.3 6"}]


def test_the_example_in_the_docs_runs():
    page = Path(__file__).parents[2] / "docs" / "explorables.md"
    example = re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)[-1]
    *setup, last = example.strip().splitlines()
    exec("\n".join(setup), names := {})
    assert "the height is 0.25." in eval(last, names)._repr_mimebundle_()["text/plain"]


def test_text_cannot_close_the_script():
    control = Control("choice", "</script>", ["</script>", "<!--"], "<!--")
    explorable = Explorable("</script>", [control], lambda text: Scene([Panel(text)], text))
    html = explorable._repr_mimebundle_()["text/html"]
    assert html.count("</script>") == 1 and "<!--" not in html


@given(st.floats(0, 1))
def test_only_certainty_reads_as_certainty(share):
    assert (percent(share) in ("0%", "100%", "0.0%", "100.0%")) == (share in (0, 1))


def test_only_the_negative_moves_the_argmax():
    explorable = explore.argmax()
    for form, k in states(explorable):
        assert ("at x = 2." in explorable.draw(form, k).words) == (form != "−f")
    assert "is 7.50," in explorable.draw("k·f", 5).words
    assert f"is {math.log(1.5):.2f}," in explorable.draw("log f", 5).words


def test_underflow_comes_where_a_python_loop_meets_it():
    explorable = explore.underflow()
    for n, p in states(explorable):
        words = explorable.draw(n, p).words
        assert ("product is 0.0 " in words) == (math.prod([p] * n) == 0)
        assert words.endswith(f"{n * math.log(p) + 0.0:.1f}.".replace("-", "−"))
    assert "factor 1075" in explorable.draw(2000, 0.5).words


def test_screening_draws_everybody_once_and_applies_bayes_theorem():
    explorable = explore.screening()
    assert "18 of the 67 positives are ill" in repr(explorable)
    for base, detection, alarm in states(explorable):
        scene = explorable.draw(base, detection, alarm)
        drawn = [
            sum(int(run) // 10 + 1 for run in re.findall(r"h(\d+)", mark["d"]))
            for mark in scene.panels[0].marks["path"][:4]
        ]
        assert sum(drawn) == 1000 and drawn[0] + drawn[1] == 10 * base
        assert f"{drawn[0]} of the {drawn[0] + drawn[2]} positives" in scene.words
        ill = base * detection / (base * detection + (100 - base) * alarm)
        assert f"= {percent(ill)}." in scene.words


def test_weather_matches_the_hand_calculation_and_overcast_vetoes():
    explorable = explore.weather()
    assert "0.020571 for no and 0.005291 for yes, so P(no | day) = 79.5%" in repr(explorable)
    for day in states(explorable):
        assert ("P(no | day) = 0% " in explorable.draw(*day).words) == (day[0] == "overcast")


def test_the_loop_adds_one_a_step_and_ends_on_the_right_table():
    draw = explore.counting_loop().draw
    tables = [
        [int(t) for t in texts(draw(step).panels[1]) if t.isdigit()][-12:] for step in range(16)
    ]
    assert [sum(table) for table in tables] == list(range(16))
    assert tables[-1] == [0, 3, 2, 1, 2, 1, 2, 0, 1, 1, 0, 2]


def test_class_mask_sums_to_the_class_counts():
    for c, count in enumerate([5, 2, 3, 0]):
        scene = explore.class_mask().draw(c)
        assert texts(scene.panels[0]).count("True") == count
        assert f"its sum is {count}:" in scene.words


@pytest.mark.parametrize(
    ("example", "ghosts", "last_cells"),
    [
        ("labels against classes", [8, 9], "True False False 2 1 1"),
        ("table and row", [0, 3], "10 2 6 40 5 12 18 57"),
        ("table and column", [0, 4], "10 20 30 8 10 12 60 30"),
        ("the trap", [6, 6], "1 −3 −5 4 0 −2 8 4 2"),
    ],
)
def test_stretching_shows_ghosts_and_then_the_result(example, ghosts, last_cells):
    def visible_ghosts(step):
        looks = [[box["class"] for box in p.marks["rect"]] for p in draw(example, step).panels[1:3]]
        return [sum("ghost" in look and "hidden" not in look for look in one) for one in looks]

    draw = explore.stretching().draw
    assert visible_ghosts(1) == [0, 0] and visible_ghosts(2) == ghosts
    cells = [t for t in texts(draw(example, 4).panels[3]) if not t.startswith(("sum", "→"))]
    assert " ".join(cells).endswith(last_cells)


SHAPES = st.lists(st.sampled_from([0, 1, 1, 2, 3, 232]), max_size=6).map(tuple)


@given(SHAPES, SHAPES)
def test_shapes_agrees_with_numpy(first, second):
    words = explore.shapes().scene(str(first), str(second)).words
    try:
        assert words.endswith(f"broadcast to {np.broadcast_shapes(first, second)}.")
    except ValueError:
        axis = -int(re.search(r"clash on axis −(\d)", words)[1])
        assert len({1, first[axis], second[axis]}) == 3


@pytest.mark.parametrize("text", ["(4, 1)", "4,1", " [4, 1] ", "4 x 1", "4×1", "(4 1,"])
def test_a_shape_may_be_typed_in_many_ways(text):
    assert explore.shapes().scene(text, "3").words.endswith("broadcast to (4, 3).")


@pytest.mark.parametrize("text", ["", "banana", "(-1, 2)", "2.5", "((1, 2), 3)", "²", "x", ","])
def test_nonsense_for_a_shape_gets_advice(text):
    assert explore.shapes().scene("3", text).words.startswith("Type the second shape as")


@pytest.mark.parametrize("text", ["1," * 9, "9" * 5000])
def test_a_huge_shape_is_refused(text):
    assert "too big to draw" in explore.shapes().scene(text, "3").words


@given(st.text())
def test_any_typed_text_draws_and_stays_text(text):
    vectorizer = CountVectorizer(analyzer=str.split).fit(MESSAGES)  # lets markup through
    typed = f"<b>{text}"
    for scene in (
        explore.message(vectorizer, MODEL).scene(typed),
        explore.shapes().scene(text, typed),
    ):
        assert "<b>" not in scene.html()


@given(st.lists(st.sampled_from([*VECTORIZER.vocabulary_, "pizza", "FREE"]), max_size=30))
def test_the_evidence_adds_up_to_scikit_learns_log_odds(words):
    scene = build("message").scene(" ".join(words))
    shown = [t.replace("−", "-") for t in texts(scene.panels[0])]
    *rows, total = [float(t) for t in shown if re.fullmatch(r"[-+]?\d+\.\d\d", t)]
    log_ham, log_spam = MODEL.predict_log_proba(VECTORIZER.transform([" ".join(words)]))[0]
    assert total == pytest.approx(log_spam - log_ham, abs=0.0051)
    assert sum(rows) == pytest.approx(total, abs=0.05)
    assert f"P(spam) is {percent(np.exp(log_spam))}" in scene.words
    assert ("ignored: 1" in scene.words) == ("pizza" in words)


def test_message_refuses_what_it_cannot_explain():
    with pytest.raises(ValueError, match="fitted CountVectorizer"):
        explore.message(MODEL, VECTORIZER)
    with pytest.raises(ValueError, match="this vectorizer's words"):
        explore.message(CountVectorizer().fit(["other words"]), MODEL)
    assert "100,000 characters" in build("message").scene("free " * 20_001).words


@pytest.mark.parametrize(
    ("j", "name", "stop", "value"),
    [
        (0, "sepal length", 30, 6),
        (1, "sepal width", 30, 3),
        (2, "petal length", 38, 4.8),
        (3, "petal width", 32, 1.6),
    ],
)
def test_flower_agrees_with_scikit_learn(j, name, stop, value):
    X, y = load_iris(return_X_y=True)
    posterior = GaussianNB().fit(X[:, [j]], y).predict_proba([[value]])[0]
    scene = explore.flower().draw(name, stop)
    assert scene.readouts == {"value": f"{value} cm"}
    shown = [text.split()[1] for text in texts(scene.panels[1], "bold c")]
    assert shown == [percent(p) for p in posterior]


def test_prior_boundary_agrees_with_scikit_learn():
    X, y = load_iris(return_X_y=True)
    explorable = explore.prior_boundary()
    for (p,) in states(explorable):
        called = GaussianNB(priors=[(1 - p) / 2] * 2 + [p]).fit(X[:, 2:], y).predict(X[:, 2:])
        heading = [np.sum(called != y), len(y), np.sum(called == 2)]
        counts = [*heading, *confusion_matrix(y, called).ravel()]
        shown = re.findall(r"\d+", " ".join(texts(explorable.draw(p).panels[1])))
        assert list(map(int, shown)) == counts


def test_threshold_agrees_with_scikit_learn():
    explorable = build("threshold")
    for (cut,) in states(explorable):
        scene, called = explorable.draw(cut), cut < P_SPAM
        counts = confusion_matrix(IS_SPAM, called).ravel()
        assert texts(scene.panels[0], "big") == [f"{count:,}" for count in counts]
        precision, recall = precision_score(IS_SPAM, called), recall_score(IS_SPAM, called)
        assert f"precision {percent(precision)}, recall {percent(recall)}" in scene.words


def test_precision_is_undefined_when_nothing_is_flagged():
    words = explore.threshold([True, False], [0.8, 0.2]).draw(0.9).words
    assert "precision undefined, recall 0%" in words


@pytest.mark.parametrize(
    ("is_spam", "p_spam", "cause"),
    [
        ([True, False], [[0.1, 0.9], [0.8, 0.2]], "shapes"),
        (["spam", "ham"], [0.9, 0.2], "True for spam"),
        ([True, False], [0.9, np.nan], "from 0 to 1"),
    ],
)
def test_threshold_names_what_is_wrong_with_its_input(is_spam, p_spam, cause):
    with pytest.raises(ValueError, match=cause):
        explore.threshold(is_spam, p_spam)


def test_correlation_agrees_with_scipy():
    def p_b(rho, x):
        a, b = (multivariate_normal([m, m], [[1, rho], [rho, 1]]).pdf([x, x]) for m in (-0.5, 0.5))
        return percent(b / (a + b))

    explorable = explore.correlation()
    for rho, x in states(explorable):
        assert (
            f"is {p_b(rho, x)} and naive Bayes says {p_b(0, x)}." in explorable.draw(rho, x).words
        )
