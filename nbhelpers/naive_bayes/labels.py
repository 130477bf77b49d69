"""Turn labels into small whole numbers, which can index a table."""

from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.utils import column_or_1d

from .table import all_below, slices


class Labels(NamedTuple):
    classes: np.ndarray  # sorted
    numbers: np.ndarray  # each row's position among the classes
    class_count: np.ndarray


def read_labels(y: Any, n_rows: int | None = None) -> Labels:
    """Check y, against the rows of X if given, and number its labels."""
    labels = y.to_numpy() if isinstance(y, pd.Series) else np.asarray(y)
    if labels.dtype.kind == "U" and isinstance(y, list | tuple) and len(set(map(type, y))) > 1:
        labels = np.array(y, dtype=object)  # NumPy turned numbers or NaN into text
    y = labels if labels.ndim == 1 else column_or_1d(labels, warn=True)
    if n_rows not in (None, len(y)):
        raise ValueError(f"X has {n_rows} rows, but y has {len(y)} labels.")
    if not len(y):
        raise ValueError("classes must not be empty.")
    if y.dtype.kind != "i" or not all_below(y, 256):
        classes, numbers = _hashed(y)
        return Labels(classes, numbers, np.bincount(numbers))
    count = np.bincount(y)  # small whole numbers need no hashing
    classes = np.flatnonzero(count)
    numbers = y if count.all() else np.cumsum(count > 0).take(y) - 1
    return Labels(classes.astype(y.dtype), numbers.astype(np.uint8), count[classes])


def among(classes: np.ndarray, labels: Labels) -> Labels:
    """The same labels, numbered among `classes`, which are settled already."""
    position = {label: c for c, label in enumerate(classes.tolist())}
    if strangers := [label for label in labels.classes.tolist() if label not in position]:
        raise ValueError(f"The labels {strangers} are not among the classes {list(position)}.")
    found = [position[label] for label in labels.classes.tolist()]
    numbers = np.array(found, dtype=np.min_scalar_type(len(classes))).take(labels.numbers)
    return Labels(classes, numbers, np.bincount(numbers, minlength=len(classes)))


def _hashed(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    arrival: dict[Any, int] = {}  # numbers the labels as they turn up; we sort them at the end
    pieces = []
    for rows in slices(len(y), 2**16):  # pandas copies NumPy's text into far larger strings
        codes, found = pd.factorize(y[rows], size_hint=64)
        if codes.min() < 0:
            raise ValueError("y has missing labels (NaN or None). Drop those rows first.")
        numbers = [arrival.setdefault(_checked(label), len(arrival)) for label in found.tolist()]
        pieces.append(np.array(numbers, dtype=np.min_scalar_type(len(arrival))).take(codes))
    try:
        classes = sorted(arrival)
    except TypeError:  # such as numbers beside text
        classes = sorted(arrival, key=repr)
    position = np.argsort([arrival[label] for label in classes]).astype(pieces[-1].dtype)
    return np.fromiter(classes, y.dtype), np.concatenate([position.take(p) for p in pieces])


def _checked(label: Any) -> Any:
    if isinstance(label, Real) and label % 1 != 0:
        raise ValueError(f"y is continuous: it holds {label}. A classifier needs class labels.")
    return label
