"""What every likelihood does, and lesson 04's smoothing."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
import pandas as pd

from .labels import Labels
from .table import Table


class Likelihood(ABC):
    """P(xⱼ | c) for some columns of X: those at `positions`, which are called `names`.

    In each method, X is one block of rows with only those columns. y has that block's labels, and
    each row's weight, which is normally 1. Every table of numbers has the classes on axis 0.
    A *gap* is a missing value. It is not counted, and it adds 0 to the log likelihood.
    """

    takes_sparse = False
    cell_size: float = 1  # floats of working memory for a cell of X, which sets a block's size

    def __init__(self, positions: np.ndarray, names: np.ndarray, n_classes: int) -> None:
        self.positions, self.names = positions, names
        self.start(n_classes, len(positions))

    @abstractmethod
    def start(self, n_classes: int, n_columns: int) -> None:
        """Make the tallies, all at zero."""

    @abstractmethod
    def tally(self, X: Table, y: Labels) -> None:
        """Add a block to the tallies. They are sums, so the blocks may come in any sizes."""

    @abstractmethod
    def estimate(self, options: Any) -> None:
        """Turn the tallies into the model's tables. `options` has `alpha` and the others."""

    @abstractmethod
    def log_likelihood(self, X: Table) -> np.ndarray:
        """Σⱼ log P(xⱼ | c), of shape (classes, rows), give or take a term shared by all classes."""

    @abstractmethod
    def explain(self, X: Table) -> np.ndarray:
        """For display: log P(xⱼ | c), of shape (classes, columns), for a block of one row."""

    @abstractmethod
    def table(self, j: int) -> pd.DataFrame:
        """For display: what was learnt about the j-th of these columns, class by class."""


def smoothed(count: np.ndarray, total: np.ndarray, n_values: int, alpha: float) -> np.ndarray:
    """Lesson 04's (count + α) / (total + α × the number of values)."""
    if not total.all():  # rare: a class that has had only gaps borrows all the classes' counts
        count = np.where(total > 0, count, count.sum(axis=0))
        total = np.where(total > 0, total, total.sum(axis=0))
    return (count + alpha) / (total + alpha * n_values)
