"""What every corpus command runs within."""

from collections.abc import Iterator
from contextlib import contextmanager

from workbench.cli.terminal import reporting, say
from workbench.core.progress import Progress
from workbench.workflows.compute import Compute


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
