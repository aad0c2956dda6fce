"""Making a tier or a table of a whole periodicity curve."""

from collections.abc import Callable
from pathlib import Path

from workbench.analyses.periodicity.curve import Curve
from workbench.analyses.periodicity.settings import TrackSettings
from workbench.core.changes import Edit, replacement
from workbench.core.errors import PhonotopeError
from workbench.core.progress import Progress
from workbench.workflows.compute import Compute
from workbench.workflows.tracking import summary, write_curve
from workbench.workflows.writing.tiers import with_new_tiers
from workbench.workspace.documents.document import Document
from workbench.workspace.workspace import Workspace


def make_tier(workspace: Workspace) -> None:
    """It goes to the recording that is open now, even if another is by the time the curve is whole."""
    document, settings = _editable(workspace), workspace.periodicity.settings
    _with_whole_curve(workspace, lambda curve: _add_tier(workspace, document, curve, settings))


def add_to_open_recording(workspace: Workspace, curve: Curve, settings: TrackSettings) -> str:
    """For the curve of another file, such as a video that was shot beside the recording."""
    return _add_tier(workspace, _editable(workspace), curve, settings)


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


def _editable(workspace: Workspace) -> Document:
    if (document := workspace.editor.document) is None:
        raise PhonotopeError("No recording is open.")
    if document.on_disk.problem and not document.is_unsaved:
        raise PhonotopeError(f"{document.on_disk.problem}. It is left as it is, so no tier can be added.")
    return document


def _add_tier(workspace: Workspace, document: Document, curve: Curve, settings: TrackSettings) -> str:
    if (current := workspace.shelf.find(document.source.textgrid)) is None:
        workspace.shelf.add(current := document)
    before = current.annotation
    inside = [
        each._replace(start=max(each.start, before.start), end=min(each.end, before.end))
        for each in curve.intervals(settings)
        if each.start < before.end and each.end > before.start
    ]
    after, [name] = with_new_tiers(before, {settings.preset: inside})
    workspace.editor.hidden.discard(name)
    if after == before:
        news = f"The tier '{name}' holds these stretches already."
    else:
        current.edit(Edit(f"add the tier '{name}'", replacement(before, after)))
        news = f"Added the tier '{name}' to {current.source.textgrid.name}. Ctrl+Z takes it back."
    workspace.editor.refresh()
    workspace.notices.tell(news)
    return news
