"""Training on what a person decided, where they have, and on the labels elsewhere."""

from dataclasses import replace
from pathlib import Path

from workbench.core.annotation import Annotation, Item, Tier
from workbench.core.errors import FileError, Problem
from workbench.core.progress import Progress
from workbench.core.tokens import Recording, Token
from workbench.core.wording import counted
from workbench.corpus.roles import speaker_of
from workbench.corpus.segments import Segmentation, Segments
from workbench.formats.textgrid import read_textgrid
from workbench.phonology.tasks import Task, plain_label
from workbench.workflows.review.decisions import SKIPPED, Decisions
from workbench.workflows.review.ledger import Runs, ledger_path, readable_runs
from workbench.workflows.tokens.selection import Selection, select, select_some
from workbench.workflows.writing.tiers import speaker_prefix, target_of

_Reviewed = dict[Recording, tuple[Annotation, Runs]]


def select_corrected(
    segments: Segments, task: Task, progress: Progress, folder: Path | None = None
) -> tuple[Selection, str]:
    """The task's tokens, and a sentence on those that were reviewed if there are any.

    The decisions are in the corpus's own TextGrids, or in their copies below `folder`. A reviewed token
    counts even if its label is none of the task's. A prediction that nobody has confirmed never does.
    """
    reviewed = _read_reviewed(segments, task, folder, progress)
    if task.table:
        segments = _with_unlabelled_recordings(segments, task, reviewed)
    decided = _decided_classes(segments, task, reviewed, folder, progress)
    if not decided:
        if folder:
            raise FileError(folder, f"holds no reviewed token of '{task.name}' for {segments.corpus.path}")
        return select_some(segments, task), ""

    labelled = select(segments, task)
    by_label = dict(zip(labelled.tokens, labelled.classes, strict=True))
    changed = sum(by_label.get(token) != name for token, name in decided.items())
    classes, order = by_label | decided, {each: at for at, each in enumerate(segments.corpus.recordings)}
    tokens = sorted(classes, key=lambda token: (order[token.recording], token.start_s))
    remark = (
        f"For {counted(len(decided), 'token')} the class is the one decided in review;"
        f" for {changed:,} of them that differs from the label."
    )
    return replace(labelled, tokens=tokens, classes=[classes[token] for token in tokens]), remark


def decided_classes(
    segments: Segments, task: Task, progress: Progress, folder: Path | None = None
) -> dict[Token, str]:
    """Only what a person decided. A task without classes takes any."""
    return _decided_classes(
        segments, task, _read_reviewed(segments, task, folder, progress), folder, progress
    )


def _read_reviewed(segments: Segments, task: Task, folder: Path | None, progress: Progress) -> _Reviewed:
    """Most corpora have never been reviewed, and are not read a second time."""
    any_may_be = folder or any(role.startswith("reviewed ") for role in segments.tier_roles)
    progress.begin("Looking for corrections", len(segments.corpus.recordings))
    found = {}
    for recording in segments.corpus.recordings:
        textgrid = target_of(recording, folder)
        with progress.carrying_on():
            if (any_may_be or task.table or ledger_path(textgrid).exists()) and textgrid.exists():
                found[recording] = read_textgrid(textgrid), readable_runs(textgrid, progress)
        progress.advance()
    return found


def _with_unlabelled_recordings(segments: Segments, task: Task, reviewed: _Reviewed) -> Segments:
    """A whole recording that the table lacks may have got its class in review."""
    known, more = {each.recording for each in segments.segmentations}, []
    for recording, (annotation, runs) in reviewed.items():
        run = next((run for run in runs if run.source is None and run.task.name == task.name), None)
        if run and run.guesses and recording not in known:
            start, end = run.guesses[0][:2]
            if Decisions(annotation, runs, run.reviewed_name):
                tier = Tier(task.name, "interval", start, end, (Item(start, end, ""),))
                more.append(Segmentation(recording, tier, speaker_of(recording, ""), run.alphabet))
    return replace(segments, segmentations=(*segments.segmentations, *more))


def _decided_classes(
    segments: Segments, task: Task, reviewed: _Reviewed, folder: Path | None, progress: Progress
) -> dict[Token, str]:
    classes, decided = {plain_label(name): name for name in task.classes}, {}
    for each in segments.segmentations:
        name = f"{'' if task.table else speaker_prefix(each.tier.name)}reviewed {task.name}"
        if each.recording in reviewed and (decisions := Decisions(*reviewed[each.recording], name)):
            for token in each.tokens():
                if (decision := decisions.at(token.span)) in ("", SKIPPED):
                    continue
                if decision in classes or not classes:
                    decided[token] = classes.get(decision, decision)
                else:
                    cause = f"{token} was reviewed as '{decision}', which is no class of '{task.name}'"
                    progress.report(Problem(target_of(each.recording, folder), cause))
    return decided
