"""Turn columns of categories into *codes*: small whole numbers, which can index one table.

The model numbers each value that it meets, and a gap is −1. A *key* is a column and such a number,
in the two halves of one integer. Codes hold for one X only, and each stands for one key or more.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from .table import Table, all_below
from .threads import over_blocks

NUMBER_BITS = 32


def encode(X: Table, number_of: Callable[[Any], int], n_classes: int) -> tuple:
    """Codes of shape (columns or fewer, rows), and their keys, of shape (keys in a code, codes)."""
    codes, sizes, numbers = _small_whole_numbers(X, number_of) or _hashed(X, number_of)
    keys = np.arange(len(sizes)).repeat(sizes) << NUMBER_BITS | numbers  # a gap's key is −1 too
    room = X.n_rows // max(64, 4 * n_classes)  # tables of (classes, codes) must stay far below X
    codes, sizes, keys = _in_pairs(codes, sizes, keys[np.newaxis], room)
    codes = codes if keys.shape[1] < 2**16 else codes.astype(np.uint32, copy=False)
    codes += starts(sizes).astype(codes.dtype)[:, np.newaxis]
    return codes, keys


def _small_whole_numbers(X: Table, number_of: Callable[[Any], int]) -> tuple | None:
    """As `_hashed`, if X holds only whole numbers so small that they can be their own codes."""
    if not X.is_numeric:
        return None
    codes = np.empty((len(X.positions), X.n_rows), dtype=np.uint16)

    def is_unfit(rows: slice) -> list:
        for strip in X.strips(rows):
            block = X.numbers(rows, strip).T
            codes[strip, rows] = small = block.astype(np.uint16)
            if not all_below(block, 2**16) or (block.dtype.kind == "f" and (small != block).any()):
                return [True]
        return [False]

    if any(over_blocks(is_unfit, X.blocks(1))):
        return None
    ends = codes.max(axis=1).astype(int) + 1
    if ends.mean() > X.n_rows // 8 + 16:  # numbering every value up to there would not pay
        return None
    if (lows := codes.min(axis=1)).any():  # years need no codes for 0 to 1999
        codes -= lows[:, np.newaxis]
    sizes, numbers = ends - lows, np.array([number_of(x) for x in range(ends.max())])
    return codes, sizes, numbers[lows.repeat(sizes) + _count_up(sizes)]


def _hashed(X: Table, number_of: Callable[[Any], int]) -> tuple:
    """Each column's own codes, (columns, rows); how many it has; and all their values' numbers."""
    codes, values = np.empty((len(X.positions), X.n_rows), dtype=np.uint32), []
    for j, column in enumerate(X.columns()):
        code, found = _factorize(column)
        codes[j] = code
        values.append([None, *found.tolist()])
    codes += 1  # pandas gives a gap the code −1
    X.refuse(np.array([not {np.inf, -np.inf}.isdisjoint(v) for v in values]), "Found infinity")
    numbers = [number_of(x) for found in values for x in found]
    return codes, np.array([len(found) for found in values]), np.array(numbers)


def _factorize(column: Any) -> tuple:
    if isinstance(column, pd.Categorical):
        found = column.categories  # some may be unused, so they must be few, and hold no infinity
        if len(found) < len(column) and found.inferred_type in ("string", "integer"):
            return column.codes, found
    if isinstance(column, np.ndarray | pd.arrays.StringArray):
        column = np.ascontiguousarray(column)  # which pandas hashes most quickly
    try:
        return pd.factorize(column, size_hint=64)
    except TypeError as cause:
        raise TypeError(f"Values in the argument must be a string or number: {cause}") from None


def _in_pairs(codes: np.ndarray, sizes: np.ndarray, keys: np.ndarray, room: int) -> tuple:
    """Halve the work while there is room: write two columns as one, as 3 and 7 make 37."""
    half, n_pairs = (len(codes) + 1) // 2, len(codes) // 2
    ones, tens = sizes[:half], np.append(sizes[half:], 1)[:half]  # an odd one out pairs with a gap
    both = ones * tens
    if not n_pairs or both.max() > 4096 or both.sum() > half * room:
        return codes, sizes, keys
    codes[half:] *= ones[:n_pairs, np.newaxis].astype(codes.dtype)
    codes[:n_pairs] += codes[half:]
    # Each new code stands for the keys of its two digits. The one added last is the gap's.
    high, low = np.divmod(_count_up(both), ones.repeat(both))
    zeros = starts(np.append(ones, tens)).reshape(2, half)
    digits = zeros.repeat(both, axis=1) + np.array([low, high])
    keys = np.hstack([keys, np.full((len(keys), 1), -1)])[:, digits]
    return _in_pairs(codes[:half], both, keys.reshape(-1, len(low)), room)


def starts(sizes: np.ndarray) -> np.ndarray:
    """Where each of several runs starts, if they lie end to end."""
    return sizes.cumsum() - sizes


def _count_up(sizes: np.ndarray) -> np.ndarray:
    """`range(size)` for each size, end to end."""
    return np.arange(sizes.sum()) - starts(sizes).repeat(sizes)
