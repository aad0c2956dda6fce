"""A table with one row of features per token."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from workbench.analyses.recipes.sets import FeatureSet
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.learning.classifier import has_features
from workbench.workflows.compute import Compute
from workbench.workflows.features.measuring import Measured, measure_tokens
from workbench.workflows.features.speech_models import pinned
from workbench.workflows.features.token_table import TokenTable, write_table
from workbench.workflows.tokens.selection import Selection


class Export(NamedTuple):
    tokens: int
    measured: int
    kept: Path | None
    """Where the file that the table replaced was kept."""

    def summary(self, path: Path) -> str:
        return f"Wrote {path}: {counted(self.tokens, 'token')}, of which {self.measured:,} could be measured."


def export_features(
    selection: Selection,
    features: FeatureSet,
    path: Path,
    compute: Compute,
    progress: Progress,
    *,
    snr_db: float | None = None,
    exact: bool = False,
) -> Export:
    """A token that cannot be measured keeps its row, with the reason in `note`."""
    features, tokens, measured = pinned(features), selection.tokens, 0

    def batches() -> Iterator[Measured]:
        nonlocal measured
        for batch in measure_tokens(tokens, features.recipes, compute, progress, snr_db=snr_db, exact=exact):
            measured += int(has_features(batch.values).sum())
            yield batch
        if not measured and progress.problems:
            raise FileError(selection.folder, "no token could be measured")

    settings = {
        "command": "features",
        "corpus": str(selection.folder.resolve()),
        "task": selection.task.to_json(),
        "features": features.to_json(),
        "snr_db": snr_db,
        "exact": exact,
    }
    table = TokenTable(tokens, features.columns, batches(), settings, {"class": selection.classes})
    kept = write_table(path, table)
    return Export(len(tokens), measured, kept)
