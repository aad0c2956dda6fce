"""The workflows as jobs of the window. Each calls what its command calls."""

from collections.abc import Callable
from pathlib import Path

from workbench.analyses.recipes import FeatureSet
from workbench.core.progress import Progress
from workbench.core.tokens import Token
from workbench.phonology.tasks import Task
from workbench.workflows.annotating import Annotated, annotate
from workbench.workflows.assessment import Assessment
from workbench.workflows.compute import Compute
from workbench.workflows.evaluating import evaluate
from workbench.workflows.exporting import Export, export_features
from workbench.workflows.model import Model
from workbench.workflows.outputs import check_output
from workbench.workflows.selection import open_segments, select_some
from workbench.workflows.training import train
from workbench.workspace.jobs import Job, Jobs


def start_training(
    jobs: Jobs,
    corpus: Path,
    task: Task,
    features: FeatureSet,
    on_done: Callable[[Model], object],
    only: list[Token] | None = None,
) -> Job:
    def work(compute: Compute, progress: Progress) -> Model:
        segments = open_segments(corpus, task.tier, progress).keeping(only)
        return train(select_some(segments, task), features, compute, progress)

    return jobs.start(
        f"Train '{task.name}'", work, lambda model: model.validation.headline.capitalize(), on_done
    )


def start_evaluating(jobs: Jobs, corpus: Path, model: Model, on_done: Callable[[Assessment], object]) -> Job:
    def work(compute: Compute, progress: Progress) -> Assessment:
        return evaluate(model, open_segments(corpus, model.task.tier, progress), compute, progress)

    return jobs.start(
        f"Evaluate '{model.task.name}'", work, lambda assessment: assessment.headline.capitalize(), on_done
    )


def start_annotating(
    jobs: Jobs, corpus: Path, model: Model, folder: Path | None, every_interval: bool
) -> Job:
    def work(compute: Compute, progress: Progress) -> Annotated:
        segments = open_segments(corpus, model.task.tier, progress)
        return annotate(model, segments, folder, compute, progress, every_interval=every_interval)

    return jobs.start(f"Apply '{model.task.name}'", work, lambda outcome: outcome.summary)


def start_exporting(jobs: Jobs, corpus: Path, task: Task, features: FeatureSet, table: Path) -> Job:
    def work(compute: Compute, progress: Progress) -> Export:
        check_output(table)
        selection = select_some(open_segments(corpus, task.tier, progress), task)
        return export_features(selection, features, table, compute, progress)

    return jobs.start("Export features", work, lambda export: export.summary(table))
