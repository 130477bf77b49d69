"""Parse the rows with pandas, and decide what each column holds: numbers, booleans or text."""

import csv
import re
import warnings
from collections.abc import Collection
from io import BytesIO
from statistics import mode

import pandas as pd

from nbhelpers.own_data.files import CELL_END, ROW_END
from nbhelpers.own_data.layout import Rows
from nbhelpers.own_data.numbers import MOST_DIGITS, are_codes, plain_number, shown_mark

BOOLEANS = {"true": True, "false": False}


class Marks:
    """What a file shows of its decimal mark. `samples` holds some values of each column."""

    def __init__(self, given: str | None, separator: str, samples: list[list[str]]) -> None:
        self.given, self.usual = given, given or ("," if separator == ";" else ".")
        shown = {self.shown(sample[:20]) for sample in samples} - {""}
        self.commonest = given or (min(shown) if len(shown) == 1 else self.usual)
        # The marks that are read in the usual way without asking. Other columns can confirm that
        # way or put it in doubt, but never bring in another.
        self.trusted = ".," if shown == {self.usual} else ""
        if not shown and separator in ",;":
            self.trusted = self.usual

    def shown(self, values: list[str]) -> str:
        return shown_mark(map(plain_number, values)) if self.may_be_numbers(values) else ""

    def may_be_numbers(self, values: list[str]) -> bool:
        """Not if few are numbers, or if they are codes, or choices such as (1) or 1,3."""
        if 5 * sum(map(bool, map(plain_number, values[:50]))) < len(values[:50]):
            return False
        lists = (value.split(",") for value in values)
        rising = all(each == sorted(set(each) & set("123456789")) for each in lists)
        are_ticks = rising and self.usual == "." and "," in "".join(values)
        return not (are_ticks or are_codes(values) or all(re.match(r"\(\d", v) for v in values))

    def decimal(self, values: list[str]) -> str | None:
        """The decimal mark of a column, or None if 1,234 in it could be read in both ways."""
        if mark := self.given or self.shown(values):
            return mark
        digits = [number.digits.lstrip("-") for number in map(plain_number, values) if number]
        written = set(".,") & set("".join(digits)) or {self.usual}
        # Whoever writes 900 with no decimals would not write 52.5 as 52.500.
        padded = any(self.usual in each and each.endswith("0") for each in digits)
        is_odd = padded and any(each.isdecimal() and len(each) > 1 for each in digits)
        return self.usual if written <= set(self.trusted) and not is_odd else None


def typed_table(
    rows: Rows, header: list[str], decimal: str | None, missing: set[str], text: Collection[str]
) -> pd.DataFrame:
    """The rows as a table indexed by row number. Its `attrs` say how numbers were written."""
    spread = map(rows.cells, rows.text.index[:: len(rows.text) // 100 + 1])
    samples = [sorted(set(column) - missing) for column in zip(*spread, strict=True)]
    marks = Marks(decimal, rows.separator, samples)
    content = ROW_END.join(rows.text.tolist()).encode()

    def parse(**options: object) -> dict[int, pd.Series]:
        options |= {"sep": CELL_END, "lineterminator": ROW_END, "quoting": csv.QUOTE_NONE}
        options |= {"na_values": missing, "keep_default_na": False, "skipinitialspace": True}
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = pd.read_csv(BytesIO(content), header=None, skip_blank_lines=False, **options)
        return dict(table.set_axis(rows.text.index).items())

    cells = parse(decimal=marks.commonest)
    # A margin, with no name and no value, is not a column and takes no number.
    used = [j for j, name in enumerate(header) if name or cells[j].notna().any()]
    names = dict(zip(used, column_names([header[j] for j in used]), strict=True))
    if unknown := [name for name in text if name not in names.values()]:
        raise ValueError(f"text= names {unknown}, but the columns are {[*names.values()]}.")
    # pandas is quick but trusting. A column that it may have changed is read again, as text.
    if again := [j for j in used if names[j] in text or not is_safe(cells[j], samples[j], marks)]:
        cells |= parse(dtype=object, usecols=again)

    columns, signs = {name: cells[j].rename(name) for j, name in names.items()}, {}
    for name, column in columns.items():
        if column.dtype.kind == "O":
            words = {cell: cell.strip() for cell in column.unique() if isinstance(cell, str)}
            words = {cell: word for cell, word in words.items() if word not in missing}
            values = list(dict.fromkeys(words.values()))
            if name in text:
                columns[name] = column.map(words).astype("category")
            else:
                columns[name], signs[name] = typed(column.map(words), values, marks, rows)
    table = pd.DataFrame(columns, copy=False)
    table.attrs = {"decimal": marks.commonest, "signs": {n: s for n, s in signs.items() if s}}
    return table


def column_names(header: list[str]) -> list[str]:
    """Names that all differ: a gap becomes "column 3", and a second "age" becomes "age (2)"."""
    names = pd.Series([" ".join(name.split()) or f"column {k}" for k, name in enumerate(header, 1)])
    while names.duplicated().any():
        numbers = names.groupby(names).cumcount() + 1
        names = names.where(numbers == 1, names + numbers.map(" ({})".format))
    return names.tolist()


def is_safe(column: pd.Series, sample: list[str], marks: Marks) -> bool:
    """Whether what pandas made of a column surely says what its cells said."""
    if column.dtype.kind not in "if":
        return pd.api.types.infer_dtype(column) == "string"
    if not (column.abs().max() < 10**MOST_DIGITS and marks.may_be_numbers(sample)):
        return False
    lengths = set(map(len, sample))
    if len(lengths) == 1 and sample[0].isdecimal() and column.min() < 10 ** (min(lengths) - 1) > 1:
        return False  # a shorter number among these may have lost its leading zeros
    return column.dtype.kind == "i" or marks.decimal(sample) == marks.commonest


def typed(cells: pd.Series, values: list[str], marks: Marks, rows: Rows) -> tuple[pd.Series, str]:
    """A column of these `values` with its type, and the sign, such as %, that its numbers lose."""
    if values and all(value.lower() in BOOLEANS for value in values):
        return cells.str.lower().map(BOOLEANS).astype("boolean"), ""
    if not marks.may_be_numbers(values):
        return cells, ""
    numbers = {value: number for value in values if (number := plain_number(value))}
    sign, decimal = mode(number.unit for number in numbers.values()), marks.decimal(values)
    fits = {v for v, n in numbers.items() if n.unit == sign and (decimal or "") in n.marks}
    if strays := [value for value in values if value not in fits]:
        report_strays(cells, strays, rows)
        return cells, ""
    if not decimal and (doubtful := [n.digits for n in numbers.values() if {*".,"} & {*n.digits}]):
        raise ValueError(
            f"the mark in {doubtful[0]!r}, in column {cells.name!r}, may be a decimal mark or may "
            "separate thousands. Say which mark is the decimal one: decimal='.' or decimal=','."
        )
    return cells.map({value: n.value(decimal or ".") for value, n in numbers.items()}), sign


def report_strays(cells: pd.Series, strays: list[str], rows: Rows) -> None:
    """Raise if this is a column of numbers with words astray in it, and not one of categories."""
    found = cells[cells.isin(strays)]
    # Neither "2, 3, 4, more" nor ticket codes such as "3101, PC 17599, A/5 21171" are numbers.
    are_rare = len(found) <= min(cells.count() / 2, max(2, cells.count() / 20))
    if are_rare or (len(strays) <= 5 and cells.nunique() - len(strays) > 10):
        others = f" ({len(found)} such cells in all)" if len(found) > 1 else ""
        raise ValueError(
            f"column {cells.name!r} holds numbers, but row {found.index[0]} has {found.iloc[0]!r}"
            f"{others}. Correct the file, or pass missing={strays[:20]} if that means a missing "
            f"value, {rows.skipping(found.index[:10])} to leave such rows out, or "
            f"text=[{cells.name!r}] if the column holds categories."
        )
