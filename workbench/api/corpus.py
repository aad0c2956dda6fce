"""Searching, measuring and classifying a corpus."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from workbench.api.calling import Location, reporting, script_hidden
from workbench.api.models import score_frame
from workbench.core.errors import PhonotopeError
from workbench.core.parameters import Value
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import listed
from workbench.corpus.index import Index
from workbench.corpus.query import Query
from workbench.corpus.search import search
from workbench.learning.learners import DEFAULT
from workbench.workflows.classifiers import annotating, evaluating, training
from workbench.workflows.classifiers.design import Design
from workbench.workflows.classifiers.model import Model
from workbench.workflows.compute import Compute
from workbench.workflows.measures.table import MeasureSettings, measure_frame
from workbench.workflows.reporting import page
from workbench.workflows.review.corrections import select_corrected
from workbench.workflows.tokens.describing import describe_corpus
from workbench.workflows.tokens.hit_table import hit_columns
from workbench.workflows.tokens.searching import check_corpus, open_index, saved_query, unread_files
from workbench.workflows.tokens.selection import select_some, task_segments
from workbench.workflows.tokens.task_files import open_task

_PLACE = ["file", "speaker", "tier", "start_s", "end_s", "label"]
_DEFAULTS = MeasureSettings()


def open_corpus(
    path: Location, *, jobs: int | None = None, device: str = "auto", scheduler: str | None = None
) -> "Corpus":
    """Open a folder, or one recording. The options are those of the commands."""
    corpus = Corpus(Path(path).expanduser().absolute(), jobs, device, scheduler)
    with reporting() as progress:
        progress.report(*unread_files(open_index(corpus.path, progress)))
    return corpus


@dataclass(frozen=True)
class Corpus:
    """Each call sees the files as they are then."""

    path: Path
    jobs: int | None
    device: str
    scheduler: str | None

    def speakers(self) -> pd.DataFrame:
        """One row for each speaker, with their metadata."""
        rows = describe_corpus(self._index())["speakers"]
        return pd.DataFrame(
            [row | {f"speaker_{name}": value for name, value in row["metadata"].items()} for row in rows]
        ).drop(columns="metadata")

    def check(self) -> pd.DataFrame:
        """One row for each finding of `phonotope check`."""
        rows = [
            (each.kind, str(each.path), each.tier, *(each.span or (None, None)), each.text)
            for each in check_corpus(self.path, Progress())
        ]
        return pd.DataFrame(rows, columns=["kind", "file", "tier", "start_s", "end_s", "text"])

    def search(self, label: str = "", *, saved: str | None = None, **conditions: Any) -> pd.DataFrame:
        """One row for each hit.

        Args:
            label: Labels with spaces between them, a `/regular expression/` or a `[phonetic class]`.
            saved: The name of a saved query to start from.
            conditions: Any of `previous`, `following`, `word`, `speaker`, `min_ms`, `max_ms` and `tier`.
        """
        index = self._index()
        start = Query() if saved is None else saved_query(index, saved)
        return pd.DataFrame(
            hit_columns(search(index, replace(start, label=label or start.label, **conditions)))
        )

    def measure(
        self,
        hits: pd.DataFrame | None = None,
        *,
        groups: Sequence[str] = _DEFAULTS.groups,
        points: Sequence[int] = _DEFAULTS.points,
    ) -> pd.DataFrame:
        """The table of `phonotope measure`, for any rows of a search or else for every phone."""
        hits = self.search("[vowel, consonant]") if hits is None else hits
        index, settings = self._index(), MeasureSettings(tuple(groups), tuple(points))
        tokens = _tokens(index, hits)
        order = sorted(
            range(len(tokens)),
            key=lambda row: (tokens[row].recording.name, tokens[row].channel or 0, tokens[row].start_s),
        )
        with self._job() as (compute, progress):
            frame = measure_frame(
                [tokens[row] for row in order], index.corpus.folder, settings, compute, progress
            )
        return frame.set_axis(order).sort_index().set_axis(hits.index)

    def train(
        self,
        task: Location = "voicing",
        features: str | None = None,
        *,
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
        chosen = open_task(os.fspath(task), tier)
        design = Design.named(learner, features, published=published).with_parameters(parameters or {})
        only = None if hits is None else _tokens(self._index(), hits)
        with self._job() as (compute, progress):
            segments = task_segments(self.path, chosen, progress).keeping(only)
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
        snr_db: float | None = None,
        by_noise: bool = False,
        report: Location | None = None,
    ) -> pd.DataFrame:
        """A model's scores on this corpus, beside those of its acoustic baseline."""
        with self._job() as (compute, progress):
            segments = task_segments(self.path, model.task, progress)
            assessment = evaluating.evaluate(
                model, segments, compute, progress, snr_db=snr_db, by_noise=by_noise
            )
        if report:
            page.write_report(model, Path(report).expanduser(), assessment)
        return score_frame(assessment)

    def annotate(self, model: Model, folder: Location) -> pd.DataFrame:
        """Write TextGrids with a new tier of predictions into a folder, and return the predictions."""
        predictions: list[annotating.Prediction] = []
        with self._job() as (compute, progress):
            segments = annotating.segments_to_annotate(model, self.path, progress)
            annotating.annotate(
                model, segments, Path(folder).expanduser(), compute, progress, collect=predictions.extend
            )
        rows = [(token.recording.name, *token[1:6], *answer) for token, *answer in predictions]
        return pd.DataFrame(rows, columns=[*_PLACE, "prediction", "confidence"])

    def _index(self) -> Index:
        return open_index(self.path, Progress())

    @contextmanager
    def _job(self) -> Iterator[tuple[Compute, Progress]]:
        with (
            reporting() as progress,
            script_hidden(),
            Compute(jobs=self.jobs, device=self.device, scheduler=self.scheduler) as compute,
        ):
            yield compute, progress


def _tokens(index: Index, hits: pd.DataFrame) -> list[Token]:
    if missing := [name for name in _PLACE if name not in hits.columns]:
        raise PhonotopeError(f"These are not the rows of a search: they lack {listed(missing)}.")
    recordings = {recording.name: recording for recording in index.corpus.recordings}
    if strangers := [name for name in hits["file"].unique() if name not in recordings]:
        raise PhonotopeError(f"This corpus has no recording {listed(strangers)}.")
    return [
        index.token(recordings[file], str(speaker), str(tier), (float(start), float(end)), str(label))
        for file, speaker, tier, start, end, label in hits[_PLACE].itertuples(index=False)
    ]
