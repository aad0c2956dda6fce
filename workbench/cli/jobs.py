"""What every corpus command runs within."""

from collections.abc import Iterator
from contextlib import contextmanager

from workbench.analyses.recipes.sets import FeatureSet
from workbench.cli.terminal import reporting, say
from workbench.core.progress import Progress
from workbench.workflows.compute import Compute
from workbench.workflows.features.speech_models import pinned


@contextmanager
def corpus_job(
    jobs: int | None, device: str, scheduler: str | None, no_cache: bool, *, without_gpu: str = ""
) -> Iterator[tuple[Compute, Progress]]:
    """`without_gpu` names the work if no step of it could use a graphics card."""
    with (
        reporting() as progress,
        Compute(jobs=jobs, device=device, scheduler=scheduler, use_cache=not no_cache) as compute,
    ):
        if compute.waits_for_workers:
            say("The cluster has no workers yet. The job waits for them.")
        if device == "gpu" and without_gpu:
            say(f"Device: CPU ({without_gpu} has no step that runs on a GPU)")
        elif device == "gpu":
            say(f"Device: {compute.describe_device(progress)}")
        yield compute, progress


@contextmanager
def features_job(
    features: FeatureSet, jobs: int | None, device: str, scheduler: str | None, no_cache: bool, download: bool
) -> Iterator[tuple[Compute, Progress]]:
    """A set's speech model is found, or with `download` fetched, before the corpus is read."""
    without_gpu = "" if features.can_use_gpu else f"the set '{features.name}'"
    with corpus_job(jobs, device, scheduler, no_cache, without_gpu=without_gpu) as (compute, progress):
        pinned(features, progress, download=download)
        yield compute, progress
