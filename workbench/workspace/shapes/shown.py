"""The shape on show, together with where it comes from."""

from typing import NamedTuple

from workbench.analyses.shapes.shape import Shape
from workbench.core.errors import PhonotopeError
from workbench.core.tokens import Token
from workbench.workspace.workspace import Workspace


class ShownShape(NamedTuple):
    shape: Shape
    name: str
    """Short: the label, if the stretch is an interval that has one."""
    token: Token | None
    """None for a generated signal."""

    @property
    def place(self) -> str:
        if not (token := self.token):
            return "generated"
        return f"{token.recording.sound.stem}, {token.start_s:.3f} to {token.end_s:.3f} s"

    @property
    def subject(self) -> str:
        return f"{self.name} ({self.place})"


def shown_shape(workspace: Workspace) -> ShownShape:
    probe, opened, tier = workspace.shape, workspace.opened, workspace.editor.tier
    if probe.finding is None:
        raise PhonotopeError("Select a phone, or drag over the sound, first.")
    if not (opened and probe.span):
        return ShownShape(probe.finding, probe.signal_name, None)
    item = place.item if (place := workspace.editor.place) else None
    label = " ".join(item.label.split()) if item and (item.start, item.end) == probe.span else ""
    token = Token(
        opened.recording, workspace.speaker, tier.name if tier else "", *probe.span, label, opened.channel
    )
    return ShownShape(probe.finding, label[:30] or f"{1000 * (token.end_s - token.start_s):.0f} ms", token)
