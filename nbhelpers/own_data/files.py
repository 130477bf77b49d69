"""From a text file or a workbook to lines that all have one form, whatever the file's was."""

import csv
import re
import unicodedata
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import charset_normalizer
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from nbhelpers.own_data.numbers import plain_number

# ASCII's own marks between cells and between rows. No cell holds them, so none needs quotes.
CELL_END, ROW_END = "\x1f", "\x1e"
MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES = 50, 250
MAX_CELLS, MAX_COLUMNS = 10_000_000, 20_000
WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
UNICODE = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
CODE_PAGES = ["cp1252", "cp932", "gb18030"]  # that Excel uses in the West, in Japan and in China
WORD_BEYOND_ASCII = re.compile(r"(?<!\w)\w*?[^\0-~]\w{0,9}")
SEPARATORS = "\t;,|"  # in order of preference: a semicolon file is often full of commas too
# A cell of a table that is lined up with spaces: one word, or words with single spaces between.
SPACED_CELLS = [re.compile(r'"[^"]*"|\S+'), re.compile(r'"[^"]*"|\S+(?: \S+)*')]
SMALLER = "Save a part of the table and read that."


def check_size(n_cells: int, n_columns: int) -> None:
    if n_cells > MAX_CELLS or n_columns > MAX_COLUMNS:
        limit = f"{MAX_CELLS:,} cells or {MAX_COLUMNS:,} columns"
        raise ValueError(f"the table is over the limit of {limit}. {SMALLER}")


def tidy(text: str) -> str:
    """The text with one spelling for each accent, and without marks that nobody can see."""
    for mark in ("\0", "\ufeff", CELL_END, ROW_END):
        text = text.replace(mark, "")
    return unicodedata.normalize("NFC", text)


def decode(raw: bytes, encoding: str | None) -> str:
    if encoding is not None:
        try:
            return only_text(raw.decode(encoding))
        except (LookupError, UnicodeError) as error:
            raise ValueError(f"encoding={encoding!r} does not fit this file: {error}") from None
    found = charset_normalizer.from_bytes(raw, cp_isolation=UNICODE + CODE_PAGES, threshold=1)
    # Bytes are rarely valid UTF-8 by chance, yet a short file's "€" may score better as Chinese.
    best = next((each for each in found if each.encoding == "utf_8" and 0 not in raw), found.best())
    text = only_text(None if best is None else str(best))
    if best and best.encoding in CODE_PAGES and (word := WORD_BEYOND_ASCII.search(text)):
        warnings.warn(
            f"The file does not name its encoding. We took {best.encoding!r}, which gives "
            f"{word[0]!r}. If that looks wrong, pass encoding= with another of {CODE_PAGES}.",
            stacklevel=3,
        )
    return text


def only_text(text: str | None) -> str:
    if text is None or re.search("^%PDF|[\1-\7]", text[:5000]):
        raise ValueError(
            "this is not text in an encoding that we know. Save it as CSV UTF-8 or give it its "
            "right ending, such as .xlsx, or name the encoding, such as encoding='cp1250'."
        )
    return text


def text_lines(content: str, separator: str | None, quotes: bool | None) -> tuple[list[str], str]:
    """The lines with CELL_END between their cells, and the separator that the file had there."""
    content = tidy(content).replace("\r\n", "\n").replace("\r", "\n")
    if declared := re.match(r'"?sep=(.)"?[^\S\n]*(?=\n)', content):  # Excel's convention
        separator, content = separator or declared[1], content[declared.end() :]
    sample = [line for line in content.split("\n", 500)[:500] if line.strip()]
    separator = separator or find_separator(sample)
    if len(separator) != 1:
        raise ValueError(f"separator must be one character, not {separator!r}.")
    if separator == " ":
        even = {cell: commonest(map(len, map(cell.findall, sample))) for cell in SPACED_CELLS}
        cell = max(even, key=even.__getitem__)
        check_size(content.count("\n") * even[cell][1], 0)  # before the slow work
        rows = map(cell.findall, content.split("\n"))
        return [CELL_END.join(word.strip('"') for word in row) for row in rows], ","
    if quotes is False or '"' not in content:
        check_size(content.count(separator), 0)
        return content.replace(separator, CELL_END).split("\n"), separator
    return unquoted(content.split("\n"), separator, trusted=bool(quotes)), separator


def commonest(widths: Iterable[int]) -> tuple[int, int]:
    """How many lines share the commonest width of two cells or more, and that width."""
    return max(((n, width) for width, n in Counter(widths).items() if width > 1), default=(0, 1))


def find_separator(sample: list[str]) -> str:
    """The character that cuts the most lines into one and the same number of cells."""
    bare = [re.sub('"[^"]*"', "q", line).strip(" ") for line in sample]
    even = {mark: commonest(line.count(mark) + 1 for line in bare) for mark in SEPARATORS}
    best = max(SEPARATORS, key=lambda mark: even[mark][0])
    n_lines, width = max(commonest(map(len, map(cell.findall, bare))) for cell in SPACED_CELLS)
    # Spaces also stand between words, so it takes more than one even space to make columns.
    lined_up = sum("  " in line for line in bare) > len(bare) / 2
    words = " ".join(bare).split()[:200]
    numeric = sum(bool(plain_number(word)) for word in words) > len(words) / 2
    if even[best][0] > len(bare) / 2:
        spaced = best == "\t" and lined_up and n_lines >= even[best][0] and width > even[best][1]
    else:
        spaced = n_lines > 0.7 * len(bare) and (lined_up or numeric or width > 2)
    is_one_column = 2 * sum(best in line for line in bare) < len(bare)
    return " " if spaced else "," if is_one_column else best


def unquoted(lines: list[str], separator: str, trusted: bool) -> list[str]:
    """The lines without their quotation marks. A row of several lines stands on its first."""
    dialect: dict = {"delimiter": separator, "skipinitialspace": True}
    reader, start = csv.reader(lines, **dialect), 0
    try:
        for cells in reader:
            if (end := reader.line_num) > start + 1:
                cells = next(csv.reader(["\n".join(lines[start:end])], strict=True, **dialect))
                widths = {line.count(separator) + 1 for line in lines[start:end] if line}
                if not trusted and widths == {len(cells)}:
                    raise csv.Error("each line is a whole row by itself")
                lines[start:end] = [""] * (end - start)
            lines[start], start = CELL_END.join(cells), end
    except csv.Error:
        raise ValueError(
            f"row {start + 1} has a quotation mark that would swallow the rows below it, or a cell "
            "of enormous length. Remove it, or pass quotes=False to read quotation marks as "
            "ordinary characters, or quotes=True if the cell really holds several lines."
        ) from None
    return lines


def workbook_lines(path: Path, sheet: str | None, decimal: str) -> list[str]:
    """The rows of one sheet with CELL_END between their cells, and numbers spelt with `decimal`."""

    def spelt(value: object) -> str:
        is_number = isinstance(value, float)
        return (
            repr(value).removesuffix(".0").replace(".", decimal) if is_number else tidy(f"{value}")
        )

    try:
        if zipfile.is_zipfile(path):
            check_archive(path)
        # Calamine warns of a default for merged cells, which we do not use.
        quiet = warnings.catch_warnings(action="ignore", category=DeprecationWarning)
        with quiet, CalamineWorkbook.from_path(path) as book:
            grid = choose_sheet(book, sheet)
            check_size(grid.height * grid.width, grid.width)
            above = [""] * (grid.start[0] if grid.start else 0)
            return above + [CELL_END.join(map(spelt, row)) for row in grid.to_python()]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ValueError(
            f"this is damaged, locked or not a workbook ({error}). Open it in a spreadsheet "
            "program and save it again as .xlsx or .csv, with no password."
        ) from None


def choose_sheet(book: CalamineWorkbook, name: str | None) -> CalamineSheet:
    """The sheet of that name, or else the only visible one that holds a table."""
    if name in book.sheet_names:
        return book.get_sheet_by_name(str(name))
    shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    sheets = [book.get_sheet_by_name(title) for title in shown]
    tables = [sheet for sheet in sheets if min(sheet.height, sheet.width) > 1] or sheets[:1]
    if name is not None or len(tables) != 1:
        options = " or ".join(f"sheet={title!r}" for title in book.sheet_names)
        raise ValueError(f"say which sheet to read: {options}.")
    return tables[0]


def check_archive(path: Path) -> None:
    """Refuse a small workbook that is huge when opened: it would take the kernel down."""
    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 1e6:
            raise ValueError(f"it unpacks to over {MAX_UNPACKED_MEGABYTES} MB. {SMALLER}")
        for name in archive.namelist():
            part = archive.read(name)  # which tests its checksum, as calamine does not always
            corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', part[:4096])
            # Empty cells with a format count here too, so only the far-fetched is refused.
            if corner and 26 ** (len(corner[1]) - 1) * int(corner[2]) > 5 * MAX_CELLS:
                raise ValueError(
                    f"a sheet reaches to cell {(corner[1] + corner[2]).decode()}, over the limit "
                    f"of {MAX_CELLS:,} cells. Copy the table itself into a new workbook."
                )
