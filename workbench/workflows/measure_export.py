"""From a corpus, or from some of its tokens, to a file of measures."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from workbench.analyses.measures.groups import VotGroup
from workbench.analyses.tracks import VoiceSettings
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.corpus.segments import Segments
from workbench.phonology.phones import is_pause
from workbench.phonology.tasks import Task
from workbench.workflows.compute import Compute
from workbench.workflows.exporting import Export
from workbench.workflows.measure_table import MeasureSettings, measure_rows
from workbench.workflows.measuring import Measured
from workbench.workflows.new_tiers import TierWriter
from workbench.workflows.selection import open_segments, select, select_some, task_segments
from workbench.workflows.table_files import TokenTable, check_table, write_table
from workbench.workflows.token_context import context_columns
from workbench.workflows.voices import read_voices
from workbench.workflows.vot_tiers import Release, VotTiers, releases_in, write_vot_tiers


@dataclass(frozen=True)
class Chosen:
    """Tokens by recording and time."""

    folder: Path
    tokens: Sequence[Token]
    task: Task | None = None
    classes: list[str] | None = None
    segments: Segments | None = None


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
            TierWriter(self.vot_folder)  # It refuses a folder that it cannot write to.


class Outcome(NamedTuple):
    table: Path
    export: Export
    tiers: VotTiers | None

    @property
    def summary(self) -> str:
        written = self.export.summary(self.table)
        return f"{written} {self.tiers.summary}" if self.tiers else written


def choose_tokens(corpus: Path, tier: str | None, task: Task | None, progress: Progress) -> Chosen:
    """The task's tokens or, without one, every interval of the tier that is not a pause."""
    if task:
        segments = task_segments(corpus, task, progress, tier)
        selection = select_some(segments, task)
        return Chosen(selection.folder, selection.tokens, task, selection.classes, segments)
    segments = open_segments(corpus, tier, progress)
    tokens = select(segments, Task("phone"), lambda label, _: None if is_pause(label) else "").tokens
    if not tokens:
        raise FileError(corpus, "the tier holds only pauses, so there is nothing to measure")
    return Chosen(segments.corpus.folder, tokens, segments=segments)


def export_measures(
    chosen: Chosen, settings: MeasureSettings, destination: Destination, compute: Compute, progress: Progress
) -> Outcome:
    """A token that cannot be measured keeps its row and its duration, with the reason in `note`."""
    destination.check(settings)
    measured = 0
    releases: list[Release] = []

    def batches() -> Iterator[Measured]:
        nonlocal measured
        for batch in measure_rows(
            chosen.tokens, chosen.folder, settings, compute, progress, segments=chosen.segments
        ):
            has_measures = np.isfinite(batch.values[:, 1:]).any(axis=1)
            measured += int((has_measures | np.equal(batch.notes, "")).sum())
            if destination.vot_folder:
                releases.extend(releases_in(batch, settings.columns))
            yield batch
        if not measured and progress.problems:
            raise FileError(chosen.folder, "no token could be measured")

    texts = context_columns(chosen.tokens, chosen.folder, progress)
    if chosen.classes:
        texts["class"] = chosen.classes
    table = TokenTable(chosen.tokens, settings.columns, batches(), _record(chosen, settings), texts)
    kept = write_table(destination.table, table)
    folder = destination.vot_folder
    tiers = write_vot_tiers(releases, folder, progress) if folder else None
    return Outcome(destination.table, Export(len(chosen.tokens), measured, kept), tiers)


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
