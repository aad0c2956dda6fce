"""The atlas, similar tokens and attention heads."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from workbench.analyses.attention.recipe import PUBLISHED
from workbench.analyses.recipes.sets import feature_set
from workbench.api.base import CorpusBase
from workbench.api.calling import Location, as_names, as_path
from workbench.core.charts import Chart
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import Value
from workbench.formats.figures.data import chart_table
from workbench.workflows.atlas.page import Page, Side
from workbench.workflows.atlas.pages import PAGES
from workbench.workflows.atlas.survey import open_survey, sources_of
from workbench.workflows.features.token_table import LEADING_COLUMNS, leading_cells
from workbench.workflows.heads import survey
from workbench.workflows.shapes.similar import USUAL_MATCHES, find_similar
from workbench.workflows.shapes.stretches import stretch_of
from workbench.workflows.writing.figures import check_figure, write_figure
from workbench.workflows.writing.tables import unguarded

_TEXT_COLUMNS = (
    *("file", "speaker", "tier", "label", "word", "previous_label", "next_label"),
    *("phone", "text", "first", "next", "First", "Next"),
)
"""They stay text even where they look like numbers, as LibriSpeech's speakers do."""


class Exploring(CorpusBase):
    def atlas(
        self,
        page: str,
        *,
        other: Location | None = None,
        label: str = "",
        speakers: str | Sequence[str] = "",
        saved: str | None = None,
        tier: str | None = None,
        ignore_diacritics: bool = False,
        figure: Location | None = None,
        **controls: Any,
    ) -> pd.DataFrame:
        """The data of a page of the atlas, with a row for each item of each mark.

        Args:
            page: Its name, such as "vowels" or "mapper".
            other: A second corpus, to show beside this one.
            speakers: Names with commas between them. A list of two such sets them side by side.
            saved: The name of a saved query.
            figure: Also draw it, as PDF, SVG or PNG.
            controls: Those of the page, such as `normalisation="nearey"`.
        """
        chosen, corpora = _page(page, controls), [self.path, *filter(None, [as_path(other)])]
        check_figure(as_path(figure))
        with self._job() as (compute, progress):
            sources = sources_of(corpora, list(as_names(speakers) or [""]), saved, tier, progress)
            surveys = [open_survey(each, progress, label, ignore_diacritics) for each in sources]
            slow = chosen.measurement
            plates = chosen.draw(
                [Side(e, slow and slow.take(e, compute, progress)) for e in surveys], progress
            )
        charts = [plate.chart for plate in plates]
        if figure:
            write_figure(charts, as_path(figure))
        frame = _chart_frame(charts)
        remarks = [each.sampling for each in surveys] + [f"{e.chart.title}. {e.remark}" for e in plates]
        frame.attrs = {"remarks": list(filter(None, remarks))}
        return frame

    def similar(
        self,
        sound: Location,
        start_s: float = 0,
        end_s: float | None = None,
        *,
        count: int = USUAL_MATCHES,
        other_speakers: bool = False,
        tier: str | None = None,
    ) -> pd.DataFrame:
        """The tokens whose shape is most like a stretch's. `sound` is a `file` of a search, or any path."""
        inside = self.path / as_path(sound)
        stretch = stretch_of(inside if inside.is_file() else as_path(sound), start_s, end_s, None)
        with self._job() as (compute, progress):
            matches = find_similar(
                stretch, self.path, tier, compute, progress, count=count, other_speakers=other_speakers
            )
        rows = [(*leading_cells(token), distance) for token, distance in matches]
        return pd.DataFrame(rows, columns=[*LEADING_COLUMNS, "distance"])

    def heads(
        self,
        task: Location | None = None,
        *,
        labels: Location | None = None,
        column: str | None = None,
        tier: str | None = None,
        first: str | None = None,
        against: str | None = None,
        feature: str = PUBLISHED[0],
        parameters: Mapping[str, Value] | None = None,
    ) -> pd.DataFrame:
        """One row for each head of a speech model, the best at separating two groups first."""
        source = self._source(task, tier, labels, column)
        features = feature_set("attention").with_parameters(parameters or {})
        with self._job(features) as (compute, progress):
            selection = source.select(progress)
            contrast = survey.contrast_of(selection, first, against, feature)
            found = survey.survey_heads(selection, features, compute, progress)
        frame = pd.DataFrame(found.rows(contrast), columns=survey.COLUMNS)
        frame.attrs = {"caveat": found.caveat}
        return frame


def _page(name: str, controls: Mapping[str, Any]) -> Page:
    pages = {page.name: page for page in PAGES}
    if name not in pages:
        raise PhonotopeError(f"There is no page '{name}'. Choose from {', '.join(pages)}.")
    for unknown in controls.keys() - (known := pages[name].declared()):
        raise PhonotopeError(f"The page '{name}' has no control '{unknown}'. It has {', '.join(known)}.")
    return replace(pages[name], **controls)


def _chart_frame(charts: Sequence[Chart]) -> pd.DataFrame:
    """The table that a figure named .csv holds. NA may be a label, so only an empty cell is missing."""
    return pd.read_csv(
        io.BytesIO(chart_table(charts)),
        converters=dict.fromkeys(_TEXT_COLUMNS, unguarded),
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
    )
