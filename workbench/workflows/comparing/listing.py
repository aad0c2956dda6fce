"""The disagreements as a table."""

from collections.abc import Sequence
from pathlib import Path

from workbench.workflows.comparing.agreement import Disagreement
from workbench.workflows.writing.tables import write_rows

COLUMNS = (
    *("file", "tier", "disagreement"),
    *("first_label", "first_start_s", "first_end_s"),
    *("second_label", "second_start_s", "second_end_s"),
    *("start_shift_ms", "end_shift_ms"),
)


def cells(disagreement: Disagreement) -> list[str | float | None]:
    """One for each of `COLUMNS`."""
    source, kind, *items = disagreement
    sides = [(item.label, item.start, item.end) if item else (None,) * 3 for item in items]
    return [source.name, source.tier, kind, *sides[0], *sides[1], *(disagreement.shifts_ms or (None, None))]


def export_disagreements(disagreements: Sequence[Disagreement], path: Path) -> Path | None:
    """As CSV or a workbook. Returns where the file that it replaced was kept, if there was one."""
    return write_rows(path, "Disagreements", COLUMNS, list(map(cells, disagreements)))
