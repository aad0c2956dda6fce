"""Writing pages of the atlas as figures and tables."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from workbench.core.errors import FileError, PhonotopeError, Problem
from workbench.core.progress import Progress
from workbench.workflows.atlas.page import Measurement, Page, Side
from workbench.workflows.atlas.survey import Survey
from workbench.workflows.compute import Compute
from workbench.workflows.writing.figures import write_figure


class Written(NamedTuple):
    path: Path
    kept: Path | None
    """Where the file that it replaced was kept."""
    remarks: list[str]


def write_atlas(
    surveys: Sequence[Survey],
    pages: Sequence[Page],
    folder: Path,
    kinds: Sequence[str],
    compute: Compute,
    progress: Progress,
) -> Iterator[Written]:
    """A file for each page and each ending in `kinds`. A page with nothing to show is reported."""
    measured: dict[Measurement | None, list[Any]] = {None: [None] * len(surveys)}
    slow_parts = {page.measurement for page in pages}
    progress.expect(len(pages) + len(surveys) * sum(each.stages for each in slow_parts if each))
    for page in pages:
        if (measurement := page.measurement) and measurement not in measured:
            measured[measurement] = [measurement.take(survey, compute, progress) for survey in surveys]
        progress.begin(f"Drawing '{page.title}'", 0)
        try:
            plates = page.draw(list(map(Side, surveys, measured[measurement])), progress)
        except FileError:
            raise
        except PhonotopeError as error:
            progress.report(Problem(surveys[0].folder, f"the page '{page.name}' was left out. {error}"))
            continue
        remarks = [f"{plate.chart.title}. {plate.remark}" for plate in plates]
        for kind in kinds:
            path = folder / f"{page.name}{kind}"
            yield Written(path, write_figure([plate.chart for plate in plates], path), remarks)
            remarks = []
