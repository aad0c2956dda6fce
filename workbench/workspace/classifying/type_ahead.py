"""Keys that are pressed while a recording opens."""

from collections import deque
from collections.abc import Callable

from workbench.core.wording import counted
from workbench.workspace.workspace import Workspace

Act = Callable[[], object]


class TypeAhead:
    """Each waits its turn, and then does what it would have done for a slower typist."""

    def __init__(self, workspace: Workspace) -> None:
        self.waiting: deque[Act] = deque()
        self._workspace = workspace
        workspace.recording_opened.connect(self._resume)

    def press(self, act: Act) -> None:
        self.waiting.append(act)
        self._catch_up()

    def abandon(self, reason: str) -> None:
        """For when the waiting keys would meet other tokens than they were meant for."""
        if count := len(self.waiting):
            self.waiting.clear()
            self._workspace.notices.warn(f"{reason} Not applied: {counted(count, 'key')} typed ahead.")

    def _resume(self) -> None:
        # Posted, as the token is selected only after its recording has opened.
        self._workspace.post(self._catch_up)

    def _catch_up(self) -> None:
        while self.waiting and not self._workspace.is_opening:
            self.waiting.popleft()()
