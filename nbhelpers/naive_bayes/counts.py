"""Counts, of words say: whether each occurs (Bernoulli), or how often (multinomial)."""

from typing import Any

import numpy as np
from scipy import sparse

from .labels import Labels
from .likelihood import Likelihood, Scorer, smoothed
from .products import add_weighted, as_weights, by_class, product
from .table import EVERY, Table, all_below, csr
from .threads import add_strips, add_tallies, one_blas_thread

LARGEST = 1e290  # a larger count could overflow a log likelihood


class Counts(Likelihood):
    """What the two share: they add up each class's counts, and its gaps."""

    takes_sparse = True
    count: Any = None  # of shape (classes, columns), from the first batch on
    gap_count: Any = 0  # likewise, but 0 for a sparse matrix until it has a gap

    def read(self, X: Table, rows: slice, strip: slice = EVERY) -> tuple[Any, Any]:
        """A block's counts, with 0 in each gap; and its gaps, or None if it has none."""
        block = X.numbers(rows, strip)
        values = block.data if X.is_sparse else block
        if all_below(values, LARGEST):
            return block, None
        values = values.astype(float)
        for bad, problem in [
            (np.isinf(values), "Found infinity"),
            (values < 0, "Negative values in data: a count below 0"),
            (values >= LARGEST, f"A count of {LARGEST:g} or more"),
        ]:
            X.refuse(_like(block, bad).sum(axis=0) > 0, problem, strip)
        gaps = np.isnan(values)
        return _like(block, np.where(gaps, 0, values)), _like(block, gaps.astype(float))

    def tally(self, X: Table, y: Labels) -> None:
        def sum_by_class(block: Any, rows: slice) -> np.ndarray:
            # float32 is twice as quick, and exact for the number of rows in a block.
            block = _floats(block, np.float32 if block.dtype == bool else float)
            block, add = by_class(block, y.numbers[rows], self.n_classes)
            return add(block)

        def tally_strip(rows: slice, strip: slice) -> list:
            counts, gaps = self.read(X, rows, strip)
            count = sum_by_class(counts, rows)
            no_gaps = 0 if X.is_sparse else np.zeros_like(count)
            return [count, no_gaps if gaps is None else sum_by_class(gaps, rows)]

        count, gap_count = add_tallies(tally_strip, X, self.n_classes)
        self.count = count if self.count is None else self.count + count
        self.gap_count = self.gap_count + gap_count


class Bernoulli(Counts):
    """Each column is present (above 0) or absent, and absence is evidence too."""

    name = "bernoulli"

    def read(self, X: Table, rows: slice, strip: slice = EVERY) -> tuple[Any, Any]:
        counts, gaps = super().read(X, rows, strip)
        if not X.is_sparse:
            return counts > 0, gaps
        if not counts.has_canonical_format:
            # A word that is stored twice is present once. Adding zeros merges the two, unsorted.
            counts = counts + sparse.csr_array(counts.shape)
        return _like(counts, (counts.data > 0).astype(float)), gaps

    def estimate(self, X: Table, class_count: np.ndarray, options: Any) -> None:
        known = class_count[:, np.newaxis] - self.gap_count
        self.log_present, self.log_absent = (
            np.where(known.any(axis=0), np.log(smoothed(n, known, 2, options.alpha)), 0)
            for n in (self.count, known - self.count)
        )
        present, self.absent = as_weights(self.log_present, self.log_absent)
        self.gain, self.all_absent = present - self.absent, self.absent.sum(axis=1, keepdims=True)

    def scorer(self, X: Table) -> Scorer:
        # Start from a row with everything absent, then correct it: sparse rows stay cheap.
        def correction(rows: slice, strip: slice) -> np.ndarray:
            present, gaps = self.read(X, rows, strip)
            total = product(self.gain[:, strip], _floats(present))
            return total if gaps is None else total - product(self.absent[:, strip], gaps)

        def score(rows: slice, so_far: np.ndarray) -> np.ndarray:
            total = add_strips(correction, X, rows)
            total += self.all_absent
            return add_weighted(total, so_far)

        return score

    def explain(self, X: Table) -> np.ndarray:
        present, gaps = self.read(X, slice(0, 1))
        log_p = np.where(present.sum(axis=0), self.log_present, self.log_absent)
        return log_p if gaps is None else np.where(gaps.sum(axis=0), 0, log_p)


class Multinomial(Counts):
    """The columns are one vocabulary, and each count is that many draws from it."""

    name = "multinomial"

    def estimate(self, X: Table, class_count: np.ndarray, options: Any) -> None:
        count, alpha = self.count, options.alpha
        with one_blas_thread():
            total = count.dot(np.ones(count.shape[1]))[:, np.newaxis]
        saw = (self.gap_count < class_count[:, np.newaxis]) & (total + alpha > 0)
        if saw.all():
            self.log_p = count + alpha
            np.log(self.log_p, out=self.log_p)
            self.log_p -= np.log(total + alpha * count.shape[1])
        else:
            # A word that a class never saw takes its overall share. The others divide the rest.
            saw = np.broadcast_to(saw, count.shape)
            seen = saw.any(axis=0)
            own = (count + alpha) / (total + alpha * saw.sum(axis=1, keepdims=True))
            overall = (count.sum(axis=0) + alpha) / (total.sum() + alpha * seen.sum())
            rest = np.where(saw, overall, 0).sum(axis=1, keepdims=True)
            self.log_p = np.log(np.where(seen, np.where(saw, own * rest, overall), 1))
        (self.weights,) = as_weights(self.log_p)

    def scorer(self, X: Table) -> Scorer:
        def score(rows: slice, strip: slice) -> np.ndarray:
            return product(self.weights[:, strip], _floats(self.read(X, rows, strip)[0]))

        return lambda rows, so_far: add_weighted(add_strips(score, X, rows), so_far)

    def explain(self, X: Table) -> np.ndarray:
        counts = self.read(X, slice(0, 1))[0].sum(axis=0)
        return np.where(counts > 0, counts * self.log_p, 0)


def _like(block: Any, values: np.ndarray) -> Any:
    """A block with other values in place of those it stores."""
    if sparse.issparse(block):
        return csr(values, block.indices, block.indptr, block.shape[1])
    return values


def _floats(block: Any, dtype: Any = float) -> Any:
    return block if sparse.issparse(block) else block.astype(dtype, copy=False)
