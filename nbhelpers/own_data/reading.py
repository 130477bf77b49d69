"""Read a table as people really save one: the file's cells, then its header, then its types."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from nbhelpers.own_data import files
from nbhelpers.own_data.columns import typed_table
from nbhelpers.own_data.layout import MISSING, Rows, find_header, take_header
from nbhelpers.own_data.totals import only_data
from nbhelpers.own_data.wording import did_you_mean


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    quotes: bool | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    skip_rows: Collection[int] = (),
    missing: Collection[str] = (),
    text: Collection[str] = (),
    totals: bool = True,
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel file. The path is enough, unless a `ValueError` asks for more.

    Parameters
    ----------
    sheet, encoding, separator, decimal : str
        Such as "2024", "cp1252", ";" and ",". A separator of " " is any run of spaces.
    quotes : bool
        True if quotation marks enclose cells, False if they are characters like any other.
    header_row : int
        The row of column names, counting from 1 as the file does; 0 if there is none.
    skip_rows : list of int
        Rows to leave out, counted in the same way.
    missing : list of str
        Words that mean "missing", besides the usual ones such as "NA" and "?".
    text : list of str
        Columns to read as categories, whatever they hold.
    totals : bool
        False if rows that look like totals or footnotes are data.

    Returns
    -------
    DataFrame of shape (rows, columns)
        Each column holds numbers, booleans or text. Dates stay text. `attrs` tells `prepare` the
        file's name, its decimal mark, and the signs such as % that were dropped.
    """
    path = Path(path).expanduser()
    missing, text = ([words] if isinstance(words, str) else words for words in (missing, text))
    try:
        if decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
        check_file(path)
        if path.suffix.lower() in files.WORKBOOKS:
            rows = Rows(files.workbook_lines(path, sheet, decimal or "."), ",", skip_rows)
        else:
            content = files.decode(path.read_bytes(), encoding)
            rows = Rows(*files.text_lines(content, separator, quotes), skip_rows)
            del content  # the rows hold it all again
        header = take_header(rows, find_header(rows) if header_row is None else header_row)
        table = typed_table(rows, header, decimal, MISSING | set(map(str, missing)), text)
        table = only_data(table, rows) if totals else table
    except OSError as error:
        raise ValueError(f"{path.name}: the file cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None
    # A gap forces a wider type, and the only gap may have been in a total that is now gone.
    floats, truths = table.select_dtypes(float).items(), table.select_dtypes("boolean").items()
    types = {name: "int64" for name, x in floats if x.round().eq(x).all() and x.abs().max() < 2**53}
    types |= {name: "bool" for name, x in truths if not x.hasnans}
    table.attrs["file"] = path.name
    return table.astype(types).reset_index(drop=True)


def check_file(path: Path) -> None:
    if path.is_dir():
        raise ValueError(f"there is a folder, not a file, at {path.absolute()}")
    if not path.is_file():
        folder = next(parent for parent in path.absolute().parents if parent.is_dir())
        wanted = path.absolute().relative_to(folder).parts[0]
        guess = did_you_mean(wanted, [entry.name for entry in folder.iterdir()])
        raise ValueError(f"there is no file at {path.absolute()}. {guess}".strip())
    if path.stat().st_size == 0:
        raise ValueError("the file is empty.")
    if path.stat().st_size > files.MAX_MEGABYTES * 1e6:
        raise ValueError(f"the file is over the limit of {files.MAX_MEGABYTES} MB. {files.SMALLER}")
