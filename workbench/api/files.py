"""Calls on single sounds and annotations."""

from typing import Any

import pandas as pd

from workbench.analyses.periodicity.settings import track_settings
from workbench.analyses.shapes.shape import Homology
from workbench.api.calling import Location, as_path, reporting
from workbench.workflows import tracking
from workbench.workflows.comparing.agreement import DEFAULT_TOLERANCE_MS
from workbench.workflows.comparing.listing import COLUMNS, cells
from workbench.workflows.comparing.tiers import Sides, compare_tiers
from workbench.workflows.shapes.stretches import shape_of_stretch, stretch_of
from workbench.workflows.tokens.task_files import open_task


def barcode(
    sound: Location,
    start_s: float = 0,
    end_s: float | None = None,
    *,
    field: int = 2,
    h2: bool = False,
    **embedding: int,
) -> pd.DataFrame:
    """One row for each bar of a stretch. `dimension`, `delay` and `skip` replace the automatic ones."""
    stretch = stretch_of(as_path(sound), start_s, end_s, None)
    shape = shape_of_stretch(stretch, Homology(field, h2), **embedding)
    rows = [(degree, *bar) for degree, bars in enumerate(shape.bars) for bar in bars.tolist()]
    return pd.DataFrame(rows, columns=["degree", "birth", "death"])


def track(file: Location, preset: str | None = None, **options: Any) -> pd.DataFrame:
    """The table of `phonotope track`, with such options as `score`, `threshold` and `rate_hz`."""
    path = as_path(file)
    settings = track_settings(preset or tracking.usual_preset(path), **options)
    with reporting() as progress:
        curve = tracking.track_file(path, settings, progress)
    times_s = curve.times_s(slice(0, len(curve.values)))
    return pd.DataFrame({"time_s": times_s, "periodicity": curve.values, "voiced": curve.marks(settings)})


def compare(
    first: Location,
    second: Location | None = None,
    *,
    tier: str | None = None,
    second_tier: str | None = None,
    task: Location | None = None,
    tolerance_ms: float = DEFAULT_TOLERANCE_MS,
) -> pd.DataFrame:
    """One row for each disagreement of two tiers, files or folders. `.attrs` has kappa and the rest."""
    chosen = None if task is None else open_task(str(as_path(task)))
    with reporting() as progress:
        found = compare_tiers(
            Sides(as_path(first), as_path(second), tier, second_tier, chosen, tolerance_ms), progress
        )
    frame = pd.DataFrame(map(cells, found.disagreements), columns=list(COLUMNS))
    frame.attrs = found.to_json()
    return frame
