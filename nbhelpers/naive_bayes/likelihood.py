"""What every likelihood supplies, and the smoothing that those which count share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from .labels import Labels
from .table import Table

Scorer = Callable[[slice, np.ndarray], np.ndarray]


@dataclass
class Likelihood(ABC):
    """P(xⱼ | c) for the columns at `positions`. In its methods, X has only those columns."""

    positions: np.ndarray
    n_classes: int
    name: ClassVar[str]
    takes_sparse: ClassVar[bool] = False

    @abstractmethod
    def tally(self, X: Table, y: Labels) -> None:
        """Add a batch to what has been seen."""

    @abstractmethod
    def estimate(self, X: Table, class_count: np.ndarray, options: Any) -> None:
        """Turn the tallies into parameters. `options` is the estimator."""

    @abstractmethod
    def scorer(self, X: Table) -> Scorer:
        """A function of (a block's rows, a sum so far) that adds Σⱼ log P(xⱼ | c) to that sum.

        Its result has shape (classes, rows), and may leave out a term that all classes share.
        """

    @abstractmethod
    def explain(self, X: Table) -> np.ndarray:
        """log P(xⱼ | c), of shape (classes, columns), for a table of one row."""


def smoothed(count: Any, total: Any, n_values: Any, alpha: float) -> np.ndarray:
    """(count + α) / (total + α n_values). A class with no total borrows from all the classes."""
    if not total.all():
        count, total = (np.where(total > 0, n, n.sum(axis=0)) for n in (count, total))
    return (count + alpha) / (total + alpha * n_values)
