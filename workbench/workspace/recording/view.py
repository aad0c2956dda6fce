"""Which part of the recording is shown, and what is selected in it."""

from psygnal import Signal

from workbench.core.tokens import Span

_FIRST_VIEW_S = 30
_CONTEXT_S = 0.5
_NARROWEST_VIEW_S = 0.0005


class View:
    """The selection is a span of time on a tier. When it has no length, it is the cursor."""

    moved = Signal()
    selected = Signal()

    def __init__(self) -> None:
        self.extent: Span = (0.0, 1.0)
        self.visible: Span = self.extent
        self.selection: Span = (0.0, 0.0)
        self.tier: int | None = None
        self._earlier: list[Span] = []

    def reset(self, extent: Span, tier: int | None) -> None:
        self.extent, self._earlier = extent, []
        self.selection, self.tier = (extent[0], extent[0]), tier
        self.visible = extent[0], min(extent[1], extent[0] + _FIRST_VIEW_S)
        self.moved.emit()
        self.selected.emit()

    @property
    def width_s(self) -> float:
        return self.visible[1] - self.visible[0]

    @property
    def has_selection(self) -> bool:
        return self.selection[1] > self.selection[0]

    def clamp(self, time_s: float) -> float:
        return min(max(time_s, self.extent[0]), self.extent[1])

    def select(self, one_end: float, other_end: float, tier: int | None = None) -> None:
        """Select between two times, on the same tier as before unless another is given."""
        start, end = sorted((self.clamp(one_end), self.clamp(other_end)))
        self.selection, self.tier = (start, end), self.tier if tier is None else tier
        self.selected.emit()

    def show(self, start: float, end: float) -> None:
        """Show a span, sliding it back inside the recording if need be."""
        low, high = self.extent
        width = min(max(end - start, _NARROWEST_VIEW_S), high - low)
        start = max(min(start, high - width), low)
        if (visible := (start, min(start + width, high))) != self.visible:
            self.visible = visible
            self.moved.emit()

    def scroll(self, widths: float) -> None:
        shift = widths * self.width_s
        self.show(self.visible[0] + shift, self.visible[1] + shift)

    def scale(self, factor: float, about_s: float) -> None:
        """Change the width, keeping one moment where it is on the screen."""
        factor = max(factor, _NARROWEST_VIEW_S / self.width_s)
        start, end = (about_s + (edge - about_s) * factor for edge in self.visible)
        self.show(start, end)

    def zoom(self, factor: float) -> None:
        """Zoom about the selection if it is in view, in a way that `zoom_back` undoes."""
        start, end = self.visible
        centre = sum(self.selection) / 2
        centre = centre if start < centre < end else (start + end) / 2
        half = max(self.width_s * factor, _NARROWEST_VIEW_S) / 2
        self.zoom_to((centre - half, centre + half))

    def zoom_to(self, span: Span) -> None:
        before = self.visible
        if span[1] > span[0]:
            self.show(*span)
        if self.visible != before:
            self._earlier.append(before)

    def zoom_back(self) -> None:
        if self._earlier:
            self.show(*self._earlier.pop())

    def frame_selection(self) -> None:
        start, end = self.selection
        margin = max(end - start, _CONTEXT_S)
        self.show(start - margin, end + margin)

    def reveal_selection(self) -> None:
        start, end = self.selection
        if start < self.visible[0] or end > self.visible[1]:
            centre = (start + end) / 2
            self.show(centre - self.width_s / 2, centre + self.width_s / 2)
