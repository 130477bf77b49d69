"""Read y: turn labels into small whole numbers, which can index a table, and weigh the rows."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import column_or_1d


@dataclass
class Labels:
    classes: np.ndarray  # the labels, sorted
    numbers: np.ndarray  # each row's position among the classes
    weights: np.ndarray | None = None  # how many times each row counts; None means once

    def __getitem__(self, rows: slice) -> "Labels":
        weights = None if self.weights is None else self.weights[rows]
        return Labels(self.classes, self.numbers[rows].astype(int, copy=False), weights)

    def members(self) -> np.ndarray:
        """Who is in which class: (classes, rows). `members @ X` adds up each class's rows."""
        members = np.arange(len(self.classes))[:, np.newaxis] == self.numbers
        return members.astype(float) if self.weights is None else members * self.weights

    def among(self, classes: np.ndarray) -> "Labels":
        """The same labels, numbered among `classes`, which are settled already."""
        position = {label: c for c, label in enumerate(classes.tolist())}
        if strangers := [label for label in self.classes.tolist() if label not in position]:
            raise ValueError(f"The labels {strangers} are not among the classes {list(position)}.")
        numbers = np.array([position[label] for label in self.classes.tolist()])
        return Labels(classes, numbers[self.numbers], self.weights)


def read_labels(y: Any, n_rows: int | None = None, sample_weight: Any = None) -> Labels:
    """Check y, against the rows of X if given, and number its labels."""
    y = np.ma.filled(y.astype(object), np.nan) if np.ma.is_masked(y) else y
    labels = y.to_numpy() if isinstance(y, pd.Series) else np.asarray(y)
    if labels.dtype.kind == "U" and isinstance(y, list | tuple) and len(set(map(type, y))) > 1:
        labels = np.array(y, dtype=object)  # NumPy turned numbers or NaN into text
    y = labels if labels.ndim == 1 else column_or_1d(labels, warn=True)
    if n_rows not in (None, len(y)):
        raise ValueError(f"X has {n_rows} rows, but y has {len(y)} labels.")
    if not len(y):
        raise ValueError("classes must not be empty.")
    if y.dtype.kind == "i" and y.min() >= 0 and y.max() < len(y) and np.bincount(y).all():
        classes, numbers = np.arange(y.max() + 1, dtype=y.dtype), y  # they are 0, 1, 2… already
    else:
        classes, numbers = _numbered(y)
    return Labels(classes, numbers, _read_weights(sample_weight, len(y)))


def _numbered(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    if y.dtype.kind in "US":  # pandas would first copy NumPy's text into far larger strings
        classes = np.unique(y)
        return classes, classes.searchsorted(y)
    numbers, found = pd.factorize(y, size_hint=64)  # numbers the labels as they turn up
    if numbers.min() < 0:
        raise ValueError("y has missing labels (NaN or None). Drop those rows first.")
    for label in found.tolist():
        if isinstance(label, Real) and label % 1 != 0:
            raise ValueError(f"y is continuous: it holds {label}. A classifier needs class labels.")
    try:
        order = found.argsort()
    except TypeError:  # such as numbers beside text
        order = np.argsort([repr(label) for label in found])
    return found[order], order.argsort()[numbers]


def _read_weights(sample_weight: Any, n_rows: int) -> np.ndarray | None:
    if sample_weight is None:
        return None
    weights = np.asarray(sample_weight, dtype=float)
    if weights.shape != (n_rows,):
        raise ValueError(f"X has {n_rows} rows, but sample_weight has the shape {weights.shape}.")
    if not (fine := (weights >= 0) & (weights <= 1e50)).all():
        row = fine.argmin()
        raise ValueError(
            f"sample_weight must hold numbers from 0 to 1e50, but row {row} has {weights[row]}."
        )
    return weights
