"""Charts as figures fit for a paper, and as tables of their data."""

import io
import threading
import warnings
from collections.abc import Sequence
from pathlib import Path

from workbench.core.charts import Chart
from workbench.core.errors import FileError
from workbench.formats.figures.data import chart_table

FIGURE_KINDS = {
    ".pdf": "PDF figure",
    ".svg": "SVG figure",
    ".png": "PNG picture at 300 dpi",
    ".csv": "CSV table of the data",
}

Charts = Chart | Sequence[Chart]
"""Several charts make one figure, side by side."""

# Matplotlib's settings and fonts are shared by all threads.
_DRAWING = threading.Lock()
_WITHOUT_DATE = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}, ".png": {}}


def figure_kind(path: Path) -> str:
    if (suffix := path.suffix.lower()) not in FIGURE_KINDS:
        raise FileError(path, f"the name of a figure must end in one of {', '.join(FIGURE_KINDS)}")
    return suffix


def figure_bytes(charts: Charts, kind: str, size_inches: tuple[float, float] | None = None) -> bytes:
    """The file of one of `FIGURE_KINDS`. The same charts always give the same bytes."""
    panels = [charts] if isinstance(charts, Chart) else charts
    if kind == ".csv":
        return chart_table(panels)
    import matplotlib.style

    from workbench.formats.figures.drawing import draw_figure, paper_style

    file = io.BytesIO()
    with _DRAWING, matplotlib.style.context(["default", paper_style()]), warnings.catch_warnings():
        # A letter of a script that the fonts lack is drawn as a box, which tells the user as much.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        draw_figure(panels, size_inches).savefig(file, format=kind[1:], dpi=300, metadata=_WITHOUT_DATE[kind])
    return file.getvalue()
