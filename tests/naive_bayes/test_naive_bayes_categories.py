"""A category stays itself, whatever type a file's reader gave it."""

import tracemalloc
from io import StringIO
from itertools import product
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from nbhelpers import NaiveBayes
from nbhelpers.naive_bayes import table

SPELLINGS = [
    [[2, 4], [2.0, 4.0], ["2", "4"], ["2.0", "4.0"], [" 2", "4 "]],
    [[True, False], ["True", "False"], ["TRUE", "FALSE"]],
    [[7, 2.5], ["007", "2.50"]],
    [[2**60, 2**60 + 1], [str(2**60), str(2**60 + 1)]],
]


@pytest.mark.parametrize(
    ("fitted", "asked"), [pair for same in SPELLINGS for pair in product(same, same)]
)
@pytest.mark.parametrize("dtype", [None, object, "category"])
def test_a_value_that_changes_only_its_type_is_the_same(fitted, asked, dtype):
    model = NaiveBayes("categorical").fit(pd.DataFrame({"x": fitted}, dtype=dtype), [0, 1])
    assert_allclose(model.predict_proba(pd.DataFrame({"x": asked}))[:, 0], [2 / 3, 1 / 3])


@pytest.mark.parametrize("pair", [["1.1", "1.10"], ["7", "007"], ["AA", "aa"], ["1", "True"]])
def test_two_spellings_in_one_column_stay_apart(pair):
    X = pd.DataFrame({"x": pair})
    model = NaiveBayes().fit(X, [0, 1])
    assert_allclose(model.predict_proba(X)[:, 0], [2 / 3, 1 / 3])
    assert set(model.table("x").index) == set(pair)


def test_chunks_of_a_file_give_the_model_of_one_fit():
    text = "doors,y\nmore,a\n2,b\n2,b\n4,a\n4,a\n,b\nmore,b\n4,b\n"
    whole, model = pd.read_csv(StringIO(text)), NaiveBayes()
    for chunk in pd.read_csv(StringIO(text), chunksize=2):
        model.partial_fit(chunk[["doors"]], chunk["y"], classes=["a", "b"])
    expected = NaiveBayes().fit(whole[["doors"]], whole["y"]).table("doors")
    pd.testing.assert_frame_equal(model.table("doors"), expected)
    assert list(expected.index) == ["2", "4", "more"]


def test_text_in_a_column_that_began_as_numbers_says_what_to_do():
    model = NaiveBayes().fit(pd.DataFrame({"doors": [2, 4]}), [0, 1])
    with pytest.raises(ValueError, match=r"""NaiveBayes\({'doors': "categorical"}\)"""):
        model.partial_fit(pd.DataFrame({"doors": ["2", "more"]}), [0, 1])


def test_a_batch_neither_copies_nor_reads_the_categories_so_far():
    model = NaiveBayes("categorical").fit(np.arange(200_000)[:, None], np.arange(200_000) % 2)
    model.partial_fit([[-1], [-2]], [0, 1])  # which may make room
    tracemalloc.start()
    model.partial_fit([[-3], [-4]], [0, 1]).predict([[5]])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000  # the table of counts alone is 3 MB


def test_numbers_where_there_were_only_names_are_refused():
    model = NaiveBayes().fit(pd.DataFrame({"pay": ["low", "high"]}), [0, 1])
    with pytest.raises(ValueError, match="'pay' holds no text, but at fit it held names"):
        model.predict(pd.DataFrame({"pay": [1200, 5400]}))
    assert_allclose(model.predict_proba(pd.DataFrame({"pay": [np.nan]})), 0.5)


@pytest.mark.parametrize(
    ("names", "asked"),
    [
        (["no", "yes"], [False, True]),
        (["2020-01-01", "2020-01-02"], pd.date_range("2020-01-01", periods=2)),
    ],
)
def test_no_other_type_passes_for_names(names, asked):
    model = NaiveBayes().fit(pd.DataFrame({"x": names}), [0, 1])
    with pytest.raises(ValueError, match="'x' holds no text"):
        model.predict(pd.DataFrame({"x": asked}))
    assert_allclose(model.predict_proba([[names[0]], [7]])[:, 0], [2 / 3, 1 / 2])


def test_stray_numbers_among_names_are_unseen_in_any_block():
    model = NaiveBayes().fit([["x"], ["y"]], [0, 1])
    with patch.object(table, "BLOCK_SIZE", 4):
        assert_allclose(model.predict_proba([["x"]] + [[7]] * 20)[1:], 0.5)
    assert (model.explain([7]).loc[0] == 0).all()


def test_a_date_is_the_same_category_in_any_unit():
    days = np.array([["2020-01-01"], ["2020-01-02"]], "datetime64[D]")
    model = NaiveBayes("categorical").fit(days, [0, 1])
    for asked in (days.astype("datetime64[ns]"), pd.DataFrame(days)):
        assert_allclose(model.predict_proba(asked)[:, 0], [2 / 3, 1 / 3])
