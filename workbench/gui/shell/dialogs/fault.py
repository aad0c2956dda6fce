"""What the user sees of an error that nobody foresaw."""

from PySide6.QtWidgets import QApplication, QDialogButtonBox, QPlainTextEdit, QPushButton, QWidget

from workbench.core.errors import naming
from workbench.core.folders import log_folder
from workbench.gui.widgets.dialogs import Dialog
from workbench.gui.widgets.opening import open_outside
from workbench.gui.widgets.text import named, plain_label
from workbench.workspace.documents.shelf import Shelf

_ADVICE = (
    "What you last asked for may not have been done, but your edits are kept. You can go on working. "
    "If things look wrong, save and start Phonotope again."
)
_PRIVACY = (
    "To have it mended, pass on this report and say what you were doing. It holds no sound, no labels, "
    "and no names of files or speakers. Nothing has been sent anywhere."
)


class FaultDialog(Dialog):
    """It stops no one's work."""

    def __init__(self, parent: QWidget, report: str, shelf: Shelf) -> None:
        self.report = named(QPlainTextEdit(report, readOnly=True, tabChangesFocus=True), "Report")
        super().__init__(
            parent,
            "Something went wrong",
            plain_label("Phonotope met a fault of its own.", bold=True),
            plain_label(_ADVICE, wrap=True),
            plain_label(_PRIVACY, wrap=True),
            self.report,
        )
        copy, save = self._add_button("&Copy the report"), self._add_button("&Save my edits")
        copy.clicked.connect(lambda: QApplication.clipboard().setText(report))
        copy.clicked.connect(lambda: copy.setText("&Copied"))
        save.clicked.connect(lambda: shelf.save_all())
        save.clicked.connect(save.hide)
        save.setVisible(bool(shelf.unsaved))
        # The user may be typing a label as it opens, and a space or Return must not press a button.
        self.buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        self.report.setFocus()
        self.resize(620, 380)

    def _add_button(self, text: str) -> QPushButton:
        button = self.buttons.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
        button.setAutoDefault(False)
        return button


def show_log_folder() -> None:
    with naming(folder := log_folder(), "made"):
        folder.mkdir(parents=True, exist_ok=True)
    open_outside(folder)
