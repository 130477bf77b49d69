"""The estimator: it adds the prior to the likelihoods, and turns the sum into predictions."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from .labels import Labels, among, read_labels
from .likelihood import Likelihood
from .options import check_options, class_prior, new_likelihoods
from .table import Table
from .threads import over_blocks, quietly


class NaiveBayes(ClassifierMixin, BaseEstimator):
    """Naive Bayes for any mix of measurements, categories and counts, with gaps.

    Parameters
    ----------
    likelihood : str or dict
        "auto", "gaussian", "categorical", "bernoulli" or "multinomial"; or a dict from column to
        one of those, the other columns being automatic. Automatic means that numbers are Gaussian;
        text, booleans and categoricals are categorical; and a sparse matrix is multinomial.
    alpha : float
        Added to every count, but not to the prior's.
    var_smoothing : float
        The share of a Gaussian column's variance that is added to each class's variance.
    ddof : 0 or 1
        A variance divides by n − ddof.
    priors : array of shape (classes,), optional
        In the order of the sorted labels, or a dict or Series by label. By default, each class's
        share of the rows.

    Attributes
    ----------
    classes_, class_count_, class_prior_ : arrays of shape (classes,)
        The sorted labels, the rows seen of each, and the prior.
    likelihoods_ : dict
        From each column to the name of its likelihood.
    n_features_in_, feature_names_in_
        How many columns there were, and their names if those were all text.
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

    def fit(self, X: Any, y: Any) -> Self:
        """Learn afresh from X, of shape (samples, features), and labels y, of shape (samples,)."""
        table = Table(X)
        return self._learn(table, read_labels(y, table.n_rows), afresh=True)

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        """Learn from one more batch. The first call must name all the `classes`."""
        afresh = not self.__sklearn_is_fitted__()
        if afresh and classes is None:
            raise ValueError("classes must be passed on the first call to partial_fit.")
        classes = self.classes_ if classes is None else read_labels(classes).classes
        if not afresh and classes.tolist() != self.classes_.tolist():
            raise ValueError(f"classes were {self.classes_.tolist()}, and cannot change.")
        table = Table(X) if afresh else self._same_columns(X)
        return self._learn(table, among(classes, read_labels(y, table.n_rows)), afresh)

    @quietly
    def _learn(self, table: Table, y: Labels, afresh: bool) -> Self:
        check_options(self)
        class_count = y.class_count + (0 if afresh else self.class_count_)
        prior = class_prior(self.priors, y.classes, class_count)
        likelihoods: list[Likelihood] = [] if afresh else deepcopy(self._likelihoods)
        likelihoods += new_likelihoods(self.likelihood, table, likelihoods, len(y.classes))
        for likelihood in likelihoods:
            likelihood.tally(columns := _columns_for(likelihood, table), y)
            likelihood.estimate(columns, class_count, self)

        # Only now, when nothing more can be refused, does the model change.
        self._likelihoods: list[Likelihood] = likelihoods
        self.classes_: np.ndarray = y.classes
        self.class_count_: np.ndarray = class_count
        self.class_prior_ = prior
        if afresh:
            self._names: np.ndarray = table.names
            self._has_names = table.has_names
            self.n_features_in_ = len(table.names)
            self.__dict__.pop("feature_names_in_", None)
            if table.has_names and all(isinstance(name, str) for name in table.names):
                self.feature_names_in_ = table.names
        return self

    @quietly
    def _fill(self, result: np.ndarray, table: Table, decide: Callable) -> np.ndarray:
        """Fill each block of `result` with `decide(log joints, each row's largest)`."""
        log_prior = np.log(self.class_prior_)[:, np.newaxis]
        scorers = [each.scorer(_columns_for(each, table)) for each in self._likelihoods]

        def fill_block(rows: slice) -> list:
            joint = log_prior  # grows to shape (classes, rows)
            for add_evidence in scorers:
                joint = add_evidence(rows, joint)
            best = joint.max(axis=0)
            if best.min() == -np.inf:
                raise ValueError(
                    f"Row {rows.start + best.argmin()} is impossible in every class: with alpha=0, "
                    "a value that a class never had rules it out. Use an alpha above 0."
                )
            result[rows] = decide(joint, best)
            return []

        over_blocks(fill_block, table.blocks(len(log_prior)))
        return result

    def predict(self, X: Any) -> np.ndarray:
        """The most probable label for each row, of shape (samples,). A tie goes to the first."""
        table = self._same_columns(X)
        labels = np.empty(table.n_rows, dtype=self.classes_.dtype)
        return self._fill(labels, table, lambda *block: self.classes_.take(_first_best(*block)))

    def predict_log_proba(self, X: Any) -> np.ndarray:
        """The log posterior, of shape (samples, classes)."""
        table = self._same_columns(X)
        return self._fill(np.empty((table.n_rows, len(self.classes_))), table, _normalised)

    def predict_proba(self, X: Any) -> np.ndarray:
        """The posterior, of shape (samples, classes)."""
        log_posterior = self.predict_log_proba(X)
        return np.exp(log_posterior, out=log_posterior)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows that are predicted right."""
        predicted = self.predict(X)
        classes, numbers, _ = read_labels(y, len(predicted))
        return float(np.average(predicted == classes[numbers], weights=sample_weight))

    @quietly
    def explain(self, row: Any) -> pd.DataFrame:
        """Show how one row's log posterior adds up.

        Parameters
        ----------
        row : Series, dict, list, array, or a DataFrame or sparse matrix of one row

        Returns
        -------
        DataFrame of shape (1 + features + 1, classes)
            "prior" is log P(c). Each column of X then has log P(xⱼ | c), or 0 if its factor was
            dropped. "normaliser" is −log P(x), so `.sum()` is the log posterior.
        """
        X = _as_one_row(row)
        log_posterior = self.predict_log_proba(X)[0]
        table = self._same_columns(X)
        terms = np.zeros((self.n_features_in_ + 2, len(self.classes_)))
        terms[0] = np.log(self.class_prior_)
        for each in self._likelihoods:
            terms[1 + each.positions] = each.explain(table.select(each.positions)).T
        winner = log_posterior.argmax()
        terms[-1] = log_posterior[winner] - terms[:, winner].sum()
        index = ["prior", *self._names.tolist(), "normaliser"]
        return pd.DataFrame(terms, index=index, columns=self.classes_)

    @property
    def likelihoods_(self) -> dict[Any, str]:
        """Each column's likelihood. An automatic column that has had only gaps is still "auto"."""
        check_is_fitted(self)
        kinds = np.full(self.n_features_in_, "auto", dtype=object)
        for likelihood in self._likelihoods:
            kinds[likelihood.positions] = likelihood.name
        return dict(zip(self._names.tolist(), kinds, strict=True))

    def _same_columns(self, X: Any) -> Table:
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)  # slow, so we call it only for its error
        table = Table(X)
        if table.has_names and self._has_names and table.names.tolist() != self._names.tolist():
            if hasattr(self, "feature_names_in_") and X.columns.inferred_type == "string":
                validate_data(self, X, reset=False, skip_check_array=True)  # lists what differs
            raise ValueError(f"X has the columns {table.names}, but at fit it had {self._names}.")
        if len(table.names) != self.n_features_in_:
            raise ValueError(
                f"X has {len(table.names)} features, but NaiveBayes is expecting "
                f"{self.n_features_in_} features as input."
            )
        table.names = self._names
        return table

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        counts = self.likelihood in ("bernoulli", "multinomial")
        tags.input_tags.allow_nan = True
        tags.input_tags.categorical = self.likelihood == "categorical"
        tags.input_tags.sparse = self.likelihood not in ("gaussian", "categorical")
        tags.input_tags.positive_only = counts
        tags.classifier_tags.poor_score = counts  # on the checks' data, which are measurements
        return tags


def _columns_for(likelihood: Likelihood, table: Table) -> Table:
    if table.is_sparse and not likelihood.takes_sparse:
        raise ValueError(
            f"The {likelihood.name} likelihood takes no sparse input. Choose multinomial or "
            "bernoulli, or pass X.toarray() if that fits in memory."
        )
    return table.select(likelihood.positions)


def _first_best(joint: np.ndarray, best: np.ndarray) -> np.ndarray:
    """`joint.argmax(axis=0)`, which NumPy does one short column at a time, and slowly."""
    countdown = np.arange(len(joint), 0, -1, dtype=np.min_scalar_type(len(joint)))
    return len(joint) - ((joint == best) * countdown[:, np.newaxis]).max(axis=0)


def _normalised(joint: np.ndarray, best: np.ndarray) -> np.ndarray:
    shifted = joint - best
    shifted -= np.log(np.exp(shifted).sum(axis=0))
    return shifted.T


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
