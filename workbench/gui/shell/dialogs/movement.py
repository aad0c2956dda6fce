"""Periodic movement in a video or table, which need not belong to any recording."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QDialogButtonBox, QDoubleSpinBox, QHBoxLayout, QPushButton, QWidget

from workbench.analyses.periodicity.curve import Curve
from workbench.analyses.periodicity.settings import FRAME_VALUES, SCORES, TrackSettings, track_settings
from workbench.core.errors import PhonotopeError, Problem
from workbench.formats.audio import VIDEO_SUFFIXES
from workbench.formats.series.table import TABLE_SUFFIXES
from workbench.gui.plots.chart_view import ChartView
from workbench.gui.shell.dialogs.tracking import threshold_field
from workbench.gui.widgets.choices import choice_box
from workbench.gui.widgets.dialogs import Dialog, ask_file_to_open, ask_file_to_write, form
from workbench.gui.widgets.job_progress import JobProgress
from workbench.gui.widgets.text import plain_label
from workbench.workflows import tracking
from workbench.workflows.writing.outputs import free_path
from workbench.workspace.jobs import AwaitedJob, Job
from workbench.workspace.recording.tracking_jobs import add_to_open_recording
from workbench.workspace.workspace import Workspace

_INVITATION = "Choose a video, or a CSV table with a row for each moment and a column for each channel."


class MovementDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        self._workspace, self._usual = workspace, track_settings("movement")
        self._awaited = AwaitedJob(workspace.jobs, self._give_up)
        self._problems: list[Problem] = []
        self.path: Path | None = None
        self.curve: Curve | None = None
        self.frames = choice_box(FRAME_VALUES)
        self.score = choice_box({name: SCORES[name] for name in self._usual.kind.thresholds})
        self.window_s = QDoubleSpinBox(decimals=1, minimum=0.1, maximum=1e6, suffix=" s")
        self.window_s.setValue(self._usual.window_s)
        self.window_s.setToolTip("At least four of the slowest cycles")
        self.rate_hz = QDoubleSpinBox(decimals=3, maximum=1e6, suffix=" Hz")
        self.rate_hz.setSpecialValueText("From the file")
        self.rate_hz.setToolTip("Rows a second, for a table with no column of times")
        self.threshold = threshold_field(self._usual.threshold)
        self.chart, self.progress = ChartView(explorable=True), JobProgress()
        self.message = plain_label(_INVITATION, wrap=True)
        title = "Periodic movement"
        super().__init__(parent, title, self._fields(), self.chart, self.progress, self.message)
        self.column.setStretchFactor(self.chart, 1)
        self.resize(920, 500)

        self._button("Choose a &file…", self.choose_file)
        self._uses = [
            self._button("&Export the curve…", self._export),
            self._button("Save in a Text&Grid…", self._save_tier),
            self._button("&Add a tier to the open recording", self._add_tier),
        ]
        for box in (self.frames, self.score):
            box.currentIndexChanged.connect(self._start)
        for number in (self.window_s, self.rate_hz):
            number.setKeyboardTracking(False)
            number.valueChanged.connect(self._start)
        self.score.currentIndexChanged.connect(self._reset_threshold)
        self.threshold.valueChanged.connect(self._show)
        self.finished.connect(lambda: self._awaited.drop())
        self.progress.finish()
        self._show()

    def _fields(self) -> QWidget:
        row = QHBoxLayout(fields := QWidget())
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(24)
        row.addWidget(form(("&Method", self.frames), ("&Score", self.score)))
        row.addWidget(form(("&Window", self.window_s), ("&Threshold", self.threshold)))
        row.addWidget(form(("&Rate of rows", self.rate_hz)))
        return fields

    def _button(self, text: str, action: Callable[[], None]) -> QPushButton:
        button = self.buttons.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
        button.clicked.connect(action)
        for each in self.buttons.findChildren(QPushButton):
            each.setAutoDefault(False)  # Enter in a field must not open or close anything.
        return button

    @property
    def settings(self) -> TrackSettings:
        is_table = self.path is not None and self.path.suffix.lower() in TABLE_SUFFIXES
        return replace(
            self._usual,
            score=self.score.currentData(),
            threshold=self.threshold.value(),
            frames=self.frames.currentData(),
            window_s=self.window_s.value(),
            rate_hz=self.rate_hz.value() or None if is_table else None,
        )

    def choose_file(self) -> None:
        start = self.path or Path(self._workspace.settings.current.last_folder or Path.home())
        patterns = " ".join(f"*{suffix}" for suffix in (*VIDEO_SUFFIXES, *TABLE_SUFFIXES))
        if path := ask_file_to_open(
            self, "Choose a video or table", start, f"Videos and tables ({patterns})"
        ):
            self.path = path
            self.rate_hz.setEnabled(path.suffix.lower() in TABLE_SUFFIXES)
            self._start()

    def _reset_threshold(self) -> None:
        self.threshold.setValue(self._usual.kind.thresholds[self.score.currentData()])

    def _start(self) -> None:
        if (path := self.path) is None:
            return

        def receive(curve: Curve) -> None:
            self.curve, self._problems = curve, job.progress.problems
            self.progress.finish()
            self._show()

        self.curve, settings = None, self.settings
        self.message.clear()
        self._show()
        job = self._awaited.start(
            f"Track movement: {path.name}",
            lambda _, progress: tracking.track_file(path, settings, progress),
            lambda curve: tracking.summary(curve, settings),
            receive,
        )
        self.progress.follow(job.progress)

    def _give_up(self, job: Job) -> None:
        self.progress.finish()
        self.message.setText(job.outcome)

    def _show(self) -> None:
        for button in self._uses:
            button.setEnabled(self.curve is not None)
        if self.curve and self.path:
            self.chart.show_chart(tracking.curve_chart(self.curve, self.settings, self.path.name))
            warnings = (f"Warning: {problem.cause}." for problem in self._problems)
            self.message.setText(" ".join([tracking.summary(self.curve, self.settings), *warnings]))
        else:
            self.chart.show_chart(None)

    def _export(self) -> None:
        source, curve, settings = self.path, self.curve, self.settings
        assert source
        assert curve

        def write(path: Path) -> str:
            tracking.check_destination(source, path)
            tracking.write_curve(curve, settings, path)
            return f"Wrote {path}"

        self._write("Export the curve", ".csv", "CSV tables", write)

    def _save_tier(self) -> None:
        curve, settings = self.curve, self.settings
        assert curve

        def write(path: Path) -> str:
            return f"The tier '{tracking.write_tier(curve, settings, path)}' is in {path}"

        self._write("Save in a TextGrid", ".TextGrid", "TextGrids", write)

    def _write(self, title: str, suffix: str, kind: str, write: Callable[[Path], str]) -> None:
        assert self.path
        suggestion = free_path(self.path.parent, f"{self.path.stem} movement", suffix)
        if path := ask_file_to_write(self, title, suggestion, kind):
            notices = self._workspace.notices  # They outlive this dialog, as the writing may.
            self._workspace.disk.run(lambda: write(path), notices.tell, notices.warn)

    def _add_tier(self) -> None:
        assert self.curve
        try:
            self.message.setText(add_to_open_recording(self._workspace, self.curve, self.settings))
        except PhonotopeError as error:
            self.message.setText(str(error))
