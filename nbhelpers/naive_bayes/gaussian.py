"""Measurements: a normal density for each class and column."""

from typing import Any

import numpy as np

from .labels import Labels
from .likelihood import Likelihood, Scorer
from .products import as_weights, by_class, product
from .table import Table
from .threads import add_strips, add_tallies

ROUNDING = np.finfo(float).eps
WIDEST = 1e100  # a column's spread must lie between 1 / WIDEST and WIDEST, or squares overflow
FARTHEST = 1e50  # standard deviations; a value that is farther out counts as this far
OFF_CENTRE = 1e4  # up to this mean² / variance, we may square values without centring them
SHARP = 1e6  # beyond this mean² / variance, multiplying out (x − mean)² loses too many digits
DROWNING = 1e8  # a larger sum would round away the differences between two classes


class Gaussian(Likelihood):
    """Keeps the count, mean and *scatter*, Σ (x − mean)², of each class and column.

    A mean is kept as base + offset. Added up, they would be rounded to the digits of the base.
    """

    name = "gaussian"

    def __init__(self, positions: np.ndarray, n_classes: int) -> None:
        super().__init__(positions, n_classes)
        self.count, self.base, self.offset, self.scatter = np.zeros((4, n_classes, len(positions)))

    def tally(self, X: Table, y: Labels) -> None:
        # Σ z² − (Σ z)² / n cancels unless z = x − base lies near 0. A few rows suggest a base.
        few = X.numbers(slice(0, 32), dtype=float)
        low, high = np.fmin.reduce(few), np.fmax.reduce(few)
        base = np.where(abs(low) > 10 * (high - low), low, 0)
        count, total, squares = sums = self._sums(X, y, base)
        # Where a class still lies far out, its column is summed again from each class's mean.
        base = base + np.zeros_like(count)
        if (far := (total**2 > (1 - 1 / OFF_CENTRE) * count * squares).any(axis=0)).any():
            base[:, far] += (total / np.maximum(count, 1))[:, far]
            sums[:, :, far] = self._sums(X.select(X.positions[far]), y, base[:, far])
        offset = total / np.maximum(count, 1)
        scatter = np.maximum(squares - total * offset, 0)
        if not self.count.any():
            self.count, self.base, self.offset, self.scatter = count, base, offset, scatter
            return

        # Merge with the earlier batches: add the two scatters, and that of the two means.
        self.base = np.where(self.count > 0, self.base, base)
        step = base - self.base + offset - self.offset
        share = count / np.maximum(self.count + count, 1)
        self.scatter += scatter + self.count * share * step * step
        self.offset += share * step
        self.count += count

    def _sums(self, X: Table, y: Labels, base: np.ndarray) -> np.ndarray:
        """The count, Σ z and Σ z² of each class and column, where z = x − base."""

        def sum_strip(rows: slice, strip: slice) -> list:
            labels = y.numbers[rows]
            z = _minus(X, rows, strip, base[strip] if base.ndim == 1 else base[labels, strip])
            z, add = by_class(z, labels, self.n_classes)
            total, missing = add(z), np.zeros((self.n_classes, z.shape[1]))
            # A gap or an infinity shows in the sums, so clean data needs no pass to look for them.
            if not np.isfinite(total.sum()):
                _refuse_infinity(X, rows, strip)
                z = np.where(gaps := np.isnan(z), 0, z)
                total, missing = add(z), add(gaps.astype(float))
            return [missing, total, add(_squared(z))]

        missing, total, squares = add_tallies(sum_strip, X, self.n_classes)
        return np.array([y.class_count[:, np.newaxis] - missing, total, squares])

    def estimate(self, X: Table, class_count: np.ndarray, options: Any) -> None:
        count, columns = self.count, np.arange(len(self.positions))
        # Each column as a whole, measured from its largest class's mean to keep the digits.
        total = np.maximum(count.sum(axis=0), 1)
        origin = (self.base + self.offset)[count.argmax(axis=0), columns]
        mean = np.where(count > 0, self.base - origin + self.offset, 0)
        column_mean = (count * mean).sum(axis=0) / total
        column_scatter = (self.scatter + count * (mean - column_mean) ** 2).sum(axis=0)
        column_var = column_scatter / np.maximum(total - options.ddof, 1)
        size = np.maximum(np.sqrt(column_var), np.abs(mean).max(axis=0))
        out_of_range = (size != 0) & ~((size > 1 / WIDEST) & (size < WIDEST))
        X.refuse(out_of_range, "Rescale the spread, which is outside 1e-100 to 1e100,")
        self.varies = column_var > (ROUNDING * origin) ** 2
        column_var[~self.varies] = 1
        self.reach = FARTHEST * np.sqrt(column_var)

        # A constant class gets the column's variance / (count + 1). For a class that never saw
        # the column, that is the column's own variance; it borrows the column's mean as well.
        var = self.scatter / np.maximum(count - options.ddof, 1)
        constant = var <= (ROUNDING * self.base) ** 2 + ROUNDING**2 * column_var
        var = np.where(constant, column_var / (count + 1), var)
        self.var = var + options.var_smoothing * column_var
        self.mean = np.where(count > 0, [self.base, self.offset], [[origin], [column_mean]])

        # With z = x − centre, the log density is a z² + b z + c: two matrix products.
        self.centre = np.where(self.varies & (origin**2 > OFF_CENTRE * column_var), origin, 0)
        mean = self.mean[0] - self.centre + self.mean[1]
        sharpness = mean**2 / self.var
        self.sharp = self.varies & (sharpness.max(axis=0) > SHARP)
        terms = np.array([-0.5 / self.var, mean / self.var, -0.5 * (sharpness + np.log(self.var))])
        # Only differences matter. Far out the widest classes win, so theirs must not drown in z².
        terms -= terms[:, self.var.argmax(axis=0), columns][:, np.newaxis]
        self.terms = np.where(self.varies & ~self.sharp, terms, 0)

    def scorer(self, X: Table) -> Scorer:
        a, b, c = as_weights(*self.terms)
        c, sharp = c.sum(axis=1, keepdims=True), np.flatnonzero(self.sharp).tolist()

        def quickly(rows: slice, strip: slice) -> np.ndarray:
            return _quadratic(a[:, strip], b[:, strip], _minus(X, rows, strip, self.centre[strip]))

        def carefully(rows: slice, strip: slice) -> np.ndarray:
            _refuse_infinity(X, rows, strip)
            terms, reach = self.terms[:, :, strip], self.reach[strip]
            z = np.clip(_minus(X, rows, strip, self.centre[strip]), -reach, reach)
            z[gaps := np.isnan(z)] = 0
            return _quadratic(terms[0], terms[1], z) + terms[2] @ ~gaps.T

        def score(rows: slice, so_far: np.ndarray) -> np.ndarray:
            total = add_strips(quickly, X, rows)
            if total.min() > -(WIDEST**2) and total.max() < DROWNING:
                total += so_far + c
            else:  # a gap, an infinity, or a value so far out that digits could be lost
                total = add_strips(carefully, X, rows) + so_far
            for j in sharp:
                total += self._log_density(X.select(X.positions[[j]]).numbers(rows)[:, 0], [j])
            return total

        return score

    def _log_density(self, x: np.ndarray, columns: Any) -> np.ndarray:
        """The textbook formula, for one row's columns or one column's rows: (classes, len(x))."""
        (base, offset), var = self.mean[:, :, columns], self.var[:, columns]
        distance = np.clip(x - base - offset, -self.reach[columns], self.reach[columns])
        log_density = -0.5 * (np.log(2 * np.pi * var) + distance**2 / var)
        return np.where(self.varies[columns] & ~np.isnan(x), log_density, 0)

    def explain(self, X: Table) -> np.ndarray:
        return self._log_density(X.numbers(slice(0, 1))[0], slice(None))


def _minus(X: Table, rows: slice, strip: slice, base: np.ndarray) -> np.ndarray:
    z = X.numbers(rows, strip, float)
    return np.subtract(z, base, out=z if z.flags.writeable else None) if base.any() else z


def _squared(z: np.ndarray) -> np.ndarray:
    """z², written over z unless that is the caller's own data."""
    return np.square(z, out=z if z.flags.writeable else None)


def _quadratic(a: np.ndarray, b: np.ndarray, z: np.ndarray) -> np.ndarray:
    """Σⱼ aⱼ zⱼ² + bⱼ zⱼ, of shape (classes, rows)."""
    if len(a) > z.shape[1]:  # the result outweighs the block, so write it only once
        powers = np.empty((2, *z.T.shape))
        powers[0] = z.T
        np.square(powers[0], out=powers[1])
        return np.hstack([b, a]).dot(powers.reshape(-1, len(z)))
    total = product(b, z)
    total += product(a, _squared(z))
    return total


def _refuse_infinity(X: Table, rows: slice, strip: slice) -> None:
    if (infinite := np.isinf(X.numbers(rows, strip))).any():
        X.refuse(infinite.any(axis=0), "Found infinity", strip)
