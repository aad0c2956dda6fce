"""The window: the workspace, its panels and its commands, joined up."""

import os
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow, QStackedWidget, QVBoxLayout, QWidget, QWizard

from workbench.gui.audio.player import Player
from workbench.gui.panels.next_step import NextStep
from workbench.gui.panels.timeline.panel import TimelinePanel
from workbench.gui.panels.welcome import WelcomePanel
from workbench.gui.shell.commands.actions import Actions
from workbench.gui.shell.commands.corpus_menu import ALIGN_CORPUS, HITS_MENU
from workbench.gui.shell.commands.parts import Parts
from workbench.gui.shell.commands.shapes import FIND_SIMILAR, HOMOLOGY_MENU, PIN, TOUR
from workbench.gui.shell.commands.table import menus
from workbench.gui.shell.docks import Docks
from workbench.gui.shell.safekeeping import may_quit, may_stop_jobs
from workbench.gui.shell.theme import apply_theme
from workbench.gui.shell.toolbar import Toolbar
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.posting import Postbox
from workbench.gui.widgets.text import tooltip
from workbench.workspace.jobs import Job, State
from workbench.workspace.notices import Notice
from workbench.workspace.workspace import Workspace

_FIRST_SIZE = QSize(1500, 900)
_DISK_CHECK_MS = 1000
_MESSAGE_MS = 8000
_WELCOME_COMMANDS = ("Open a folder…", "Try the example", TOUR, "Reopen the last folder")


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self._postbox = Postbox()
        workspace = self.workspace = Workspace(self._postbox.post)
        apply_theme(workspace.settings.current.theme)
        self.player = Player(workspace, self)
        self.timeline, self.docks = TimelinePanel(workspace, self.player), Docks(self, workspace, self.player)
        parts = Parts(self, workspace, self.player, self.timeline, self.docks)
        self.commands: Actions = Actions(
            self,
            self.timeline.label,
            menus(parts, lambda: self.commands),
            lambda error: self._hint(str(error)),
        )
        self.toolbar, self.banner = Toolbar(self.commands, workspace, self.player), Banner()
        self.device = QLabel(textFormat=Qt.TextFormat.PlainText)
        self._disk_timer = QTimer(self, interval=_DISK_CHECK_MS)
        self._refresh()
        self.welcome = WelcomePanel([self.commands[each] for each in _WELCOME_COMMANDS])
        self.next_step = NextStep(workspace, self.commands[ALIGN_CORPUS])
        self._arrange()
        self._connect()

    def _arrange(self) -> None:
        self._pages, centre = QStackedWidget(), QWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.timeline)
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.banner)
        column.addWidget(self.next_step)
        column.addWidget(self._pages, 1)
        self.setCentralWidget(centre)
        self.addToolBar(self.toolbar)
        self.toolbar.hide()
        self.statusBar().addPermanentWidget(self.device)
        self.setAcceptDrops(True)
        room = self.screen().availableSize()
        self.resize(_FIRST_SIZE.boundedTo(room * 0.9))
        if self.size() != _FIRST_SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.restoreGeometry(QByteArray.fromBase64(self.workspace.settings.current.geometry.encode()))
        self.welcome.setFocus()

    def _connect(self) -> None:
        workspace, entries = self.workspace, self.commands.entries.values()
        self.timeline.label.reserved_keys = [keys for entry in entries for keys in entry.action.shortcuts()]
        self.timeline.tiers.addActions([entry.action for entry in entries if entry.menu == "Tier"])
        self.docks.search.offer_uses([entry.action for entry in entries if entry.menu.endswith(HITS_MENU)])
        self.docks.ipa.chosen.connect(self.timeline.label.type_symbol)
        self._link_shapes()
        workspace.corpus_opened.connect(self._show_corpus)
        for signal in (
            workspace.recording_opened,
            workspace.editor.changed,
            workspace.shelf.changed,
            workspace.searcher.changed,
        ):
            signal.connect(self._refresh)
        workspace.notices.posted.connect(self._show_notice)
        workspace.notices.withdrawn.connect(self.banner.withdraw)
        workspace.settings.changed.connect(self._follow_settings)
        workspace.jobs.added.connect(lambda: self.docks.reveal(self.docks.jobs))
        workspace.jobs.ended.connect(self._report_job)
        workspace.jobs.device_described.connect(self._show_device)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        self._disk_timer.timeout.connect(workspace.check_disk)
        self._disk_timer.start()
        workspace.jobs.describe_device()

    def _link_shapes(self) -> None:
        workspace, entries = self.workspace, self.commands.entries.values()
        self.docks.cloud.offer([self.commands[PIN], self.commands[FIND_SIMILAR]])
        self.docks.barcode.offer([entry.action for entry in entries if entry.menu.endswith(HOMOLOGY_MENU)])
        self.player.moved.connect(self._follow_playback)
        self.timeline.waveform.pointed.connect(lambda time_s, _: workspace.marks.point_at_time(time_s))
        workspace.marks.pointed.connect(self.timeline.waveform.update, check_nargs=False, max_args=0)

    def _follow_playback(self) -> None:
        is_watched = self.docks.cloud.isVisible() or self.docks.barcode.isVisible()
        self.workspace.shape.follow_playback(self.player.position_s if is_watched else None)

    def _show_corpus(self) -> None:
        assert self.workspace.corpus
        self.banner.dismiss()
        self.docks.jobs.clear_finished()
        self.banner.known_prefix = f"{self.workspace.corpus.folder}{os.sep}"
        if not self.docks.are_out:
            self.docks.bring_out(self.workspace.settings.current.layout)
            self.commands.colour_icons()
            self.toolbar.show()
        self._pages.removeWidget(self.welcome)  # Hidden, its row of buttons would still set the least width.
        self.welcome.hide()
        self.timeline.setFocus()
        self._refresh()

    def _refresh(self) -> None:
        opened, document = self.workspace.opened, self.workspace.editor.document
        mark = "● " if document and document.is_unsaved else ""
        self.setWindowTitle(f"{mark}{opened.recording.name} – Phonotope" if opened else "Phonotope")
        self.commands.refresh()

    def _hint(self, text: str) -> None:
        self.statusBar().showMessage(text, _MESSAGE_MS)

    def _show_device(self, device: str) -> None:
        """Why the GPU is not used reads as a fault, so it is spelled out only for those who asked for it."""
        is_brief = device.startswith("CPU (") and self.workspace.settings.current.device != "gpu"
        self.device.setText(f"Device: {'CPU' if is_brief else device} ")
        self.device.setToolTip(tooltip(device))

    def _show_notice(self, notice: Notice) -> None:
        if notice.is_warning:
            self.banner.warn(notice.text, notice.details)
        else:
            self._hint(notice.text)

    def _report_job(self, job: Job) -> None:
        if not job.is_dropped:
            self._hint(f"{job.title}: {job.state.value}")
        self.commands.refresh()
        if job.state is State.DONE:
            self.workspace.check_disk()

    def _follow_settings(self, names: set[str]) -> None:
        self.commands.refresh()
        if "theme" in names:
            self._follow_theme()
        if names & {"device", "scheduler"}:
            self.workspace.jobs.describe_device()

    def _follow_theme(self) -> None:
        apply_theme(self.workspace.settings.current.theme)
        self.commands.colour_icons()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if (urls := event.mimeData().urls()) and urls[0].isLocalFile():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.workspace.open(Path(event.mimeData().urls()[0].toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        wizards = [wizard for wizard in self.findChildren(QWizard) if wizard.isVisible()]
        event.setAccepted(
            may_stop_jobs(self, self.workspace.jobs)
            and all(wizard.close() for wizard in wizards)
            and may_quit(self, self.workspace)
        )
        if event.isAccepted():
            self.shut_down()

    def shut_down(self) -> None:
        """Remember the layout, and stop every thread and worker."""
        if self._disk_timer.isActive():
            self._disk_timer.stop()
            layout = {"layout": self.docks.layout} if self.docks.are_out else {}
            self.workspace.settings.change(
                geometry=bytes(self.saveGeometry().toBase64().data()).decode(), **layout
            )
            self.hide()
            self._postbox.close()
            self.player.close()
            self.workspace.close()
