"""Categories: a count for each class and each value of each column."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from .labels import Labels
from .likelihood import Likelihood, Scorer, smoothed
from .table import Table, all_below, slices
from .threads import over_blocks


class Categorical(Likelihood):
    """Keeps one table of (classes, keys). A *key* is a value's number × columns + its column."""

    name = "categorical"

    def __init__(self, positions: np.ndarray, n_classes: int) -> None:
        super().__init__(positions, n_classes)
        self.number_of: dict[Any, int] = {None: -1}  # so a gap's key is negative
        self.keys, self.count = np.zeros(0, dtype=int), np.zeros((n_classes, 0))

    def tally(self, X: Table, y: Labels) -> None:
        codes, keys = _encode(X, lambda x: self.number_of.setdefault(x, len(self.number_of)))
        size = self.n_classes * len(keys)

        def tally_block(rows: slice) -> list:
            # Flatten each (class, code) into one number, and bincount counts them all at once.
            cells = codes[:, rows] + y.numbers[rows].astype(np.min_scalar_type(size)) * len(keys)
            return [np.bincount(cells.ravel(), minlength=size)]

        count = over_blocks(tally_block, X.blocks(1, at_least=2 * size))[0].reshape(-1, len(keys))
        occurs = count.any(axis=0) & (keys >= 0)
        self.keys, slots = np.unique(np.append(self.keys, keys[occurs]), return_inverse=True)
        count = np.hstack([self.count, count[:, occurs]])
        self.count = np.array([np.bincount(slots, row) for row in count])

    def estimate(self, X: Table, class_count: np.ndarray, options: Any) -> None:
        column = self.keys % len(self.positions)
        total = np.array([np.bincount(column, row) for row in self.count])[:, column]
        p = smoothed(self.count, total, np.bincount(column)[column], options.alpha)
        # One more slot, the last, stands for every gap and unseen category.
        self.log_p = np.hstack([np.log(p), np.zeros((self.n_classes, 1))])

    def _look_up(self, X: Table) -> tuple[np.ndarray, np.ndarray]:
        """X's codes, and the log probability of each code: (classes, codes)."""
        codes, keys = _encode(X, lambda x: self.number_of.get(x, -1))
        slots = self.keys.searchsorted(keys)
        return codes, self.log_p[:, np.where(np.append(self.keys, 0)[slots] == keys, slots, -1)]

    def scorer(self, X: Table) -> Scorer:
        codes, log_p = self._look_up(X)
        # `take` copies rows of 4 floats much faster than rows of 3, so 3 classes get a spare.
        log_p = (log_p[[0, 1, 2, 2]] if self.n_classes == 3 else log_p).T.copy()

        def score(rows: slice, so_far: np.ndarray) -> np.ndarray:
            total: Any = 0
            for part in slices(len(codes), len(codes) // self.n_classes // 2 + 1):
                factors = log_p.take(codes[part, rows], axis=0, mode="clip")
                total += factors[0] if len(factors) == 1 else factors.sum(axis=0)
            return np.add(total.T[: self.n_classes], so_far, order="C")

        return score

    def explain(self, X: Table) -> np.ndarray:
        codes, log_p = self._look_up(X)
        return log_p[:, codes[:, 0]]


def _encode(X: Table, number_of: Callable[[Any], int]) -> tuple[np.ndarray, np.ndarray]:
    """Codes of shape (columns, rows), and the key that each code stands for."""
    n_columns = len(X.positions)
    if X.is_numeric and (codes := _small_whole_numbers(X)) is not None:  # these need no hashing
        sizes = [int(codes.max()) + 1] * n_columns
        numbers = np.tile([number_of(x) for x in range(sizes[0])], n_columns)
    else:
        codes, values = _hashed(X)
        sizes = [len(found) for found in values]
        numbers = np.array([number_of(x) for found in values for x in found])
    codes = codes if len(numbers) < 2**16 else codes.astype(np.uint32, copy=False)
    codes += np.cumsum([0, *sizes[:-1]], dtype=codes.dtype)[:, np.newaxis]
    return codes, numbers * n_columns + np.repeat(np.arange(n_columns), sizes)


def _small_whole_numbers(X: Table) -> np.ndarray | None:
    """X transposed, if it holds only whole numbers that are small beside its length."""
    codes = np.empty((len(X.positions), X.n_rows), dtype=np.uint16)

    def is_unfit(rows: slice) -> list:
        block = X.numbers(rows).T
        codes[:, rows] = small = block.astype(np.uint16)
        has_fractions = block.dtype.kind == "f" and (small != block).any()
        return [has_fractions or not all_below(block, min(X.n_rows // 32 + 16, 2**16))]

    return None if any(over_blocks(is_unfit, X.blocks(1))) else codes


def _hashed(X: Table) -> tuple[np.ndarray, list]:
    """Codes of shape (columns, rows), and for each column the values that they stand for."""
    codes, values = np.empty((len(X.positions), X.n_rows), dtype=np.uint32), []
    for j, column in enumerate(X.columns()):
        if isinstance(column, np.ndarray | pd.arrays.StringArray):
            column = np.ascontiguousarray(column)  # which pandas hashes most quickly
        try:
            code, found = pd.factorize(column, size_hint=64)
        except TypeError as cause:
            raise TypeError(f"Values in the argument must be a string or number: {cause}") from None
        codes[j] = code + 1
        values.append([None, *found.tolist()])  # pandas gives a gap the code −1
    X.refuse(np.array([not {np.inf, -np.inf}.isdisjoint(v) for v in values]), "Found infinity")
    return codes, values
