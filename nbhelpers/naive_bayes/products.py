"""Learning is a sum by class, and scoring a weighted sum. Both can be matrix products."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

FEW = 3  # up to this many vectors, a product for each beats one matrix product


def product(weights: np.ndarray, block: Any) -> np.ndarray:
    """`weights @ block.T`, by `dot`, which always lets the other thread run."""
    first = int(1 < len(weights) <= FEW + 1 and not weights[0].any())  # skip a row of zeros
    if len(weights) - first > FEW:
        return block.dot(weights.T).T.copy() if sparse.issparse(block) else weights.dot(block.T)
    total = np.empty((len(weights), block.shape[0]), weights.dtype)
    total[0] = 0
    for c in range(first, len(weights)):
        total[c] = block.dot(weights[c])
    return total


def as_weights(*log_p: np.ndarray) -> list[np.ndarray]:
    """Make tables of shape (classes, columns) fit for `product`.

    With α = 0 they may hold log 0, and in a product 0 × −∞ is NaN. So each −∞ becomes a 0, and a
    1 in an extra row for that class, in which the same product then counts the vetoes.
    """
    if any(table.min() == -np.inf for table in log_p):
        return [np.vstack([np.nan_to_num(t, neginf=0), np.isneginf(t)]) for t in log_p]
    if len(log_p[0]) > FEW + 1:
        return [np.asfortranarray(table) for table in log_p]  # as the sparse product reads them
    # Only differences between classes matter, so the first can be all 0 and cost nothing.
    return [np.subtract(table, table[0], order="C") for table in log_p]


def add_weighted(total: np.ndarray, so_far: np.ndarray) -> np.ndarray:
    """Add `so_far` to a product of `as_weights`, in which a class that has a veto gets −∞."""
    total, vetoes = total[: len(so_far)], total[len(so_far) :]
    total += so_far
    return np.where(vetoes > 0, -np.inf, total) if len(vetoes) else total


def by_class(block: Any, y: np.ndarray, n_classes: int) -> tuple[Any, Callable[[Any], np.ndarray]]:
    """The block, perhaps reordered, and a function that adds up its rows to (classes, columns)."""
    if sparse.issparse(block):
        return block, lambda x: _add_sparse(x, y, n_classes)
    # A product's time grows with the classes. Past these measured points, sorting is quicker.
    if n_classes * block.itemsize <= 24 + 100 / block.shape[1] or len(y) <= 256:
        members = (y == np.arange(n_classes, dtype=y.dtype)[:, np.newaxis]).astype(block.dtype)
        return block, lambda x: product(members, x.T).astype(float, copy=False)
    order, ends = y.argsort(kind="stable"), np.bincount(y, minlength=n_classes).cumsum().tolist()
    by_row = block.flags.c_contiguous  # `take` would first copy any other layout into this one
    block = block.take(order, 0) if by_row else block.T.take(order, 1, mode="wrap").T
    ones, runs = np.ones(len(y), block.dtype), list(map(slice, [0, *ends], ends))
    return block, lambda x: np.array([ones[run] @ x[run] for run in runs], float)


def _add_sparse(block: Any, y: np.ndarray, n_classes: int) -> np.ndarray:
    # Move each stored value to its class's row. Made dense, those that meet there add up.
    moved = sparse.coo_array((n_classes, block.shape[1]))
    moved.coords = np.repeat(y.astype(np.int32), np.diff(block.indptr)), block.indices
    moved.data = block.data
    return moved.toarray(order="F" if n_classes > FEW + 1 else "C")  # as `product` reads weights
