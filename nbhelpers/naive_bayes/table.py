"""Check X, and cut it into blocks, be it an array, a DataFrame or a sparse matrix."""

import math
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils import check_array

Table = Any  # X or a block of it: a 2-D array, a sparse matrix stored by rows, or `Columns`
BLOCK_SIZE = 2**19  # values in a block: few enough for the cache, and enough to keep loops short


class Columns:
    """A DataFrame's columns, which are quicker to slice. As with an array, `T[j]` is column j."""

    def __init__(self, columns: list) -> None:
        self.T, self.shape = columns, (len(columns[0]), len(columns))


def read_table(X: Any) -> tuple[Table, np.ndarray]:
    """What the user gave, as a `Table`, and its columns' names. An array's are 0, 1, 2…"""
    if isinstance(X, list | tuple):
        X = np.array(X, dtype=object)  # or NumPy would turn all columns into one type
    elif isinstance(X, np.ma.MaskedArray):
        X = np.ma.filled(X.astype(object), np.nan)
    elif not (isinstance(X, pd.DataFrame) or sparse.issparse(X)):
        X = np.asarray(X)
    if X.ndim != 2 or 0 in X.shape:  # scikit-learn raises, and says what it expected
        check_array(np.asarray(X) if isinstance(X, pd.DataFrame) else X, True, dtype=None)
    types = set(X.dtypes.tolist()) if isinstance(X, pd.DataFrame) else {X.dtype}
    if any(each.kind == "c" for each in types):
        raise ValueError("Complex data not supported.")
    if not isinstance(X, pd.DataFrame):
        return sparse.csr_array(X) if sparse.issparse(X) else X, np.arange(X.shape[1])
    if not X.columns.is_unique:
        raise ValueError(f"Columns share a name: {list(X.columns[X.columns.duplicated()])}.")
    is_uniform = len(types) == 1 and are_numbers(types)
    is_small = len(X) <= 2**14 and X.size <= 4 * BLOCK_SIZE  # quicker to copy than to unpack
    # `to_numpy` copies, unless pandas holds the whole frame as one array.
    if is_uniform and (is_small or np.may_share_memory(X.iloc[0].values, X.iloc[:, 0].values)):
        return X.to_numpy(), X.columns.to_numpy(object)
    columns = [x.array if x.dtype.kind in "mM" else x.values for _, x in X.items()]  # keeps zones
    return Columns(columns), X.columns.to_numpy(object)


def are_numbers(types: set) -> bool:
    """Whether these are all NumPy's own types for numbers and booleans."""
    return all(isinstance(each, np.dtype) and each.kind in "biuf" for each in types)


def row_blocks(X: Table, likelihoods: list, n_classes: int) -> list[slice]:
    """Cut the rows into blocks that any of these likelihoods can work on."""
    size, n_rows = BLOCK_SIZE, X.shape[0]
    width = max((int(each.cell_size * len(each.names)) for each in likelihoods), default=0)
    if sparse.issparse(X):  # only the stored values count, and each block adds up a whole table
        width, size = X.nnz // n_rows, max(size, n_classes * width)
        if not all(each.takes_sparse for each in likelihoods):
            raise ValueError(
                "A Gaussian, categorical or text likelihood takes no sparse input. Choose "
                "multinomial or bernoulli, or pass X.toarray() if that fits in memory."
            )
    n_blocks = round(n_rows * (width + 2 * n_classes) / size)  # a row has its scores too
    height = math.ceil(n_rows / max(n_blocks, 1))
    return [slice(start, start + height) for start in range(0, n_rows, height)]


def block_of(X: Table, rows: slice, positions: np.ndarray) -> Table:
    """`X[rows, positions]`, for positions in rising order. Only a sparse block is a copy."""
    if isinstance(X, Columns):
        return Columns([X.T[j][rows] for j in positions.tolist()])
    if sparse.issparse(X):  # the rows' values lie in one run, and `indptr` has each row's start
        starts = X.indptr[rows.start : rows.stop + 1]
        run = slice(starts[0], starts[-1])
        parts = X.data[run].astype(float), X.indices[run].copy(), starts - starts[0]
        X = sparse.csr_array(parts, (len(starts) - 1, X.shape[1]))
    else:
        X, positions = X[rows, positions[0] : positions[-1] + 1], positions - positions[0]
    return X if len(positions) == X.shape[1] else X[:, positions]
