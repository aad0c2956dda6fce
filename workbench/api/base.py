"""What all the calls on a corpus share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from workbench.analyses.recipes.sets import FeatureSet
from workbench.api.calling import Location, as_path, reporting, script_hidden
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.core.wording import listed
from workbench.corpus.index import Index
from workbench.workflows.compute import Compute
from workbench.workflows.features.speech_models import pinned
from workbench.workflows.features.token_table import LEADING_COLUMNS
from workbench.workflows.tokens.searching import open_index
from workbench.workflows.tokens.sources import TokenSource

USUAL_TASK = "voicing"


@dataclass(frozen=True)
class CorpusBase:
    path: Path
    jobs: int | None
    device: str
    scheduler: str | None
    download: bool = False

    def _index(self) -> Index:
        return open_index(self.path, Progress())

    @contextmanager
    def _job(self, features: FeatureSet | None = None) -> Iterator[tuple[Compute, Progress]]:
        """The speech model of `features`, if they have one, is at hand before anything is read."""
        with (
            reporting() as progress,
            script_hidden(),
            Compute(jobs=self.jobs, device=self.device, scheduler=self.scheduler) as compute,
        ):
            if features:
                pinned(features, progress, download=self.download)
            yield compute, progress

    def _source(
        self, task: Location | None, tier: str | None, labels: Location | None, column: str | None
    ) -> TokenSource:
        if not (task or labels or column):
            task = USUAL_TASK
        named = str(as_path(task)) if task else None
        return TokenSource.named(self.path, named, tier, as_path(labels), column)

    def _tokens(self, hits: pd.DataFrame) -> list[Token]:
        if missing := [name for name in LEADING_COLUMNS if name not in hits.columns]:
            raise PhonotopeError(f"These are not the rows of a search: they lack {listed(missing)}.")
        index = self._index()
        recordings = {recording.name: recording for recording in index.corpus.recordings}
        if strangers := [name for name in hits["file"].unique() if name not in recordings]:
            raise PhonotopeError(f"This corpus has no recording {listed(strangers)}.")
        return [
            index.token(recordings[file], str(speaker), str(tier), (float(start), float(end)), str(label))
            for file, speaker, tier, start, end, label in hits[LEADING_COLUMNS].itertuples(index=False)
        ]
