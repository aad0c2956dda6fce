"""Checks that an installation can do the main job."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from workbench.analyses.recipes.sets import FEATURE_SETS
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.formats.textgrid import read_textgrid
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.annotating import annotate
from workbench.workflows.classifiers.model_file import MODEL_SUFFIX, load_model, save_model
from workbench.workflows.classifiers.training import train
from workbench.workflows.compute import Compute
from workbench.workflows.features.exporting import export_features
from workbench.workflows.reporting.page import write_report
from workbench.workflows.tokens.selection import open_segments, select_some

_LEAST_ACCURACY = 0.75
"""Well above chance, and well below what the example gives."""


@contextmanager
def installation_checks(corpus: Path, scratch: Path) -> Iterator[dict[str, Callable[[], str]]]:
    """Checks to run in order. Each says what it found, or raises."""
    with Compute(jobs=2, use_cache=False) as compute:
        checks = _Checks(corpus, scratch, compute)
        yield {
            "Example corpus": checks.read_corpus,
            "Workers": checks.measure,
            "Training": checks.train,
            "Annotation": checks.annotate,
        }


class _Checks:
    def __init__(self, corpus: Path, scratch: Path, compute: Compute) -> None:
        self._corpus = corpus
        self._scratch = scratch
        self._model = scratch / f"model{MODEL_SUFFIX}"
        self._compute = compute
        self._progress = Progress()

    def read_corpus(self) -> str:
        self._segments = open_segments(self._corpus, None, self._progress)
        self._selection = select_some(self._segments, Task("voicing-topcap"))
        recordings = counted(len(self._segments.corpus.recordings), "recording")
        return self._passed(f"{recordings}, {counted(len(self._selection.tokens), 'token')}")

    def measure(self) -> str:
        table = self._scratch / "features.csv"
        export = export_features(
            self._selection, FEATURE_SETS["topcap"], table, self._compute, self._progress
        )
        device = self._compute.describe_device(self._progress)
        return self._passed(f"{counted(export.measured, 'barcode')} on {device}", export.measured > 0)

    def train(self) -> str:
        model = train(self._selection, FEATURE_SETS["auto"], self._compute, self._progress, noise=False)
        save_model(model, self._model)
        write_report(model, self._scratch / "report.html")
        validation = model.validation
        return self._passed(validation.headline, (validation.scores.accuracy or 0) >= _LEAST_ACCURACY)

    def annotate(self) -> str:
        folder = self._scratch / "annotated"
        outcome = annotate(load_model(self._model), self._segments, folder, self._compute, self._progress)
        last_tiers = [read_textgrid(file).tiers[-1].name for file in folder.rglob("*.TextGrid")]
        complete = last_tiers == [outcome.tier] * len(self._segments.corpus.recordings)
        return self._passed(f"{counted(len(last_tiers), 'TextGrid')} with a new tier", complete)

    def _passed(self, finding: str, as_expected: bool = True) -> str:
        if self._progress.problems or not as_expected:
            raise PhonotopeError("; ".join([finding, *map(str, self._progress.problems)]))
        return finding
