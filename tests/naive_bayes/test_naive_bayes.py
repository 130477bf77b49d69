"""NaiveBayes against known answers, and against scikit-learn where that is right."""

import json
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import load_digits
from sklearn.ensemble import AdaBoostClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)

from nbhelpers import NaiveBayes, load_penguins, load_votes, load_weather
from nbhelpers.naive_bayes.table import BLOCK_SIZE

CASES = Path(__file__).parent / "cases"
KINDS = ["auto", "gaussian", "categorical", "bernoulli", "multinomial"]


# The posteriors were computed in 60-digit arithmetic, with no variance floor.
@pytest.mark.parametrize("container", [list, pd.DataFrame, lambda rows: np.array(rows, object)])
@pytest.mark.parametrize(
    "case", json.loads((CASES / "classifier.json").read_bytes()), ids=lambda case: case["name"]
)
def test_known_posterior(case, container):
    model = NaiveBayes(**case["options"]).fit(container(case["X"]), case["y"])
    assert_allclose(
        model.predict_proba(container([case["query"]]))[0], case["posterior"], atol=1e-6
    )
    assert_allclose(np.exp(model.explain(case["query"]).sum()), case["posterior"], atol=1e-6)


def test_votes_with_gaps_agree_with_r():
    # From R's e1071 1.7-17, naiveBayes(laplace = 1), which skips missing votes.
    expected = pd.read_csv(CASES / "votes_posteriors.csv")
    X = load_votes()
    y = X.pop("party")
    model = NaiveBayes().fit(X, y)
    assert list(model.classes_) == list(expected.columns)
    assert_allclose(model.predict_proba(X), expected, rtol=0, atol=1e-9)
    assert (model.predict(X) == y).sum() == 393


@parametrize_with_checks([NaiveBayes(kind) for kind in KINDS])
def test_estimator_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or the array API check skips itself
    # scikit-learn 1.6 makes this check even of an estimator that takes no sparse input.
    needs_sparse = check.func.__name__ == "check_sample_weight_equivalence_on_sparse_data"
    if needs_sparse and not get_tags(estimator).input_tags.sparse:
        with pytest.raises(ValueError, match="takes no sparse input"):
            check(estimator)
    else:
        check(estimator)


def test_column_names_are_checked_as_scikit_learn_does():
    check_dataframe_column_names_consistency("NaiveBayes", NaiveBayes())


def random_data(kind, n_rows, n_columns, n_classes):
    rng = np.random.default_rng(0)
    y = rng.integers(n_classes, size=n_rows)
    if kind == "gaussian":
        shift = rng.normal(size=(n_classes, n_columns))
        origin = rng.choice([0, 2000], size=n_columns)
        return rng.normal(size=(n_rows, n_columns)) + shift[y] + origin, y
    return rng.binomial(3, rng.uniform(0.3, 0.6, size=(n_classes, n_columns))[y]), y


def column_by_column(X):
    return pd.concat([pd.Series(column, name=j) for j, column in enumerate(X.T)], axis=1)


RIVALS = {
    "gaussian": GaussianNB(var_smoothing=0),
    "categorical": CategoricalNB(alpha=0.5),
    "bernoulli": BernoulliNB(alpha=0.5),
    "multinomial": MultinomialNB(alpha=0.5),
}


# The large shapes span several blocks, and the widest is shared among several likelihoods.
@pytest.mark.parametrize("shape", [(300, 5, 3), (60_000, 3, 20), (4_000, 600, 2), (900, 9, 7)])
@pytest.mark.parametrize("kind", RIVALS)
def test_agrees_with_scikit_learn(kind, shape):
    X, y = random_data(kind, *shape)
    rival = RIVALS[kind].fit(X, y)
    log_posterior, labels = rival.predict_log_proba(X), rival.predict(X)
    containers = [np.asarray, np.asfortranarray, pd.DataFrame, column_by_column]
    if kind in ("bernoulli", "multinomial"):
        containers += [sparse.csr_array, sparse.csc_matrix]
    for container in containers:
        data = container(X)
        model = NaiveBayes(kind, alpha=0.5, var_smoothing=0).fit(data, y)
        assert_allclose(model.predict_log_proba(data), log_posterior, rtol=0, atol=1e-7)
        assert np.array_equal(model.predict(data), labels)


def test_narrow_classes_far_apart_keep_their_digits():
    rng = np.random.default_rng(0)
    y = np.arange(300) % 3
    X = rng.normal(np.array([0, 1e-3, 1e6])[y], 1e-3)[:, np.newaxis]
    expected = GaussianNB(var_smoothing=0).fit(X, y).predict_proba(X)
    assert_allclose(NaiveBayes(var_smoothing=0).fit(X, y).predict_proba(X), expected, atol=1e-9)


@pytest.mark.parametrize("n_classes", [255, 256, 257])
@pytest.mark.parametrize("kind", RIVALS)
def test_classes_at_the_edge_of_a_byte(kind, n_classes):
    X, y = random_data(kind, 8_000, 130, n_classes)
    rival, model = RIVALS[kind].fit(X, y), NaiveBayes(kind, alpha=0.5, var_smoothing=0).fit(X, y)
    assert_allclose(model.predict_proba(X[:300]), rival.predict_proba(X[:300]), atol=1e-7)
    assert np.array_equal(model.predict(X[:300]), rival.predict(X[:300]))


@pytest.mark.parametrize(
    "pair",
    [(0, 2**16), (1, 1 - 2**16), (1.0, 1.5), (2**60, 2**60 + 1), np.array([0, 1], ">i8")],
)
def test_categories_that_a_small_integer_would_confuse(pair):
    X = np.reshape(pair, (2, 1))
    posterior = NaiveBayes("categorical").fit(X, [0, 1]).predict_proba(X)
    assert_allclose(posterior, [[2 / 3, 1 / 3], [1 / 3, 2 / 3]])


def test_large_whole_numbers_stay_apart_beside_floats():
    X = pd.DataFrame({"account": [2**60, 2**60 + 1], "size": 0.5})
    posterior = NaiveBayes({"account": "categorical"}).fit(X, [0, 1]).predict_proba(X)
    assert_allclose(posterior, [[2 / 3, 1 / 3], [1 / 3, 2 / 3]])


def test_more_categories_than_two_bytes_can_number():
    X, y = np.random.default_rng(0).integers(8, size=(200, 9_000)), np.arange(200) % 2
    expected = CategoricalNB().fit(X, y).predict_log_proba(X[:3])
    assert_allclose(NaiveBayes("categorical").fit(X, y).predict_log_proba(X)[:3], expected)


def test_a_category_that_is_only_declared_counts_for_nothing():
    X = pd.DataFrame({"size": [1.0, 1.0, 2.0, 2.0]})
    for unused in (3, np.inf):
        declared = X.astype(pd.CategoricalDtype([unused, 2, 1]))
        posterior = NaiveBayes().fit(declared, [0, 0, 1, 1]).predict_proba(X)
        assert_allclose(posterior[:, 0], [0.75, 0.75, 0.25, 0.25])


@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
def test_dates_can_be_categories(zone):
    X = pd.DataFrame({"day": pd.date_range("2020-01-01", periods=2, tz=zone, unit="ns")})
    model = NaiveBayes("categorical").fit(X, [0, 1])
    assert_allclose(model.predict_proba(X.astype(object))[0], [2 / 3, 1 / 3])


@pytest.mark.parametrize("kind", RIVALS)
@pytest.mark.parametrize("container", [np.array, np.asfortranarray, pd.DataFrame, column_by_column])
@pytest.mark.parametrize("gap", [1.0, np.nan])
def test_the_data_is_left_as_it_was(kind, container, gap):
    values = np.array([[3, 2e9], [gap, 2e9 + 1], [2, 2e9 + 5], [5, 2e9 + 7]])
    for columns in ([0], [0, 1]):  # the second column has to be centred
        X = container(values[:, columns])
        NaiveBayes(kind).fit(X, [0, 0, 1, 1]).predict(X)
        np.testing.assert_array_equal(X, values[:, columns])
        assert isinstance(X, pd.DataFrame) or X.flags.writeable


def test_beats_scikit_learn_on_digits():
    X, y = load_digits(return_X_y=True)
    ours, theirs = (cross_val_score(model, X, y).mean() for model in (NaiveBayes(), GaussianNB()))
    assert ours > theirs + 0.02


@pytest.fixture
def penguins():
    X = load_penguins()
    return X, X.pop("species")


def test_penguins_as_loaded(penguins):
    X, y = penguins
    model = NaiveBayes().fit(X, y)
    text = {"island", "sex"}
    assert model.likelihoods_ == {c: "categorical" if c in text else "gaussian" for c in X}
    assert model.score(X, y) > 0.95
    for other in (X.convert_dtypes(), X.astype({"island": "category"}), X.to_numpy()):
        assert_allclose(NaiveBayes().fit(other, y).predict_proba(other), model.predict_proba(X))


def test_a_dict_leaves_other_columns_automatic(penguins):
    model = NaiveBayes({"year": "categorical"}).fit(*penguins)
    assert model.likelihoods_["year"] == model.likelihoods_["sex"] == "categorical"
    assert model.likelihoods_["body_mass_g"] == "gaussian"


def test_automatic_likelihoods():
    rows = [[1.5, True, 3], [2.5, False, 4]]
    frame = pd.DataFrame(rows).astype({2: "category"})
    assert NaiveBayes().fit(rows, [0, 1]).likelihoods_[1] == "categorical"
    assert NaiveBayes().fit(frame, [0, 1]).likelihoods_[2] == "categorical"
    assert NaiveBayes().fit(sparse.eye_array(2), [0, 1]).likelihoods_[0] == "multinomial"


def test_works_inside_scikit_learn(penguins):
    X, y = penguins
    search = GridSearchCV(NaiveBayes(), {"alpha": [1, 1e6], "ddof": [0, 1]}, error_score="raise")
    assert search.fit(X[["island"]], y).best_params_["alpha"] == 1
    assert CalibratedClassifierCV(NaiveBayes()).fit(X, y).score(X, y) > 0.95
    mails, labels = ["win cash now", "cash prize", "lunch now", "lunch today"], list("sshh")
    pipeline = make_pipeline(CountVectorizer(), NaiveBayes()).fit(mails, labels)
    assert list(pipeline.predict(["a prize", "lunch"])) == ["s", "h"]


@pytest.mark.parametrize(
    "y",
    [
        [True, True, False, False],
        [-1, -1, 10**12, 10**12],
        [2.0, 2.0, 1.0, 1.0],
        ["é", "é", 7, 7],
        np.array([b"b", b"b", b"a", b"a"]),
        pd.Series([(1, 2), (1, 2), (0, 1), (0, 1)]),
        pd.Series(["b", "b", "a", "a"], dtype="category", index=[9, 3, 5, 1]),
        np.array([2021, 2021, 2020, 2020]).astype(str).astype("datetime64[ns]"),
    ],
)
def test_any_labels(y):
    X = [[0.0], [1.0], [8.0], [9.0]]
    for model in (NaiveBayes().fit(X, y), NaiveBayes().partial_fit(X, y, classes=y)):
        assert list(model.predict(X)) == list(y)
        assert model.score(X[::-1], y) == 0


def test_a_tie_goes_to_the_first_class():
    model = NaiveBayes().fit(np.zeros((300, 1)), np.arange(300)[::-1])
    assert list(model.predict([[0.0]])) == [0]


def test_labelled_priors_follow_their_labels():
    y = pd.Series(["b", "b", "b", "a"])
    model = NaiveBayes(priors=y.value_counts(normalize=True)).fit(np.zeros((4, 1)), y)
    assert list(model.class_prior_) == [0.25, 0.75]


def test_masked_values_are_gaps():
    X = np.ma.masked_equal([[0.0], [2.0], [-999.0], [3.0], [5.0]], -999)
    model = NaiveBayes().fit(X, [0, 0, 0, 1, 1])
    assert_allclose(model.predict_proba(X)[2], [0.6, 0.4])


def test_explain_gives_each_factor():
    X = load_weather()
    y = X.pop("play")
    table = NaiveBayes(alpha=0).fit(X, y).explain(["sunny", "cool", "high", True])
    assert list(table.index) == ["prior", *X.columns, "normaliser"]
    assert list(table.columns) == ["no", "yes"]
    assert_allclose(np.exp(table["no"][:-1]), [5 / 14, 3 / 5, 1 / 5, 4 / 5, 3 / 5])
    assert np.exp(table.sum())["no"] == pytest.approx(0.7954, abs=1e-4)


def test_explain_takes_a_row_in_any_form(penguins):
    X, y = penguins
    model = NaiveBayes().fit(X, y)
    for i in (0, 3):  # row 3 is mostly gaps
        row = X.iloc[i]
        for form in (row, dict(row), X.iloc[[i]], list(row), row.to_numpy(), pd.Series(list(row))):
            assert_allclose(model.explain(form).sum(), model.predict_log_proba(X)[i], atol=1e-9)
    assert (model.explain(X.iloc[3]).loc["body_mass_g"] == 0).all()


@pytest.mark.parametrize("kind", ["bernoulli", "multinomial", {0: "bernoulli"}])
def test_sparse_input_stays_sparse(kind):
    X = sparse.eye_array(20_000, format="csr")  # 3.2 GB if it were dense
    y = np.arange(20_000) % 2
    tracemalloc.start()
    model = NaiveBayes(kind).fit(X, y)
    log_posterior = model.predict_log_proba(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6
    for row in (X[5], X[[5]], sparse.csr_matrix(X)[5]):
        assert_allclose(model.explain(row).sum(), log_posterior[5])


def test_a_word_stored_twice_is_present_once():
    X = sparse.csr_array(([1, 1, 1, 0], [0, 0, 1, 0], [0, 2, 4]), shape=(2, 2))
    posterior = NaiveBayes("bernoulli").fit(X, [0, 1]).predict_proba(X)
    assert_allclose(posterior, [[0.8, 0.2], [0.2, 0.8]])
    assert X.nnz == 4


@pytest.mark.parametrize("container", [np.asarray, pd.DataFrame, column_by_column])
@pytest.mark.parametrize("share_of_gaps", [0, 0.1])
def test_extra_memory_is_under_a_quarter_of_the_input(container, share_of_gaps):
    values = np.random.default_rng(0).random((10**6, 16))
    values[values < share_of_gaps] = np.nan
    X, y = container(values), np.array(list("edcba") * 200_000)
    tracemalloc.start()
    model = NaiveBayes().fit(X, y)
    fit_peak = tracemalloc.get_traced_memory()[1]
    result = model.predict_proba(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert max(fit_peak, peak - result.nbytes) < values.nbytes / 4


@pytest.mark.parametrize(
    ("kind", "shape", "n_classes"),
    [("gaussian", (20_000, 800), 2), ("categorical", (50_000, 20), 1_000)],
)
def test_a_wide_frame_or_many_classes_take_little_memory(kind, shape, n_classes):
    values = np.random.default_rng(0).integers(5, size=shape)
    X, y = column_by_column(values), np.arange(len(values)) % n_classes
    tracemalloc.start()
    NaiveBayes(kind).fit(X, y).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 32e6  # the frame is 128 MB


def test_years_as_categories_cost_what_small_codes_cost():
    codes, y = np.random.default_rng(0).integers(3, size=(20_000, 100)), np.arange(20_000) % 20
    years = codes + np.arange(1950, 2050)
    tracemalloc.start()
    posterior = NaiveBayes("categorical").fit(years, y).predict_proba(years)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * years.nbytes
    assert_allclose(posterior, CategoricalNB().fit(codes, y).predict_proba(codes))


def test_boosting_learns_what_one_bell_cannot():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 2)) @ [[1, 0.95], [0, 0.3]]
    y = X[:, 0] > X[:, 1]
    boosted = AdaBoostClassifier(NaiveBayes(), n_estimators=30, random_state=0).fit(X, y)
    assert boosted.score(X, y) > NaiveBayes().fit(X, y).score(X, y) + 0.1


def test_tables_show_what_was_learnt(penguins):
    X, y = penguins
    model = NaiveBayes(alpha=0, var_smoothing=0, ddof=1).fit(X, y)
    mass = model.table("body_mass_g")
    assert (list(mass.index), list(mass.columns)) == (["mean", "variance"], sorted(set(y)))
    assert_allclose(mass, X["body_mass_g"].groupby(y).agg(["mean", "var"]).T)
    islands = pd.crosstab(X["island"], y, normalize="columns")
    assert list(model.table("island").index) == list(islands.index)
    assert_allclose(model.table("island"), islands)
    with pytest.raises(ValueError, match="'beak'"):
        model.table("beak")


def test_tables_of_counts():
    X, y = [[2, 0], [1, 3]], ["a", "b"]
    assert_allclose(NaiveBayes("bernoulli").fit(X, y).table(1).loc["present"], [1 / 3, 2 / 3])
    assert_allclose(NaiveBayes("multinomial").fit(X, y).table(1), [[1 / 4, 4 / 6]])


def test_columns_of_alternating_kinds_are_not_copied_whole():
    X, y = np.random.default_rng(0).integers(3, size=(10**6, 16)), np.arange(10**6) % 3
    tracemalloc.start()
    NaiveBayes(dict.fromkeys(range(0, 16, 2), "categorical")).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 4


@pytest.mark.parametrize("kind", RIVALS)
@pytest.mark.parametrize(
    "dtypes", [(bool, int), (bool, bool), ("boolean", "Int8"), (np.uint64, np.int8), ("f2", "f4")]
)
def test_the_types_of_the_columns_change_nothing(kind, dtypes):
    X, y = pd.DataFrame({"a": [1, 1, 0, 1], "b": [1, 1, 1, 1], "c": [0, 1, 1, 1]}), [0, 0, 1, 1]
    typed = X.astype(dict(zip("ab", dtypes, strict=True)))
    for columns in (["a", "b", "c"], ["b"]):
        expected = NaiveBayes(kind).fit(X[columns], y).predict_proba(X[columns])
        assert_allclose(NaiveBayes(kind).fit(typed[columns], y).predict_proba(X[columns]), expected)


# Two such arrays at once make the allocator give memory back, and fetch it again, for each block.
@pytest.mark.parametrize("container", [np.asarray, pd.DataFrame, column_by_column])
@pytest.mark.parametrize("dtype", [float, np.float32, int])
@pytest.mark.parametrize("kind", ["gaussian", "bernoulli", "multinomial"])
def test_a_block_is_copied_only_once(kind, dtype, container):
    X, y = random_data("counts", 100_000, 40, 2)
    X = container(X.astype(dtype))
    tracemalloc.start()
    labels = NaiveBayes(kind).fit(X, y).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak - labels.nbytes < 1.8 * 8 * BLOCK_SIZE
