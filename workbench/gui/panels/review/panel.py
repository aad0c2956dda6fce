"""The review queue: each token opens and plays, and one key decides it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from workbench.core.errors import PhonotopeError
from workbench.gui.audio.player import Player
from workbench.gui.panels.review.wording import COLUMNS, NUMBERED_CLASSES, about, cells, class_keys
from workbench.gui.widgets.choices import choice_box, narrow_box
from workbench.gui.widgets.dialogs import ask_name
from workbench.gui.widgets.table_model import RowsModel, rows_view
from workbench.gui.widgets.text import named, plain_label
from workbench.phonology.trigraphs import with_symbols
from workbench.workflows.review.decisions import SKIPPED
from workbench.workflows.review.queue import LISTINGS, Entry, summary
from workbench.workflows.vowels.finding import TASK as VOWELS
from workbench.workspace.classifying.reviewing import Reviewer
from workbench.workspace.classifying.type_ahead import TypeAhead
from workbench.workspace.workspace import Workspace

USEFUL_WIDTH = 470
"""All columns but the recording, which the window's title names too."""
_BUTTONS_IN_A_ROW = 3
_ROW_STEPS = {"Up": -1, "Down": 1}
_CONTEXT_S = 0.3
_NOTHING_YET = "There are no predictions to review. Train or apply a model first."


class ReviewPanel(QWidget):
    retraining_asked = Signal()

    def __init__(self, workspace: Workspace, player: Player) -> None:
        super().__init__()
        self._workspace, self._player = workspace, player
        self.reviewer, self._typed = Reviewer(workspace), TypeAhead(workspace)
        self._row_of_keys = -1
        """Where the keys have got to. Any other row was chosen past them."""
        self.model = RowsModel(self, list(COLUMNS), right_aligned=(2,))
        self.table = rows_view("Review queue", self.model, list(COLUMNS.values()))
        self.status, self.class_keys = plain_label(wrap=True), plain_label(wrap=True)
        self._first_steps = QWidget()
        self.tasks = named(narrow_box(10), "Task")
        self.listings = named(
            choice_box({name: each.title for name, each in LISTINGS.items()}), "Tokens to list"
        )
        self._keys: dict[str, Callable[[], object]] = {
            str(number + 1): partial(self._choose, number) for number in range(NUMBERED_CLASSES)
        }
        self._keys["Shift+Space"] = partial(self._open, _CONTEXT_S)
        self._classes = QMenu(self)
        self._accept = self._button("Accept", "A;Return;Enter", "The model is right", self._accept_model)
        self._keep = self._button("Keep label", "K", "Your label is right", self._keep_label)
        self._correct = self._button("Correct", "C", "Choose the class; 1 to 9 do so at once", self._offer)
        self._skip = self._button("Skip", "S", "Leave it for the end", partial(self._decide, SKIPPED))
        self._play = self._button("Play", "Space", "With Shift, also what is around it", self._open)
        self._back = self._button("Take back", "Backspace;Ctrl+Z", "Undo your last decision", self._take_back)
        self._retrain = QPushButton("Retrain…")
        self._retrain.setToolTip("Train with your corrections, and apply the new model")
        self._arrange()
        self._connect()

    def _button(self, title: str, keys: str, meaning: str, act: Callable[[], object]) -> QPushButton:
        self._keys |= dict.fromkeys(keys.split(";"), act)
        first = keys.partition(";")[0]
        button = QPushButton(f"{title} ({'⌫' if first == 'Backspace' else first})")
        button.setToolTip(meaning)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The table has their keys.
        button.clicked.connect(lambda: self.table.setFocus())
        button.clicked.connect(lambda: self._typed.press(act))
        return button

    def _arrange(self) -> None:
        head, foot = QGridLayout(), QHBoxLayout()
        buttons = self._accept, self._keep, self._correct, self._skip, self._play, self._back
        for place, button in enumerate(buttons):
            head.addWidget(button, *divmod(place, _BUTTONS_IN_A_ROW))
        for widget in (self.tasks, self.listings, self._retrain):
            foot.addWidget(widget, int(widget is self.listings))
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 2, 6, 2)
        column.setSpacing(4)
        column.addLayout(head)
        column.addWidget(self.class_keys)
        column.addWidget(self.table, 1)
        column.addWidget(self.status)
        column.addWidget(self._first_steps)
        column.addLayout(foot)
        self.setFocusProxy(self.table)

    def offer(self, actions: Sequence[QAction]) -> None:
        """The ways to get predictions, shown while there are none."""
        row = QHBoxLayout(self._first_steps)
        row.setContentsMargins(0, 0, 0, 0)
        for action in actions:
            row.addWidget(button := QPushButton(action.text()))
            button.clicked.connect(action.trigger)

    def _connect(self) -> None:
        self.table.installEventFilter(self)
        self.table.selectionModel().currentRowChanged.connect(self._arrive)
        self.table.doubleClicked.connect(lambda: self._open())
        self._retrain.clicked.connect(self.retraining_asked)
        for box in (self.tasks, self.listings):
            box.activated.connect(self._relist)
        self.reviewer.listed.connect(self._show_rows)
        self.reviewer.decided.connect(self._show_decisions)

    @property
    def entry(self) -> Entry | None:
        row = self.table.currentIndex().row()
        return self.reviewer.rows[row] if 0 <= row < len(self.reviewer.rows) else None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The queue's keys come before the window's commands and the table's own search."""
        kinds = QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress
        if not isinstance(event, QKeyEvent) or event.type() not in kinds:
            return False
        # Digits go by their text, as they need Shift on some keyboards and may come from the keypad.
        pressed = QKeySequence(event.keyCombination()).toString().replace("Num+", "")
        act = self._keys.get(event.text() if event.text().isdecimal() else pressed)
        if pressed in _ROW_STEPS and self._typed.waiting:
            act = partial(self._step, _ROW_STEPS[pressed])
        if act is None:
            return False
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self._typed.press(act)
        event.accept()
        return True

    def showEvent(self, event: QShowEvent) -> None:
        if self.reviewer.is_stale:
            self.reviewer.read()

    def _relist(self) -> None:
        self.table.setFocus()
        self.reviewer.show(self.tasks.currentText(), self.listings.currentData())

    def _show_rows(self) -> None:
        reviewer = self.reviewer
        if reviewer.is_stale and self.isVisible():
            reviewer.read()
            return
        self._typed.abandon("The list has changed.")
        rows = reviewer.rows
        self.model.show_rows(len(rows), lambda row: cells(rows[row]))
        self.tasks.clear()
        self.tasks.addItems(reviewer.tasks)
        self.tasks.setCurrentText(reviewer.task)
        self.tasks.setVisible(len(reviewer.tasks) > 1)
        if self.table.hasFocus():  # Someone at work elsewhere is not taken away from it.
            self.table.selectRow(0)
        self._show_state()

    def _show_decisions(self) -> None:
        rows = self.reviewer.rows
        self.model.refresh_cells(lambda row: cells(rows[row]))
        self._show_state()

    def _show_state(self) -> None:
        reviewer, entry = self.reviewer, self.entry
        for button in (self._accept, self._correct, self._skip, self._play):
            button.setEnabled(entry is not None)
        self._keep.setEnabled(bool(entry and entry.label_class))
        self._back.setEnabled(reviewer.last_decided is not None)
        self._retrain.setEnabled(bool(reviewer.tasks))
        nothing = "Reading the predictions…" if reviewer.is_reading else _NOTHING_YET
        self.status.setText(about(entry) + summary(reviewer.counts) if reviewer.tasks else nothing)
        self._first_steps.setVisible(not (reviewer.tasks or reviewer.is_reading))
        self.class_keys.setText(class_keys(entry) if entry else "")
        self.class_keys.setVisible(entry is not None)

    def _arrive(self) -> None:
        if (row := self.table.currentIndex().row()) != self._row_of_keys:
            self._row_of_keys = row
            self._typed.abandon("You chose another token.")
        self._show_state()
        self._open()

    def _open(self, context_s: float = 0) -> None:
        def play() -> None:
            if entry and entry is self.entry:
                view = self._workspace.view
                self._player.play(
                    (view.clamp(entry.span[0] - context_s), view.clamp(entry.span[1] + context_s))
                )

        if entry := self.entry:
            self.reviewer.go_to(entry, play)

    def _accept_model(self) -> None:
        self._decide(self.entry.prediction if self.entry else None)

    def _keep_label(self) -> None:
        self._decide(
            self.entry.label_class if self.entry else None, "This token's label has no class to keep."
        )

    def _choose(self, number: int) -> None:
        classes = self.entry.run.classes if self.entry else ()
        self._decide(classes[number] if number < len(classes) else None, f"There is no class {number + 1}.")

    def _offer(self) -> None:
        if not self.entry:
            return
        self._typed.abandon("The list of classes is open.")
        self._classes.clear()
        for number, name in enumerate(self.entry.run.classes):
            key = f"&{number + 1}  " if number < NUMBERED_CLASSES else ""
            decide = partial(self._typed.press, partial(self._decide, name))
            action = self._classes.addAction(key + name.replace("&", "&&"), decide)
            if self._classes.activeAction() is None and name != self.entry.prediction:
                self._classes.setActiveAction(action)
        if self.entry.run.task.name == VOWELS.name:  # Its classes are only those with an example so far.
            self._classes.addAction("&Another vowel…", self._name_vowel)
        self._classes.popup(self._correct.mapToGlobal(self._correct.rect().bottomLeft()))

    def _name_vowel(self) -> None:
        if vowel := (ask_name(self, "Another vowel", "", "Which &vowel is it?") or "").strip():
            self._typed.press(partial(self._decide, with_symbols(vowel)))

    def _decide(self, decision: str | None, why_none: str = "") -> None:
        entry = self.entry
        if not (entry and decision):
            self._halt(why_none if entry else "No token is chosen, so nothing was decided.")
            return
        try:
            is_recorded = self.reviewer.decide(entry, decision)
        except PhonotopeError as error:
            self._workspace.notices.warn(error)
            self._typed.abandon("That decision failed.")
            return
        if not is_recorded:
            self._workspace.notices.warn(f"{entry.recording.name} was not on show, so nothing was decided.")
        # Nothing is decided unheard, but a recording that does not open can be passed.
        if is_recorded or decision == SKIPPED:
            self._step(1)
        else:
            self._typed.abandon("The token was not on show.")
            self._open()

    def _halt(self, reason: str) -> None:
        self._workspace.notices.tell(reason)
        self._typed.abandon(reason)

    def _step(self, step: int) -> None:
        if (row := self.table.currentIndex().row() + step) < self.model.rowCount():
            self._select(max(row, 0))
        else:
            self._halt("That was the last token of this list.")

    def _select(self, row: int) -> None:
        self._row_of_keys = row
        self.table.selectRow(row)

    def _take_back(self) -> None:
        def return_to(entry: Entry) -> None:
            if entry in self.reviewer.rows:
                self._select(self.reviewer.rows.index(entry))

        if entry := self.reviewer.last_decided:
            # It stays first in line while its recording opens, so that no later key overtakes it.
            self.reviewer.go_to(entry)
            self._typed.waiting.appendleft(partial(self.reviewer.take_back, return_to))
        else:
            self._halt("There is no decision to take back.")
