"""The workflows as jobs of the window. Each calls what its command calls."""

from collections.abc import Callable
from pathlib import Path

from workbench.analyses.recipes.sets import FeatureSet
from workbench.core.progress import Progress
from workbench.phonology.tasks import Task
from workbench.workflows.classifiers.assessment import Assessment
from workbench.workflows.classifiers.evaluating import evaluate
from workbench.workflows.classifiers.model import Model
from workbench.workflows.compute import Compute
from workbench.workflows.features.exporting import Export, export_features
from workbench.workflows.tokens.selection import select_some, task_segments
from workbench.workflows.writing.outputs import check_output
from workbench.workspace.jobs import Job, Jobs


def start_evaluating(jobs: Jobs, corpus: Path, model: Model, on_done: Callable[[Assessment], object]) -> Job:
    def work(compute: Compute, progress: Progress) -> Assessment:
        segments, is_quick = (
            task_segments(corpus, model.task, progress),
            not model.predictor.features.attention,
        )
        return evaluate(model, segments, compute, progress, by_noise=is_quick)

    return jobs.start(
        f"Evaluate '{model.task.name}'", work, lambda assessment: assessment.headline.capitalize(), on_done
    )


def start_exporting(jobs: Jobs, corpus: Path, task: Task, features: FeatureSet, table: Path) -> Job:
    def work(compute: Compute, progress: Progress) -> Export:
        check_output(table)
        selection = select_some(task_segments(corpus, task, progress), task)
        return export_features(selection, features, table, compute, progress)

    return jobs.start("Export features", work, lambda export: export.summary(table), folder=table.parent)
