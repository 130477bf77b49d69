"""The laws that NaiveBayes keeps, whatever the data."""

import math
import statistics
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import sparse
from test_naive_bayes import column_by_column

from nbhelpers import NaiveBayes
from nbhelpers.naive_bayes import options, table

KINDS = ["gaussian", "categorical", "bernoulli", "multinomial"]
kinds = st.sampled_from(KINDS)


@st.composite
def datasets(draw, gaps=True):
    """Small whole numbers, so that constant, lone and absent classes all come up often."""
    n_rows, n_columns = draw(st.integers(2, 24)), draw(st.integers(1, 5))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    X = rng.integers(draw(st.sampled_from([2, 4, 40])), size=(n_rows, n_columns)).astype(float)
    if gaps:
        X[rng.random(X.shape) < draw(st.sampled_from([0, 0.2, 0.7]))] = np.nan
    y = rng.integers(draw(st.sampled_from([2, 3, 4, 8])), size=n_rows)
    y[:2] = 0, 1
    return X, y


def posterior(X, y, query=None, **options):
    return NaiveBayes(**options).fit(X, y).predict_proba(X if query is None else query)


def assert_same(actual, expected):
    assert_allclose(actual, expected, rtol=0, atol=1e-7, equal_nan=False)


def plain_factor(kind, X, y, c, j, x, alpha):
    """P(xⱼ | c) as the docs define it, in plain Python."""
    everyone = [v for v in X[:, j] if not math.isnan(v)]
    own = [v for v in X[y == c, j] if not math.isnan(v)] or everyone
    if math.isnan(x) or not everyone:
        return 1
    if kind == "gaussian":
        column_var = statistics.pvariance(everyone)
        if column_var == 0:
            return 1
        var = statistics.pvariance(own) or column_var / (len(own) + 1)
        return statistics.NormalDist(statistics.mean(own), math.sqrt(var)).pdf(x)
    if kind == "bernoulli":
        return (sum((v > 0) == (x > 0) for v in own) + alpha) / (len(own) + 2 * alpha)
    if x not in everyone:
        return 1
    return (own.count(x) + alpha) / (len(own) + alpha * len(set(everyone)))


@pytest.mark.parametrize("kind", KINDS[:3])
@given(datasets(), st.sampled_from([0, 0.5, 1]))
def test_posterior_is_the_prior_times_the_factors(kind, data, alpha):
    X, y = data
    joint = [
        np.mean(y == c) * math.prod(plain_factor(kind, X, y, c, j, x, alpha) for j, x in row)
        for row in [list(enumerate(X[0]))]
        for c in np.unique(y)
    ]
    actual = posterior(X, y, X[:1], likelihood=kind, alpha=alpha, var_smoothing=0)
    assert_same(actual[0], np.array(joint) / sum(joint))


@given(datasets(), st.integers(-60, 60), st.sampled_from([0, 1, -300, 1e6]), st.booleans())
def test_unit_and_origin_change_nothing(data, power, origin, flip):
    X, y = data
    moved = X.copy()
    moved[:, 0] = (X[:, 0] + origin) * 10.0**power * (-1 if flip else 1)
    assert_same(posterior(moved, y), posterior(X, y))


@given(datasets())
def test_an_origin_as_far_out_as_a_timestamp_costs_no_digits(data):
    X, y = data
    assert_same(posterior(X + 1.7e12, y), posterior(X, y))


@given(
    datasets(),
    st.floats(-1e60, 1e60, width=64).map(lambda x: round(x, 20)),
    st.floats(-1e300, 1e300),
)
def test_a_constant_column_changes_nothing(data, constant, new_value):
    X, y = data
    wider, query = (np.insert(X, 0, value, axis=1) for value in (constant, new_value))
    assert_same(posterior(wider, y, query), posterior(X, y))


def test_a_column_that_differs_only_by_rounding_is_constant():
    assert_same(posterior([[0.3], [0.3], [0.1 + 0.2], [0.1 + 0.2]], [0, 0, 1, 1]), 0.5)


@given(st.integers(1, 50), st.floats(-1e3, 1e3).map(lambda x: round(x, 3)))
def test_a_class_that_is_constant_is_no_veto(count, value):
    X = value + np.array([0.0] * count + [-1, 1, 2, 3])[:, np.newaxis]
    model = NaiveBayes().fit(X, [0] * count + [1] * 4)
    density = statistics.NormalDist(value, math.sqrt(X.var() / (count + 1))).pdf(value + 0.01)
    assert np.exp(model.explain([value + 0.01]).loc[0, 0]) == pytest.approx(density, rel=1e-6)
    assert model.predict_proba([[value + 0.01]])[0, 0] > 0.3


@given(datasets(), kinds, st.sampled_from([0, 1e4]))
def test_float32_gives_what_float64_gives(data, kind, origin):
    X, y = data
    single = (X / 7 + origin).astype(np.float32)
    expected = posterior(single.astype(float), y, likelihood=kind)
    assert_allclose(posterior(single, y, likelihood=kind), expected, rtol=0, atol=1e-12)


def in_batches(model, batch_of, y, cuts):
    edges = sorted({0, len(y), *(cut % len(y) for cut in cuts)})
    for rows in map(slice, edges, edges[1:]):
        model.partial_fit(batch_of(rows), y[rows], classes=np.unique(y))
    return model


@pytest.mark.parametrize("kind", KINDS)
@given(datasets(), st.lists(st.integers(0, 23)), st.sampled_from([0, 1]), st.sampled_from([0, 1e3]))
def test_any_batches_give_the_model_of_one_fit(kind, data, cuts, ddof, origin):
    X, y = data
    X = X + origin
    model = in_batches(NaiveBayes(kind, ddof=ddof), lambda rows: X[rows], y, cuts)
    assert_same(model.predict_proba(X), posterior(X, y, likelihood=kind, ddof=ddof))


@given(datasets(), st.lists(st.integers(0, 23)))
def test_a_text_column_may_start_as_a_batch_of_gaps(data, cuts):
    X, y = data
    rows = [
        [x, x if math.isnan(x) else f"#{x}", x if math.isnan(x) else x > 0]
        for x in X[:, 0].tolist()
    ]
    whole = NaiveBayes().fit(pd.DataFrame(rows), y)
    model = in_batches(NaiveBayes(), lambda batch: pd.DataFrame(rows[batch]), y, cuts)
    assert model.likelihoods_ == whole.likelihoods_
    assert_same(model.predict_proba(rows), whole.predict_proba(rows))


@given(
    datasets(),
    st.data(),
    st.sampled_from([np.asarray, np.asfortranarray, pd.DataFrame, column_by_column]),
)
def test_the_size_of_a_block_changes_nothing(data, extra, container):
    X, y = data
    chosen = {j: extra.draw(kinds) for j in range(X.shape[1])}
    expected = posterior(X, y, likelihood=chosen)
    with patch.object(table, "BLOCK_SIZE", extra.draw(st.integers(1, 40))):
        assert_same(posterior(container(X), y, likelihood=chosen), expected)


@pytest.mark.parametrize("kind", KINDS)
@given(datasets(), st.sampled_from([np.asfortranarray, column_by_column]), st.booleans())
def test_sharing_columns_among_likelihoods_changes_nothing(kind, data, container, far_apart):
    X, y = data
    X = X + far_apart * 1e6 * np.outer(y, np.arange(X.shape[1]))
    model = NaiveBayes(kind).fit(X, y)
    with patch.multiple(options, MOST_COLUMNS=dict.fromkeys(KINDS[:3], 2), BLOCK_SIZE=1):
        cut = NaiveBayes(kind).fit(container(X), y)
        assert_allclose(cut.explain(X[0]), model.explain(X[0]), rtol=1e-9, atol=1e-6)
        actual = cut.predict_proba(container(X))
    assert_same(actual, model.predict_proba(X))


def as_text(X):
    return pd.DataFrame(X).astype(str).mask(np.isnan(X))


def as_categories(X):
    return as_text(X).astype(pd.CategoricalDtype([f"{x}.0" for x in range(9, -1, -1)]))


@given(
    st.lists(st.integers(1, 6), min_size=2, max_size=9),
    st.integers(1, 5),
    st.sampled_from([0, 1]),
    st.sampled_from([0, 0.1]),
    st.sampled_from([np.asarray, as_text, as_categories]),
)
def test_columns_of_unequal_sizes_keep_their_factors(sizes, k, alpha, gaps, container):
    rng = np.random.default_rng(sizes)
    y = np.arange(3000) % k
    X = np.minimum(rng.integers(sizes, size=(len(y), len(sizes))), 2.0 + y[:, np.newaxis])
    X[rng.random(X.shape) < gaps] = np.nan
    query = X.copy()
    query[0, -1] = 6  # never seen
    joint = np.ones((len(y), k))
    for seen, asked in zip(X.T, query.T, strict=True):
        count = pd.crosstab(seen, y) + alpha
        joint *= (count / count.sum()).reindex(asked, fill_value=1).to_numpy()
    model = NaiveBayes("categorical", alpha=alpha)
    in_batches(model, lambda rows: container(X[rows]), y, [2500])
    assert_same(model.predict_proba(container(query)), joint / joint.sum(axis=1, keepdims=True))


@pytest.mark.parametrize("kind", KINDS)
@given(datasets(), st.sampled_from([np.asarray, np.asfortranarray]))
def test_many_empty_classes_in_batches(kind, data, container):
    X, y = container(np.tile(data[0], (130, 3))), np.tile(data[1], 130) * 3
    classes = np.arange(24)  # many, and most of them empty
    whole = NaiveBayes(kind).partial_fit(X, y, classes)
    in_small_batches = NaiveBayes(kind)
    for rows in (slice(at, at + 256) for at in range(0, len(y), 256)):
        in_small_batches.partial_fit(X[rows], y[rows], classes)
    assert_same(whole.predict_proba(X[:24]), in_small_batches.predict_proba(X[:24]))


@given(datasets(), st.sampled_from(KINDS[2:]), st.sampled_from([0, 1]))
def test_sparse_gives_what_dense_gives(data, kind, alpha):
    X, y = data
    options = {"likelihood": kind, "alpha": alpha}
    assert_same(posterior(sparse.csr_array(X), y, **options), posterior(X, y, **options))


@given(datasets(), st.sampled_from(KINDS[:3]))
def test_a_missing_value_drops_its_factor(data, kind):
    X, y = data
    wider, query = (np.insert(X, 0, column, axis=1) for column in (y, np.nan))
    assert_same(posterior(wider, y, query, likelihood=kind), posterior(X, y, likelihood=kind))


@given(datasets(), st.sampled_from(KINDS[1::2]))
def test_an_unseen_category_or_a_count_of_zero_is_like_a_gap(data, kind):
    X, y = data
    gap, other = X.copy(), X.copy()
    gap[:, 0], other[:, 0] = np.nan, 99 if kind == "categorical" else 0
    assert_same(posterior(X, y, other, likelihood=kind), posterior(X, y, gap, likelihood=kind))


@given(datasets(), kinds, st.sampled_from([0, 1]))
def test_a_row_with_nothing_known_gets_the_prior(data, kind, alpha):
    X, y = data
    actual = posterior(X, y, [[None] * X.shape[1]], likelihood=kind, alpha=alpha)
    assert_same(actual[0], np.unique(y, return_counts=True)[1] / len(y))


@given(datasets(gaps=False), kinds)
def test_a_class_that_never_saw_a_column_borrows_it(data, kind):
    X, y = data
    row = X[1].copy()
    X[y == 0, 0] = np.nan
    pooled = NaiveBayes(kind).fit(X, np.zeros_like(y)).explain(row)
    assert_same(NaiveBayes(kind).fit(X, y).explain(row).loc[0, 0], pooled.loc[0, 0])


@given(datasets())
def test_a_class_shares_out_all_of_its_vocabulary(data):
    X, y = data
    X[0] = 1
    terms = NaiveBayes("multinomial").fit(X, y).explain(np.ones(X.shape[1]))
    assert_same(np.exp(terms[1:-1]).sum(), 1)


@given(datasets(), st.sampled_from(["auto", *KINDS]), st.sampled_from([0, 1]))
def test_a_column_not_yet_seen_counts_for_nothing(data, kind, alpha):
    X, y = data
    wider, query = (np.insert(X, 0, value, axis=1) for value in (np.nan, 3))
    options = {"likelihood": kind, "alpha": alpha}
    assert_same(posterior(wider, y, query, **options), posterior(X, y, **options))


@given(datasets(), kinds)
def test_a_class_with_no_rows_yet_changes_nothing(data, kind):
    X, y = data
    model = NaiveBayes(kind).partial_fit(X, y, classes=[-1, *np.unique(y)])
    assert_same(model.predict_proba(X), np.insert(posterior(X, y, likelihood=kind), 0, 0, axis=1))


@given(
    datasets(), kinds, st.sampled_from([1, 600]), st.integers(0, 280), st.sampled_from([0, 1e-9])
)
def test_probabilities_are_finite_and_sum_to_one(data, kind, copies, power, var_smoothing):
    X, y = data
    X, y = np.tile(X, copies), np.append(y[:-1], 99)  # a class of one sample
    query = (X[:3] + 1) * 10.0**power
    model = NaiveBayes(kind, var_smoothing=var_smoothing).fit(X, y)
    assert np.isfinite(model.predict_log_proba(query)).all()
    assert_allclose(model.predict_proba(query).sum(axis=1), 1, rtol=1e-12)


@pytest.mark.parametrize("far", [1e6, 1e20, 1e200, np.finfo(float).max])
def test_a_far_query_goes_to_the_nearer_of_equally_wide_classes(far):
    model = NaiveBayes().fit([[0], [2], [3], [5], [6], [8]], [0, 0, 1, 1, 2, 2])
    assert_same(model.predict_proba([[-far], [far]]), [[1, 0, 0], [0, 0, 1]])
    beside_a_narrow_one = NaiveBayes().fit([[1], [1.5], [3], [5], [6], [8]], [0, 0, 1, 1, 2, 2])
    assert_same(beside_a_narrow_one.predict_proba([[-far], [far]]), [[0, 1, 0], [0, 0, 1]])


@given(datasets(), st.data(), st.sampled_from([0, 1]))
def test_explain_adds_up_to_the_log_posterior(data, extra, alpha):
    X, y = data
    chosen = {j: extra.draw(kinds) for j in range(X.shape[1])}
    model = NaiveBayes(chosen, alpha=alpha).fit(X, y)
    assert_same(model.explain(X[0]).sum(skipna=False), model.predict_log_proba(X[:1])[0])


@pytest.mark.parametrize("kind", [*KINDS, "text"])
@given(datasets(), st.data(), st.sampled_from([0, 1]))
def test_a_whole_weight_is_the_row_repeated(kind, data, extra, ddof):
    X, y = data
    weights = np.array(extra.draw(st.lists(st.integers(0, 3), min_size=len(y), max_size=len(y))))
    weights[0] = 2
    repeated = NaiveBayes(kind, ddof=ddof).partial_fit(X.repeat(weights, 0), y.repeat(weights), y)
    for container in [np.asarray, sparse.csr_array][: 1 + (kind in KINDS[2:])]:
        weighted = NaiveBayes(kind, ddof=ddof).fit(container(X), y, sample_weight=weights)
        assert_same(weighted.predict_proba(X), repeated.predict_proba(X))


@given(datasets(), st.sampled_from(KINDS[1:]), st.sampled_from([1e-3, 0.1, 7.5]))
def test_scaling_the_weights_and_alpha_alike_changes_nothing(data, kind, scale):
    X, y = data
    for container in [np.asarray, sparse.csr_array][: 1 + (kind in KINDS[2:])]:
        model = NaiveBayes(kind, alpha=scale).fit(container(X), y, np.full(len(y), scale))
        assert_same(model.predict_proba(X), posterior(X, y, likelihood=kind))


@given(datasets(), st.data(), st.sampled_from([np.asarray, sparse.csr_array]))
def test_weights_lose_no_veto(data, extra, container):
    X, y = data
    weights = extra.draw(st.lists(st.floats(0.01, 9), min_size=len(y), max_size=len(y)))
    plain, weighted = (
        NaiveBayes("bernoulli", alpha=0).fit(container(X), y, each) for each in (None, weights)
    )
    assert (plain.table(0) == 0).equals(weighted.table(0) == 0)


@pytest.mark.parametrize("kind", KINDS[:3])
def test_the_weight_of_a_gap_changes_no_table(kind):
    X, y = [[np.nan], [0.0], [2], [3], [7], [9]], [0, 0, 0, 0, 1, 1]
    light, heavy = (NaiveBayes(kind).fit(X, y, [w, 0.1, 0.1, 0.1, 1, 1]) for w in (1, 1e15))
    assert_same(heavy.table(0), light.table(0))


@pytest.mark.parametrize("kind", KINDS[2:])
def test_a_gap_that_is_stored_twice_is_one_gap(kind):
    parts = [np.nan, 1, np.nan, 1, 2, 1], [0, 0, 0, 0, 1, 1], [0, 3, 5, 6]
    X, y = sparse.csr_array(parts, (3, 2)), [0, 0, 1]
    assert_same(posterior(X, y, likelihood=kind), posterior(X.toarray(), y, likelihood=kind))
