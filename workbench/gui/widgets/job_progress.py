"""A job's stage, progress and time left."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QVBoxLayout, QWidget

from workbench.core.progress import NOT_BEGUN, Progress
from workbench.gui.widgets.text import plain_label

_REFRESH_MS = 200


def time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    if seconds < 90:
        return f", about {max(round(seconds), 1)} s left"
    return (
        f", about {round(seconds / 60)} min left"
        if seconds < 5400
        else f", about {seconds / 3600:.1f} h left"
    )


class JobProgress(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._progress = Progress()
        self._stage, self._bar = plain_label(wrap=True, faint=True), QProgressBar(textVisible=False)
        self._bar.setFixedHeight(8)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._bar)
        column.addWidget(self._stage)
        self._timer = QTimer(self, interval=_REFRESH_MS)
        self._timer.timeout.connect(self._refresh)

    def follow(self, progress: Progress) -> None:
        self._progress = progress
        self._refresh()
        self._timer.start()
        self.show()

    def finish(self) -> None:
        self._timer.stop()
        self.hide()

    def _refresh(self) -> None:
        status, ahead = self._progress.status, self._progress.waits_for
        if status.stage == NOT_BEGUN:
            self._bar.setRange(0, 1)  # With no total, it would look full.
            self._bar.setValue(0)
            self._stage.setText(f"Waiting for another job: {ahead}" if ahead else f"{NOT_BEGUN}…")
            return
        self._bar.setRange(0, status.total)
        self._bar.setValue(status.done)
        count = f": {status.amount}" if status.amount else "…"
        self._stage.setText(f"{status.title}{count}{time_left(status.seconds_left)}")
