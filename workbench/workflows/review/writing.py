"""Writing predictions into TextGrids and their ledgers."""

from dataclasses import dataclass, field
from pathlib import Path

from workbench.core.annotation import Annotation
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.tokens import Recording
from workbench.core.wording import counted
from workbench.corpus.pairing import is_textgrid
from workbench.formats.annotations import read_annotation
from workbench.formats.textgrid import Style, read_textgrid
from workbench.store.safe_write import check_writable
from workbench.store.versions import versions_folder
from workbench.workflows.review.ledger import Run, readable_runs, state_of, write_runs
from workbench.workflows.review.placing import place
from workbench.workflows.review.withdrawing import Application
from workbench.workflows.writing.tiers import read_styled, rewrite


@dataclass
class Annotated:
    tier: str
    folder: Path
    application: Application
    files: int = 0
    tokens: int = 0
    classified: int = 0
    versions_kept: int = 0
    left_behind: set[str] = field(default_factory=set)
    """What annotations in other formats hold, and the TextGrids made from them cannot."""
    renamed: int = 0
    """Files that had another tier of the name, perhaps a corrected one."""

    @property
    def summary(self) -> str:
        return self._said(f": {self.classified:,} of {counted(self.tokens, 'token')} got a prediction")

    @property
    def destination(self) -> str:
        """The summary, for those who count the tokens in their own way."""
        return self._said("")

    def _said(self, counts: str) -> str:
        done = f"Wrote the tier '{self.tier}' to {counted(self.files, 'TextGrid')} in {self.folder}{counts}."
        if self.renamed:
            done += f" In {self.renamed:,} it got a number, as the tier of that name may hold your edits."
        if self.left_behind:
            done += f" Only the original annotations hold {'; '.join(sorted(self.left_behind))}."
        return f"{done} Earlier versions are kept in {versions_folder()}" if self.versions_kept else done


def add_predictions(
    recording: Recording, new: list[Run], target: Path, outcome: Annotated, progress: Progress
) -> None:
    """Put runs into the recording's TextGrid, or into its copy at `target`, and into the ledger."""
    source, style = recording.annotation, Style()
    if source is None:
        annotation = Annotation(0, 0, ())
    elif is_textgrid(source):
        annotation = read_textgrid(source)  # A damaged one is refused, not copied in part.
    else:
        annotation, _, dropped = read_annotation(source, recording.sound)
        outcome.left_behind.update(dropped)
    runs = readable_runs(target if target.exists() or source is None else source, progress)
    if target.exists():  # An earlier output may hold the user's work.
        predicted = {run.tier for run in readable_runs(source, progress)} if source else set()
        required = [tier for tier in annotation.tiers if tier.name not in predicted]
        annotation, style = read_styled(target)
        if any(tier not in annotation.tiers for tier in required):
            raise FileError(target, f"left as it is, because its tiers differ from those of {source}")

    placed = place(annotation, runs, new, state_of(target))
    if placed.annotation != annotation:
        check_writable(target)
    # The ledger goes first: after a crash between the two, it still knows the old tier.
    write_runs(target, placed.runs)
    outcome.versions_kept += rewrite(target, annotation, placed.annotation, style)
    outcome.renamed += placed.names != [run.predicted_name for run in new]
    if placed.annotation != annotation or set(map(id, placed.runs)) != set(map(id, runs)):
        outcome.application.textgrids.append(target)
