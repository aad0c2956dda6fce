"""Reading tables as Excel, R and people save them."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from workbench.core.errors import FileError
from workbench.formats.drafts import Unreadable
from workbench.formats.text import read_text

FILE_COLUMNS = ("file", "filename", "file name", "path", "file path", "recording", "audio", "sound", "wav")

_DELIMITERS = ",;\t|"
_MAX_TITLE_ROWS = 20
_SPREADSHEET_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Table(NamedTuple):
    columns: list[str]
    """As the file spells them."""
    rows: list[Row]
    """Those with something in them."""

    def cells(self, row: Row) -> list[str]:
        """One for each column."""
        if any(cell.strip() for cell in row.cells[len(self.columns) :]):
            raise Unreadable(f"it has {len(row.cells)} cells, but the header has {len(self.columns)}")
        return row.cells + [""] * (len(self.columns) - len(row.cells))


HeaderTest = Callable[[list[str]], bool]


def column_key(name: str) -> str:
    """ "Start (s)", "start_s" and R's "Start..s." name the same column."""
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))


def find_column(columns: list[str], *keys: str) -> int | None:
    """The place of the first of these names that the table has."""
    own = [column_key(name) for name in columns]
    return next((own.index(key) for key in keys if key in own), None)


def find_header(text: str, is_header: HeaderTest) -> tuple[str, Row] | None:
    """The delimiter and the header, which may lie below a title."""
    for delimiter in _DELIMITERS:
        with suppress(csv.Error):
            for row in islice(_rows(text, delimiter, strict=False), _MAX_TITLE_ROWS):
                if is_header(row.cells):
                    return delimiter, row
    return None


def read_table(path: Path, is_header: HeaderTest, wanted: str) -> Table:
    """`wanted` says what a header needs, for the message if there is none."""
    if path.suffix.lower() in _SPREADSHEET_SUFFIXES:
        raise FileError(path, "this is a workbook; save its sheet as CSV UTF-8, and use that file")
    text = read_text(path)
    if not (found := find_header(text, is_header)):
        first_line = re.split(r"[\r\n]", text.strip()[:200])[0]
        raise FileError(path, f"no row names {wanted}; the table begins: {first_line}")
    delimiter, header = found
    is_spaced = all(name.startswith(" ") for name in header.cells[1:])
    rows = [Row(0, [])]
    try:
        for row in _rows(text, delimiter, strict=True, spaced=is_spaced):
            rows.append(row)
    except csv.Error as error:
        cause = f"a quotation mark is unpaired or a cell too long in the row after line {rows[-1].line}"
        raise FileError(path, f"{cause} ({error})") from error
    rows = [row for row in rows if row.line > header.line and row.cells != header.cells]
    columns = [name.strip() for name in header.cells]
    return Table([""] * _has_row_names(columns, rows) + columns, rows)


def _rows(text: str, delimiter: str, *, strict: bool, spaced: bool = False) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, strict=strict, skipinitialspace=spaced
    )
    line = 1
    for cells in reader:
        if any(cell.strip() for cell in cells):
            yield Row(line, cells)
        line = reader.line_num + 1


def _has_row_names(columns: list[str], rows: list[Row]) -> bool:
    """R's write.table numbers the rows, and gives that column no place in the header."""
    is_longer = all(len(row.cells) == len(columns) + 1 and row.cells[0].isdecimal() for row in rows)
    return is_longer and any(row.cells[-1] for row in rows)
