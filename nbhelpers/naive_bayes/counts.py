"""Counts, of words say, as in lesson 09: whether each occurs, or how often."""

from abc import abstractmethod
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from . import fast
from .blocks import Numbers, read_numbers, refuse, remainder, stored
from .labels import Labels
from .likelihood import Likelihood, smoothed
from .table import Table


class Counts(Likelihood):
    """What the two models share."""

    takes_sparse = True
    log_p: np.ndarray

    def start(self, n_classes: int, n_columns: int) -> None:
        self.count = np.zeros((n_classes, n_columns))  # lesson 09's N[w, y]
        self.known = np.zeros((n_classes, 1))  # N[y]; after a gap, each column has its own

    def read(self, X: Table) -> Numbers:
        x = read_numbers(X, self.names)
        if x.low < 0:
            refuse(x.values < 0, self.names, "Negative values in data: column {column} has one.")
        if x.high >= 1e290:  # which could overflow a log likelihood
            refuse(x.values >= 1e290, self.names, "A count of 1e290 or more is in column {column}.")
        return x

    def tally(self, X: Table, y: Labels) -> None:
        x = self.read(X)
        members = y.members()  # (classes, rows), with a 1 for each row's class
        self.count += fast.class_sums(x.values, members, y)  # members @ x.values
        self.known = self.known + x.count_known(members)

    @abstractmethod
    def add_up(self, x: Numbers, log_p: np.ndarray) -> np.ndarray:
        """The model's formula for the log likelihood."""

    def log_likelihood(self, X: Table) -> np.ndarray:
        x = self.read(X)
        if self.log_p.min() > -np.inf:
            return self.add_up(x, self.log_p)
        # With alpha = 0, a veto is log 0 = −∞, and in a matrix product 0 × −∞ would give NaN.
        # So we add up the other logs, and count the vetoes apart.
        is_veto = np.isneginf(self.log_p)
        total = self.add_up(x, np.where(is_veto, 0, self.log_p))
        return np.where(self.add_up(x, is_veto.astype(float)) > 0, -np.inf, total)


class Bernoulli(Counts):
    """Each column is present (above 0) or absent, and absence is evidence too."""

    def read(self, X: Table) -> Numbers:
        x = super().read(X)
        if sparse.issparse(X) and not x.values.has_canonical_format:
            x.values = x.values + sparse.csr_array(x.values.shape)  # merges a word stored twice
        np.greater(stored(x.values), 0, out=stored(x.values))  # overwrites x with x > 0
        return x

    def estimate(self, options: Any) -> None:
        absent = smoothed(remainder(self.known, self.count), self.known, 2, options.alpha)
        present = smoothed(self.count, self.known, 2, options.alpha)
        # This table has one more axis: (absent or present, classes, columns).
        self.log_p = np.where(self.known.any(axis=0), np.log([absent, present]), 0)

    def add_up(self, x: Numbers, log_p: np.ndarray) -> np.ndarray:
        # Start as if every word were absent, and correct that for those which are present.
        log_absent, log_present = log_p
        return x.sum_known(log_absent) + fast.products(log_present - log_absent, x.values)

    def explain(self, X: Table) -> np.ndarray:
        x = self.read(X)
        log_p = np.where(x.values.sum(axis=0), self.log_p[1], self.log_p[0])
        return log_p if x.gaps is None else np.where(x.gaps.sum(axis=0), 0, log_p)

    def table(self, j: int) -> pd.DataFrame:
        return pd.DataFrame(np.exp(self.log_p[:, :, j]), ["absent", "present"])


class Multinomial(Counts):
    """The columns are one vocabulary, and each count is that many draws from it."""

    def estimate(self, options: Any) -> None:
        total = self.count.sum(axis=1, keepdims=True)
        saw = (self.known > 0) & (total + options.alpha > 0)
        if saw.all():
            p = (self.count + options.alpha) / (total + options.alpha * len(self.names))
        else:
            p = _with_borrowing(self.count, np.broadcast_to(saw, self.count.shape), options.alpha)
        self.log_p = np.asfortranarray(np.log(p))  # the same table, stored by columns for speed

    def add_up(self, x: Numbers, log_p: np.ndarray) -> np.ndarray:
        return fast.products(log_p, x.values)  # Σ count × log p

    def explain(self, X: Table) -> np.ndarray:
        counts = self.read(X).values.sum(axis=0)
        return np.where(counts > 0, counts * self.log_p, 0)

    def table(self, j: int) -> pd.DataFrame:
        return pd.DataFrame([np.exp(self.log_p[:, j])], ["probability"])


def _with_borrowing(count: np.ndarray, saw: np.ndarray, alpha: float) -> np.ndarray:
    """P(word | c) in the rare case that a class never `saw` a word's column, but only gaps.

    If that word is 10% of all the classes' words, it gets 10%, and the class's own shares shrink
    to fit the 90% that is left. A word that no class saw gets 1, and so counts for nothing.
    """
    anyone_saw = saw.any(axis=0)
    overall = (count.sum(axis=0) + alpha) / (count.sum() + alpha * anyone_saw.sum())
    own = (count + alpha) / (count + alpha * saw).sum(axis=1, keepdims=True)
    left = np.where(saw, overall, 0).sum(axis=1, keepdims=True)
    return np.where(anyone_saw, np.where(saw, own * left, overall), 1)
