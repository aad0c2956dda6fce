"""A table with one row of features per token."""

from pathlib import Path
from typing import NamedTuple

from workbench.analyses.recipes import FeatureSet
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.formats.tables import byte_order_mark, number_cells, text_cell
from workbench.learning.classifier import has_features
from workbench.workflows.compute import Compute
from workbench.workflows.measuring import measure_tokens
from workbench.workflows.outputs import writing_output
from workbench.workflows.selection import Selection

_LEADING_COLUMNS = ["file", "speaker", "tier", "start_s", "end_s", "label"]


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
    """Write a CSV file. A token that cannot be measured keeps its row, with the reason in `note`."""
    tokens = selection.tokens
    texts = {
        text for token in tokens for text in (token.recording.name, token.speaker, token.tier, token.label)
    }
    texts.update(selection.classes)
    cell = {text: text_cell(text) for text in texts}
    classes, measured = iter(selection.classes), 0
    with writing_output(path) as output:
        header = ",".join([*_LEADING_COLUMNS, *features.columns, "class", "note"])
        output.file.write(byte_order_mark(texts) + f"{header}\n".encode())
        for batch in measure_tokens(tokens, features.recipes, compute, progress, snr_db=snr_db, exact=exact):
            for token, numbers, note in zip(
                batch.tokens, number_cells(batch.values), batch.notes, strict=True
            ):
                where = f"{cell[token.recording.name]},{cell[token.speaker]},{cell[token.tier]}"
                head = f"{where},{token.start_s!r},{token.end_s!r},{cell[token.label]},"
                tail = f",{cell[next(classes)]},{text_cell(note)}\n"
                output.file.write(head.encode() + numbers + tail.encode())
            measured += int(has_features(batch.values).sum())
        if not measured and progress.problems:
            raise FileError(selection.folder, "no token could be measured")
    return Export(len(tokens), measured, output.kept)
