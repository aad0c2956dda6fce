"""Questions and forms."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from workbench.core.errors import Cancelled, PhonotopeError
from workbench.gui.widgets.text import plain_label

_Button = QDialogButtonBox.StandardButton


class Dialog(QDialog):
    """Some widgets over a row of buttons. It is deleted when it closes."""

    def __init__(
        self, parent: QWidget, title: str, *widgets: QWidget, buttons: _Button = _Button.Close
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(420)
        self.buttons = QDialogButtonBox(buttons)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.column = QVBoxLayout(self)
        for widget in (*widgets, self.buttons):
            self.column.addWidget(widget)


class FormDialog(Dialog):
    """Stays open, saying why, if `apply` refuses what was entered."""

    def __init__(self, parent: QWidget, title: str, *widgets: QWidget) -> None:
        self._complaint = plain_label(wrap=True, bold=True)
        super().__init__(parent, title, *widgets, self._complaint, buttons=_Button.Ok | _Button.Cancel)
        self._complaint.hide()

    def showEvent(self, event: QShowEvent) -> None:
        """Select the first field, so that typing replaces its value and does not add to it."""
        super().showEvent(event)
        if self.focusWidget() is None:
            self.focusNextChild()
        if isinstance(first := self.focusWidget(), QAbstractSpinBox | QLineEdit):
            first.selectAll()

    def apply(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.apply()
        except Cancelled:
            self._complaint.hide()
        except PhonotopeError as error:
            self._complaint.setText(str(error))
            self._complaint.show()
        else:
            super().accept()


def form(*rows: tuple[str, QWidget]) -> QWidget:
    widget = QWidget()
    layout = QFormLayout(widget)
    layout.setContentsMargins(0, 0, 0, 0)
    for title, field in rows:
        layout.addRow(title, field)
    return widget


def show_lines(parent: QWidget, title: str, lines: Sequence[str]) -> None:
    text = QPlainTextEdit("\n".join(lines), readOnly=True, tabChangesFocus=True)
    dialog = Dialog(parent, title, text)
    dialog.resize(760, 360)
    dialog.show()


def ask_name(parent: QWidget, title: str, suggestion: str, caption: str = "&Name") -> str | None:
    field = QLineEdit(suggestion)
    field.selectAll()
    dialog = Dialog(parent, title, form((caption, field)), buttons=_Button.Ok | _Button.Cancel)
    names: list[str] = []
    dialog.accepted.connect(lambda: names.append(field.text()))
    dialog.exec()
    return names[0] if names else None


def ask_choice(parent: QWidget, question: str, yes: str, destructive: str, no: str = "Cancel") -> str:
    """Returns the text of the button that was pressed. Closing the box counts as `no`."""
    box, role = QMessageBox(parent), QMessageBox.ButtonRole
    box.setWindowTitle("Phonotope")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.setIcon(QMessageBox.Icon.Question)
    answers = {
        box.addButton(text, kind): text
        for text, kind in ((yes, role.AcceptRole), (destructive, role.DestructiveRole), (no, role.RejectRole))
    }
    box.setDefaultButton(next(iter(answers)))
    box.exec()
    box.deleteLater()
    return next((text for button, text in answers.items() if button is box.clickedButton()), no)


def ask_folder(parent: QWidget, title: str, start: Path) -> Path | None:
    return _path(QFileDialog.getExistingDirectory(parent, title, str(start)))


def ask_file_to_open(parent: QWidget, title: str, start: Path, kinds: str) -> Path | None:
    return _path(QFileDialog.getOpenFileName(parent, title, str(start), f"{kinds};;All files (*)")[0])


def ask_files_to_open(parent: QWidget, title: str, start: Path, kinds: str) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, title, str(start), f"{kinds};;All files (*)")
    return list(map(Path, names))


def ask_file_to_write(parent: QWidget, title: str, suggestion: Path, kind: str) -> Path | None:
    """A name typed without its ending gets that of the suggestion."""
    dialog = QFileDialog(parent, title, str(suggestion), f"{kind} (*{suggestion.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    chosen = dialog.selectedFiles()[0] if dialog.exec() else ""
    dialog.deleteLater()
    return _path(chosen)


def _path(name: str) -> Path | None:
    return Path(name) if name else None
