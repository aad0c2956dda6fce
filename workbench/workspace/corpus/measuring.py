"""Measuring as a job of the window. It calls what the command calls."""

from collections.abc import Callable

from workbench.core.progress import Progress
from workbench.workflows.compute import Compute
from workbench.workflows.measures.export import Destination, Outcome, export_measures
from workbench.workflows.measures.table import MeasureSettings
from workbench.workflows.tokens.choosing import Chosen
from workbench.workspace.jobs import Job
from workbench.workspace.workspace import Workspace


def start_measuring(
    workspace: Workspace,
    choose: Callable[[Progress], Chosen],
    settings: MeasureSettings,
    destination: Destination,
) -> Job:
    def work(compute: Compute, progress: Progress) -> Outcome:
        return export_measures(choose(progress), settings, destination, compute, progress)

    # The open TextGrid may have gained a tier.
    return workspace.jobs.start(
        "Measure",
        work,
        lambda outcome: outcome.summary,
        lambda _: workspace.check_disk(),
        folder=destination.table.parent,
    )
