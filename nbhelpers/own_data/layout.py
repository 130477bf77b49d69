"""Find the table among the rows: below any title, and under its column names."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice, pairwise, repeat, zip_longest

import numpy as np
import pandas as pd

from nbhelpers.naive_bayes.text import TOKEN
from nbhelpers.own_data.files import CELL_END, check_size
from nbhelpers.own_data.numbers import plain_number
from nbhelpers.own_data.wording import listed

MISSING = {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"}
MISSING |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}


class Rows:
    """The lines that are neither blank nor skipped, numbered from 1 as their owner sees them."""

    def __init__(self, lines: list[str], separator: str, skipped: Collection[int]) -> None:
        text = pd.Series(lines, range(1, len(lines) + 1), dtype=object)
        is_filled = np.fromiter(map(str.strip, lines), bool)
        self.text = text[is_filled & ~text.index.isin(skipped)]
        marks = map(str.count, self.text.values, repeat(CELL_END))
        self.widths = pd.Series(np.fromiter(marks, int) + 1, self.text.index)
        self.separator, self.skipped = separator, skipped
        check_size(self.widths.sum(), self.widths.max())
        if len(self.text) < 2:
            raise ValueError("there is no table in it: it needs column names and rows of data.")

    def cells(self, number: int) -> list[str]:
        return [cell.strip() for cell in self.text[number].split(CELL_END)]

    def skipping(self, numbers: Iterable[int]) -> str:
        """The argument that skips these rows, as well as those that are skipped already."""
        return f"skip_rows={sorted({*self.skipped, *map(int, numbers)})}"


def take_header(rows: Rows, header_row: int) -> list[str]:
    """The cells of the header, one for each column. Only the data below it stays in `rows`."""
    if header_row != 0 and header_row not in rows.text:
        raise ValueError(f"header_row={header_row!r} is an empty row, or not in the file.")
    header = rows.cells(header_row) if header_row else []
    body = rows.text.loc[header_row + 1 :]
    rows.text = body = body[body != rows.text.get(header_row)]  # joined files repeat their header
    if body.empty:
        raise ValueError(f"there are no rows of data below the column names in row {header_row}.")

    widths = rows.widths[body.index]
    width = expected = max(widths.mode(), key=lambda n: n == len(header))
    odd = body.index[widths != width]
    if odd.empty and header and width != len(header):
        # Cells beyond the header are harmless only if they are empty, as after a closing separator.
        expected = len(header)
        spills = body.map(lambda line: "".join(line.split(CELL_END)[expected:]).strip() != "")
        odd = body.index[spills | any(header[width:])][:1]
    if len(odd):
        raise ValueError(
            f"row {odd[0]} has {widths[odd[0]]} cells where {expected} were expected, so its "
            f"values may be in the wrong columns. Mend it, or pass {rows.skipping(odd[:10])}. If "
            "the whole file is misread, pass separator=';' or header_row=1, as fits."
        )
    return (header + [""] * width)[:width]


def find_header(rows: Rows) -> int:
    """The number of the row that holds the column names, or 0 if the first row is plainly data."""
    sample = {number: rows.cells(number) for number in rows.text.index[:100].tolist()}
    filled = {number: {j for j, cell in enumerate(row) if cell} for number, row in sample.items()}
    use = Counter(j for columns in filled.values() for j in columns)
    busy = sorted(j for j in use if use[j] > len(sample) / 4) or [0]
    width = Counter(map(len, sample.values())).most_common(1)[0][0]
    # A title fills one cell or stops short. R and pandas leave the first column unnamed.
    numbers = [
        number
        for number, columns in filled.items()
        if len(sample[number]) >= min(width, busy[-1] + 1)
        and (len(columns) > 1 or columns.issuperset(busy[1:]))
    ] or list(sample)
    table = [sample[number] for number in numbers]
    first, (like, unlike) = numbers[0], likeness(table[0], table[1:])
    if like > unlike:
        return header_that_looks_like_data(first, table, is_top=first == min(sample))

    heads = [first]
    for at in range(1, min(len(table) - 1, 12)):
        like, unlike = likeness(table[at], table[at + 1 :])
        # Under a row with gaps, a full row may be the header even if the table is all text.
        if like or unlike < (1 if filled[heads[-1]] < filled[numbers[at]] else 2):
            break
        heads.append(numbers[at])
    *above, last = heads
    names = {number: list(filter(None, sample[number])) for number in heads}
    # Details of an export, and names for groups of columns, fill few of the cells over the header.
    # In a table with no numbers, though, they look just like a header with gaps.
    has_numbers = any(plain_number(cell) for row in table[len(heads) :] for cell in row)
    sparse = (filled[n] < filled[last] and len({*names[n]}) < len({*names[last]}) for n in above)
    if not above or (has_numbers and all(sparse)):
        return last
    # The questions of a survey are the row with the most different words.
    best = max(heads, key=lambda n: len({*re.findall(TOKEN, re.sub(r"\d", "", rows.text[n]))}))
    shown = " ".join(f"Row {n} ends with {listed(names[n][-2:])}." for n in heads)
    raise ValueError(
        f"more than one row looks like column names. {shown} To take the names from row {best}, "
        f"pass header_row={best}, {rows.skipping(n for n in heads if n != best)}. If only row "
        f"{first} is names and the rest is data, pass header_row={first} alone."
    )


def likeness(row: list[str], below: list[list[str]]) -> tuple[int, int]:
    """How far the row's cells are like the cells below them, and how far unlike.

    A word over numbers counts double. A column in which every value is different has no say.
    """
    like = unlike = 0
    columns = zip_longest(*(other for other in below if other != row), fillvalue="")
    for cell, column in islice(zip(row, columns, strict=False), 200):
        values = [value for value in column if value not in MISSING]
        # A ticked box often holds the name of its column.
        if cell in MISSING or not values or {*column} == {cell, ""}:
            continue
        if 2 * sum(bool(plain_number(value)) for value in values[-12:]) > len(values[-12:]):
            like, unlike = (like + 1, unlike) if plain_number(cell) else (like, unlike + 2)
        elif values.count(cell) > (len(values) > 5):  # once may be a second row of names
            like += 1
        else:
            unlike += len(values) > 2 and len(set(values)) <= len(values) / 2
    return like, unlike


def header_that_looks_like_data(number: int, table: list[list[str]], is_top: bool) -> int:
    """Years, or 0, 1, 2, … make good names. Other rising numbers may be names or data."""
    numbers = list(filter(plain_number, table[0]))
    whole = [int(cell) for cell in numbers if cell.isdecimal() and len(cell) < 20]
    steps = {right - left for left, right in pairwise(whole)}
    if len(numbers) == len(whole) > 2 and steps == {1}:
        return number
    years = all(1900 <= value <= 2100 for value in whole)
    rising = len(whole) == len(numbers) and min(steps, default=1) > 0 and (years or len(whole) > 2)
    is_plain = not rising if numbers else len(table) > 10
    if is_top and is_plain and likeness(table[0], table[1:])[1] <= (len(table[0]) > 4):
        return 0
    raise ValueError(
        f"row {number} looks like data, not like column names. Pass header_row=0 if the file has "
        f"no names, or header_row={number} if these are the names."
    )
