"""Find what would give a high score that means nothing: dates, and copies of rows or labels."""

import re
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from nbhelpers.own_data.plan import as_words, is_numbers, is_whole

# Forms that may be dates or something else: 1/5 and 2024-W05 as text, 31.01 and 2024.01 as numbers.
DATE_PERHAPS = re.compile(r"\d\d?[-/.]\d\d?\.?|\D{0,9}(\d\W*)?(19|20)\d\d(\D{1,3}\d\d?)?\D{0,3}")
NUMBER_DATE_PERHAPS = re.compile(r"([0-2]?[1-9]|[123]0|31|(19|20)\d\d)[.,](0[1-9]|1[012]?)")
NUMBER_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[012])[0-3]\d")  # as in 20240131
DATE_UNPROVEN = re.compile(r"\D?\d+|\d\d?\W\d\d?\D*")  # A1 and 3-4, which the library accepts
DATE_LANGUAGES = ["en", "ja", "zh", "de", "fr", "es", "it", "pt", "nl"]


@cache
def date_readers() -> list[Any]:
    from dateparser.date import DateDataParser

    needs = [{"PARSERS": ["absolute-time"], "REQUIRE_PARTS": ["month", p]} for p in ("day", "year")]
    return [DateDataParser(DATE_LANGUAGES, settings=settings) for settings in needs]


def is_date(word: str) -> bool:
    could_be = len(word) < 50 and re.search(r"\d", word) and not DATE_UNPROVEN.fullmatch(word)
    return bool(could_be) and any(reader.get_date_data(word).date_obj for reader in date_readers())


def holds_dates(raw: pd.Series, numbers: pd.Series | None, y: pd.Series) -> bool:
    """1/5 may be a score, and 5.01 a price. They count as dates if they give away the label."""
    different = (raw if numbers is None else raw.loc[numbers.index]).dropna().drop_duplicates()
    sample = as_words(different.iloc[:: len(different) // 12 + 1]).dropna()
    # 05-Jan looks like a number with a unit.
    if numbers is not None and (is_numbers(raw) or not numbers.between(1, 31).all()):
        sure, perhaps = sample.str.fullmatch(NUMBER_DATE), sample.str.fullmatch(NUMBER_DATE_PERHAPS)
        perhaps &= len(different) > 2  # two versions, such as 3.11 and 3.12, are no calendar
    else:
        sure, perhaps = sample.map(is_date), sample.str.fullmatch(DATE_PERHAPS)
    return sure.mean() >= 0.75 or (perhaps.all() and share_settled(raw, y) > 0.9)


def follows_the_rows(values: pd.Series, y: pd.Series) -> bool:
    """Whether no value ever comes back, while the classes come in a few long stretches.

    A date, batch or serial number in any spelling then gives away the label. Sorted measurements
    do not come back either, but their steps are uneven.
    """
    n_values, stretches = values.nunique(), n_runs(y)
    if stretches > 2 * y.nunique() or not 2 * stretches < n_values == n_runs(values):
        return False
    if not is_numbers(values):
        return n_values <= len(values) / 2
    steps = pd.Series(np.diff(values.unique()))
    return is_whole(values) and bool(steps.value_counts(normalize=True).iloc[0] > 0.5)


def share_settled(values: pd.Series, y: pd.Series) -> float:
    """The share of rows that have the commonest label of their value."""
    pairs = pd.DataFrame({"value": values, "label": y}).value_counts()
    return pairs.groupby(level=0, observed=True).max().sum() / max(pairs.sum(), 1)


def n_runs(values: pd.Series) -> int:
    return int(np.count_nonzero(np.diff(pd.factorize(values)[0]))) + 1


def copied_rows(table: pd.DataFrame, y: pd.Series, text: list[str]) -> pd.Series:
    """Which rows repeat free `text`, or repeat far more often than chance would give."""
    repeated, sizes = table.duplicated(), y.value_counts()
    if repeated.sum() > len(y) / 20:
        # Two rows of a class agree by chance with the product of each column's chance of agreeing.
        pairs = sizes * (sizes - 1) / 2  # (classes,)
        for _, column in table.items():
            counts = y.groupby([y, pd.factorize(column)[0]]).size()
            pairs *= (counts * (counts - 1)).groupby(level=0).sum() / (sizes * (sizes - 1))
        if repeated.sum() >= 100 * pairs.sum():
            return repeated
    return repeated & table[text].notna().any(axis=1)


def is_copy(raw: pd.Series, values: pd.Series, y: pd.Series, measured: pd.Series | None) -> bool:
    """Whether a column is the label again, in other words or in other units."""
    numbers = raw if is_numbers(raw) else values
    if measured is not None and is_numbers(numbers):
        varies = measured[numbers.notna()].nunique() > 1 and numbers.nunique() > 1
        return varies and abs(numbers.astype(float).corr(measured, method="spearman")) > 0.99
    return (
        1 < values.nunique() == y[values.notna()].nunique()
        and min(share_settled(values, y), share_settled(y, values)) >= 0.99
    )


def gives_away(values: pd.Series, y: pd.Series) -> bool:
    """Whether the column's value settles the class in every row that has one."""
    if values.count() < 30 or values.dtype.name not in ("category", "float64"):
        return False
    if is_numbers(values) and n_runs(y[values.dropna().sort_values().index]) > y.nunique():
        return False  # along the numbers, each class must be one stretch
    return share_settled(values, y) == 1
