"""Decide what a column is. Nothing is dropped or changed on a weak guess."""

import re
from dataclasses import replace
from statistics import mode

import numpy as np
import pandas as pd

from nbhelpers.naive_bayes.text import is_free_text
from nbhelpers.own_data.leaks import follows_the_rows, holds_dates
from nbhelpers.own_data.numbers import are_codes, parse, shown_mark
from nbhelpers.own_data.plan import (
    Column,
    Kind,
    as_words,
    dropped_sign,
    is_numbers,
    is_whole,
    loosely,
)
from nbhelpers.own_data.wording import listed

MOST_CODES = 10  # whole numbers with more values than this are a measurement
MOST_NUMBERED_CLASSES = 20
GAP_CODES = [-99999, -9999, -999, -99, 999, 9999, 99999]
IDENTIFIER_NAME = re.compile(
    r"(^| )(id|uid|uuid)$|^id |^(index|row|no|nr|unnamed 0)$|^(sample|serial|row) (number|no|nr)$"
)
CODE_NAME = re.compile(r"(^| )(code|zip|zipcode|postcode|type|category)$")
DATE_NAME = re.compile(r"(^| )(date|datetime|timestamp)( |$)")
GENOTYPE = re.compile(r"((\w)\2)+", re.IGNORECASE)  # in AA, Aa and aa, the case is the meaning


def label_plan(raw: pd.Series, kind: Kind | None) -> Column:
    """The plan for the label: classes as they are, or a measurement cut into three."""
    if kind != "category" and (plan := as_measurement(raw, forced=kind == "bands")):
        numbers = plan.apply(raw).dropna()
        most = MOST_NUMBERED_CLASSES if is_whole(numbers) else MOST_CODES
        if numbers.nunique() > (1 if kind else max(2, min(most, len(numbers) / 2))):
            plan = in_bands(plan, numbers, n_bands=3)
            plan.notes.append(
                f"{raw.name!r} has {raw.nunique():,} different numbers, so it looks like a "
                "measurement, and naive Bayes predicts classes. Cut it into bands: "
                f"{listed(plan.apply(numbers).cat.categories)}. If the numbers do name classes, "
                f"pass kinds={{{raw.name!r}: 'category'}}."
            )
            return plan
    return as_category(raw)


def feature_plan(raw: pd.Series, y: pd.Series, kind: Kind | None) -> Column:
    """The plan for one column. `kind` is the user's choice, or None to judge."""
    plan = as_measurement(raw, forced=kind in ("measurement", "bands"))
    numbers = plan.apply(raw).dropna() if plan else None
    kind, reason = (kind, Column.reason) if kind else judge(raw, numbers, y)
    if kind in ("text", "left out"):
        plan = Column(raw.name, kind)
    elif kind == "category":
        plan = as_category(raw)
    elif plan is None or numbers is None or numbers.nunique() < 2:
        raise ValueError(f"{raw.name!r} cannot be {kind!r}: it needs two different numbers.")
    elif kind == "bands":
        # A value that fills many rows, such as 0, gets a band of its own.
        spike = numbers.mode().iloc[0]
        around = (numbers[numbers < spike].max(), spike) if (numbers == spike).mean() > 0.2 else ()
        plan = in_bands(plan, numbers, 5, around)
    return replace(plan, reason=reason)


def judge(raw: pd.Series, numbers: pd.Series | None, y: pd.Series) -> tuple[Kind, str]:
    """A column's kind, and the reason. `numbers` are its values, if it can be read as numbers."""
    values = as_words(raw).dropna() if numbers is None else numbers
    n_values, n_rows = values.nunique(), len(values)
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", str(raw.name)).lower().strip()
    whole = numbers is not None and is_whole(numbers)
    if is_tick_box(raw):
        return "category", "one value or a blank, like a tick box"
    if n_values < 2:
        return "left out", "it is empty, or the same in every row"
    is_day_count = numbers is not None and DATE_NAME.search(name) and numbers.min() > 1e4
    if is_day_count or holds_dates(raw, numbers, y):
        return "left out", "a date, and new rows will have new dates"
    is_named = IDENTIFIER_NAME.search(name) and (n_values == n_rows or n_values > MOST_CODES)
    room = 2 * n_rows if n_rows >= 30 else n_rows
    if whole and (is_named or (5 <= n_values == n_rows and np.ptp(values) < room)):
        return "left out", "an identifier or row number"
    if follows_the_rows(values, y):
        return "left out", "it runs on like a row number or a date, and the rows go class by class"
    if numbers is None and holds_text(raw) and not is_named:
        return "text", "free text, so its words are counted"
    is_code = whole and (CODE_NAME.search(name) or IDENTIFIER_NAME.search(name))
    if numbers is None or is_code:
        if n_values == n_rows or n_values > max(MOST_CODES, n_rows / 2):
            if all(number and number.unit for number in map(parse, map(str, values.iloc[:50]))):
                return "left out", "its numbers are in more than one unit"
            return "left out", "most values are different, as names are"
        return "category", "values that repeat" if numbers is None else "its name says it is a code"
    if n_values == 2 or (whole and n_values <= min(MOST_CODES, n_rows / 5)):
        return "category", "only a few different numbers"
    if n_rows >= 30 and numbers.value_counts(normalize=True).iloc[0] > 0.5:
        return "bands", "most rows have the same number, so a bell curve fits badly"
    if n_rows >= 30 and abs(numbers.skew()) > 2:
        return "bands", "a few numbers are far from the rest, so a bell curve fits badly"
    return "measurement", "many different numbers"


def as_it_is(raw: pd.Series, is_label: bool = False) -> Column:
    if is_numbers(raw) and not is_label:
        span = tuple(raw.astype(float).agg(["min", "max"]))
        return Column(raw.name, "measurement", unit=dropped_sign(raw), span=span)
    kind: Kind = "text" if holds_text(raw) and not is_label else "category"
    return Column(raw.name, kind, spellings={word: word for word in as_words(raw).dropna()})


def as_measurement(raw: pd.Series, forced: bool) -> Column | None:
    """A plan that reads the column as numbers, if at least three cells in four are numbers."""
    plan = Column(raw.name, "measurement", unit=dropped_sign(raw))
    if not is_numbers(raw):
        rows = as_words(raw).value_counts()
        written = [number for number in map(parse, rows.index[:1000]) if number]
        plan.unit = mode([number.unit for number in written] or [""])
        plan.decimal = shown_mark(written) or raw.attrs.get("decimal", ".")
        is_category = isinstance(raw.dtype, pd.CategoricalDtype) or are_codes(list(rows.index))
        is_category |= len(written) <= MOST_CODES  # as in "2, 3, 4, more"
        if not forced and (is_category or plan.numbers(raw).count() < 0.75 * rows.sum()):
            return None
    # A few values of -999 would widen a bell until it says nothing.
    numbers = plan.numbers(raw)
    plan.span = tuple(numbers[~numbers.isin(GAP_CODES)].agg(["min", "max"]))
    plan.gaps = tuple(code for code in GAP_CODES if code in numbers[plan.is_far(numbers)].values)
    if plan.gaps:
        plan.notes.append(
            f"In {raw.name!r}, {listed(plan.gaps)} is far from all the other numbers, so it looks "
            f"like a code for a missing value. If it is not, pass keep=[{raw.name!r}]."
        )
    return plan


def in_bands(plan: Column, numbers: pd.Series, n_bands: int, more_cuts: tuple = ()) -> Column:
    cuts = [*np.quantile(numbers, np.arange(1, n_bands) / n_bands, method="lower"), *more_cuts]
    # A cut at the largest value would leave the top band empty.
    cuts = pd.Series(cuts).dropna().clip(upper=numbers[numbers < numbers.max()].max())
    return replace(plan, kind="bands", cuts=tuple(sorted({float(f"{cut:.15g}") for cut in cuts})))


def as_category(raw: pd.Series) -> Column:
    """A plan in which spellings that differ in case, such as YES and yes, join the commonest."""
    name, rows = raw.name, as_words(raw).value_counts().to_dict()
    alike: dict[str, list[str]] = {}
    for word in sorted(rows, key=lambda word: (-rows[word], word)):
        alike.setdefault(loosely(word), []).append(word)
    # Yes beside yes shows that people typed as they liked. A beside a does not, nor hid beside hId.
    usual = {w for w in rows if w in (w.lower(), w.upper(), w.title(), w.capitalize())}
    is_careless = any(len(key) > 2 and len(usual & {*words}) > 1 for key, words in alike.items())
    blank, apart = {"": "(blank)"} if is_tick_box(raw) else {}, []
    merged: dict[str, str] = {}
    for first, *others in (words for words in alike.values() if len(words) > 1):
        are_rare = rows[first] > 4 * sum(map(rows.get, others)) and len(alike) > 1
        are_same = blank or are_rare or (is_careless and usual >= {first, *others})
        if are_same and not GENOTYPE.fullmatch(first):
            merged |= dict.fromkeys(others, first)
        else:
            apart += [first, *others]
    plan = Column(name, "category", spellings={word: word for word in rows} | merged | blank)
    if merged:
        plan.notes.append(
            f"In {name!r}, merged {listed(merged)} into {listed(dict.fromkeys(merged.values()))}: "
            f"they differ only in case or a full stop. If that matters, pass keep=[{name!r}]."
        )
    if apart:
        plan.notes.append(
            f"In {name!r}, kept {listed(apart)} apart. If they mean the same, first run "
            f"table[{name!r}] = table[{name!r}].str.lower().str.rstrip('.')."
        )
    return plan


def is_tick_box(raw: pd.Series) -> bool:
    if raw.nunique() > 4:
        return False
    words = as_words(raw)
    return len(set(map(loosely, words.dropna()))) == 1 and words.isna().sum() >= 3


def holds_text(raw: pd.Series) -> bool:
    """Whether these are phrases, and not names, which have a capital at the start of each word."""
    words = as_words(raw)
    names = [word.istitle() or len(word) < 6 for word in words.dropna().unique()[:200]]
    return is_free_text(words) and sum(names) < 0.8 * len(names)
