"""Applying a model as a job of the window: to the corpus, or as an edit of the open recording."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from workbench.core.annotation import Annotation
from workbench.core.errors import FileError
from workbench.core.progress import Progress
from workbench.core.tokens import Recording
from workbench.core.wording import counted, listed
from workbench.corpus.pairing import Corpus
from workbench.corpus.roles import find_tiers, phone_tier_names, speaker_of
from workbench.corpus.segments import Segmentation, Segments
from workbench.phonology.phones import detect_alphabet
from workbench.workflows.classifiers.annotating import (
    annotate,
    fingerprint,
    predict,
    segments_to_annotate,
)
from workbench.workflows.classifiers.model import Model
from workbench.workflows.compute import Compute
from workbench.workflows.review.ledger import Run, Runs, readable_runs, state_of, write_runs
from workbench.workflows.review.placing import place
from workbench.workflows.review.withdrawing import Application, withdraw
from workbench.workflows.review.writing import Annotated
from workbench.workspace.editing.new_tiers import TierTarget
from workbench.workspace.jobs import Job
from workbench.workspace.workspace import Workspace


def start_annotating(
    workspace: Workspace,
    model: Model,
    folder: Path | None,
    every_interval: bool,
    *,
    corpus: Path | None = None,
) -> Job:
    """Into the corpus's own TextGrids, or into copies below `folder`."""
    assert workspace.corpus
    path, application = corpus or workspace.corpus.path, Application(fingerprint(model))
    workspace.shelf.applications.append(application)

    def work(compute: Compute, progress: Progress) -> Annotated:
        segments = segments_to_annotate(model, path, progress, every_interval=every_interval)
        return annotate(
            model, segments, folder, compute, progress, every_interval=every_interval, application=application
        )

    return workspace.jobs.start(
        f"Apply '{model.task.name}'",
        work,
        lambda outcome: outcome.summary,
        lambda _: workspace.shelf.follow_predictions(),
    )


def start_undoing(workspace: Workspace) -> Job:
    """Of the applications to a corpus that changed anything, the latest. If stopped, it stays the latest."""
    shelf = workspace.shelf
    latest = next(each for each in reversed(shelf.applications) if each.textgrids)

    def forget(_: str) -> None:
        shelf.applications[:] = [each for each in shelf.applications if each is not latest]
        shelf.follow_predictions()

    title = "Undo applying the model"
    return workspace.jobs.start(title, lambda _, progress: withdraw(latest, progress), str, forget)


def start_annotating_recording(workspace: Workspace, model: Model, every_interval: bool) -> Job:
    """Unsaved edits count."""
    target = TierTarget(workspace)
    assert workspace.opened
    recording, textgrid = workspace.opened.recording, target.source.textgrid
    read = _segment_reader(workspace, recording, target.document().annotation, model, every_interval)

    def work(compute: Compute, progress: Progress) -> tuple[list[Run], Runs, str]:
        _, _, new = next(predict(model, read(progress), compute, progress, every_interval))
        if not new:
            raise FileError(recording.sound, progress.problems[-1].cause)
        return new, readable_runs(textgrid, progress), state_of(textgrid)

    def add(made: tuple[list[Run], Runs, str]) -> str:
        new, runs, state = made
        document = target.document()
        after, kept, names = place(document.annotation, runs, new, state)
        document.runs = kept
        target.become("apply the model", after, names)
        workspace.disk.run(lambda: write_runs(textgrid, kept), lambda _: None, workspace.notices.warn)
        workspace.shelf.follow_predictions()
        count = counted(sum(len(run.guesses) for run in new), "prediction")
        return f"Added {listed(names)} to {textgrid.name}, with {count}. Ctrl+Z takes it back."

    return workspace.jobs.start(f"Apply '{model.task.name}': {recording.sound.name}", work, add)


def _segment_reader(
    workspace: Workspace, recording: Recording, annotation: Annotation, model: Model, every_interval: bool
) -> Callable[[Progress], Segments]:
    assert workspace.corpus
    task, corpus = model.task, workspace.corpus
    settings, index = workspace.catalogue.settings, workspace.catalogue.index

    def from_annotation(_: Progress) -> Segments:
        found = []
        names = [task.tier] if task.tier else phone_tier_names(settings)
        for number in find_tiers(annotation.tiers, names).values():
            tier = annotation.tiers[number]
            speaker, labels = speaker_of(recording, tier.name), Counter(item.label for item in tier.items)
            channel = index.channel_of(recording, speaker) if index else None
            alphabet = settings.alphabet or detect_alphabet(labels, index.alphabet if index else None)
            found.append(Segmentation(recording, tier, speaker, alphabet, channel))
        if not found:
            raise FileError(recording.sound, f"has no tier '{names[0]}' for the model to classify")
        return Segments(Corpus(recording.sound, corpus.folder, (recording,)), tuple(found), ())

    def from_files(progress: Progress) -> Segments:
        """A table or a search is of the whole corpus, as it is saved."""
        whole = segments_to_annotate(model, corpus.path, progress, every_interval=every_interval)
        progress.take_problems()  # Those of other recordings.
        if not (
            own := tuple(each for each in whole.segmentations if each.recording.sound == recording.sound)
        ):
            raise FileError(recording.sound, f"as it is saved, it has no token of the task '{task.name}'")
        return replace(whole, segmentations=own)

    return from_files if task.table or task.searches or task.within else from_annotation
