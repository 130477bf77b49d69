"""What NaiveBayes refuses, and that a refusal costs nothing."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.exceptions import NotFittedError

from nbhelpers import NaiveBayes

X = pd.DataFrame({"size": [1.0, 2.0, 4.0, 6.0], "legs": [0.0, 2.0, 4.0, 4.0]})
y = ["a", "a", "b", "b"]


def with_legs(value):
    return X.assign(legs=[0, 2, value, 4])


@pytest.mark.parametrize(
    ("kind", "value", "message"),
    [
        *[
            (kind, value, "infinity in column 'legs'")
            for kind in ["gaussian", "categorical", "bernoulli", "multinomial"]
            for value in [np.inf, -np.inf]
        ],
        ("bernoulli", -1, "Negative values.*'legs'"),
        ("multinomial", -1, "Negative values.*'legs'"),
        ("multinomial", 1e300, "count of 1e290 or more.*'legs'"),
        ("gaussian", "many", "Expected numbers.*'many'.*'legs'"),
    ],
)
def test_bad_values_are_named_at_fit_and_at_predict(kind, value, message):
    with pytest.raises(ValueError, match=message):
        NaiveBayes(kind).fit(with_legs(value), y)
    model = NaiveBayes(kind).fit(X, y)
    with pytest.raises(ValueError, match=message):
        model.predict(with_legs(value))


@pytest.mark.parametrize("kind", ["gaussian", "bernoulli", "multinomial"])
@pytest.mark.parametrize("value", [np.inf, "many"])
def test_a_bad_value_is_named_in_any_part_of_a_wide_frame(kind, value):
    wide, labels = pd.DataFrame(np.ones((4_000, 600))), np.arange(4_000) % 2
    model = NaiveBayes(dict.fromkeys(wide, kind) | {0: "categorical"}).fit(wide, labels)
    wide[555] = [1] * 3_999 + [value]
    with pytest.raises(ValueError, match="in column 555"):
        model.predict(wide)
    with pytest.raises(ValueError, match="in column 555"):
        model.fit(wide, labels)


@pytest.mark.parametrize(("value", "message"), [(-1, "Negative"), (np.inf, "infinity")])
def test_bad_values_in_a_sparse_matrix(value, message):
    model = NaiveBayes().fit(sparse.csr_array(X), y)
    with pytest.raises(ValueError, match=f"{message}.* column 1"):
        model.predict(sparse.csr_array(with_legs(value)))


@pytest.mark.parametrize("n_classes", [1, 2, 4])
def test_infinity_in_a_constant_column(n_classes):
    model = NaiveBayes().fit(X.assign(legs=4), np.arange(4) % n_classes)
    with pytest.raises(ValueError, match="infinity in column 'legs'"):
        model.predict(with_legs(np.inf))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"priors": [-0.5, 1.5]}, "negative"),
        ({"priors": [0.2, 0.3, 0.5]}, "length 2"),
        ({"priors": [0.5, 0.6]}, "sum to 1"),
        ({"priors": [0.5, np.nan]}, "sum to 1"),
        ({"priors": {"a": 0.5, "c": 0.5}}, "classes"),
        ({"alpha": -1}, "alpha"),
        ({"var_smoothing": np.nan}, "var_smoothing"),
        ({"ddof": 2}, "ddof"),
        ({"likelihood": "normal"}, "'normal'"),
        ({"likelihood": {"legs": "poisson"}}, "'poisson'"),
        ({"likelihood": {"arms": "gaussian"}}, "'arms'"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        NaiveBayes(**options).fit(X, y)


@pytest.mark.parametrize(
    ("data", "labels", "message"),
    [
        (X, [0.5, 1.5, 0.5, 2.0], "continuous"),
        (X, ["a", np.nan, "b", "b"], "missing labels"),
        (X, pd.Series([1, None, 2, 2], dtype="Int64"), "missing labels"),
        (X, np.ma.masked_equal([0, 0, 1, -9], -9), "missing labels"),
        (X, y[:3], "4 rows, but y has 3"),
        (X.assign(born=pd.Timestamp("2020-01-01")), y, "'born' holds dates"),
        (X[["size", "size"]], y, "share a name"),
        (X * [1, 1e200], y, "Rescale.*'legs'"),
        (X * [1, 1e-200], y, "Rescale.*'legs'"),
    ],
)
def test_bad_tables_and_labels(data, labels, message):
    with pytest.raises(ValueError, match=message):
        NaiveBayes().fit(data, labels)


@pytest.mark.parametrize(
    ("fitted", "query", "message"),
    [
        (X, X[["legs", "size"]], "same order"),
        (X, X[["size"]], "missing:\n- legs"),
        (X, X.assign(arms=2), "unseen at fit time:\n- arms"),
        (X, np.ones((1, 3)), "3 features"),
        (pd.DataFrame(X.to_numpy()), pd.DataFrame(X.to_numpy())[[1, 0]], "at fit it had"),
        (X, sparse.csr_array(X), "takes no sparse input"),
    ],
)
def test_other_columns_than_at_fit(fitted, query, message):
    model = NaiveBayes().fit(fitted, y)
    with pytest.raises(ValueError, match=message):
        model.predict(query)


@pytest.mark.parametrize("kind", ["categorical", "bernoulli", "multinomial"])
def test_a_row_that_is_impossible_in_every_class(kind):
    model = NaiveBayes(kind, alpha=0).fit([[1, 0], [0, 1]], [0, 1])
    for method in (model.predict, model.predict_proba):
        with pytest.raises(ValueError, match=r"Row 1 is impossible in every class.*alpha=0"):
            method([[1, 0], [1, 1]])


def test_explain_takes_one_row():
    with pytest.raises(ValueError, match="one row, not 4"):
        NaiveBayes().fit(X, y).explain(X)


@pytest.mark.parametrize(
    ("batch", "message"),
    [
        ((with_legs(-1).assign(size=7), y), "Negative"),  # after `size` has been tallied
        ((X * [1e200, 1], y), "Rescale"),
        ((X, ["a", "a", "b", "c"]), r"\['c'\] are not among the classes"),
        ((X, y, ["a", "b", "c"]), "cannot change"),
        ((X[["legs"]], y), "missing"),
    ],
)
def test_a_refused_batch_leaves_the_model_as_it_was(batch, message):
    model = NaiveBayes({"legs": "multinomial"}).fit(X, y)
    before = pickle.dumps(model)
    with pytest.raises(ValueError, match=message):
        model.partial_fit(*batch)
    assert pickle.dumps(model) == before


@pytest.mark.parametrize(
    ("batch", "message"), [((X, y), "classes must be passed"), ((X * np.inf, y, y), "infinity")]
)
def test_a_refused_first_batch_leaves_the_model_unfitted(batch, message):
    model = NaiveBayes()
    with pytest.raises(ValueError, match=message):
        model.partial_fit(*batch)
    assert vars(model) == vars(NaiveBayes())


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -1, 1, 1], "row 1 has -1"),
        ([1, 1, np.inf, 1], "row 2 has inf"),
        ([np.nan, 1, 1, 1], "row 0 has nan"),
        ([1, 1, 1], r"4 rows, but sample_weight has the shape \(3,\)"),
        ([0, 0, 0, 0], "nothing to learn"),
    ],
)
def test_bad_weights(weights, message):
    with pytest.raises(ValueError, match=message):
        NaiveBayes().fit(X, y, sample_weight=weights)


@pytest.mark.parametrize("column", ["size", "legs"])
def test_a_refused_batch_adds_no_word_or_category(column):
    table = X.assign(note=["a b", "c d", "e f", "g h"])[["note", "legs", "size"]]
    model = NaiveBayes({"legs": "categorical"}).fit(table, y)
    before = pickle.dumps(model)
    with pytest.raises(ValueError, match="infinity"):
        model.partial_fit(table.assign(note="new words", **{column: [9, 9, 9, np.inf]}), y)
    assert pickle.dumps(model) == before


@pytest.mark.parametrize(("method", "argument"), [("explain", [1.0, 2.0]), ("table", "size")])
def test_an_unfitted_model_says_so(method, argument):
    with pytest.raises(NotFittedError):
        getattr(NaiveBayes(), method)(argument)


@pytest.mark.parametrize("value", [-6, 1e300, np.inf])
def test_a_refused_sparse_matrix_is_left_as_it_was(value):
    unsorted = sparse.csr_array([[1.0, 2, 3], [4, 5, value]])[:, [2, 0, 1]]
    with pytest.raises(ValueError, match="column 0"):
        NaiveBayes().fit(unsorted, [0, 1])
    assert unsorted.toarray().tolist() == [[3, 1, 2], [value, 4, 5]]
