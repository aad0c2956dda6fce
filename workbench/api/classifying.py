"""Features, training and applying a model."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from workbench.analyses.recipes.sets import feature_set
from workbench.api.base import CorpusBase
from workbench.api.calling import Location, as_path
from workbench.api.models import score_frame
from workbench.core.parameters import Value
from workbench.learning.learners import DEFAULT
from workbench.workflows.classifiers import annotating, evaluating, training, verifying
from workbench.workflows.classifiers.design import Design
from workbench.workflows.classifiers.model import Model
from workbench.workflows.features.measuring import measure_tokens
from workbench.workflows.features.speech_models import pinned
from workbench.workflows.features.token_table import LEADING_COLUMNS, leading_cells
from workbench.workflows.reporting import page
from workbench.workflows.review.corrections import select_corrected
from workbench.workflows.tokens.selection import select_some


class Classifying(CorpusBase):
    """The tokens are those of a `task`, or whole recordings with the classes in a `column` of `labels`."""

    def features(
        self,
        task: Location | None = None,
        features: str = "auto",
        *,
        labels: Location | None = None,
        column: str | None = None,
        hits: pd.DataFrame | None = None,
        tier: str | None = None,
        parameters: Mapping[str, Value] | None = None,
        snr_db: float | None = None,
        exact: bool = False,
    ) -> pd.DataFrame:
        """The table of `phonotope features`, for the task's tokens or those of them that are among `hits`."""
        source = self._source(task, tier, labels, column)
        chosen = feature_set(features).with_parameters(parameters or {})
        only = None if hits is None else self._tokens(hits)
        with self._job(chosen) as (compute, progress):
            (segments, own_task), chosen = source.read(progress), pinned(chosen)
            selection = select_some(segments.keeping(only), own_task)
            if hits is None:
                selection.report_empty_classes(progress)
            batches = list(
                measure_tokens(
                    selection.tokens, chosen.recipes, compute, progress, snr_db=snr_db, exact=exact
                )
            )
        parts = [
            pd.DataFrame(map(leading_cells, selection.tokens), columns=LEADING_COLUMNS),
            pd.DataFrame(np.vstack([batch.values for batch in batches]), columns=chosen.columns),
            pd.DataFrame({"class": selection.classes, "note": [n for batch in batches for n in batch.notes]}),
        ]
        return pd.concat(parts, axis=1)

    def train(
        self,
        task: Location | None = None,
        features: str | None = None,
        *,
        labels: Location | None = None,
        column: str | None = None,
        hits: pd.DataFrame | None = None,
        tier: str | None = None,
        learner: str = DEFAULT,
        published: bool = False,
        parameters: Mapping[str, Value] | None = None,
        compare: bool = False,
        noise: bool = True,
        corrections: bool = True,
    ) -> Model:
        """Validate by speaker and fit, on the task's tokens or on those of them that are among `hits`.

        The other options are those of `phonotope train`.
        """
        source = self._source(task, tier, labels, column)
        design = Design.named(learner, features, published=published).with_parameters(parameters or {})
        only = None if hits is None else self._tokens(hits)
        with self._job(design.features) as (compute, progress):
            segments, chosen = source.read(progress)
            segments = segments.keeping(only)
            selection, remark = (
                select_corrected(segments, chosen, progress)
                if corrections
                else (select_some(segments, chosen), "")
            )
            return training.train(
                selection, design.features, compute, progress,
                learner=learner, network=design.network, compare=compare, noise=noise, remarks=[remark],
            )  # fmt: skip

    def evaluate(
        self,
        model: Model,
        *,
        labels: Location | None = None,
        column: str | None = None,
        tier: str | None = None,
        snr_db: float | None = None,
        by_noise: bool = False,
        report: Location | None = None,
    ) -> pd.DataFrame:
        """A model's scores on this corpus, beside those of its acoustic baseline."""
        if report:
            page.check_report_path(as_path(report))
        with self._job(model.predictor.features) as (compute, progress):
            scored = evaluating.segments_to_score(model, self.path, progress, tier, as_path(labels), column)
            assessment = evaluating.evaluate(*scored, compute, progress, snr_db=snr_db, by_noise=by_noise)
        if report:
            page.write_report(model, as_path(report), assessment)
        return score_frame(assessment)

    def annotate(
        self,
        model: Model,
        folder: Location,
        *,
        labels: Location | None = None,
        column: str | None = None,
        tier: str | None = None,
        every_interval: bool = False,
        whole_recordings: bool = False,
    ) -> pd.DataFrame:
        """Write TextGrids with a new tier of predictions into a folder, and return the predictions."""
        model = annotating.redirected(model, tier, as_path(labels), column, whole_recordings=whole_recordings)
        predictions: list[annotating.Prediction] = []
        with self._job(model.predictor.features) as (compute, progress):
            segments = annotating.segments_to_annotate(
                model, self.path, progress, every_interval=every_interval, labels=as_path(labels)
            )
            annotating.annotate(
                model, segments, as_path(folder), compute, progress,
                every_interval=every_interval, collect=predictions.extend,
            )  # fmt: skip
        rows = [(*leading_cells(token), *answer) for token, *answer in predictions]
        return pd.DataFrame(rows, columns=[*LEADING_COLUMNS, "prediction", "confidence"])

    def verify(
        self,
        task: Location | None = None,
        features: str = "attention",
        *,
        labels: Location | None = None,
        column: str | None = None,
        tier: str | None = None,
        parameters: Mapping[str, Value] | None = None,
    ) -> pd.DataFrame:
        """One row for each scored pair, by default of whole recordings. `.attrs` has the equal error rate."""
        source = self._source(task, tier, labels, column) if task or labels or column or tier else None
        chosen = verifying.set_for_voices(features).with_parameters(parameters or {})
        with self._job(chosen) as (compute, progress):
            selection = source.select(progress) if source else verifying.every_recording(self.path, progress)
            found = verifying.verify(selection, chosen, compute, progress)
        frame = pd.DataFrame(found.rows(), columns=verifying.COLUMNS)
        frame.attrs = found.to_json()
        return frame
