"""Moving the cursor, the selection and boundaries by the keyboard. Steps follow the zoom."""

from workbench.workspace.workspace import Workspace

_CURSOR_STEP = 1 / 100
_BOUNDARY_STEP = 1 / 500
"""As shares of the view."""


class Nudger:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._view = workspace, workspace.view

    def _stepped(self, time_s: float, share: float) -> float:
        opened = self._workspace.opened
        assert opened
        step_s = max(abs(share) * self._view.width_s, 1 / opened.facts.sample_rate)
        return opened.nearest_sample_edge(time_s + (step_s if share > 0 else -step_s))

    def _at_zero(self, time_s: float) -> float:
        assert self._workspace.opened
        return self._workspace.opened.nearest_zero_crossing(time_s)

    def move_cursor(self, direction: int) -> None:
        """A selection shrinks to a cursor near its middle."""
        time_s = self._stepped(sum(self._view.selection) / 2, direction * _CURSOR_STEP)
        self._view.select(time_s, time_s)
        self._view.reveal_selection()

    def move_edge(self, edge: int, direction: int) -> None:
        selection = self._view.selection
        self._view.select(selection[1 - edge], self._stepped(selection[edge], direction * _CURSOR_STEP))

    def selection_to_zero(self) -> None:
        start, end = self._view.selection
        self._view.select(self._at_zero(start), self._at_zero(end))

    def move_boundary(self, direction: int) -> None:
        self._move_boundary_to(self._stepped(self._view.selection[0], direction * _BOUNDARY_STEP))

    def boundary_to_zero(self) -> None:
        self._move_boundary_to(self._at_zero(self._view.selection[0]))

    def _move_boundary_to(self, time_s: float) -> None:
        self._workspace.editor.move_boundary(time_s, self._workspace.settings.current.move_aligned_together)
