"""Drives the real window with keys and mouse."""

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit

from workbench.gui.panels.timeline.tiers import ROW_HEIGHT
from workbench.gui.shell.main_window import MainWindow
from workbench.gui.shell.safekeeping import offer_recovery

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
PATIENCE_MS = 240_000


class User:
    def __init__(self, qtbot, path):
        self.qtbot, self.window = qtbot, MainWindow()
        self.workspace, self.timeline, self.docks = (
            self.window.workspace,
            self.window.timeline,
            self.window.docks,
        )
        self.view = self.workspace.view
        self.window.showNormal()
        self.window.resize(1366, 730)
        self.return_to_window()
        if path:
            self.workspace.open(path)
            self.wait(lambda: self.workspace.opened or self.warning)

    def return_to_window(self):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def settle(self):
        self.wait(lambda: not self.workspace.busy and not self.workspace.jobs.running)

    def await_disk(self):
        self.wait(lambda: not self.workspace.disk.busy)

    @property
    def warning(self):
        return self.window.banner.label.text() if self.window.banner.isVisible() else ""

    @property
    def tiers(self):
        return self.workspace.editor.annotation.tiers

    def press(self, *chords):
        for chord in chords:
            keys = QKeySequence(chord)[0]
            QTest.keyClick(QApplication.focusWidget(), keys.key(), keys.keyboardModifiers())

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def choose(self, title):
        self.window.commands.refresh()
        assert self.window.commands[title].isEnabled()
        self.window.commands[title].trigger()

    def spot(self, time_s, tier=None):
        lane = self.timeline.waveform if tier is None else self.timeline.tiers
        return lane, QPoint(round(lane.x_of(time_s)), int(((tier or 0) + 0.6) * ROW_HEIGHT))

    def click(self, time_s, tier=None, modifier=PLAIN):
        lane, point = self.spot(time_s, tier)
        QTest.mouseClick(lane, LEFT, modifier, point)

    def drag(self, from_s, to_s, tier=None, modifier=PLAIN):
        (lane, first), (_, last) = self.spot(from_s, tier), self.spot(to_s, tier)
        QTest.mousePress(lane, LEFT, modifier, first)
        for point in ((first + last) / 2, last):
            QTest.mouseMove(lane, point)
        QTest.mouseRelease(lane, LEFT, modifier, last)

    def find(self, kind):
        self.wait(lambda: any(each.isVisible() for each in self.window.findChildren(kind)))
        return next(each for each in self.window.findChildren(kind) if each.isVisible())

    def push(self, parent, text):
        def button():
            named = (
                each for each in parent.findChildren(QAbstractButton) if text in each.text().replace("&", "")
            )
            return next((each for each in named if each.isVisible() and each.isEnabled()), None)

        self.wait(button)
        button().click()

    def will_answer(self, button=None, text=None):
        """Answer the next dialog that waits for an answer."""

        def answer():
            if (dialog := QApplication.activeModalWidget()) is None:
                QTimer.singleShot(10, self.window, answer)
            elif button:
                self.push(dialog, button)
            else:
                dialog.findChild(
                    QLineEdit, "fileNameEdit" if isinstance(dialog, QFileDialog) else None
                ).setText(str(text))
                dialog.accept()

        QTimer.singleShot(0, self.window, answer)

    def recover(self, answer):
        self.will_answer(answer)
        offer_recovery(self.window, self.workspace, lambda: None)
        self.await_disk()

    def leave(self):
        """As if the program were ended from outside: nothing is asked or saved."""
        if self.window:
            self.window.shut_down()
            self.window.deleteLater()
            self.window = None
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
