"""Make one plan for a table, show it, and apply it alike to the table and to new rows."""

import html
import re
import textwrap
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import get_args

import pandas as pd
from sklearn.model_selection import StratifiedKFold

from nbhelpers.own_data.judging import as_it_is, feature_plan, label_plan
from nbhelpers.own_data.leaks import copied_rows, gives_away, is_copy
from nbhelpers.own_data.plan import Column, Kind, as_words, is_numbers
from nbhelpers.own_data.wording import count, did_you_mean, listed

OVERRIDE = "To change the plan, give prepare an argument such as kinds={'a column': 'category'}."
N_FOLDS = 5
SMALLEST_CLASS = 3  # one row to test on, and two to learn a variance from
LIKELIHOODS = {"measurement": "gaussian", "text": "text"}  # all else is categorical


@dataclass(frozen=True, eq=False, repr=False)
class Prepared:
    """A table ready for `cross_val_predict(NaiveBayes(), data.X, data.y, cv=data.folds)`."""

    X: pd.DataFrame  # (samples, features), of floats, categoricals and text, with the table's index
    y: pd.Series  # (samples,)
    folds: StratifiedKFold
    unlabelled: pd.DataFrame  # the table's rows that have no label, as they were
    plan: pd.DataFrame  # each column's kind, examples of its values, and the reason
    title: str  # the label and the file, to show beside a result
    _features: list[Column]
    _remarks: list[str]

    @property
    def likelihoods(self) -> dict[str, str]:
        """The likelihood of each column, for `NaiveBayes(data.likelihoods)`."""
        return {plan.name: LIKELIHOODS.get(plan.kind, "categorical") for plan in self._features}

    @property
    def notes(self) -> list[str]:
        """What was done to the table, and why, in sentences."""
        return [
            f"Left out {listed(lines.index)}: {why}."
            if kind == "left out"
            else f"Treated {listed(lines.index)} as {kind}: {why}."
            for (kind, why), lines in self.plan.groupby(["kind", "why"], sort=False)
        ] + self._remarks

    def transform(
        self, table: pd.DataFrame, notify: Callable[[str], object] = warnings.warn
    ) -> pd.DataFrame:
        """Apply the plan to new rows, whatever their column order, extra columns or label.

        A value that does not fit becomes missing, and `notify` is given a sentence that names it.
        """
        return applied(self._features, with_columns(table, list(self.X)), notify)

    def __repr__(self) -> str:
        notes = (textwrap.fill(f"- {note}", 88, subsequent_indent="  ") for note in self.notes)
        return "\n".join([f"The plan for {self.title}", *notes])

    def _repr_html_(self) -> str:
        with pd.option_context("display.max_colwidth", None):
            lines = self.plan.to_html(max_rows=200, border=0)
        notes = "".join(f"<li>{html.escape(note)}</li>" for note in self._remarks)
        lines = re.sub("<(t[dh])>", r'<\1 style="text-align: left">', lines)
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>The plan for '
            f"{html.escape(self.title)}</b></p>{lines}<ul>{notes}</ul></div>"
        )


def prepare(
    table: pd.DataFrame,
    label: str,
    *,
    kinds: Mapping[str, Kind] | None = None,
    keep: Collection[str] = (),
) -> Prepared:
    """Decide what each column is, and split the table into features and the `label` to predict.

    `kinds` overrides the plan for some columns, each with "measurement", "bands", "category",
    "text" or "left out". The label may be "category" or "bands". The columns in `keep` are used as
    they are. The table is not changed. A `ValueError` says if too little is left to learn from.
    """
    label, kinds = str(label), {str(name): kind for name, kind in (kinds or {}).items()}
    keep = {str(name) for name in ([keep] if isinstance(keep, str) else keep)} - set(kinds)
    given = with_columns(table, [label, *kinds, *keep]).infer_objects()
    for name, kind in kinds.items():
        if kind not in (allowed := ("category", "bands") if name == label else get_args(Kind)):
            raise ValueError(f"The kind of {name!r} must be one of {listed(allowed)}.")

    raw = given[label]
    target = as_it_is(raw, is_label=True) if label in keep else label_plan(raw, kinds.get(label))
    notes: list[str] = [*target.misfits(raw), *target.notes]
    # An index may repeat, so until the end we number the rows ourselves.
    rows = given.reset_index(drop=True)
    y = as_words(target.apply(rows[label])).dropna()
    unlabelled = table[~rows.index.isin(y.index)]
    if len(unlabelled):
        notes.append(f"Left out {count(len(unlabelled), 'row')} with no {label!r}.")
    if is_numbers(raw) and y.str.fullmatch(r"-?\d+").all():
        y = y.astype("int64")
    # Twice: copies hide that a column is an identifier, and an identifier hides copies.
    y = usable_rows(rows.loc[y.index], y, [], notes)
    rows = rows.loc[y.index]
    measured = target.numbers(rows[label]) if target.kind == "bands" else None

    plans = []
    for name, raw in rows.drop(columns=label).items():
        plan = as_it_is(raw) if name in keep else feature_plan(raw, y, kinds.get(name))
        is_judged = plan.kind != "left out" and name not in keep and name not in kinds
        if is_judged and is_copy(raw, plan.apply(raw), y, measured):
            plan = Column(name, "left out", "a copy of the label")
        plans.append(plan)
    if not (features := [plan for plan in plans if plan.kind != "left out"]):
        why = " ".join(f"Left out {plan.name!r}: {plan.reason}." for plan in plans[:20])
        raise ValueError(f"No column is left to predict {label!r} from. {why} {OVERRIDE}")

    X = applied(features, given.iloc[y.index], notes.append).set_axis(y.index)
    notes += [note for plan in features for note in plan.notes]
    text = [plan.name for plan in features if plan.kind == "text"]
    y = usable_rows(X.join(rows[label]), y, text, notes)
    X, index, source = X.loc[y.index], given.index[y.index], given.attrs
    lines = {plan.name: (plan.kind, plan.examples(rows[plan.name]), plan.reason) for plan in plans}
    return Prepared(
        X.set_axis(index),
        y.set_axis(index),
        StratifiedKFold(min(N_FOLDS, int(y.value_counts().min())), shuffle=True, random_state=0),
        unlabelled,
        pd.DataFrame.from_dict(lines, "index", columns=["kind", "examples", "why"]),
        f"{label!r} in {source['file']}" if "file" in source else repr(label),
        features,
        [*notes, *cautions(X, y), OVERRIDE],
    )


def applied(plans: list[Column], table: pd.DataFrame, notify: Callable) -> pd.DataFrame:
    """The one way from a table's rows to the model's, for old rows and new."""
    for plan in plans:
        for note in plan.misfits(table[plan.name]):
            notify(note)
    return pd.DataFrame({plan.name: plan.apply(table[plan.name]) for plan in plans})


def with_columns(table: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """The table with text for its column names, among which `names` must be."""
    table = table.rename(columns=str)
    if table.columns.has_duplicates:
        twice = table.columns[table.columns.duplicated()].unique()
        raise ValueError(f"More than one column is called {listed(twice)}. Rename them first.")
    if absent := [name for name in names if name not in table]:
        guess = did_you_mean(absent[0], [name for name in table if name not in names])
        where = table.attrs.get("file", "the table")
        columns = f"{guess} Its columns are {listed(table.columns)}.".strip()
        raise ValueError(f"There is no column {listed(absent)} in {where}. {columns}")
    return table


def usable_rows(table: pd.DataFrame, y: pd.Series, text: list[str], notes: list[str]) -> pd.Series:
    """`y` without the rows that copy earlier ones, and without classes too small to test."""
    if (copied := copied_rows(table, y, text)).any():
        notes.append(
            f"Left out {count(copied.sum(), 'row')} repeating an earlier row. Otherwise the "
            "model would be tested on rows that it had learnt from."
        )
    sizes = y[~copied].value_counts()
    rare = sizes[sizes < SMALLEST_CLASS]
    if len(sizes) - len(rare) < 2 or rare.sum() > sizes.sum() / 2:
        others = [name for name in table if name != y.name and 2 <= table[name].nunique() <= 10]
        raise ValueError(
            f"{y.name!r} cannot be the label: it has {count(len(sizes), 'value')} in "
            f"{count(sizes.sum(), 'row')}. We need two classes or more, and most rows in classes "
            f"of at least {SMALLEST_CLASS} rows."
            + (f" You could try {listed(others)}." if others else "")
        )
    if len(rare):
        notes.append(
            f"Left out {count(rare.sum(), 'row')} labelled {listed(rare.index)}: a class needs "
            f"{SMALLEST_CLASS} rows to be both learnt and tested."
        )
    return y[~copied & ~y.isin(rare.index)]


def cautions(X: pd.DataFrame, y: pd.Series) -> Iterator[str]:
    if telling := [name for name in X if gives_away(X[name], y)]:
        yield (
            f"Check {listed(telling)}: one such column alone gives away the label. If it was "
            "worked out from the label, or is known only afterwards, leave it out."
        )
    if (repeats := X.join(y).duplicated().sum()) > len(y) / 20:
        yield (
            f"Kept {count(repeats, 'row')} repeating an earlier row, since with these columns "
            "that can be chance. If they are copies, drop them: copies raise the score."
        )
    sizes = y.value_counts()
    yield (
        f"That leaves {count(len(y), 'row')} in {len(sizes)} classes, and "
        f"{count(X.shape[1], 'feature')}. Always answering {str(sizes.idxmax())!r} would be right "
        f"for {sizes.max() / len(y):.0%} of them: that is the score to beat."
    )
    if len(y) < 100:
        yield f"With only {len(y)} rows, any score is rough: much of it is luck."
