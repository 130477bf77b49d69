"""Learning is a sum by class, and scoring a weighted sum. Both are matrix products."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

FEW = 3  # up to this many vectors, a product for each beats one matrix product


def product(weights: np.ndarray, band: Any) -> np.ndarray:
    """`weights @ band.T`, by `dot`, which always lets the other thread run."""
    first = int(1 < len(weights) <= FEW + 1 and not weights[0].any())  # skip a row of zeros
    if len(weights) - first > FEW:
        return band.dot(weights.T).T.copy() if sparse.issparse(band) else weights.dot(band.T)
    total = np.empty((len(weights), band.shape[0]), weights.dtype)
    total[0] = 0
    for c in range(first, len(weights)):
        total[c] = band.dot(weights[c])
    return total


def class_adder(y: np.ndarray, n_classes: int, like: Any) -> Callable[[Any], np.ndarray]:
    """A function that adds up each class's rows: (rows, columns) becomes (classes, columns)."""
    if sparse.issparse(like):
        return lambda band: _add_sparse(y, n_classes, band)
    if n_classes > 2 * like.shape[1]:
        y = y.astype(np.intp)
        return lambda band: np.array([np.bincount(y, x, n_classes) for x in band.T]).T
    members = (y == np.arange(n_classes, dtype=y.dtype)[:, np.newaxis]).astype(like.dtype)
    return lambda band: product(members, band.T).astype(float, copy=False)


def _add_sparse(y: np.ndarray, n_classes: int, band: Any) -> np.ndarray:
    # Move each stored value to its class's row. Made dense, those that meet there add up.
    moved = sparse.coo_array((n_classes, band.shape[1]))
    moved.coords = np.repeat(y.astype(np.int32), np.diff(band.indptr)), band.indices
    moved.data = band.data
    return moved.toarray(order="F" if n_classes > FEW + 1 else "C")  # as `product` reads weights
