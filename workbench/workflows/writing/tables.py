"""Writing rows of text and numbers as CSV or for Excel."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from workbench.core.errors import FileError
from workbench.formats.tables.cells import byte_order_mark, is_formula, text_cell
from workbench.formats.tables.workbook import WORKBOOK_SUFFIX, Cell, Sheet, check_row_count, write_workbook
from workbench.workflows.writing.outputs import check_output, writing_output

_OTHER_SPREADSHEETS = (".xls", ".xlsm", ".xlsb", ".ods", ".numbers")


def write_rows(path: Path, title: str, columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> Path | None:
    """In the form that the name asks for. Returns where a file that it replaced was kept."""
    check_table(path)
    with writing_output(path) as output:
        if is_workbook(path):
            check_row_count(path, len(rows))
            write_workbook(output.file, path, [Sheet(title, columns, rows)])
        else:
            text = "".join(csv_line(row) + "\n" for row in (columns, *rows))
            output.file.write(byte_order_mark([text]) + text.encode(errors="replace"))
    return output.kept


def csv_line(row: Iterable[Cell]) -> str:
    return ",".join(map(_csv_cell, row))


def unguarded(cell: str) -> str:
    """Without the apostrophe that kept a spreadsheet from running it."""
    return cell[1:] if cell.startswith("'") and is_formula(cell[1:]) else cell


def _csv_cell(cell: Cell) -> str:
    if cell is None:
        return ""
    return text_cell(cell) if isinstance(cell, str) else str(cell)


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() == WORKBOOK_SUFFIX


def record_path(table: Path) -> Path:
    """Beside a CSV file and not in it, where it would trip a plain `read.csv`."""
    return table.with_name(f"{table.name}.settings.json")


def check_table(path: Path) -> None:
    """Refuse now what would fail after a long job."""
    check_output(path)
    if path.suffix.lower() in _OTHER_SPREADSHEETS:
        raise FileError(path, "a table is written as .csv or .xlsx; choose one of those endings")
    if not is_workbook(path):
        check_output(record_path(path))
