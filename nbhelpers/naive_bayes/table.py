"""One view of arrays, DataFrames and sparse matrices, read a *block* of rows at a time."""

from copy import copy
from math import ceil
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils import check_array

BLOCK_SIZE = 2**19  # values that are read at a time: four megabytes of floats
EVERY = slice(None)  # the *strip* of a block that has all its columns

# Until it has once freed a block this large, Linux's allocator would give each block's memory back
# to the system, and fetching it again takes longer than the arithmetic.
np.empty(4 * BLOCK_SIZE)


def slices(length: int, at_most: int) -> list[slice]:
    """Cut `range(length)` into like pieces: one, or an even number for two threads to share."""
    step = length if length <= at_most else ceil(length / 2 / ceil(length / 2 / max(at_most, 1)))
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
        self.data = _unpacked(X) if self.has_names else X.tocsr() if self.is_sparse else X
        self._note_types(self.data if isinstance(self.data, list) else [self.data])

    def _note_types(self, arrays: list) -> None:
        self.dtypes = {array.dtype for array in arrays}
        if any(dtype.kind == "c" for dtype in self.dtypes):
            raise ValueError("Complex data not supported.")
        self.is_numeric = all(isinstance(t, np.dtype) and t.kind in "biuf" for t in self.dtypes)

    def select(self, positions: np.ndarray) -> Self:
        """The columns at these rising positions. Nothing is copied until a block is read."""
        if len(positions) == len(self.positions):
            return self
        part = copy(self)
        part.positions = positions
        if isinstance(self.data, list):
            part._note_types(part.columns())
        return part

    def columns(self, strip: slice = EVERY) -> list:
        """Whole columns of a table that is not sparse."""
        columns = self.data if isinstance(self.data, list) else self.data.T
        return [columns[j] for j in self.positions[strip].tolist()]

    @property
    def is_by_column(self) -> bool:
        """Whether a column's values lie side by side in memory, as they do in a DataFrame."""
        if isinstance(self.data, np.ndarray):
            return abs(self.data.strides[0]) < abs(self.data.strides[1])
        return not self.is_sparse

    def blocks(self, n_classes: int, at_least: int = 0) -> list[slice]:
        """Cut the rows so that a block and its (classes, rows) result are about a cache's worth."""
        width = self.data.nnz // self.n_rows if self.is_sparse else len(self.positions)
        cost = 4 if self.is_sparse else 1  # of a value, roughly
        work = self.n_rows * (cost * width + 2 * n_classes)
        if work <= max(2 * BLOCK_SIZE, at_least):  # too little to share with another thread
            return [slice(0, self.n_rows)]
        width = min(width, 48) if self.is_by_column else width  # `strips` cuts those further
        height = max(BLOCK_SIZE, at_least) // (width + 2 * n_classes)
        return slices(self.n_rows, min(max(height, 32), self.n_rows - 1))  # two or more

    def strips(self, rows: slice) -> list[slice]:
        """Cut a block's columns, if it is quicker to read a few at a time, in long pieces."""
        height, width = rows.stop - rows.start, len(self.positions)
        is_cut = height * width > 2 * BLOCK_SIZE and self.is_by_column
        return slices(width, BLOCK_SIZE // height) if is_cut else [EVERY]

    def numbers(self, rows: slice, strip: slice = EVERY, dtype: Any = None) -> Any:
        """A block of numbers, with NaN for a gap. An array is writeable only if it is a copy."""
        if self.is_sparse:
            starts = self.data.indptr[rows.start : rows.stop + 1]
            run = slice(starts[0], starts[-1])  # a CSR matrix stores those rows in one run
            values = self.data.data[run].astype(float, copy=False)
            block = csr(values, self.data.indices[run], starts - starts[0], self.data.shape[1])
            return block if len(self.positions) == block.shape[1] else block[:, self.positions]
        if not self.is_numeric:
            columns = zip(self.positions[strip], self.columns(strip), strict=True)
            return np.array([self._floats(j, x[rows]) for j, x in columns]).T
        if isinstance(self.data, list):
            return np.array([x[rows] for x in self.columns(strip)], dtype).T
        is_whole = len(self.positions) == self.data.shape[1]
        block = self.data[rows, strip if is_whole else self.positions[strip]]
        block.flags.writeable = not is_whole
        # Every later pass is quicker if the block lies in one piece.
        return block.astype(dtype or block.dtype, copy=not block.flags.forc)

    def _floats(self, position: int, column: Any) -> np.ndarray:
        try:
            if column.dtype.kind not in "biuf":
                column = np.where(pd.isna(column), np.nan, np.asarray(column, object))
            return np.asarray(column.astype(float))
        except (TypeError, ValueError) as cause:
            raise type(cause)(f"Expected numbers ({cause}) in {self._name(position)}.") from None

    def _name(self, position: int) -> str:
        return f"column {self.names.tolist()[position]!r}"

    def refuse(self, bad: np.ndarray, problem: str, strip: slice = EVERY) -> None:
        """Raise an error that names the first column that `bad`, of shape (columns,), marks."""
        if bad.any():
            raise ValueError(f"{problem} in {self._name(self.positions[strip][bad.argmax()])}.")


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


def _unpacked(frame: pd.DataFrame) -> Any:
    """The frame as one array, if pandas holds it so, or else its columns. Nothing is copied."""
    try:  # pandas' own way, which is private. The public one takes as long as all our arithmetic.
        columns = frame._iter_column_arrays
        is_one_array = frame._mgr.is_single_block and isinstance(next(columns()), np.ndarray)
        return frame.values if is_one_array else list(columns())
    except AttributeError:  # `values` would drop a time zone
        return [x.array if x.dtype.kind in "mM" else x.values for _, x in frame.items()]
