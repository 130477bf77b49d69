"""Whole classes, right and wrong, as learners write them."""

import math  # noqa: F401 (the classes below use it)

import numpy as np
import pandas as pd  # noqa: F401
import pytest
from sklearn.naive_bayes import CategoricalNB, GaussianNB

from nbhelpers import check
from nbhelpers.checker.stages import SEEDS
from nbhelpers.exercises import find

COUNTING, GAUSSIAN = "counting_classifier", "gaussian_classifier"

# Each class is text, so that a wrong one is a right one with a line or two changed.
LOOPS = """
class Mine:
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def fit(self, X, y):
        K = max(y) + 1
        V = X.max() + 1
        self.sizes = np.zeros(K)
        self.counts = np.zeros((K, X.shape[1], V))
        for i in range(len(y)):
            self.sizes[y[i]] += 1
            for j in range(X.shape[1]):
                self.counts[y[i], j, X[i, j]] += 1
        self.p = self.sizes / len(y)
        self.table = np.zeros(self.counts.shape)
        for c in range(K):
            self.table[c] = (self.counts[c] + self.alpha) / (self.sizes[c] + V * self.alpha)
        return self

    def predict_proba(self, X):
        rows = []
        for x in X:
            s = np.log(self.p)
            for j in range(len(x)):
                s = s + np.log(self.table[:, j, x[j]])
            w = np.exp(s - s.max())
            rows.append(w / w.sum())
        return np.array(rows)

    def predict(self, X):
        return np.argmax(self.predict_proba(X), axis=1)
"""
LISTS = """
class Mine:
    def __init__(self, alpha=1):
        self.a = alpha

    def fit(self, X, y):
        self.y, self.V, self.seen = list(y), max(max(row) for row in X) + 1, {}
        for c in set(y):
            for j in range(len(X[0])):
                for v in range(self.V):
                    self.seen[c, j, v] = 0
                    for i in range(len(y)):
                        if y[i] == c and X[i][j] == v:
                            self.seen[c, j, v] += 1
        return self

    def predict_proba(self, X):
        rows = []
        for x in X:
            s = []
            for c in range(max(self.y) + 1):
                n = self.y.count(c)
                terms = [(self.seen[c, j, v] + self.a) / (n + self.a * self.V)
                         for j, v in enumerate(x)]
                s.append(math.log(n) + sum(math.log(term) for term in terms))
            w = [math.exp(each - max(s)) for each in s]
            rows.append([each / sum(w) for each in w])
        return rows

    def predict(self, X):
        return [row.index(max(row)) for row in self.predict_proba(X)]
"""
BELLS = """
class Mine:
    def fit(self, X, y):
        self.labels = sorted(set(y))
        self.p, self.m, self.v = [], [], []
        for label in self.labels:
            rows = X[y == label]
            self.p.append(len(rows) / len(X))
            self.m.append(rows.mean(axis=0))
            self.v.append(rows.var(axis=0))
        return self

    def predict_proba(self, X):
        m, v = np.array(self.m), np.array(self.v)
        terms = -0.5 * np.log(2 * np.pi * v) - (X[:, None] - m) ** 2 / (2 * v)
        s = np.log(self.p) + terms.sum(axis=2)
        w = np.exp(s - s.max(axis=1, keepdims=True))
        return w / w.sum(axis=1, keepdims=True)

    def predict(self, X):
        return [self.labels[k] for k in self.predict_proba(X).argmax(axis=1)]
"""
TERMS = "-0.5 * np.log(2 * np.pi * v) - (X[:, None] - m) ** 2 / (2 * v)"
DENSITY = "np.exp(-((X[:, None] - m) ** 2) / (2 * v)) / np.sqrt(2 * np.pi * v)"
NEW_LISTS = "self.p, self.m, self.v = [], [], []"


def judged(source, *edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    names = dict(globals())
    exec(source, names)
    return check(GAUSSIAN if "self.labels" in source else COUNTING, names["Mine"])


RIGHT = {
    "loops": [LOOPS],
    "lists and dictionaries": [LISTS],
    "counts for a prior": [LOOPS, "self.sizes / len(y)", "self.sizes"],
    "np.unique for sizes": [LOOPS, "X.max() + 1", "len(np.unique(X))"],
    "float32": [LOOPS, "np.array(rows)", "np.array(rows, dtype='float32')"],
    "a DataFrame": [LOOPS, "np.array(rows)", "pd.DataFrame(rows)"],
    "a print left in": [LOOPS, "rows = []", "rows = []; print(self.p)"],
    "normalised at each step": [
        *(LOOPS, "s = np.log(self.p)", "w = self.p", "w = np.exp(s - s.max())", ""),
        *("s = s + np.log(self.table[:, j, x[j]])", "w = w * self.table[:, j, x[j]] / w.sum()"),
    ],
    "bells": [BELLS],
    "no 2 pi": [BELLS, "2 * np.pi * v", "v"],
    "the log of the density": [BELLS, TERMS, f"np.log({DENSITY})"],
    "pandas": [BELLS, "rows.var(axis=0)", "pd.DataFrame(rows).var(ddof=0)"],
    "a tiny floor": [BELLS, "rows.var(axis=0)", "rows.var(axis=0) + 1e-9"],
}
# The number of stages that hold, the mistake's name, and the class.
WRONG = [
    (0, "self-not-returned", LOOPS, "return self", ""),
    (0, "self-not-returned", BELLS, "return self", "return self.p"),
    (0, "exception", LOOPS, "max(y) + 1", "2"),
    (0, "exception", LOOPS, "X.max() + 1", "X.max()"),
    (0, "exception", LOOPS, "self.alpha = alpha", "alpha = alpha"),
    (0, "exception", LOOPS, "alpha=1.0", "alpha"),
    (0, "exception", BELLS, "def fit(self, X, y)", "def fit(X, y)"),
    (0, "never-finishes", BELLS, "return self", "while True:\n            X = 1"),
    (0, "changed-in-place", BELLS, "return self", "X += 1; return self"),
    (1, "method-missing", LOOPS, "def predict_proba", "def predict_probability"),
    (1, "nothing-returned", LOOPS, "return np.array(rows)", "print(rows)"),
    (1, "one-row", LOOPS, "return np.array(rows)", "    return np.array(rows)"),
    (1, "transposed", LOOPS, "np.array(rows)", "np.array(rows).T"),
    (1, "wrong-shape", LOOPS, "np.array(rows)", "np.squeeze(rows)"),
    (1, "wrong-shape", BELLS, "return self", "    return self"),
    (1, "unsteady", BELLS, NEW_LISTS, "", "class Mine:", "class Mine:\n    p, m, v = [], [], []"),
    (2, "not-normalised", LOOPS, "w / w.sum()", "w"),
    (2, "logs-returned", LOOPS, "w / w.sum()", "s"),
    (2, "columns-normalised", BELLS, "w.sum(axis=1, keepdims=True)", "w.sum(axis=0)"),
    (2, "not-probabilities", LOOPS, "w / w.sum()", "100 * w / w.sum()"),
    (3, "logs-normalised", LOOPS, "w / w.sum()", "s / s.sum()"),
    (3, "prior-left-out", LOOPS, "s = np.log(self.p)", "s = 0"),
    (3, "prior-left-out", BELLS, "np.log(self.p) + ", ""),
    (3, "prior-not-logged", BELLS, "np.log(self.p)", "self.p"),
    (3, "prior-repeated", LOOPS, "s = s + ", "s = s + np.log(self.p) + "),
    (3, "one-feature", LOOPS, "s = s + ", "s = np.log(self.p) + "),
    (3, "wrong-denominator", LOOPS, "V * self.alpha", "2 * self.alpha"),
    (3, "wrong-denominator", LISTS, "self.a * self.V", "self.V"),
    (3, "class-size-left-out", LOOPS, "self.sizes[c] +", "len(y) +"),
    (3, "alpha-ignored", LOOPS, "self.alpha = alpha", "self.alpha = 1"),
    (3, "prior-smoothed", LOOPS, "self.sizes / len(y)", "(self.sizes + 1) / (len(y) + K)"),
    (
        3,
        "likelihoods-not-logged",
        LOOPS,
        "np.log(self.table[:, j, x[j]])",
        "self.table[:, j, x[j]]",
    ),
    (3, "n-minus-one", BELLS, "rows.var(axis=0)", "pd.DataFrame(rows).var()"),
    (3, "deviation-for-variance", BELLS, "rows.var(", "rows.std("),
    (3, "variance-of-everything", BELLS, "rows.var(", "X.var("),
    (3, "front-of-density", BELLS, "-0.5 * np.log(2 * np.pi * v)", ""),
    (3, "distance-term", BELLS, "/ (2 * v)", "/ 2 * v"),
    (3, "first-seen-order", BELLS, "sorted(set(y))", "list(dict.fromkeys(y))"),
    (3, "wrong-values", BELLS, "rows.mean(axis=0)", "np.median(rows, axis=0)"),
    (3, "wrong-values", BELLS, "rows.var(", "rows.std(", "np.log(self.p) + ", ""),
    (4, "least-probable", LOOPS, "np.argmax", "np.argmin"),
    (4, "argmax-axis", LOOPS, ", axis=1)", ")"),
    (4, "index-for-label", BELLS, "self.labels[k]", "k"),
    (4, "exception", BELLS, "sorted(set(y))", "range(max(y) + 1)"),
    (4, "wrong-labels", LOOPS, "self.predict_proba(X)", "self.predict_proba(X) / self.p"),
    (5, "underflow", LOOPS, "s - s.max()", "s"),
    (
        5,
        "underflow",
        BELLS,
        "s - s.max(axis=1, keepdims=True)",
        f"np.log(self.p * np.prod({DENSITY}, 2))",
    ),
    (5, "many-features", LISTS, "each - max(s)", "each"),
    (5, "wrong-maximum", BELLS, "s.max(axis=1, keepdims=True)", "s.max()"),
    (
        *(6, "remembers", BELLS, NEW_LISTS, ""),
        *("class Mine:", f"class Mine:\n    def __init__(self): {NEW_LISTS}"),
    ),
    (6, "remembers", LOOPS, "self.table", "Mine.table"),
]


@pytest.mark.parametrize("style", RIGHT)
def test_every_right_style_passes(style):
    verdict = judged(*RIGHT[style])
    assert verdict.status == "passed", verdict
    assert verdict.evidence["Stages"].count("✓") == 7


@pytest.mark.parametrize("wrong", WRONG, ids=[wrong[1] for wrong in WRONG])
def test_a_wrong_class_stops_at_its_stage_and_gets_its_name(wrong):
    holding, name, *source = wrong
    verdict = judged(*source)
    assert (verdict.status, verdict.mistake) == ("failed", name), verdict
    assert verdict.evidence["Stages"].count("✓") == holding


def test_scikit_learn_agrees_with_both_solutions():
    class Categorical(CategoricalNB):
        def fit(self, X, y):
            self.min_categories = X.max() + 1
            return super().fit(X, y)

    assert check(COUNTING, Categorical).status == "passed"
    assert check(GAUSSIAN, GaussianNB).status == "passed"


def test_a_mistake_that_matches_on_one_data_set_only_is_not_named():
    exercise = find(GAUSSIAN)
    first_X = exercise.cases[0].draw(np.random.default_rng(0))[0]

    class Unlucky(exercise.solution):
        def fit(self, X, y):
            super().fit(X, y)
            if np.array_equal(X, first_X):
                self.prior_ = np.ones(2)
            return self

    assert check(GAUSSIAN, Unlucky).mistake == "wrong-values"


def test_an_error_comes_with_what_is_new_in_the_input():
    assert "three classes" in judged(LOOPS, "max(y) + 1", "2").advice


def test_an_untouched_class_is_unattempted_and_a_started_one_is_not():
    class Empty: ...

    class Stub:
        def __init__(self, alpha=1.0): ...

        def fit(self, X, y):
            """Learn."""

    class Started(Stub):
        def fit(self, X, y):
            return self

    assert {check(COUNTING, each).status for each in (..., Empty, Stub)} == {"unattempted"}
    assert "Write `predict_proba` next" in check(COUNTING, Started).advice


@pytest.mark.parametrize("answer", [GaussianNB(), len, 3, "GaussianNaiveBayes"], ids=repr)
def test_anything_but_a_class_is_refused(answer):
    assert check(GAUSSIAN, answer).mistake == "not-a-class"


@pytest.mark.parametrize("name", [COUNTING, GAUSSIAN])
def test_no_row_that_judges_is_a_tie(name):
    exercise = find(name)
    for case in [*exercise.cases, *exercise.label_cases, exercise.wide]:
        X, y, X_new = case.draw(np.random.default_rng(SEEDS[0]))
        ranked = np.sort(exercise.solution(**case.options).fit(X, y).predict_proba(X_new))
        assert np.all(ranked[:, -1] - ranked[:, -2] > 1e-3)
