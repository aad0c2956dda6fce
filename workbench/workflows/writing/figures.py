"""Writing a figure where the user says."""

from pathlib import Path

from workbench.formats.figures import Charts, figure_bytes, figure_kind
from workbench.workflows.writing.outputs import check_output, writing_output


def write_figure(charts: Charts, path: Path) -> Path | None:
    """Write SVG, PDF, PNG or CSV, by the name's ending. Returns the copy kept of a file it replaced."""
    kind = figure_kind(path)
    with writing_output(path) as output:
        output.file.write(figure_bytes(charts, kind))
    return output.kept


def check_figure(path: Path | None) -> None:
    """Refuse now what would fail after a long job. None is no figure."""
    if path:
        figure_kind(path)
        check_output(path)
