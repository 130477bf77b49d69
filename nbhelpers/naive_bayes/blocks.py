"""Read one block of X as numbers, or as codes for its categories, and refuse what is neither.

A block is copied once, and the work then overwrites that copy. With a second array of its size,
the memory goes back to the system after each block, and fetching it again can triple the time.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from . import fast
from .table import Table, are_numbers

INFINITY = "Found infinity in column {column}."


@dataclass
class Numbers:
    """A block of numbers, of shape (rows, columns). A *gap* is a missing value."""

    values: Any  # with 0 in each gap, so that a gap adds nothing to a sum
    low: float  # no value lies outside `low` to `high`
    high: float
    gaps: Any = None  # True in each gap, or None if there are none

    def count_known(self, members: np.ndarray) -> np.ndarray:
        """`members @ ~gaps`: how many values each class has in each column."""
        if isinstance(self.gaps, np.ndarray):
            return members @ ~self.gaps
        n_rows = members.sum(axis=-1, keepdims=True)
        return n_rows if self.gaps is None else remainder(n_rows, members @ self.gaps)

    def sum_known(self, terms: np.ndarray) -> np.ndarray:
        """`terms @ ~gaps.T`: add `terms`, (classes, columns), over each row's known columns."""
        total = terms.sum(axis=1, keepdims=True)
        return total if self.gaps is None else total - terms @ self.gaps.T

    def first(self, weights: np.ndarray) -> np.ndarray:
        """Each column's first known value, or its heaviest if the rows' weights differ."""
        known = True if self.gaps is None else ~self.gaps.T
        return self.values[(weights * known).argmax(axis=-1), np.arange(self.values.shape[1])]

    def subtract(self, shift: np.ndarray) -> np.ndarray:
        """`values - shift`, with 0 in each gap. It overwrites `values`."""
        self.values -= shift
        if self.gaps is not None:
            self.values *= ~self.gaps
        return self.values

    def take(self, rows: np.ndarray) -> "Numbers":
        """A copy of these rows."""
        gaps = None if self.gaps is None else fast.take_rows(self.gaps, rows)
        return Numbers(fast.take_rows(self.values, rows), self.low, self.high, gaps)


def remainder(total: np.ndarray, part: np.ndarray) -> np.ndarray:
    """total − part, which is exactly 0 if they differ only by rounding."""
    return np.where(total - part > 1e-13 * total, total - part, 0)


def read_numbers(X: Table, names: np.ndarray) -> Numbers:
    """A copy of the block as floats, with its gaps marked."""
    values: Any = X if sparse.issparse(X) else _floats(X, names)
    low, high = stored(values).min(initial=0), stored(values).max(initial=0)
    if -np.inf < low and high < np.inf:  # a gap would have made both NaN
        return Numbers(values, low, high)
    if sparse.issparse(X):
        values.sum_duplicates()  # a cell that is stored twice has only one gap
    refuse(_mark(np.isinf, values), names, INFINITY)
    gaps = _mark(np.isnan, values)
    np.copyto(stored(values), 0, where=stored(gaps))
    return Numbers(values, stored(values).min(), stored(values).max(), gaps)


def stored(block: Any) -> np.ndarray:
    """The values that a block stores: a sparse matrix leaves out its zeros."""
    return block.data if sparse.issparse(block) else block


def _floats(X: Table, names: np.ndarray) -> np.ndarray:
    if _is_plain(X):
        return np.array(X.T, dtype=float).T
    floats = np.empty(X.shape, order="F")
    for j, (name, column) in enumerate(zip(names.tolist(), X.T, strict=True)):
        try:
            if column.dtype.kind not in "biuf":
                column = np.where(pd.isna(column), np.nan, np.asarray(column, object))
            floats[:, j] = column.astype(float)
        except (TypeError, ValueError) as cause:
            raise type(cause)(
                f"Expected numbers ({cause}) in column {name!r}. If it holds categories, "
                f'fit afresh with NaiveBayes({{{name!r}: "categorical"}}).'
            ) from None
    return floats


def read_codes(X: Table, names: np.ndarray) -> tuple[Any, list[list]]:
    """For each column, a *code* for each row, and the categories that the codes stand for.

    [red, blue, gap, red] has the categories [None, red, blue] and the codes [1, 2, 0, 1].
    """
    if _is_plain(X):
        block = np.array(X.T).T
        low, high = block.min().item(), block.max().item()
        # Whole numbers in a short range are nearly codes already, which saves most of the time.
        if high - low < len(block) / 8 + 8 and max(-low, high) < 2**14:
            codes = block.astype(np.int16)
            if block.dtype.kind != "f" or (codes == block).all():
                categories = np.arange(low, high + 1).astype(block.dtype).tolist()
                return np.ascontiguousarray(codes.T) - int(low), [categories] * len(names)
    all_codes, categories = [], []
    for codes, found in map(factorize, X.T):
        all_codes.append(codes + 1)
        categories.append([None, *found.tolist()])
    refuse(np.array([[np.inf in each or -np.inf in each for each in categories]]), names, INFINITY)
    return all_codes, categories


def factorize(column: Any) -> tuple[np.ndarray, Any]:
    """A code for each row, which is −1 for a gap, and the different values in order of arrival."""
    if column.dtype.kind in "mM":
        column = pd.Index(column)  # so that a date is the same in days and in seconds
    elif isinstance(column, np.ndarray | pd.arrays.StringArray):
        column = np.ascontiguousarray(column)  # which pandas reads most quickly
    try:
        return pd.factorize(column, size_hint=64)
    except TypeError as cause:
        raise TypeError(f"Values in the argument must be a string or number: {cause}") from None


def refuse(bad: Any, names: np.ndarray, message: str) -> None:
    """Raise an error that names the first column in which `bad`, (rows, columns), has a True."""
    for name in names[bad.sum(axis=0) > 0].tolist():
        raise ValueError(message.format(column=repr(name)))


def _mark(test: Callable, X: Any) -> Any:
    """`test(X)`, which is False for 0. A sparse matrix stays sparse."""
    if sparse.issparse(X):
        return sparse.csr_array((test(X.data), X.indices, X.indptr), X.shape)
    return test(X)


def _is_plain(X: Table) -> bool:
    return are_numbers({X.dtype} if isinstance(X, np.ndarray) else {each.dtype for each in X.T})
