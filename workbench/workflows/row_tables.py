"""Writing rows of text and numbers as CSV or for Excel."""

from collections.abc import Sequence
from pathlib import Path

from workbench.formats.tables import byte_order_mark, text_cell
from workbench.formats.workbook import Cell, Sheet, check_row_count, write_workbook
from workbench.workflows.outputs import writing_output
from workbench.workflows.table_files import check_table, is_workbook


def write_rows(path: Path, title: str, columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> Path | None:
    """In the form that the name asks for. Returns where a file that it replaced was kept."""
    check_table(path)
    with writing_output(path) as output:
        if is_workbook(path):
            check_row_count(path, len(rows))
            write_workbook(output.file, path, [Sheet(title, columns, rows)])
        else:
            text = "".join(",".join(map(_csv_cell, row)) + "\n" for row in (columns, *rows))
            output.file.write(byte_order_mark([text]) + text.encode(errors="replace"))
    return output.kept


def _csv_cell(cell: Cell) -> str:
    if cell is None:
        return ""
    return text_cell(cell) if isinstance(cell, str) else str(cell)
