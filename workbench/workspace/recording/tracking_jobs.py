"""Making a tier or a table of a whole periodicity curve."""

from collections.abc import Callable
from pathlib import Path

from workbench.analyses.periodicity.curve import Curve
from workbench.analyses.periodicity.settings import TrackSettings
from workbench.core.progress import Progress
from workbench.workflows.compute import Compute
from workbench.workflows.tracking import summary, write_curve
from workbench.workflows.writing.tiers import with_new_tiers
from workbench.workspace.editing.new_tiers import TierTarget
from workbench.workspace.workspace import Workspace


def make_tier(workspace: Workspace) -> None:
    target, settings = TierTarget(workspace), workspace.periodicity.settings
    _with_whole_curve(workspace, lambda curve: _add_tier(workspace, target, curve, settings))


def add_to_open_recording(workspace: Workspace, curve: Curve, settings: TrackSettings) -> str:
    """For the curve of another file, such as a video that was shot beside the recording."""
    return _add_tier(workspace, TierTarget(workspace), curve, settings)


def export_curve(workspace: Workspace, path: Path) -> None:
    settings, notices = workspace.periodicity.settings, workspace.notices

    def write(curve: Curve) -> None:
        workspace.disk.run(
            lambda: write_curve(curve, settings, path), lambda _: notices.tell(f"Wrote {path}"), notices.warn
        )

    _with_whole_curve(workspace, write)


def _with_whole_curve(workspace: Workspace, use: Callable[[Curve], object]) -> None:
    """At once if it is all known, and else after a job."""
    periodicity, opened, settings = workspace.periodicity, workspace.opened, workspace.periodicity.settings
    assert opened
    if (known := periodicity.curve) and known.is_whole:
        use(known)
        return
    complete = periodicity.completion()

    def work(_: Compute, progress: Progress) -> Curve:
        return complete(progress)

    def finish(curve: Curve) -> None:
        periodicity.keep(opened, settings, curve)
        use(curve)

    title = f"Track {settings.preset}: {opened.recording.sound.name}"
    workspace.jobs.start(title, work, lambda curve: summary(curve, settings), finish)


def _add_tier(workspace: Workspace, target: TierTarget, curve: Curve, settings: TrackSettings) -> str:
    before = target.document().annotation
    inside = [
        each._replace(start=max(each.start, before.start), end=min(each.end, before.end))
        for each in curve.intervals(settings)
        if each.start < before.end and each.end > before.start
    ]
    after, [name] = with_new_tiers(before, {settings.preset: inside})
    target.become(f"add the tier '{name}'", after, [name])
    if after == before:
        news = f"The tier '{name}' holds these stretches already."
    else:
        news = f"Added the tier '{name}' to {target.source.textgrid.name}. Ctrl+Z takes it back."
    workspace.notices.tell(news)
    return news
