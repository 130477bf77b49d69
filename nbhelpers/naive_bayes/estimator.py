"""The estimator: it adds the prior to the likelihoods, and turns the sum into predictions."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import chain
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from . import fast
from .blocks import read_codes
from .categorical import Categorical
from .labels import Labels, read_labels
from .options import check_options, class_prior, new_likelihoods
from .table import Table, block_of, read_table, row_blocks
from .text import Text


class NaiveBayes(ClassifierMixin, BaseEstimator):
    """Naive Bayes for any mix of measurements, categories, counts and free text, with gaps.

    Parameters
    ----------
    likelihood : "auto", "gaussian", "categorical", "bernoulli", "multinomial", "text", or a dict
        A dict gives one of those to each column that it names. With "auto", numbers are Gaussian,
        phrases are text, a sparse matrix is multinomial, and anything else is categorical.
    alpha : float
        Added to every count, but not to the prior's.
    var_smoothing : float
        The share of a Gaussian column's variance that is added to each class's variance.
    ddof : 0 or 1
        A variance divides by n − ddof.
    priors : array of shape (classes,), or a dict or Series by label
        By default, each class's share of the rows.

    Attributes
    ----------
    classes_, class_count_, class_prior_ : arrays of shape (classes,)
        The sorted labels, the rows seen of each, and the prior.
    """

    def __init__(
        self,
        likelihood: str | Mapping[Any, str] = "auto",
        alpha: float = 1.0,
        var_smoothing: float = 1e-9,
        ddof: int = 0,
        priors: Any = None,
    ) -> None:
        self.likelihood = likelihood
        self.alpha = alpha
        self.var_smoothing = var_smoothing
        self.ddof = ddof
        self.priors = priors

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn afresh from X, of shape (samples, features), and labels y, of shape (samples,).

        A row whose `sample_weight` is 3 counts as three such rows.
        """
        X, names = read_table(X)
        return self._learn(X, names, read_labels(y, X.shape[0], sample_weight), afresh=True)

    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Learn from one more batch. The first call must name all the `classes`."""
        afresh = not hasattr(self, "classes_")
        if afresh and classes is None:
            raise ValueError("classes must be passed on the first call to partial_fit.")
        classes = self.classes_ if classes is None else read_labels(classes).classes
        if not afresh and classes.tolist() != self.classes_.tolist():
            raise ValueError(f"classes were {self.classes_.tolist()}, and cannot change.")
        X, names = read_table(X) if afresh else (self._same_columns(X), self._names)
        y = read_labels(y, X.shape[0], sample_weight).among(classes)
        return self._learn(X, names, y, afresh)

    @np.errstate(all="ignore")  # NumPy need not warn of log 0, which we expect
    def _learn(self, X: Table, names: np.ndarray, y: Labels, afresh: bool) -> Self:
        check_options(self)
        n_classes = len(y.classes)
        class_count = np.bincount(y.numbers, y.weights, minlength=n_classes)
        class_count = class_count if afresh else class_count + self.class_count_
        if not class_count.any():
            raise ValueError("Every sample_weight is zero, so there is nothing to learn from.")
        prior = class_prior(self.priors, y.classes, class_count)

        so_far = [] if afresh else _safe_from(X, self._likelihoods, n_classes)  # for `partial_fit`
        likelihoods = new_likelihoods(self.likelihood, X, names, so_far, n_classes) + so_far
        for likelihood in likelihoods:
            for rows in row_blocks(X, [likelihood], n_classes):
                likelihood.tally(block_of(X, rows, likelihood.positions), y[rows])
            likelihood.estimate(self)

        self._likelihoods: list = likelihoods
        self._names: np.ndarray = names
        self.classes_: np.ndarray = y.classes
        self.class_count_: np.ndarray = class_count
        self.class_prior_, self.n_features_in_ = prior, len(names)
        return self

    def _log_joints(self, X: Table) -> Iterator[tuple[slice, np.ndarray, np.ndarray]]:
        """Each block's rows, their log joints, of shape (classes, rows), and each row's best."""
        for rows in row_blocks(X, self._likelihoods, len(self.classes_)):
            with np.errstate(all="ignore"):
                joint = np.log(self.class_prior_)[:, np.newaxis]
                for likelihood in self._likelihoods:
                    block = block_of(X, rows, likelihood.positions)
                    joint = np.add(joint, likelihood.log_likelihood(block), order="C")
            best = joint.max(axis=0)
            if best.min() == -np.inf:
                raise ValueError(
                    f"Row {rows.start + best.argmin()} is impossible in every class: with alpha=0, "
                    "a value that a class never had rules it out. Use an alpha above 0."
                )
            yield rows, joint, best

    def predict(self, X: Any) -> np.ndarray:
        """The most probable label for each row, of shape (samples,). A tie goes to the first."""
        X = self._same_columns(X)
        labels = np.empty(X.shape[0], dtype=self.classes_.dtype)
        for rows, joint, best in self._log_joints(X):
            labels[rows] = self.classes_.take(fast.argmax(joint, best))
        return labels

    def predict_log_proba(self, X: Any) -> np.ndarray:
        """The log posterior, of shape (samples, classes)."""
        X = self._same_columns(X)
        log_posterior = np.empty((X.shape[0], len(self.classes_)))
        for rows, joint, best in self._log_joints(X):
            shifted = joint - best  # as in lesson 07, so that exp cannot underflow to all zeros
            log_posterior[rows] = (shifted - np.log(np.exp(shifted).sum(axis=0))).T
        return log_posterior

    def predict_proba(self, X: Any) -> np.ndarray:
        """The posterior, of shape (samples, classes)."""
        log_posterior = self.predict_log_proba(X)
        return np.exp(log_posterior, out=log_posterior)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows that are predicted right."""
        predicted = self.predict(X)
        y = read_labels(y, len(predicted), sample_weight)
        return float(np.average(predicted == y.classes[y.numbers], weights=y.weights))

    @np.errstate(all="ignore")
    def explain(self, row: Any) -> pd.DataFrame:
        """How one row's log posterior adds up, as a DataFrame with a column for each class.

        The row is a Series, a dict, a list or an array, or a table of one row. "prior" is log P(c).
        Each column of X, or word of a text, then has log P(xⱼ | c), or 0 if its factor was dropped.
        "normaliser" is −log P(x), so `.sum()` is the log posterior.
        """
        log_posterior = self.predict_log_proba(_as_one_row(row))[0]
        X, names = self._same_columns(_as_one_row(row)), self._names.tolist()
        lines = [[(name, np.zeros(len(self.classes_)))] for name in names]
        for likelihood in self._likelihoods:
            block = block_of(X, slice(0, 1), likelihood.positions)
            for j, term in zip(likelihood.positions, likelihood.explain(block).T, strict=True):
                words = likelihood.explain_words(block) if isinstance(likelihood, Text) else []
                lines[j] = words or [(names[j], term)]
        labels, terms = zip(("prior", np.log(self.class_prior_)), *chain(*lines), strict=True)
        winner = log_posterior.argmax()
        normaliser = log_posterior[winner] - np.array(terms)[:, winner].sum()
        table = np.vstack([terms, np.full(len(self.classes_), normaliser)])
        return pd.DataFrame(table, index=[*labels, "normaliser"], columns=self.classes_)

    def table(self, column: Any) -> pd.DataFrame:
        """What was learnt about one column of X, as a DataFrame with a column for each class.

        Its rows are "mean" and "variance", or the probability of each category or word.
        """
        check_is_fitted(self)
        for likelihood in self._likelihoods:
            if column in (names := likelihood.names.tolist()):
                with np.errstate(all="ignore"):
                    table = likelihood.table(names.index(column))
                return table.set_axis(self.classes_, axis=1).rename_axis(index=[column])
        raise ValueError(f"Nothing was learnt about {column!r}. X had the columns {self._names}.")

    @property
    def likelihoods_(self) -> dict[Any, str]:
        """Each column's likelihood. An automatic column that has had only gaps is still "auto"."""
        check_is_fitted(self)
        kinds = np.full(self.n_features_in_, "auto", dtype=object)
        for likelihood in self._likelihoods:
            kinds[likelihood.positions] = type(likelihood).__name__.lower()
        return dict(zip(self._names.tolist(), kinds, strict=True))

    @property
    def feature_names_in_(self) -> np.ndarray:
        """The columns' names at `fit`, if they were all text."""
        if not all(isinstance(name, str) for name in self._names):
            raise AttributeError("feature_names_in_")
        return self._names

    def _same_columns(self, X: Any) -> Table:
        if not hasattr(self, "classes_"):
            check_is_fitted(self)  # slow, so we call it only for its error
        table, names = read_table(X)
        are_frames = names.dtype == self._names.dtype == object
        if are_frames and names.tolist() != self._names.tolist():
            if hasattr(self, "feature_names_in_") and X.columns.inferred_type == "string":
                validate_data(self, X, reset=False, skip_check_array=True)  # lists what differs
            raise ValueError(f"X has the columns {names}, but at fit it had {self._names}.")
        if len(names) != len(self._names):
            raise ValueError(
                f"X has {len(names)} features, but NaiveBayes is expecting "
                f"{len(self._names)} features as input."
            )
        return table

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        counts = self.likelihood in ("bernoulli", "multinomial")
        tags.input_tags.allow_nan = True
        tags.input_tags.categorical = self.likelihood == "categorical"
        tags.input_tags.sparse = self.likelihood not in ("gaussian", "categorical", "text")
        tags.input_tags.positive_only = counts
        tags.classifier_tags.poor_score = counts  # on the checks' data, which are measurements
        return tags


def _safe_from(X: Table, likelihoods: list, n_classes: int) -> list:
    """The likelihoods so far, in a form that the batch X cannot damage if it is refused.

    Most are copied. Tables of categories and words can be too large to copy for every batch, so
    we check their columns now, and put them last, when nothing more can be refused.
    """
    large = [each for each in likelihoods if isinstance(each, Categorical)]
    for each in large:
        for rows in row_blocks(X, [each], n_classes):
            read_codes(block_of(X, rows, each.positions), each.names)
    return [deepcopy(each) for each in likelihoods if each not in large] + large


def _as_one_row(row: Any) -> Any:
    row = pd.Series(row) if isinstance(row, Mapping) else row
    if isinstance(row, pd.Series) and not isinstance(row.index, pd.RangeIndex):
        row = row.to_frame().T
    elif not (isinstance(row, pd.DataFrame | np.ndarray) or sparse.issparse(row)):
        row = np.array(row, dtype=object)
    if row.ndim < 2:
        row = row.reshape(1, -1)
    if row.shape[0] != 1:
        raise ValueError(f"explain takes one row, not {row.shape[0]}.")
    return row
