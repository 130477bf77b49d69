"""Quick ways to write a few plain lines. Each docstring gives the line, which is all you need."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from .labels import Labels
from .table import BLOCK_SIZE


def class_sums(counts: Any, members: np.ndarray, y: Labels) -> np.ndarray:
    """`members @ counts`: add up each class's rows, giving (classes, columns)."""
    if not sparse.issparse(counts):
        return products(members, counts.T)
    # Move each stored count to its class's row. Those that meet there are added.
    lengths = np.diff(counts.indptr)  # how many counts each row stores
    values = counts.data if y.weights is None else counts.data * y.weights.repeat(lengths)
    places = y.numbers.astype(counts.indices.dtype).repeat(lengths), counts.indices
    return sparse.coo_array((values, places), (len(y.classes), counts.shape[1])).toarray()


def each_class(y: Labels, n_columns: int) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Each class c, `np.flatnonzero(y == c)` and their weights. A large class comes in parts."""
    most = BLOCK_SIZE // 3 // n_columns + 1  # rows, whose copy must be small beside the block
    order = y.numbers.astype(np.min_scalar_type(len(y.classes))).argsort(kind="stable")
    weights = np.ones(len(order)) if y.weights is None else y.weights[order]
    class_ends = np.bincount(y.numbers).cumsum().tolist()
    for start, end in pairwise(sorted({*range(0, len(order), most), *class_ends})):
        yield y.numbers[order[start]], order[start:end], weights[start:end]


def take_rows(block: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """`block[rows]`, stored by rows or by columns as the block is."""
    if block.flags.c_contiguous:
        return block.take(rows, axis=0)
    return block.T.take(rows, axis=1, mode="wrap").T


def products(weights: np.ndarray, X: Any) -> np.ndarray:
    """`weights @ X.T`, for weights with a row for each class. A few are quicker one by one."""
    return weights @ X.T if len(weights) > 3 else np.array([X @ row for row in weights])


def argmax(joint: np.ndarray, best: np.ndarray) -> np.ndarray:
    """`joint.argmax(axis=0)`, given `best`, which is `joint.max(axis=0)`."""
    # With 3 classes, a best scores 3, 2 or 1, so the first of them scores highest.
    countdown = np.arange(len(joint), 0, -1, dtype=np.min_scalar_type(len(joint)))
    return len(joint) - ((joint == best) * countdown[:, np.newaxis]).max(axis=0)


def count_codes(codes: Any, categories: list[list], y: Labels) -> Iterator[np.ndarray]:
    """For each column j, `counts[y[i], codes[j][i]] += 1` over all rows i: (classes, values)."""
    n_classes, n_values = len(y.classes), [len(found) for found in categories]
    for columns, size, combination in _bundles(codes, n_values, n_classes):
        flat = y.numbers * size + combination  # lesson 12's flat index
        counts = np.bincount(flat, y.weights, minlength=n_classes * size)
        for j in columns:
            counts = counts.reshape(n_classes, n_values[j], -1)  # (classes, column j, the later)
            yield counts.sum(axis=2)  # a margin, as in lesson 02
            counts = counts.sum(axis=1)


def add_up_codes(codes: Any, log_p: list[np.ndarray]) -> np.ndarray:
    """`sum(log_p[j][:, codes[j]] for j in columns)`: (classes, rows)."""
    n_classes, n_values = len(log_p[0]), [table.shape[1] for table in log_p]
    total = np.zeros((len(codes[0]), n_classes))
    for columns, _, combination in _bundles(codes, n_values, n_classes):
        sums = np.zeros((1, n_classes))
        for j in columns:  # each combination so far, plus each value of column j
            sums = (sums[:, np.newaxis] + log_p[j].T).reshape(-1, n_classes)
        total += sums.take(combination, axis=0)
    return total.T


def _bundles(codes: Any, n_values: list[int], n_classes: int) -> Iterator[tuple]:
    """Read a few columns as the digits of one number, so that one step does the work of several.

    Two columns of 10 values each have 100 combinations, and the codes 3 and 7 are combination 37.
    Yields each bundle's columns, its number of combinations, and each row's combination.
    """
    most = min(len(codes[0]) // (4 * n_classes), 4096)  # its table must be smaller than its rows
    columns, size, combination = [0], n_values[0], codes[0]
    for j in range(1, len(codes)):
        if size * n_values[j] <= most:
            columns, size = [*columns, j], size * n_values[j]
            combination = combination * n_values[j] + codes[j]
        else:
            yield columns, size, combination
            columns, size, combination = [j], n_values[j], codes[j]
    yield columns, size, combination
