"""Check the estimator's options, and settle from them the prior and each column's likelihood."""

from collections import defaultdict
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from .categorical import Categorical
from .counts import Bernoulli, Multinomial
from .gaussian import Gaussian
from .likelihood import Likelihood
from .table import Table

LIKELIHOODS: dict[str, Any] = {
    each.name: each for each in (Gaussian, Categorical, Bernoulli, Multinomial)
}
NAMES = ["auto", *LIKELIHOODS]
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


def new_likelihoods(
    chosen: Any, table: Table, taken: list[Likelihood], n_classes: int
) -> list[Likelihood]:
    """Likelihoods for the columns that have none yet."""
    free = np.ones(len(table.names), dtype=bool)
    for likelihood in taken:
        free[likelihood.positions] = False
    positions = np.flatnonzero(free)
    default = chosen if isinstance(chosen, str) and chosen != "auto" else _automatic_for_all(table)
    if isinstance(chosen, str) and default != "auto":  # with no loop over many columns
        return [LIKELIHOODS[default](positions, n_classes)] if len(positions) else []
    chosen, names = {} if chosen == "auto" else chosen, table.names.tolist()
    if strangers := set(chosen).difference(names):
        raise ValueError(f"likelihood names columns that X lacks: {sorted(strangers, key=str)}.")
    groups, columns = defaultdict(list), table.columns() if default == "auto" else []
    for j in positions.tolist():
        if (kind := chosen.get(names[j], "auto")) == "auto":
            kind = _automatic(columns[j], names[j]) if default == "auto" else default
        groups[kind].append(j)
    groups.pop("auto", None)
    return [LIKELIHOODS[kind](np.array(group), n_classes) for kind, group in groups.items()]


def _automatic_for_all(table: Table) -> str:
    """What "auto" means for every column, or "auto" if each must be looked at."""
    if table.is_sparse:
        return "multinomial"
    is_measured = table.is_numeric and np.dtype(bool) not in table.dtypes
    return "gaussian" if is_measured and not np.isnan(table.numbers(slice(0, 1))).any() else "auto"


def _automatic(column: Any, name: Any) -> str:
    """What "auto" means for a column. It stays "auto" while gaps hide whether it is text."""
    dtype = column.dtype
    if pd.isna(column[0]) is True and pd.isna(column).all():
        return "auto"
    if dtype.kind in "iuf":
        return "gaussian"
    if dtype.kind == "b" or isinstance(dtype, pd.CategoricalDtype) or isinstance(column[0], str):
        return "categorical"
    content = pd.api.types.infer_dtype(column[pd.notna(column)])
    if content in TIMES:
        raise ValueError(
            f"Column {name!r} holds dates or times. Drop it, or turn it into numbers or categories."
        )
    return "gaussian" if content in NUMBERS else "categorical"
