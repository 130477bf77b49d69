"""One view of arrays, DataFrames and sparse matrices, read a *block* of rows at a time."""

from contextlib import suppress
from copy import copy
from math import ceil
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils import check_array

BLOCK_SIZE = 2**19  # values in a block: four megabytes of floats
SHORT = 2**15  # up to this many rows, copying a DataFrame is quicker than asking for each column

# Until it has once freed a block this large, Linux's allocator would give each block's memory back
# to the system, and fetching it again takes longer than the arithmetic.
np.empty(4 * BLOCK_SIZE)


def slices(length: int, step: int) -> list[slice]:
    """Cut `range(length)` into pieces of at most `step`."""
    return [slice(start, min(start + step, length)) for start in range(0, length, step)]


class Table:
    """X, or some of its columns. `data` is an array, a CSR matrix or a list of columns."""

    def __init__(self, X: Any) -> None:
        self.is_sparse, self.has_names = sparse.issparse(X), isinstance(X, pd.DataFrame)
        if isinstance(X, list | tuple):
            X = np.array(X, dtype=object)  # or NumPy would turn all columns into one type
        elif isinstance(X, np.ma.MaskedArray):
            X = np.ma.filled(X.astype(object), np.nan)
        elif not (self.has_names or self.is_sparse):
            X = np.asarray(X)
        if X.ndim != 2 or 0 in X.shape:
            X = np.asarray(X) if self.has_names else X
            check_array(X, dtype=None, accept_sparse=True, ensure_all_finite=False)  # says why not
        if self.has_names and not X.columns.is_unique:
            raise ValueError(f"Columns share a name: {list(X.columns[X.columns.duplicated()])}.")
        self.n_rows, self.positions = X.shape[0], np.arange(X.shape[1])
        self.names = X.columns.to_numpy(object) if self.has_names else self.positions
        self.dtypes = set(X.dtypes.tolist()) if self.has_names else {X.dtype}
        if any(dtype.kind == "c" for dtype in self.dtypes):
            raise ValueError("Complex data not supported.")
        self.X = X
        self.data = self._unpacked(X) if self.has_names else X.tocsr() if self.is_sparse else X

    def _unpacked(self, frame: pd.DataFrame) -> Any:
        """The frame as one array of numbers, if that takes no long copy, or else its columns."""
        if self.is_numeric and (len(self.dtypes) == 1 or np.dtype(bool) not in self.dtypes):
            with suppress(ValueError):  # pandas keeps this frame in several pieces
                return frame.values if len(frame) <= SHORT else np.asarray(frame, copy=False)
        return _columns_of(frame)

    def select(self, positions: np.ndarray) -> Self:
        """The columns at these rising positions. Nothing is copied until a block is read."""
        if len(positions) == len(self.positions):
            return self
        part = copy(self)
        part.positions = positions
        if isinstance(self.data, list):
            part.dtypes = {column.dtype for column in part.columns()}
        return part

    @property
    def is_numeric(self) -> bool:
        return all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in self.dtypes)

    def columns(self) -> list:
        """Each whole column of a table that is not sparse."""
        columns = self.data
        if not isinstance(columns, list):  # one array for several types may have rounded integers
            columns = self.data.T if len(self.dtypes) == 1 else _columns_of(self.X)
        return [columns[j] for j in self.positions.tolist()]

    def blocks(self, n_classes: int, at_least: int = 0) -> list[slice]:
        """Cut the rows so that a block, or its (classes, rows) result, is about a cache's worth."""
        # A sparse matrix stores an index beside each value.
        width = 2 * self.data.nnz // self.n_rows if self.is_sparse else len(self.positions)
        height = max(BLOCK_SIZE, at_least) // max(width, 2 * n_classes, 8)
        # With too few rows, the time would go into cutting each column, or reading the model.
        height = max(height, min(2048, 4 * height) if isinstance(self.data, list) else 0, 32)
        n_blocks = 1 if self.n_rows <= height else 2 * ceil(self.n_rows / height / 2)  # in pairs
        return slices(self.n_rows, ceil(self.n_rows / n_blocks))

    def numbers(self, rows: slice) -> Any:
        """A block of numbers, with NaN for a gap. An array is writeable only if it is a copy."""
        if self.is_sparse:
            starts = self.data.indptr[rows.start : rows.stop + 1]
            run = slice(starts[0], starts[-1])  # a CSR matrix stores those rows in one run
            values = self.data.data[run].astype(float, copy=False)
            block = csr(values, self.data.indices[run], starts - starts[0], self.data.shape[1])
        elif not self.is_numeric:
            return np.array([self._floats(j, x[rows]) for j, x in enumerate(self.columns())]).T
        elif isinstance(self.data, list):
            return np.array([x[rows] for x in self.columns()]).T
        else:
            block = self.data[rows]
            block.flags.writeable = False
        if len(self.positions) < block.shape[1]:
            return block[:, self.positions]
        # Every later pass is quicker if the block lies in one piece.
        return block if self.is_sparse or block.flags.forc else block.copy("K")

    def _floats(self, j: int, column: Any) -> np.ndarray:
        try:
            if column.dtype.kind not in "biuf":
                column = np.where(pd.isna(column), np.nan, np.asarray(column, object))
            return np.asarray(column.astype(float))
        except (TypeError, ValueError) as cause:
            raise type(cause)(f"Expected numbers ({cause}) in {self.describe(j)}.") from None

    def describe(self, j: int) -> str:
        return f"column {self.names.tolist()[self.positions[j]]!r}"

    def refuse(self, bad: np.ndarray, problem: str) -> None:
        """Raise an error that names the first column that `bad`, of shape (columns,), marks."""
        if bad.any():
            raise ValueError(f"{problem} in {self.describe(int(bad.argmax()))}.")


def all_below(values: np.ndarray, limit: float) -> bool:
    """Whether all are surely from 0 up to `limit`, which takes one pass, or two for odd types."""
    if values.dtype in (np.float64, np.int64):
        # Read as unsigned, their bits keep their order, but a minus sign or NaN comes last.
        top = values.view(np.uint64).max(initial=0)
        return top < 2**63 and top.view(values.dtype) < limit
    return values.min(initial=0) >= 0 and float(values.max(initial=0)) < limit


def csr(values: np.ndarray, columns: np.ndarray, starts: np.ndarray, width: int) -> Any:
    """A sparse matrix of these very arrays, which SciPy's constructor would check and copy."""
    block = sparse.csr_array((len(starts) - 1, width))
    block.data, block.indices, block.indptr = values, columns, starts
    return block


def _columns_of(frame: pd.DataFrame) -> list:
    # `values` is the quicker, but would drop a time zone.
    return [x.array if x.dtype.kind in "mM" else x.values for _, x in frame.items()]
