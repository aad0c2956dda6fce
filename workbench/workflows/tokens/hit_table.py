"""The hits of a search as a table."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from workbench.corpus.search import COLUMNS, Hits
from workbench.formats.tables.cells import byte_order_mark
from workbench.formats.tables.workbook import check_row_count
from workbench.workflows.writing.outputs import writing_output
from workbench.workflows.writing.tables import check_table, csv_line, is_workbook, write_rows

_ROWS_AT_ONCE = 20_000


def hit_columns(hits: Hits) -> dict[str, list[Any]]:
    """The table of hits, with each speaker's metadata at the end."""
    columns = {name: hits.column(name).tolist() for name in COLUMNS}
    settings = hits.index.settings
    for field in settings.metadata_fields:
        columns[f"speaker_{field}"] = [
            settings.metadata_of(each).get(field, "") for each in columns["speaker"]
        ]
    return columns


def table_of_hits(hits: Hits) -> Iterator[bytes]:
    """As CSV, without a byte-order mark, in parts."""
    for first in range(0, max(len(hits), 1), _ROWS_AT_ONCE):
        columns = hit_columns(hits.taking(slice(first, first + _ROWS_AT_ONCE)))
        rows = [*([] if first else [columns]), *zip(*columns.values(), strict=True)]
        yield "".join(csv_line(row) + "\n" for row in rows).encode()


def export_hits(hits: Hits, path: Path) -> Path | None:
    """Returns where the file that it replaced was kept, if there was one."""
    if is_workbook(path):
        check_row_count(path, len(hits))
        columns = hit_columns(hits)
        return write_rows(path, "Hits", list(columns), list(zip(*columns.values(), strict=True)))
    check_table(path)
    with writing_output(path) as output:
        parts = list(table_of_hits(hits))
        output.file.writelines([byte_order_mark(part.decode() for part in parts), *parts])
    return output.kept
