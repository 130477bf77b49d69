"""Measurements: a normal density for each class and column, as in lesson 07."""

from typing import Any

import numpy as np
import pandas as pd

from . import fast
from .blocks import Numbers, read_numbers, refuse
from .labels import Labels
from .likelihood import Likelihood
from .table import Table

ROUNDING = np.finfo(float).eps  # the relative size of a float's last digit
FARTHEST = 1e50  # standard deviations; a value that is farther out counts as this far
SHARP = 1e6  # beyond this mean² / variance, multiplying out (u − mean)² loses its digits
RESCALE = "Rescale column {column}: its spread is outside 1e-100 to 1e100."


class Gaussian(Likelihood):
    """The tallies, means and variances have the shape (classes, columns).

    The variance is E[x²] − E[x]², which loses its digits unless x lies near 0 (lesson 12). So we
    shift x, which changes no variance and no density. Each class is tallied by itself, as
    z = x − anchor, where its *anchor* is one of its own values. A new row has no class yet, so it
    is shifted to u = x − origin, with one *origin* for all the classes.
    """

    def start(self, n_classes: int, n_columns: int) -> None:
        self.anchor, self.count, self.sum, self.sum_of_squares = np.zeros((4, n_classes, n_columns))

    def tally(self, X: Table, y: Labels) -> None:
        block = read_numbers(X, self.names)
        for c, rows, weights in fast.each_class(y, len(self.names)):
            x = block.take(rows)
            if not self.count[c].all():  # the first rows of this class
                self.anchor[c] = np.where(self.count[c] > 0, self.anchor[c], x.first(weights))
            z = x.subtract(self.anchor[c])
            self.count[c] += x.count_known(weights)
            self.sum[c] += weights @ z  # Σ z, if the weights are 1
            self.sum_of_squares[c] += weights @ np.square(z, out=z)

    def estimate(self, options: Any) -> None:
        mean_z = _divide(self.sum, self.count)
        scatter = self.sum_of_squares - self.count * mean_z**2  # Σ (x − mean)²
        self.var = _variance(scatter, self.count, options.ddof)
        # A column's origin is the anchor of its largest class, and mean_u is mean − origin.
        self.origin = self.anchor[self.count.argmax(axis=0), np.arange(len(self.names))]
        self.mean_u = np.where(self.count > 0, mean_z + (self.anchor - self.origin), 0)
        self._guard(scatter, options)

    def log_density(self, u: Any, j: Any = slice(None)) -> np.ndarray:
        """Lesson 07's formula, for u = x − origin, in every column or in the columns j."""
        mean, var = self.mean_u[:, j], self.var[:, j]
        return -0.5 * np.log(2 * np.pi * var) - (u - mean) ** 2 / (2 * var)

    def log_likelihood(self, X: Table) -> np.ndarray:
        # We want `log_density` summed over the columns. If we multiply out (u − mean)², it is
        # log_density(0) + u × mean / var − u² / (2 var), and the sum is two matrix products.
        is_quick = self.varies & (self.mean_u**2 <= SHARP * self.var).all(axis=0)
        constant = np.where(is_quick, self.log_density(0), 0)
        linear = np.where(is_quick, self.mean_u / self.var, 0)
        square = np.where(is_quick, -1 / (2 * self.var), 0)
        square -= square.max(axis=0)  # a term shared by all classes, which could drown the others

        x, u = self._from_origin(X)
        total = fast.products(linear, u)
        total += x.sum_known(constant)
        for j in np.flatnonzero(self.varies & ~is_quick):  # rare: the plain formula
            total += self.log_density(u[:, j], [j]) * (1 if x.gaps is None else ~x.gaps[:, j])
        total += fast.products(square, np.square(u, out=u))
        return total

    def explain(self, X: Table) -> np.ndarray:
        x, u = self._from_origin(X)
        is_used = self.varies if x.gaps is None else self.varies & ~x.gaps
        return np.where(is_used, self.log_density(u), 0)

    def table(self, j: int) -> pd.DataFrame:
        learnt = [self.origin[j] + self.mean_u[:, j], self.varies[j] * self.var[:, j]]
        return pd.DataFrame(np.where(self.count[:, j].any(), learnt, np.nan), ["mean", "variance"])

    def _guard(self, scatter: np.ndarray, options: Any) -> None:
        """Three rare cases, which you can skip, and then lesson 08's variance smoothing."""
        # Each whole column's mean and variance: merge the classes, as lesson 12 merges blocks.
        count, n = self.count, self.count.sum(axis=0)
        column_mean = _divide((count * self.mean_u).sum(axis=0), n)
        column_scatter = (scatter + count * (self.mean_u - column_mean) ** 2).sum(axis=0)
        column_var = _variance(column_scatter, n, options.ddof)
        spread = np.maximum(np.sqrt(column_var), np.abs(self.mean_u).max(axis=0, keepdims=True))
        is_safe = (spread == 0) | ((spread > 1e-100) & (spread < 1e100))  # or squares overflow
        refuse(~is_safe, self.names, RESCALE)
        # 1. A constant column says nothing about the class, and is left out.
        self.varies = column_var > (ROUNDING * self.origin) ** 2
        column_var = np.where(self.varies, column_var, 1)
        # 2. A constant class would veto every other value. It gets a share of the column's
        # variance, which shrinks as more rows agree. 3. A class with no values gets the column's.
        is_constant = self.var <= ROUNDING**2 * (self.anchor**2 + column_var)
        self.var = np.where(is_constant, column_var / (count + 1), self.var)
        self.mean_u = np.where(count > 0, self.mean_u, column_mean)

        self.var += options.var_smoothing * column_var
        self.reach = FARTHEST * np.sqrt(column_var)

    def _from_origin(self, X: Table) -> tuple[Numbers, np.ndarray]:
        x = read_numbers(X, self.names)
        u = x.subtract(self.origin)
        is_near = (max(-x.low, x.high) + np.abs(self.origin) < self.reach).all()
        return x, u if is_near else np.clip(u, -self.reach, self.reach)


def _variance(scatter: np.ndarray, count: np.ndarray, ddof: int) -> np.ndarray:
    """scatter / (count − ddof). `ddof` is normally 0, and is left out for a single row."""
    return _divide(np.maximum(scatter, 0), np.where(count >= 2, count - ddof, count))


def _divide(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    """top / bottom, or 0 where nothing was counted."""
    return top / np.where(bottom > 0, bottom, np.inf)
