"""From a corpus, or from some of its tokens, to a file of measures."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from workbench.analyses.measures.groups import VotGroup
from workbench.analyses.tracks import VoiceSettings
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.workflows.compute import Compute
from workbench.workflows.features.exporting import Export
from workbench.workflows.features.measuring import Measured
from workbench.workflows.features.token_table import TokenTable, write_table
from workbench.workflows.measures.context import context_columns
from workbench.workflows.measures.table import LabelledMeasures, MeasureSettings, measure_rows
from workbench.workflows.measures.voices import read_voices
from workbench.workflows.measures.vot_tiers import Release, VotTiers, releases_in, write_vot_tiers
from workbench.workflows.tokens.choosing import Chosen
from workbench.workflows.writing.tables import check_table
from workbench.workflows.writing.tiers import check_folder


@dataclass(frozen=True)
class Destination:
    table: Path
    vot_folder: Path | None = None
    """For TextGrids with a tier of voice onset times. The corpus's own folder means its own TextGrids."""

    def check(self, settings: MeasureSettings) -> None:
        check_table(self.table)
        if self.vot_folder:
            if VotGroup.family not in settings.groups:
                raise PhonotopeError("A tier of voice onset times needs the group 'vot' to be measured.")
            check_folder(self.vot_folder)


class Outcome(NamedTuple):
    table: Path
    export: Export
    tiers: VotTiers | None
    partly_measured: int
    slips: int

    @property
    def summary(self) -> str:
        written = self.export.summary(self.table)
        if self.partly_measured:
            written += f" In {counted(self.partly_measured, 'row')} some cells are empty; the note says why."
        if self.slips:
            written += (
                f" In {counted(self.slips, 'vowel')} a formant jumps, and may be mistracked; see the note."
            )
        return f"{written} {self.tiers.summary}" if self.tiers else written


def export_measures(
    chosen: Chosen, settings: MeasureSettings, destination: Destination, compute: Compute, progress: Progress
) -> Outcome:
    """A token that cannot be measured keeps its row and its duration, with the reason in `note`."""
    destination.check(settings)
    labelled = LabelledMeasures(chosen.tokens, chosen.folder, settings, progress, chosen.segments)
    measured = partly = 0
    releases: list[Release] = []

    def batches() -> Iterator[Measured]:
        nonlocal measured, partly
        for plain in measure_rows(chosen.tokens, chosen.folder, settings, compute, progress):
            batch, has_note = labelled.completed(plain), np.not_equal(plain.notes, "")
            has_measures = np.isfinite(batch.values[:, 1:]).any(axis=1)
            measured += int((has_measures | ~has_note).sum())
            partly += int((has_measures & has_note).sum())
            if destination.vot_folder:
                releases.extend(releases_in(batch, settings.columns))
            yield batch
        if not measured and progress.problems:
            raise FileError(chosen.folder, "no token could be measured")

    progress.expect(2 + bool(destination.vot_folder))
    texts = context_columns(chosen.tokens, chosen.folder, progress)
    if chosen.classes:
        texts["class"] = chosen.classes
    table = TokenTable(chosen.tokens, settings.columns, batches(), _record(chosen, settings), texts)
    kept = write_table(destination.table, table)
    folder = destination.vot_folder
    tiers = write_vot_tiers(releases, folder, progress) if folder else None
    return Outcome(
        destination.table, Export(len(chosen.tokens), measured, kept), tiers, partly, labelled.slips
    )


def _record(chosen: Chosen, settings: MeasureSettings) -> dict[str, Any]:
    from parselmouth import PRAAT_VERSION

    voices = read_voices(chosen.folder)
    speakers = dict.fromkeys(token.speaker for token in chosen.tokens)
    return {
        "command": "measure",
        "corpus": str(chosen.folder.resolve()),
        "task": chosen.task.to_json() if chosen.task else None,
        "points_percent": sorted(set(settings.points)),
        "method_versions": {group.family: group.version for group in settings.recipes(VoiceSettings())},
        "praat": PRAAT_VERSION,
        "speakers": {speaker: asdict(voices.get(speaker, VoiceSettings())) for speaker in speakers},
    }
