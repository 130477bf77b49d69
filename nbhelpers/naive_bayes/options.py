"""Check the estimator's options, and settle from them the prior and each column's likelihood."""

from collections import defaultdict
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype
from scipy import sparse

from .categorical import Categorical
from .counts import Bernoulli, Multinomial
from .gaussian import Gaussian
from .table import BLOCK_SIZE, Table
from .text import Text, is_free_text

LIKELIHOODS: dict[str, Any] = {
    each.__name__.lower(): each for each in (Gaussian, Categorical, Bernoulli, Multinomial, Text)
}
NAMES = ["auto", *LIKELIHOODS]
MOST_COLUMNS = {"gaussian": 48, "categorical": 24, "bernoulli": 48}  # of a tall table
NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal"}
TIMES = {"datetime64", "datetime", "date", "timedelta64", "timedelta", "time", "period"}


def check_options(options: Any) -> None:
    for name in ("alpha", "var_smoothing"):
        value = getattr(options, name)
        if not (isinstance(value, Real) and 0 <= float(value) <= 1e50):
            raise ValueError(f"{name} must be a number from 0 to 1e50, not {value!r}.")
    if options.ddof not in (0, 1):
        raise ValueError(f"ddof must be 0 or 1, not {options.ddof!r}.")
    chosen = options.likelihood
    for name in chosen.values() if isinstance(chosen, Mapping) else [chosen]:
        if not (isinstance(name, str) and name in NAMES):
            raise ValueError(f"likelihood must be one of {NAMES} or a dict of them, not {name!r}.")


def class_prior(priors: Any, classes: np.ndarray, class_count: np.ndarray) -> np.ndarray:
    """The `priors` given, checked, or else each class's share of the rows."""
    if priors is None:
        return class_count / class_count.sum()
    if isinstance(priors, Mapping | pd.Series):  # `value_counts` has an order of its own
        if set(priors.keys()) != set(classes.tolist()):
            raise ValueError(f"priors must have the classes {classes.tolist()} as its labels.")
        priors = [priors[label] for label in classes.tolist()]
    if np.shape(priors) != classes.shape:
        raise ValueError(f"priors must have length {len(classes)}, one for each class: {priors}.")
    prior = np.array(priors, dtype=float)
    if (prior < 0).any():
        raise ValueError(f"priors must not be negative: {prior.tolist()}.")
    if not abs(prior.sum() - 1) <= 1e-6:
        raise ValueError(f"priors must sum to 1, not {prior.sum()}.")
    return prior / prior.sum()


def new_likelihoods(chosen: Any, X: Table, names: np.ndarray, old: list, n_classes: int) -> list:
    """Likelihoods for the columns that the `old` ones lack. At `fit`, that is all of them."""
    is_new = np.ones(len(names), dtype=bool)
    for likelihood in old:
        is_new[likelihood.positions] = False
    likelihoods = []
    for kind, positions in _columns_by_kind(chosen, X, names, np.flatnonzero(is_new)).items():
        # Logs add up, so a wide table can be shared among several likelihoods, whose blocks then
        # stay tall. That pays where the work goes column by column. A vocabulary cannot be cut.
        is_frame = names.dtype == object  # an array's columns are only numbered
        step = 1 if kind == "text" else len(names)
        if kind == "categorical" or (kind in MOST_COLUMNS and is_frame):
            step = max(MOST_COLUMNS[kind], BLOCK_SIZE // X.shape[0])
        for start in range(0, len(positions), step):
            group = np.array(positions[start : start + step])
            likelihoods.append(LIKELIHOODS[kind](group, names[group], n_classes))
    return likelihoods


def _columns_by_kind(chosen: Any, X: Table, names: np.ndarray, todo: Any) -> dict[str, Any]:
    if chosen == "auto" and sparse.issparse(X):
        chosen = "multinomial"
    elif chosen == "auto" and isinstance(X, np.ndarray) and X.dtype.kind in "iuf":
        chosen = "auto" if np.isnan(X[0]).any() else "gaussian"  # no need to look at each column
    if isinstance(chosen, str) and chosen != "auto":
        return {chosen: todo}
    chosen = {} if chosen == "auto" else chosen
    if strangers := set(chosen).difference(names.tolist()):
        raise ValueError(f"likelihood names columns that X lacks: {sorted(strangers, key=str)}.")
    groups = defaultdict(list)
    for j, name in zip(todo.tolist(), names[todo].tolist(), strict=True):
        kind = chosen.get(name, "auto")
        if kind == "auto":
            kind = "multinomial" if sparse.issparse(X) else _automatic(X.T[j], name)
        groups[kind].append(j)
    groups.pop("auto", None)
    return groups


def _automatic(column: Any, name: Any) -> str:
    """What "auto" means for a column. It stays "auto" while gaps hide whether it is text."""
    if pd.isna(column[0]) is True and pd.isna(column).all():
        return "auto"
    if column.dtype.kind in "iuf":
        return "gaussian"
    if column.dtype.kind == "b" or isinstance(column.dtype, pd.CategoricalDtype):
        return "categorical"
    # Finding the gaps takes time, and one piece of text is enough to rule out numbers and dates.
    content = "string" if isinstance(column[0], str) else infer_dtype(column[pd.notna(column)])
    if content in TIMES:
        raise ValueError(
            f"Column {name!r} holds dates or times. Drop it, or turn it into numbers or categories."
        )
    if content in NUMBERS:
        return "gaussian"
    return "text" if is_free_text(column) else "categorical"
