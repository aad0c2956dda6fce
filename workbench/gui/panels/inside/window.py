"""The look inside a model: pages of charts over a slider through its training, with controls at the side."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QSlider, QTabBar, QVBoxLayout, QWidget

from workbench.gui.panels.inside.controls import PageControls
from workbench.gui.plots.chart_grid import ChartGrid
from workbench.gui.plots.figure_export import ExportMenu
from workbench.gui.widgets.dialogs import ask_files_to_open
from workbench.gui.widgets.job_progress import JobProgress
from workbench.gui.widgets.text import named, plain_label
from workbench.gui.widgets.unsaved import after_saving
from workbench.gui.widgets.windows import add_page_keys, bring_forward, resize_within_screen
from workbench.workflows.classifiers.model_file import MODEL_SUFFIX
from workbench.workflows.inside.features import FeaturesPage
from workbench.workflows.inside.filters import FiltersPage
from workbench.workflows.inside.page import Exhibit, LayerPage
from workbench.workflows.inside.pages import PAGES
from workbench.workflows.inside.specimen import Specimen, open_specimen
from workbench.workspace.classifying.inside import Inspector
from workbench.workspace.workspace import Workspace

_FIRST_SIZE = (1400, 860)
_SIDE_WIDTH = 236


class InsideWindow(QWidget):
    """It has no parent, so that the editor can come in front of it."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(windowTitle="Look inside – Phonotope")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._workspace, self.inspector = workspace, workspace.adopt(Inspector(workspace, PAGES[0]))
        self.tabs = named(QTabBar(expanding=False, drawBase=False), "Pages")
        self._open, self._pool = QPushButton("&Open models…"), QPushButton("&Pool with more…")
        self._pool.setToolTip("Add the filters of other trainings of the same kind of network")
        self._update, self._export = QPushButton("&Update"), QPushButton("E&xport page")
        self._update.setToolTip("Read the corpus again, after edits (F5)")
        self.exports = ExportMenu(self._export, lambda: [each.chart for each in self.inspector.exhibits])
        self._export.setMenu(self.exports)
        self.controls = list(map(PageControls, PAGES))
        self._subject, self._explanation = plain_label(wrap=True), plain_label(wrap=True, faint=True)
        self.message, self.grid = plain_label(wrap=True, bold=True), ChartGrid()
        self._progress, self._stop = JobProgress(), QPushButton("Cancel")
        self.slider, self._moment, self._time = QSlider(Qt.Orientation.Horizontal), QLabel(), QWidget()
        self._shown: list[Exhibit] = []
        self._arrange()
        self._connect()
        resize_within_screen(self, *_FIRST_SIZE)
        self._turn_page()
        self._show()

    def _arrange(self) -> None:
        whole, head, body, news, main = QVBoxLayout(self), *(QHBoxLayout() for _ in range(3)), QVBoxLayout()
        whole.addLayout(head)
        whole.addLayout(body, 1)
        head.addWidget(self.tabs, 1)
        for page in PAGES:
            self.tabs.addTab(page.title)
        for button in (self._update, self._open, self._pool, self._export):
            head.addWidget(button)
        body.addWidget(self._side())
        body.addLayout(main, 1)
        for widget, stretch in ((self.message, 1), (self._progress, 1), (self._stop, 0)):
            news.addWidget(widget, stretch)
        main.addLayout(news)
        main.addWidget(self.grid, 1)
        main.addWidget(self._time)

        time, caption = QHBoxLayout(self._time), QLabel("&Training time")
        time.setContentsMargins(4, 0, 0, 0)
        caption.setBuddy(self.slider)
        self.slider.setPageStep(1)
        self.slider.setTickPosition(QSlider.TickPosition.TicksBelow)
        self._moment.setMinimumWidth(self.fontMetrics().horizontalAdvance("after pass 100 of 100"))
        time.addWidget(caption)
        time.addWidget(self.slider)
        time.addWidget(self._moment)

    def _side(self) -> QWidget:
        side = QWidget()
        side.setFixedWidth(_SIDE_WIDTH)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 6, 0)
        column.setSpacing(12)
        self._explanation.setAlignment(Qt.AlignmentFlag.AlignTop)
        for widget in (self._subject, *self.controls):
            column.addWidget(widget)
        column.addWidget(self._explanation, 1)
        return side

    def _connect(self) -> None:
        workspace, inspector = self._workspace, self.inspector
        inspector.opened.connect(self._suit_specimen)
        inspector.changed.connect(self._show)
        for signal in (self.tabs.currentChanged, self.slider.valueChanged):
            signal.connect(self._turn_page)
        for controls in self.controls:
            controls.changed.connect(self._turn_page)
        self._open.clicked.connect(self.open_models)
        self._pool.clicked.connect(self._pool_with_more)
        self._stop.clicked.connect(inspector.awaited.cancel)
        self._update.clicked.connect(lambda: after_saving(self, workspace.shelf, inspector.measure_again))
        add_page_keys(self, self.tabs, self._update)

    def look_into(self, read: Callable[[], Specimen]) -> None:
        self.inspector.open(read)
        self._show()
        bring_forward(self)

    def open_models(self) -> None:
        if paths := self._ask("Choose a model, or several to pool"):
            self.look_into(partial(open_specimen, paths))

    def _pool_with_more(self) -> None:
        if (specimen := self.inspector.specimen) and (paths := self._ask("Choose models to pool")):
            self.look_into(partial(specimen.pooled_with, paths))

    def _ask(self, title: str) -> list[Path]:
        folder = corpus.folder if (corpus := self._workspace.corpus) else Path.home()
        return ask_files_to_open(self, title, folder, f"Phonotope models (*{MODEL_SUFFIX})")

    def _suit_specimen(self) -> None:
        specimen = self.inspector.specimen
        assert specimen
        self._subject.setText(specimen.description)
        for controls in self.controls:
            controls.suit(specimen)
        with QSignalBlocker(self.slider), QSignalBlocker(self.tabs):
            self.slider.setMaximum(specimen.epochs)
            self.slider.setValue(specimen.epochs)
            if not specimen.trainings:
                self.tabs.setCurrentIndex(PAGES.index(FeaturesPage()))
        self._turn_page()

    def _turn_page(self) -> None:
        chosen = self.controls[self.tabs.currentIndex()]
        for controls in self.controls:
            controls.setVisible(controls is chosen)
        page, epochs = chosen.page, self.slider.maximum() if self.inspector.specimen else 0
        if isinstance(page, LayerPage):
            page = replace(page, epoch=self.slider.value())
            self._moment.setText(page.moment(epochs))
        self._time.setVisible(isinstance(page, LayerPage) and epochs > 0)
        self._update.setVisible(isinstance(page, FeaturesPage))
        self._explanation.setText(page.explanation)
        self.inspector.show_page(page)

    def _show(self) -> None:
        inspector = self.inspector
        if inspector.exhibits is not self._shown:
            self._shown = inspector.exhibits
            self.grid.show_charts(inspector.exhibits)
        self._export.setEnabled(bool(inspector.exhibits))
        self._pool.setEnabled(bool(inspector.specimen and inspector.specimen.trainings))
        self._stop.setVisible(inspector.awaited.job is not None)
        if inspector.awaited.job:
            self._progress.follow(inspector.awaited.job.progress)
        else:
            self._progress.finish()
        self.message.setText(self._news())
        if inspector.sample:
            self.controls[PAGES.index(FeaturesPage())].offer_classes([*inspector.sample.classes.names])

    def _news(self) -> str:
        inspector = self.inspector
        if inspector.awaited.job:
            return "Measuring the features. What has been measured once is remembered."
        if inspector.is_drawing:
            return "Working…"
        if isinstance(inspector.page, FiltersPage) and len(inspector.exhibits) == 1:
            return inspector.obstacle or "Select a phone in the editor to see how the filters respond to it."
        return inspector.obstacle

    def closeEvent(self, event: QCloseEvent) -> None:
        self.inspector.put_away()
        self._subject.clear()
        self._show()
