"""What was decided about one column, and applying that to any rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal
from unicodedata import normalize

import numpy as np
import pandas as pd
from pandas.api.types import is_any_real_numeric_dtype as is_numbers

from nbhelpers.own_data.numbers import is_sign, parse, plain_number
from nbhelpers.own_data.wording import listed, rows_at, short

Kind = Literal["measurement", "bands", "category", "text", "left out"]


@dataclass
class Column:
    """One line of the plan. It is learnt once, and then applied alike to old rows and new."""

    name: str
    kind: Kind
    reason: str = "you chose this"
    notes: list[str] = field(default_factory=list)  # on the values that it changes
    unit: str = ""  # of its numbers, such as "kg" or "$"
    decimal: str = "."
    gaps: tuple[float, ...] = ()  # codes for a missing value, such as -999
    span: tuple[float, float] = (-np.inf, np.inf)  # the smallest and largest number learnt from
    cuts: tuple[float, ...] = ()  # where the bands end
    spellings: dict[str, str] = field(default_factory=dict)  # each value's category; "" is a blank
    parsed: dict[str, float] = field(default_factory=dict, repr=False)  # since parsing is slow

    def apply(self, raw: pd.Series) -> pd.Series:
        """The column as the model takes it. A value that does not fit becomes missing."""
        if self.kind == "bands":
            cuts = [f"{cut:.15g}" for cut in self.cuts]
            names = [f"up to {cuts[0]}", *map(" to ".join, pairwise(cuts)), f"over {cuts[-1]}"]
            return pd.cut(self.numbers(raw), [-np.inf, *self.cuts, np.inf], labels=names)
        if self.kind == "measurement":
            return self.numbers(raw)
        return self.categories(raw) if self.kind == "category" else as_words(raw)

    def numbers(self, raw: pd.Series) -> pd.Series:
        if not is_numbers(raw):
            words = as_words(raw)
            self.parsed |= {w: self.number(w) for w in set(words.dropna()) - self.parsed.keys()}
            raw = words.map(self.parsed.get)
        return raw.astype(float).replace([-np.inf, np.inf, *self.gaps], np.nan)

    def number(self, word: str) -> float:
        number = parse(word)
        if number is None or self.decimal not in number.marks:
            return np.nan
        # A workbook shows a sign such as $ without storing it, so plain numbers may have had one.
        is_money = is_sign(number.unit) and number.unit != "%"
        fits = number.unit in ("", self.unit) or (is_money and not self.unit)
        return number.value(self.decimal) if fits else np.nan

    def categories(self, raw: pd.Series) -> pd.Series:
        near: dict[str | float, set[str]] = {}
        for word, category in self.spellings.items():
            near.setdefault(bare(word), set()).add(category)
        # A new spelling, such as YES, counts as an old one if there is just one that it could be.
        # A number has lost its spelling: 1.1 could have been 1.10.
        words, known = as_words(raw).fillna(""), {} if is_numbers(raw) else dict(self.spellings)
        for word in set(words.unique()) - set(known):
            if len(could_be := near.get(bare(word), set())) == 1:
                known[word] = min(could_be)
        return words.map(known).astype(pd.CategoricalDtype(sorted({*self.spellings.values()})))

    def misfits(self, raw: pd.Series) -> Iterator[str]:
        """Notes on the values that become missing, and on numbers unlike those learnt from."""
        if len(lost := as_words(raw[self.apply(raw).isna()]).dropna()):
            why = f"no number of {self.unit!r}" if self.unit else "no usable number"
            why = "categories that the model has not seen" if self.kind == "category" else why
            took = f"In {self.name!r}, took {listed(lost.unique())} as missing: {why}."
            yield f"{took} {rows_at(lost)}"
        if self.kind not in ("measurement", "bands"):
            return
        (low, high), new, sign = self.span, self.numbers(raw).dropna(), dropped_sign(raw)
        # A $ on one side only is harmless, but not a %, and not a € for a $.
        units = {sign, self.unit}
        is_other_unit = is_numbers(raw) and len(units) > 1 and ("%" in units or "" not in units)
        are_all_outside = len(new) > 2 and ((new < low) | (new > high)).all()
        if not (is_other_unit or are_all_outside):
            new = new[self.is_far(new)]
        if len(new):
            yield (
                f"In {self.name!r}, the model learnt from {low:g}{self.unit} to {high:g}"
                f"{self.unit}, but now meets {listed(as_words(new).unique() + sign)}. They are "
                f"used as they are. Is that a mistake, or another unit? {rows_at(new)}"
            )

    def is_far(self, numbers: pd.Series) -> pd.Series:
        """Which numbers lie outside the span by over twice its width."""
        low, high = self.span
        margin = 2 * (high - low) or np.inf
        return (numbers < low - margin) | (numbers > high + margin)

    def examples(self, raw: pd.Series) -> str:
        """A few of the column's values, each with what it becomes if that is something else."""
        n_values, most = (1, 40) if self.kind == "text" else (2, 20)
        first = raw.dropna().drop_duplicates().iloc[:n_values]
        before, after = as_words(first).fillna(""), as_words(self.apply(first)).fillna("missing")
        pairs = zip(before, after, strict=True)
        return "; ".join(short(a, most) if a == b else f"{short(a, most)} → {b}" for a, b in pairs)


def is_whole(numbers: pd.Series) -> bool:
    return bool((numbers % 1 == 0).all())


def dropped_sign(raw: pd.Series) -> str:
    """The sign, such as %, that `read_table` took off the column's numbers."""
    return raw.attrs.get("signs", {}).get(raw.name, "")


def as_words(column: pd.Series) -> pd.Series:
    """Each value as text with single spaces, so that 2.0 is "2". Gaps and blanks are missing."""
    codes, values = pd.factorize(column)
    words = (f"{v:.15g}" if isinstance(v, float) else " ".join(str(v).split()) for v in values)
    spelt = np.array([*(word or np.nan for word in words), np.nan], dtype=object)[codes]
    return pd.Series(spelt, index=column.index, name=column.name, dtype=object)


def loosely(word: str) -> str:
    """A word without its case, its width and a closing full stop."""
    return normalize("NFKC", word).casefold().rstrip(".") or word


def bare(word: str) -> str | float:
    """A word loosely, or a number without idle zeros and a sign such as $."""
    number = plain_number(word) if len(word) < 16 else None
    return number.value(number.marks[0]) if number else loosely(word)
