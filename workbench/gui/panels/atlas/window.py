"""The atlas: pages over a list of tokens, with their controls at the side."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QShortcut
from PySide6.QtWidgets import (
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QSplitter,
    QStackedWidget,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from workbench.core.wording import counted
from workbench.gui.audio.player import Player
from workbench.gui.panels.atlas.plates import PlateGrid
from workbench.gui.panels.atlas.sources import SourceForm
from workbench.gui.panels.atlas.tokens import TokenList
from workbench.gui.plots.figure_export import ExportMenu
from workbench.gui.widgets.job_progress import JobProgress
from workbench.gui.widgets.parameter_form import ParameterForm
from workbench.gui.widgets.text import named, plain_label, tooltip
from workbench.gui.widgets.unsaved import after_saving
from workbench.gui.widgets.windows import add_page_keys, bring_forward, resize_within_screen
from workbench.workflows.atlas.page import Page
from workbench.workflows.atlas.pages import PAGES
from workbench.workflows.atlas.survey import Rows, Source, Survey
from workbench.workspace.corpus.atlas import Atlas
from workbench.workspace.notices import Notice
from workbench.workspace.workspace import Workspace

_FIRST_SIZE = (1400, 860)
_SIDE_WIDTH = 236


class AtlasWindow(QWidget):
    """It has no parent, so that the editor can come in front of it."""

    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__(windowTitle="Atlas – Phonotope")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._workspace, self._player = workspace, player
        self.atlas = workspace.adopt(Atlas(workspace.post, workspace.jobs, PAGES[0]))
        self.tabs, self.form = named(QTabBar(expanding=False, drawBase=False), "Pages"), SourceForm(workspace)
        self.controls = [self._controls_of(page) for page in PAGES]
        self.grid, self.tokens = PlateGrid(), TokenList(workspace, player)
        self.message, self._explanation = plain_label(wrap=True), plain_label(wrap=True, faint=True)
        self.status, self._progress = plain_label(wrap=True, bold=True), JobProgress()
        self._stop, self._update = QPushButton("Cancel"), QPushButton("&Update")
        self._update.setToolTip("Read the corpus again, after edits (F5)")
        self._export = QPushButton("E&xport page")
        self.exports = ExportMenu(self._export, lambda: [plate.chart for plate in self.atlas.plates])
        self._export.setMenu(self.exports)
        self._shown: tuple[list[Source], str, bool] | None = None
        self._arrange()
        self._connect()
        resize_within_screen(self, *_FIRST_SIZE)
        self._turn_page()

    def _controls_of(self, page: Page) -> ParameterForm:
        form = ParameterForm(page)
        layout = form.layout()
        assert isinstance(layout, QFormLayout)
        layout.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapAllRows)
        layout.setVerticalSpacing(3)
        form.wait_for_whole_numbers()
        form.changed.connect(self._turn_page)
        self.tabs.addTab(page.title)
        return form

    def _arrange(self) -> None:
        side, scroller = QWidget(), QScrollArea(widgetResizable=True)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 6, 0)
        for widget in (
            self.form,
            QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken),
            *self.controls,
        ):
            column.addWidget(widget)
        column.addWidget(self._explanation)
        column.addStretch()
        scroller.setWidget(side)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setFixedWidth(_SIDE_WIDTH)

        self._stack, splitter = (
            QStackedWidget(),
            QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False),
        )
        self._stack.addWidget(self._waiting_page())
        self._stack.addWidget(self.grid)
        splitter.addWidget(self._stack)
        splitter.addWidget(self.tokens)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([600, 120])

        head, body, whole = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        whole.addLayout(head)
        whole.addWidget(self.status)
        whole.addLayout(body, 1)
        for row, widget, stretch in (
            (head, self.tabs, 1),
            (head, self._update, 0),
            (head, self._export, 0),
            (body, scroller, 0),
            (body, splitter, 1),
        ):
            row.addWidget(widget, stretch)

    def _waiting_page(self) -> QWidget:
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(120, 0, 120, 0)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column.addStretch()
        column.addWidget(self.message)
        column.addWidget(self._progress)
        column.addWidget(self._stop, alignment=Qt.AlignmentFlag.AlignCenter)
        column.addStretch()
        return page

    def _connect(self) -> None:
        workspace = self._workspace
        self.atlas.changed.connect(self._show)
        self.tabs.currentChanged.connect(self._turn_page)
        self.form.changed.connect(self._follow_form)
        self.grid.chosen.connect(self._list)
        self._stop.clicked.connect(self.atlas.awaited.cancel)
        self._update.clicked.connect(lambda: after_saving(self, workspace.shelf, self._read_again))
        workspace.notices.posted.connect(self._repeat_notice)
        workspace.catalogue.indexed.connect(self._refill)
        workspace.searcher.changed.connect(self._refill)
        QShortcut("Esc", self, self._let_go)
        add_page_keys(self, self.tabs, self._update)

    def show_source(self, source: Source, page: str = "") -> None:
        """Without the name of a page, it stays on the one that was last on show."""
        self.form.first.source = source
        self.form.refill()
        if page:
            self.tabs.setCurrentIndex([each.name for each in PAGES].index(page))
        self._read_again()
        bring_forward(self)

    def _refill(self) -> None:
        if self.isVisible():
            self.form.refill()

    def _read_again(self) -> None:
        self.atlas.forget()
        self._shown = None
        self._follow_form()

    def _follow_form(self) -> None:
        if (wanted := (self.form.sources, self.form.pattern, self.form.plain.isChecked())) != self._shown:
            self._shown = wanted
            self._let_go()
            self.atlas.show_sources(*wanted)

    def _turn_page(self) -> None:
        number = self.tabs.currentIndex()
        for each, controls in enumerate(self.controls):
            controls.setVisible(each == number)
        self._explanation.setText(PAGES[number].explanation)
        self.atlas.show_page(replace(PAGES[number], **self.controls[number].values))

    def _show(self) -> None:
        atlas = self.atlas
        if atlas.plates and atlas.plates is not self.grid.plates:
            self.grid.show_plates(atlas.plates)
        self._stack.setCurrentIndex(int(bool(atlas.plates)))
        self._export.setEnabled(bool(atlas.plates))
        self._stop.setVisible(atlas.awaited.job is not None)
        if atlas.awaited.job:
            self._progress.follow(atlas.awaited.job.progress)
            self.message.setText("Measuring for this page. What has been measured once is remembered.")
        else:
            self._progress.finish()
            self.message.setText(atlas.obstacle or ("Drawing…" if atlas.surveys else "Reading the corpus…"))
        troubled = len({problem.path for problem in atlas.problems})
        unread = f"{counted(troubled, 'file')} could not be read in full. See Check the corpus." * bool(
            troubled
        )
        self._say(" ".join(filter(None, [*(survey.sampling for survey in atlas.surveys), unread])))

    def _say(self, text: str) -> None:
        self.status.setText(text)
        self.status.setToolTip(tooltip(text))
        self.status.setVisible(bool(text))

    def _repeat_notice(self, notice: Notice) -> None:
        """The editor's banner may be out of sight."""
        if self.isActiveWindow() and notice.is_warning:
            self._say(notice.text)

    def _list(self, survey: Survey, rows: Rows, description: str) -> None:
        self.tokens.show_hits(survey.hits.taking(rows), description)
        if description:
            self.tokens.table.selectRow(0)

    def _let_go(self) -> None:
        self._player.stop()
        self.grid.clear_choice()
        self.tokens.show_hits(None)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.atlas.stop()
        self.atlas.forget()
        self.grid.show_plates([])
        self.tokens.show_hits(None)
