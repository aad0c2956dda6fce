"""The guided tour's words and buttons. What it talks of is in the other panels."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QScrollArea, QVBoxLayout, QWidget

from workbench.gui.audio.player import Player
from workbench.gui.widgets.text import named, plain_label
from workbench.workspace.shapes.tour import STEPS, Tour


class TourPanel(QWidget):
    finished = Signal()

    def __init__(self, tour: Tour, player: Player) -> None:
        super().__init__()
        self.tour, self._player = tour, player
        self.title, self.text = plain_label(wrap=True, bold=True), plain_label(wrap=True)
        self._task, self._count = plain_label(wrap=True, bold=True), plain_label(faint=True)
        self._bar = named(QProgressBar(maximum=len(STEPS), textVisible=False), "Progress of the tour")
        self.back, self.listen, self.next = (
            QPushButton(text, autoDefault=True) for text in ("Back", "Listen", "Next")
        )
        self._arrange()
        self.back.clicked.connect(lambda: self._go(tour.place - 1))
        self.next.clicked.connect(lambda: self._go(tour.place + 1))
        self.listen.clicked.connect(lambda: player.play(tour.step.plays or tour.step.selection))
        tour.moved.connect(self._show)

    def _arrange(self) -> None:
        font = self.title.font()
        font.setPointSizeF(1.35 * font.pointSizeF())
        self.title.setFont(font)
        self._task.setForegroundRole(QPalette.ColorRole.Link)
        self._bar.setFixedHeight(6)
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QScrollArea.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidget(page := QWidget())
        words, buttons, column = QVBoxLayout(page), QHBoxLayout(), QVBoxLayout(self)
        words.setContentsMargins(0, 0, 0, 0)
        words.setSpacing(10)
        for label in (self.title, self.text, self._task):
            words.addWidget(label)
        words.addStretch()
        for button in (self.back, self.listen, self.next):
            button.setMinimumWidth(56)
            buttons.addWidget(button)
        column.setContentsMargins(10, 4, 6, 6)
        column.addWidget(self._bar)
        column.addWidget(self._count)
        column.addWidget(area, 1)
        column.addLayout(buttons)
        self.setMinimumWidth(240)
        self.setFocusProxy(self.next)

    def _go(self, place: int) -> None:
        self._player.stop()
        if place < len(STEPS):
            self.tour.go(place)
        else:
            self.finished.emit()

    def _show(self) -> None:
        step, number = self.tour.step, self.tour.place + 1
        self.title.setText(step.title)
        self.text.setText(step.text)
        self._task.setText(step.task)
        self._count.setText(f"Step {number} of {len(STEPS)}")
        self._bar.setValue(number)
        self.back.setEnabled(number > 1)
        self.next.setText("Next" if number < len(STEPS) else "Finish")
