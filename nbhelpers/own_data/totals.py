"""Find the rows of a table that are not data: totals, subtotals and footnotes."""

import re

import numpy as np
import pandas as pd

from nbhelpers.own_data.files import CELL_END
from nbhelpers.own_data.layout import Rows
from nbhelpers.own_data.numbers import plain_number
from nbhelpers.own_data.wording import short

TOTAL = r"(sub)?tota(le?s?|ux)|sum(me)?|gesamt\w*|average|avg|mean|\w*[合総总小][計计]|平均\w*"
SUMMARY = re.compile(rf"^({TOTAL})\b|\b({TOTAL})\W*$", re.IGNORECASE)
SUBTOTAL = re.compile("subtota|小[計计]", re.IGNORECASE)
FIRST_WORDS = rf"([^\W\d][^{CELL_END}]*)"  # from a row's first letter to the end of that cell


def only_data(table: pd.DataFrame, rows: Rows) -> pd.DataFrame:
    """Drop last rows that call themselves totals or averages and do hold them. Ask about others."""

    def called_totals(index: pd.Index) -> list[int]:
        words = rows.text[index].str.extract(FIRST_WORDS)[0].dropna()
        likely = words.index[words.isin(filter(SUMMARY.search, words.unique()))].tolist()
        return [n for n in likely if SUMMARY.search(first_label(rows.cells(n)))]

    def question(what: str, doubtful: list[int]) -> ValueError:
        shown = short(", ".join(filter(None, rows.cells(doubtful[0]))), 40)
        advice = f"If so, pass {rows.skipping(doubtful)}. If it is data, pass totals=False."
        return ValueError(f"row {doubtful[0]}, {shown!r}, may be {what}. {advice}")

    # To search a long file is slow, and a file that has totals has one near an end.
    near, further = (table.index[:1].union(table.index[-n:]) for n in (100, 10_000))
    named = called_totals(near) and called_totals(further)
    numbers = table.select_dtypes("number").astype(float)
    whole, counted = numbers.sum(), numbers.count()
    for at in [*range(max(len(table) - 4, 1), len(table)), 0]:
        end = numbers.iloc[at:] if at else numbers.iloc[:1]
        row, sums, counts = end.iloc[0], whole - end.sum(), counted - end.count()
        telling = (row.abs() > 0) & (counts > 1)  # noughts add up to nought in any table
        is_sum = agree(row, sums)[telling]
        fits = is_sum | np.isclose(row, sums / counts, rtol=1e-2, atol=0)[telling]
        is_named = row.name in named
        # A word that the rows just above use too proves little.
        is_alone = at and [n for n in named if n >= table.index[max(at - 100, 0)]] == [*end.index]
        if is_alone and (2 * is_sum.sum() > len(fits) or (fits.all() and len(fits) > 1)):
            return table.iloc[:at]
        if is_named and len(fits) and agree(2 * row, sums)[telling].all():
            raise question("a subtotal", called_totals(table.index))  # under a grand total
        is_unnamed_sum = at > 2 and len(fits) > 1 and is_sum.all()
        if (is_named and is_sum.any()) or (is_alone and fits.any()) or is_unnamed_sum:
            # Notes may follow a total, but data follows a subtotal, and lies between two totals.
            is_amid = end.index[-1] in named or SUBTOTAL.search(rows.text[row.name])
            doubtful = [n for n in end.index if n in named or not is_amid]
            raise question("a total or an average of other rows", doubtful)
    if named and are_subtotals(numbers, named):
        raise question("a subtotal", called_totals(table.index))
    if notes := footnotes(table.iloc[-100:]):
        raise question("a footnote", notes)
    return table


def first_label(cells: list[str]) -> str:
    """The first cell that is no number. A row that starts with a date or a code is data."""
    return next((cell for cell in cells if cell and not plain_number(cell)), "")


def agree(numbers: pd.Series | pd.DataFrame, sums: pd.Series | pd.DataFrame) -> np.ndarray:
    return np.isclose(numbers, sums, rtol=1e-3, atol=0)


def are_subtotals(numbers: pd.DataFrame, named: list[int]) -> bool:
    """Whether most of the `named` rows hold the sums of the rows since the named row before."""
    stretch = np.searchsorted(named, numbers.index)  # each ends with a named row
    own = numbers.loc[named].replace(0, np.nan)  # (named rows, columns)
    sums = numbers.groupby(stretch).sum().iloc[: len(named)] - own.to_numpy()
    are_sums = 2 * agree(own, sums).sum(axis=1) > own.count(axis=1)
    # A row that equals the one row above it is a common chance, and proves nothing.
    return np.mean(are_sums) > 0.5 and np.bincount(stretch)[: len(named)].max() > 2


def footnotes(table: pd.DataFrame) -> list[int]:
    """The last rows, if each is a lone first cell under a table whose own rows never are."""
    filled = table.count(axis=1)
    is_lone = (filled == 1) & np.array([isinstance(cell, str) for cell in table.iloc[:, 0]])
    notes, data = table.index[is_lone], table.index[~is_lone]
    if notes.empty or data.empty or notes[0] < data[-1]:
        return []
    # Under a text and its label, a lone text is a row with no label, unless it stands apart.
    return notes.tolist() if filled[data].median() > 2 or notes[0] > data[-1] + 1 else []
