"""Excel workbooks in which text stays text: no label becomes a formula, a number, a link or a date."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, NamedTuple

from workbench.core.errors import FileError

WORKBOOK_SUFFIX = ".xlsx"
MAX_ROWS = 1_048_575
"""Excel's limit, less the heading."""
MAX_CELL_CHARACTERS = 32_767

Cell = str | float | None

_CREATED = datetime(2000, 1, 1, tzinfo=UTC)
"""Fixed, so that the same table gives the same file."""
_MIN_COLUMN_WIDTH = 10


class Sheet(NamedTuple):
    name: str
    columns: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def check_row_count(path: Path, rows: int) -> None:
    if rows > MAX_ROWS:
        raise FileError(path, f"Excel holds {MAX_ROWS:,} rows and this table has {rows:,}; write a .csv file")


def write_workbook(file: BinaryIO, path: Path, sheets: Iterable[Sheet]) -> None:
    """Rows pass through a temporary folder, so memory does not grow with them. `path` is for messages."""
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    with TemporaryDirectory(prefix="phonotope-") as scratch:
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        book.set_properties({"created": _CREATED})
        try:
            for sheet in sheets:
                _write_sheet(book, sheet, path)
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error  # The system's own complaint, such as a full disk.
        finally:
            for page in book.worksheets():
                page.row_data_fh.close()  # Windows cannot clear the folder of a job that stopped early.


def _write_sheet(book: Any, sheet: Sheet, path: Path) -> None:
    page = book.add_worksheet(sheet.name)
    # The format "@" keeps a label text even after the user has edited its cell.
    text, heading = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
    page.freeze_panes(1, 0)
    for column, name in enumerate(sheet.columns):
        page.set_column(column, column, max(len(name) + 2, _MIN_COLUMN_WIDTH))
        page.write_string(0, column, name, heading)
    for row, cells in enumerate(sheet.rows, 1):
        check_row_count(path, row)
        for column, cell in enumerate(cells):
            if cell is None or cell == "":
                continue
            if not isinstance(cell, str):
                page.write_number(row, column, cell)
            elif len(cell) > MAX_CELL_CHARACTERS:
                cause = f"a label has more than the {MAX_CELL_CHARACTERS:,} characters that Excel holds"
                raise FileError(path, f"{cause}; write a .csv file")
            elif cell.startswith("<r>") and cell.endswith("</r>"):
                # XlsxWriter would take this for markup of its own, and copy it in unescaped.
                page.write_rich_string(row, column, cell[:1], cell[1:2], cell[2:], text)
            else:
                page.write_string(row, column, cell, text)
