"""Categories: a count for each class and each value of each column."""

from typing import Any

import numpy as np

from .codes import NUMBER_BITS, encode, starts
from .labels import Labels
from .likelihood import Likelihood, Scorer, smoothed
from .table import BLOCK_SIZE, Table, slices
from .threads import over_blocks


class Categorical(Likelihood):
    """Keeps one table of (classes, keys). A *key* names a column and a value: see `codes`."""

    name = "categorical"

    def __init__(self, positions: np.ndarray, n_classes: int) -> None:
        super().__init__(positions, n_classes)
        self.number_of: dict[Any, int] = {None: -1}
        self.keys_seen, self.count = np.zeros(0, dtype=int), np.zeros((n_classes, 0))

    def tally(self, X: Table, y: Labels) -> None:
        numbers = self.number_of
        codes, keys = encode(X, lambda x: numbers.setdefault(x, len(numbers)), self.n_classes)
        n_codes = keys.shape[1]
        size = self.n_classes * n_codes

        def tally_block(rows: slice) -> list:
            # Flatten each (class, code) into one number, and bincount counts them all at once.
            cells = codes[:, rows] + y.numbers[rows].astype(np.min_scalar_type(size)) * n_codes
            return [np.bincount(cells.ravel(), minlength=size)]

        blocks = slices(X.n_rows, max(BLOCK_SIZE, 2 * size) // len(codes))
        count = over_blocks(tally_block, blocks)[0].reshape(-1, n_codes)
        # Hand each code's count on to its keys, and merge those with the earlier batches'.
        occurs = count.any(axis=0) & (keys >= 0)
        count = np.hstack([self.count, count.take(occurs.nonzero()[1], axis=1)])
        self.keys_seen, slots = np.unique(
            np.append(self.keys_seen, keys[occurs]), return_inverse=True
        )
        self.count = np.array([np.bincount(slots, row) for row in count])

    def estimate(self, X: Table, class_count: np.ndarray, options: Any) -> None:
        n_values = np.bincount(self.keys_seen >> NUMBER_BITS)  # sorted keys run column by column
        n_values = n_values[n_values > 0]
        total = np.add.reduceat(self.count, starts(n_values), axis=1).repeat(n_values, axis=1)
        p = smoothed(self.count, total, n_values.repeat(n_values), options.alpha)
        # One more slot, the last, stands for every gap and unseen category.
        self.log_p = np.hstack([np.log(p), np.zeros((self.n_classes, 1))])

    def _look_up(self, X: Table) -> tuple[np.ndarray, np.ndarray]:
        """X's codes, and the log probability of each code: (classes, codes)."""
        codes, keys = encode(X, lambda x: self.number_of.get(x, -1), self.n_classes)
        slots = self.keys_seen.searchsorted(keys)
        slots[np.append(self.keys_seen, 0)[slots] != keys] = -1
        return codes, self.log_p.take(slots, axis=1).sum(axis=1)

    def scorer(self, X: Table) -> Scorer:
        codes, log_p = self._look_up(X)
        # Only differences matter, so the first class can be left at 0, unless it has a veto.
        first = int(log_p[0].min() > -np.inf)
        table = log_p[1:] - log_p[0] if first else log_p
        # `take` copies rows of 4 floats much faster than rows of 3, so 3 get a spare.
        table = (table[[0, 1, 2, 2]] if len(table) == 3 else table).T.copy()

        def score(rows: slice, so_far: np.ndarray) -> np.ndarray:
            total: Any = 0
            joint = np.zeros((self.n_classes, rows.stop - rows.start))
            for part in slices(len(codes), BLOCK_SIZE // 2 // joint.size):
                factors = table.take(codes[part, rows], axis=0, mode="clip")
                total += factors[0] if len(factors) == 1 else factors.sum(axis=0)
            joint[first:] = total.T[: self.n_classes - first]
            return np.add(joint, so_far, out=joint)

        return score

    def explain(self, X: Table) -> np.ndarray:
        codes, log_p = self._look_up(X)  # one row is too few for its columns to be paired
        return log_p[:, codes[:, 0]]
