"""Categories: a count for each class and each value of each column, as in lesson 04."""

import re
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from . import fast
from .blocks import read_codes
from .labels import Labels
from .likelihood import Likelihood, smoothed
from .table import Table

NUMBER = re.compile(r"[-+]?(\d{1,30}\.?\d*|\.\d+)(e[-+]?\d\d?)?")


class CountTable:
    """One feature's part of lesson 04's table of counts, of shape (classes, values).

    Any batch may bring new values, so a dict gives each value its *slot* in the table. Slot 0
    stands for a gap, which is None, and for a value that was never seen.
    """

    def __init__(self, n_classes: int) -> None:
        self.slot_of: dict = {}
        self.count = np.zeros((n_classes, 16))  # some room to start with
        self.total = np.zeros((n_classes, 1))  # of each class, without its gaps

    def add(self, values: list, counts: np.ndarray) -> None:
        """Add the `counts`, of shape (classes, values), of these values."""
        for value in compress(values, counts.sum(axis=0).tolist()):
            if value not in self.slot_of and value is not None:
                self.slot_of[value] = len(self.slot_of) + 1
        while len(self.slot_of) >= self.count.shape[1]:  # doubling the room keeps copies rare
            self.count = np.hstack([self.count, np.zeros_like(self.count)])
        slots = self._slots(values)
        np.add.at(self.count.T, slots, counts.T)  # `+=`, but a repeated slot counts each time
        self.total[:, 0] += counts @ (slots > 0)

    def log_p(self, values: list, alpha: float) -> np.ndarray:
        """log P(value | c), of shape (classes, values). A gap or an unseen value gets 0."""
        slots = self._slots(values)
        p = smoothed(self.count.take(slots, axis=1), self.total, len(self.slot_of), alpha)
        return np.where(slots > 0, np.log(p), 0)

    def _slots(self, values: list) -> np.ndarray:
        return np.array([self.slot_of.get(value, 0) for value in values], dtype=int)


class Categorical(Likelihood):
    """Each value gets a *code*: [red, blue, red] is [1, 2, 1] among [gap, red, blue]."""

    cell_size = 0.25

    def start(self, n_classes: int, n_columns: int) -> None:
        self.tables = [CountTable(n_classes) for _ in range(n_columns)]
        self.spellings: list[dict] = [{} for _ in range(n_columns)]  # see `_same_category`

    def tally(self, X: Table, y: Labels) -> None:
        codes, categories = read_codes(X, self.names)
        # For each column j and row i, this does lesson 04's counts[y[i], codes[j][i]] += 1.
        for j, counts in enumerate(fast.count_codes(codes, categories, y)):
            values = [_same_category(v, self.spellings[j], learn=True) for v in categories[j]]
            self.tables[j].add(values, counts)

    def estimate(self, options: Any) -> None:
        # Categories may number millions, so `CountTable.log_p` estimates each when it is needed.
        self.alpha = options.alpha

    def log_likelihood(self, X: Table) -> np.ndarray:
        codes, log_p = self._look_up(X)
        return fast.add_up_codes(codes, log_p)  # the sum of log_p[j][:, codes[j]] over the columns

    def explain(self, X: Table) -> np.ndarray:
        codes, log_p = self._look_up(X)
        return np.hstack([log_p[j][:, codes[j]] for j in range(len(log_p))])

    def table(self, j: int) -> pd.DataFrame:
        known = list(self.tables[j].slot_of)
        labels = [self.spellings[j].get(value, value) for value in known]
        table = pd.DataFrame(np.exp(self.tables[j].log_p(known, self.alpha)).T, labels)
        return table.loc[sorted(labels, key=lambda label: (isinstance(label, str), str(label)))]

    def _look_up(self, X: Table) -> tuple[Any, list[np.ndarray]]:
        """Each column's codes, and log P(category | c) for each code: (classes, categories)."""
        codes, categories = read_codes(X, self.names)
        log_p = []
        for j, (table, found) in enumerate(zip(self.tables, categories, strict=True)):
            if X.T[j].dtype.kind in "biufmM" and found != [None]:
                _refuse_if_names(table.slot_of, self.names.item(j))
            values = [_same_category(v, self.spellings[j], learn=False) for v in found]
            log_p.append(table.log_p(values, self.alpha))
        return codes, log_p


# The rest of this file keeps a column from being ignored by accident. You can skip it.
def _refuse_if_names(known: dict, column: Any) -> None:
    """For a column that holds no text: if all its known categories do, none could ever match."""
    if known and all(isinstance(value, str) for value in known):
        raise ValueError(
            f"Column {column!r} holds no text, but at fit it held names such as "
            f"{next(iter(known))!r}. Prepare new rows as you did the first."
        )


def _same_category(value: Any, spellings: dict, learn: bool) -> Any:
    """Turn "2" into 2 and "True" into True, since a file may be read either way.

    A dict already takes 2 and 2.0 as one key. If a column spells one number in two ways, as in
    versions "1.1" and "1.10", they are two categories: `spellings` remembers which came first.
    """
    if not isinstance(value, str):
        return value
    text = _plain(value)
    if text in ("true", "false"):
        number: float = text == "true"
    elif NUMBER.fullmatch(text):
        number = int(text) if text.lstrip("+-").isdecimal() else float(text)
    else:
        return value
    first = spellings.setdefault(number, value) if learn else spellings.get(number, value)
    return number if _plain(first) == text else value


def _plain(text: str) -> str:
    return text.strip().lower().removesuffix(".0")
