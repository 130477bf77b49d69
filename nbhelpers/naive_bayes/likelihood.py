"""What every likelihood supplies, and what the three that count have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from operator import iadd
from typing import Any, ClassVar

import numpy as np

from .labels import Labels
from .products import FEW
from .table import Table
from .threads import over_blocks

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


def add_tallies(tally: Callable[[slice, slice], list], X: Table, n_classes: int) -> list:
    """Add up over all of X the (classes, columns) tables that `tally(rows, strip)` lists."""

    def tally_block(rows: slice) -> list:
        strips = [tally(rows, strip) for strip in X.strips(rows)]
        return strips[0] if len(strips) == 1 else list(np.concatenate(strips, axis=-1))

    # Each block makes whole tables, so it should outweigh them. Many classes need no more room.
    blocks = X.blocks(min(n_classes, 8), at_least=4 * n_classes * len(X.positions))
    return over_blocks(tally_block, blocks)


def add_strips(score: Callable[[slice, slice], np.ndarray], X: Table, rows: slice) -> np.ndarray:
    """Add up over a block's strips the (classes, rows) tables that `score(rows, strip)` gives."""
    return reduce(iadd, (score(rows, strip) for strip in X.strips(rows)))


def smoothed(count: Any, total: Any, n_values: Any, alpha: float) -> np.ndarray:
    """(count + α) / (total + α n_values). A class with no total borrows from all the classes."""
    if not total.all():
        count, total = (np.where(total > 0, n, n.sum(axis=0)) for n in (count, total))
    return (count + alpha) / (total + alpha * n_values)


def as_weights(*log_p: np.ndarray) -> list[np.ndarray]:
    """Make tables of shape (classes, columns) fit for `product`.

    With α = 0 they may hold log 0, and in a product 0 × −∞ is NaN. So each −∞ becomes a 0, and a
    1 in an extra row for that class, in which the same product then counts the vetoes.
    """
    if any(table.min() == -np.inf for table in log_p):
        return [np.vstack([np.nan_to_num(t, neginf=0), np.isneginf(t)]) for t in log_p]
    if len(log_p[0]) > FEW + 1:
        return [np.asfortranarray(table) for table in log_p]  # as the sparse product reads them
    # Only differences between classes matter, so the first can be all 0 and cost nothing.
    return [np.subtract(table, table[0], order="C") for table in log_p]


def add_weighted(total: np.ndarray, so_far: np.ndarray) -> np.ndarray:
    """Add `so_far` to a product of `as_weights`, in which a class that has a veto gets −∞."""
    total, vetoes = total[: len(so_far)], total[len(so_far) :]
    total += so_far
    return np.where(vetoes > 0, -np.inf, total) if len(vetoes) else total
