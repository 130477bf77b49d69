"""What the checker does for all exercises alike."""

import itertools
import json
import math
import signal
import sys
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbhelpers import Course, check, hint, solution
from nbhelpers.checker.display import VERDICT_MIME
from nbhelpers.exercises import find
from nbhelpers.exercises.joint_counts import count_joint_loop
from nbhelpers.exercises.lesson02 import posterior
from nbhelpers.gaussian import gaussian_log_joint, gaussian_pdf

CALLS = itertools.count()


def in_place(prior, likelihood):
    prior *= likelihood
    return prior / prior.sum()


def leaves_one_empty(y_true, y_pred, n_classes):
    shares = np.empty(n_classes)
    for c in range(1, n_classes):
        shares[c] = np.mean(y_pred[y_true == c] == c)
    return shares


def by_hand(y, n_classes):
    counts = [0] * n_classes
    for label in y:
        counts[label] += 1
    return counts


def recursive(y, n):
    return np.zeros(n) if len(y) == 0 else np.eye(n)[y[0]] + recursive(y[1:], n)


def no_loop_here(y, n_classes):
    # for each class, while we are at it, map the labels
    y, classes = map(np.asarray, (y, range(n_classes)))
    return (y[:, None] == classes).sum(axis=0)


@pytest.mark.parametrize(
    ("name", "answer", "mistake", "words"),
    [
        ("posterior", lambda p, q: print(posterior(p, q)), "printed-not-returned", "You printed"),
        ("posterior", lambda p, q: posterior(p, q).sort(), "nothing-returned", "return"),
        ("posterior", in_place, "changed-in-place", "`prior`"),
        ("posterior", lambda p: p, "wrong-signature", "posterior(prior, likelihood)"),
        ("posterior", np.array([0.4, 0.6]), "not-a-function", "no brackets"),
        ("posterior", lambda p, q: posterior(p, q) * np.nan, "not-finite", "nan"),
        ("posterior", lambda p, q: posterior(p, q) * 3, "constant-factor", "3 times"),
        ("posterior", lambda p, q: posterior(p, q) * 100, "percent", "per cent"),
        ("posterior", lambda p, q: posterior(p, q).round(2), "rounded", "digits"),
        ("posterior", lambda p, q: str(posterior(p, q)), "wrong-type", "text"),
        ("posterior", lambda p, q: p * q / q.max(), "wrong-scale", "one number"),
        ("posterior", lambda p, q: posterior(p, q) + q.max(), "wrong-shift", "one amount"),
        ("posterior", lambda p, q: posterior(p, q)[1], "wrong-shape", "(2,)"),
        ("posterior", lambda p, q: np.zeros(len(p)), "constant-result", "only 0"),
        ("posterior", lambda p, q: q, "input-returned", "`likelihood`"),
        ("posterior", lambda p, q: 1 - posterior(p, q), "complement", "1 minus"),
        ("posterior", lambda p, q: np.sqrt(posterior(p, q)), "square-root", "root"),
        ("posterior_after", lambda p, t: posterior(p, t[:, 0]), "first-only", "[:, 0]"),
        ("posterior_after", lambda p, t: posterior(p, t[:, -1]), "last-only", "[:, -1]"),
        ("gaussian_log_joint", lambda *a: gaussian_log_joint(*a).astype(int), "truncated", "int"),
        (
            "gaussian_log_joint",
            lambda *a: gaussian_log_joint(*a).T,
            "transposed",
            "(samples, classes)",
        ),
        (
            "gaussian_log_joint",
            lambda *a: gaussian_log_joint(*a)[:, :1],
            "wrong-shape",
            "Axis 1 (classes)",
        ),
        ("gaussian_log_joint", lambda *a: gaussian_log_joint(*a) + 7, "constant-offset", "+7"),
        ("gaussian_pdf", lambda x, m, v: gaussian_pdf(x, m, 1), "parameter-ignored", "`var`"),
        (
            "smoothed",
            lambda c, t, n, a: (t + a) / (c + n * a),
            "arguments-swapped",
            "`count` and `total`",
        ),
        (
            "count_joint_loop",
            lambda X, y, *n: count_joint_loop(X[1:], y[1:], *n),
            "first-skipped",
            "first",
        ),
        (
            "count_joint_loop",
            lambda X, y, *n: count_joint_loop(X[:-1], y[:-1], *n),
            "last-skipped",
            "last",
        ),
        (
            "product",
            lambda values: next(CALLS) + 0.5,
            "changes-between-calls",
            "same input",
        ),
        ("accuracy", lambda true, pred: np.sum(true == pred), "sum-or-mean", "times `len(y_true)`"),
        ("accuracy_by_class", leaves_one_empty, "unfilled", "np.empty"),
        ("product", lambda values: sys.exit(), "exception", "SystemExit"),
        ("result_shape", (5, 4, 1), "wrong-length", "entry 2"),
        ("argmax_quiz", "the third", "not-a-choice", "one letter"),
    ],
)
def test_general_kinds_are_named(name, answer, mistake, words):
    bare = replace(find(name), mistakes=[])
    verdict = Course("general kinds only", [bare]).check(name, answer)
    assert (verdict.status, verdict.mistake) == ("failed", mistake)
    assert words in verdict.message


def test_a_failure_shows_the_first_failing_input():
    message = check("product", lambda values: abs(math.prod(values))).message
    assert "values = [-2, 5, 5, 3]" in message
    assert "You gave:\n    150\nExpected:\n    -150" in message
    assert "Sums and products" in message


def test_an_exception_shows_the_learners_line_and_none_of_ours():
    def answer(prior, likelihood):
        return np.stack([prior, likelihood[:1]])

    message = check("posterior", answer).message
    assert "return np.stack([prior, likelihood[:1]])" in message
    assert ".py" not in message


@pytest.mark.parametrize("name", ["count_classes_ufunc", "count_classes_broadcast"])
@pytest.mark.parametrize(
    "answer",
    [
        by_hand,
        recursive,
        lambda y, n: [sum(y == c) for c in range(n)],
        lambda y, n: [sum(np.where(y == c, 1, 0)) for c in range(n)],
        lambda y, n: sum(y[:, None] == np.arange(n)),
        lambda y, n: [sum(np.asarray(y) == c) for c in range(n)],
        lambda y, n: sum(np.array(y)[:, None] == np.arange(n)),
        lambda y, n: [y.tolist().count(c) for c in range(n)],
        lambda y, n: [Counter(y)[c] for c in range(n)],
        lambda y, n: np.sum([label == np.arange(n) for label in y], axis=0),
        lambda y, n: np.sum(list(map(np.arange(n).__eq__, y)), axis=0),
        lambda y, n: np.vectorize(lambda a, b: a == b)(y[:, None], np.arange(n)).sum(axis=0),
        lambda y, n: np.vectorize(np.equal)(y[:, None], np.arange(n)).sum(axis=0),
        lambda y, n: np.apply_along_axis(np.equal, 1, y[:, None], np.arange(n)).sum(axis=0),
    ],
)
def test_a_loop_over_samples_fails_however_it_is_spelt(name, answer):
    assert check(name, answer).mistake == "loops"


def test_the_line_that_loops_is_quoted():
    def masks(y, n):
        return y[:, None] == np.arange(n)

    def answer(y, n):
        return sum(masks(y, n))

    assert "return sum(masks(y, n))" in check("count_classes_ufunc", answer).evidence["Repeated"]


def test_a_loop_over_classes_fails_only_where_all_loops_are_banned():
    def answer(y, n):
        return [np.sum(y == c) for c in range(n)]

    assert check("count_classes_ufunc", answer).status == "passed"
    assert check("count_classes_broadcast", answer).mistake == "loops"
    assert check("count_classes_broadcast", no_loop_here).status == "passed"


@pytest.mark.parametrize("text", [str, repr, format, pd.Series, lambda y: y[:, None] / [1, 3e9]])
def test_a_print_left_in_is_no_loop(text):
    def answer(y, n):
        print(text(np.asarray(y)))
        return np.sum(y[:, None] == np.arange(n), axis=0)

    assert check("count_classes_broadcast", answer).status == "passed"


def test_printing_a_table_that_numpy_abridges_is_no_loop():
    def answer(*given):
        print(given)
        return gaussian_log_joint(*given)

    assert check("gaussian_log_joint", answer).status == "passed"


@pytest.mark.parametrize("dress", [list, np.ndarray.tolist, iter, pd.Series])
def test_handing_the_result_back_in_another_container_is_no_loop(dress):
    def answer(y, n):
        return dress(np.sum(y[:, None] == np.arange(n), axis=0))

    assert check("count_classes_broadcast", answer).status == "passed"


@pytest.mark.parametrize(
    "dress",
    [
        list,
        tuple,
        iter,
        pd.Series,
        np.float32,
        lambda a: [Fraction(v) for v in a],
        lambda a: a.round(9),
    ],
)
def test_a_right_answer_passes_in_any_container(dress):
    assert check("posterior", lambda p, q: dress(posterior(p, q))).status == "passed"


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("argmax_quiz", " (C) "),
        ("argmax_quiz", "ｃ"),
        ("argmax_quiz", "（Ｃ）"),
        ("small_variance", 8.67),
        ("windy_given_yes", 0.33),
        ("result_shape", [5, 4, 3]),
        ("odd_product", 105.0),
    ],
)
def test_values_may_be_typed_loosely(name, answer):
    assert check(name, answer).status == "passed"


class Hostile:
    def __getattr__(self, name):
        raise RuntimeError("no")

    def __repr__(self):
        raise SystemExit

    __array__ = __iter__ = __eq__ = __repr__
    __hash__ = None


junk = st.recursive(
    st.none() | st.floats() | st.integers() | st.text() | st.complex_numbers() | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=6,
)


@given(
    junk, st.sampled_from(["posterior", "argmax_set", "best_label", "result_shape", "axis_quiz"])
)
def test_junk_never_passes_or_raises(value, name):
    for answer in (lambda *_: value, [value, value]):
        verdict = check(name, answer)
        assert verdict.status == "failed"
        json.dumps(verdict._repr_mimebundle_(), ensure_ascii=False).encode()


@pytest.mark.parametrize("name", ["posterior", "odd_product", "axis_quiz"])
def test_hostile_objects_do_not_raise(name):
    for answer in (Hostile(), lambda *_: Hostile(), lambda *_: itertools.count()):
        assert check(name, answer).status == "failed"


def test_an_interrupt_gets_through_and_leaves_nothing_patched():
    def interrupted(y, n):
        if len(y) > 20:
            raise KeyboardInterrupt
        return by_hand(y, n)

    before = (sys.gettrace(), sys.stdout, signal.getsignal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        check("count_classes_ufunc", interrupted)
    assert (sys.gettrace(), sys.stdout, signal.getsignal(signal.SIGINT)) == before


def test_the_learners_text_stays_text():
    tag = "<img src=x onerror=alert(1)>"

    def raises(values):
        print(tag)
        raise ValueError(tag)

    for answer in (raises, lambda values: tag, lambda values: type(tag, (), {})()):
        html = check("product", answer)._repr_mimebundle_()["text/html"]
        assert "<img" not in html
        assert "&lt;img" in html


def test_a_mistyped_name_suggests_the_nearest():
    for call in (check, hint, solution):
        with pytest.raises(ValueError, match='Did you mean "posterior"'):
            call("posteriour")


def test_hints_come_one_at_a_time_and_end_at_the_solution():
    first, second, third, again = (repr(hint("posterior")) for _ in range(4))
    assert "Hint 1 of 3" in first
    assert "Hint 2" not in first
    assert "Hint 2 of 3" in second
    assert 'solution("posterior")' in third
    assert again == third
    assert "def posterior(prior, likelihood):" in repr(solution("posterior"))


def test_the_saved_verdict():
    assert check("posterior", lambda p, q: p * q)._repr_mimebundle_()[VERDICT_MIME] == {
        "format": 1,
        "lesson": "02_bayes_theorem",
        "exercise": "posterior",
        "status": "failed",
        "mistake": "not-normalised",
    }


def test_a_loop_is_seen_in_an_answer_that_takes_only_plain_arrays():
    def answer(y, n):
        assert type(y) is np.ndarray
        return np.sum([label == np.arange(n) for label in y], axis=0)

    assert check("count_classes_broadcast", answer).mistake == "loops"


def test_a_returned_input_is_named_before_its_shape():
    assert check("product", lambda xs: xs).mistake == "input-returned"
