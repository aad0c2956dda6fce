"""Aligning and finding speech as jobs of the window: for the corpus, or as an edit of the open recording."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from workbench.analyses.alignment.results import Pauses, Utterance
from workbench.core.errors import FileError, PhonotopeError
from workbench.core.progress import Progress
from workbench.core.tokens import Span
from workbench.core.wording import counted, listed
from workbench.corpus.pairing import Corpus, find_corpus
from workbench.workflows.alignment.aligners import Aligner, Assignment
from workbench.workflows.alignment.aligning import (
    Outcome,
    align_corpus,
    aligned_tiers,
    speech_tiers,
    with_alignment_replaced,
)
from workbench.workflows.alignment.transcripts import (
    TranscriptFiles,
    read_plain_transcript,
    utterances_on_tiers,
)
from workbench.workflows.compute import Compute
from workbench.workflows.writing.tiers import NewTiers, Put, with_new_tiers
from workbench.workspace.editing.new_tiers import TierTarget
from workbench.workspace.jobs import Job
from workbench.workspace.workspace import Workspace

MakeAligner = Callable[[], Aligner]
"""Called in the job, as it may read a large dictionary."""


class CorpusChoices(NamedTuple):
    folder: Path | None
    """None means the corpus's own TextGrids."""
    make_aligner: MakeAligner | None
    """None means only to split into speech and silence."""
    tier: str | None = None
    pauses: Pauses | None = None
    replacing: bool = False


def start_on_corpus(workspace: Workspace, choices: CorpusChoices) -> Job:
    assert workspace.corpus
    path, (folder, make_aligner, tier, pauses, replacing) = workspace.corpus.path, choices

    def work(compute: Compute, progress: Progress) -> Outcome:
        corpus, aligner = find_corpus(path, progress), make_aligner() if make_aligner else None
        return align_corpus(
            corpus, folder, aligner, compute.workers, progress, tier=tier, pauses=pauses, replacing=replacing
        )

    title = "Align the corpus" if make_aligner else "Find speech in the corpus"
    return workspace.jobs.start(
        title, work, lambda outcome: outcome.summary, lambda _: workspace.check_disk()
    )


def suggest_transcript(workspace: Workspace, then: Callable[[str], object]) -> None:
    """Answer with the open recording's transcript, if it has one that can be read."""
    assignment = _open_assignment(workspace)
    workspace.disk.run(lambda: _transcript_of(assignment), then, workspace.notices.warn)


def _transcript_of(assignment: Assignment) -> str:
    recording = assignment.recording
    with suppress(FileError, OSError):
        alone = Corpus(recording.sound, recording.sound.parent, (recording,))
        if file := TranscriptFiles(alone).of(recording.sound):
            return read_plain_transcript(file)
    utterances = sorted(
        utterances_on_tiers(assignment.annotation, None), key=lambda each: each.span or (0, 0)
    )
    return "\n".join(each.text for each in utterances)


def start_aligning_recording(
    workspace: Workspace, text: str, span: Span | None, make_aligner: MakeAligner, *, replacing: bool = False
) -> None:
    """Of a dialogue, the channel on show is used. Given a span, nothing outside it is replaced."""
    assert workspace.opened
    if not any(map(str.isalnum, text)):
        raise PhonotopeError("Type or paste what is said.")
    assignment = _open_assignment(workspace, Utterance(text, span, channel=workspace.opened.channel))

    def work(compute: Compute, progress: Progress) -> list[NewTiers]:
        aligned = make_aligner().align([assignment], compute.workers, progress)
        return [aligned_tiers(each, progress) for each in aligned]

    put: Put = partial(with_alignment_replaced, span=span) if replacing else with_new_tiers
    _start_edit(workspace, "align", work, put)


def start_splitting_recording(workspace: Workspace, pauses: Pauses) -> None:
    assert workspace.opened
    assignment, channel = _open_assignment(workspace), workspace.opened.channel

    def work(compute: Compute, progress: Progress) -> list[NewTiers]:
        return [new for _, new in speech_tiers([assignment], channel, pauses, compute.workers, progress)]

    _start_edit(workspace, "find speech", work)


def _open_assignment(workspace: Workspace, *utterances: Utterance) -> Assignment:
    opened = workspace.opened
    assert opened
    return Assignment(opened.recording, opened.facts.duration_s, workspace.editor.annotation, utterances)


def _start_edit(
    workspace: Workspace,
    title: str,
    work: Callable[[Compute, Progress], list[NewTiers]],
    put: Put = with_new_tiers,
) -> None:
    target = TierTarget(workspace)
    sound, textgrid = target.source.sound, target.source.textgrid

    def make(compute: Compute, progress: Progress) -> NewTiers:
        if not (made := work(compute, progress)):
            raise FileError(sound, progress.problems[-1].cause)
        return made[0]

    def add(new: NewTiers) -> str:
        after, names = put(target.document().annotation, new)
        target.become(title, after, names)
        workspace.notices.report(job.progress.problems)
        return f"Put {counted(len(names), 'tier')} into {textgrid.name}, not yet saved: {listed(names)}."

    job = workspace.jobs.start(f"{title.capitalize()}: {sound.name}", make, add)
