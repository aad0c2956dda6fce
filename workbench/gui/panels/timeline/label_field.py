"""The selected label. It holds the keyboard for the whole timeline, so typing needs no click."""

from PySide6.QtCore import QEvent, QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from workbench.core.errors import PhonotopeError
from workbench.phonology.trigraphs import TRIGRAPH_LENGTH, with_symbols
from workbench.workspace.workspace import Workspace

_LONGEST_LABEL = 2**31 - 1


class LabelField(QLineEdit):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(maxLength=_LONGEST_LABEL)
        self.setAccessibleName("Label")
        self.reserved_keys: list[QKeySequence] = []
        """The window's commands have these, though a text field would take some for itself."""
        self._workspace = workspace
        self._shown: object = None
        font = self.font()
        font.setPointSizeF(1.25 * font.pointSizeF())
        self.setFont(font)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # Its Undo would not be the document's.
        self.textEdited.connect(self._store)
        workspace.view.selected.connect(self._load)
        workspace.editor.changed.connect(self._load)

    def _load(self) -> None:
        editor = self._workspace.editor
        place = editor.place
        label, identity = (
            place.item.label if place else "",
            (editor.document, editor.view.tier, place and place.first),
        )
        if identity != self._shown or label != self.text():
            self._shown = identity
            self.setText(label)
        self.setReadOnly(place is None)
        no_point = "Select a point to label it, or press Enter to add one" if editor.tier else ""
        self.setPlaceholderText("Type a label for the selection" if place else no_point)

    def _store(self, text: str) -> None:
        try:
            self._workspace.editor.set_label(text)
        except PhonotopeError as error:
            self._workspace.notices.warn(error)
            self._load()

    def type_symbol(self, symbol: str) -> None:
        if not self.isReadOnly():
            self.insert(symbol)
        self.activateWindow()
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.text().isprintable() and event.text():
            self._convert_trigraph()

    def _convert_trigraph(self) -> None:
        # Qt counts in UTF-16 units.
        typed = (
            self.text()
            .encode("utf-16-le")[: 2 * self.cursorPosition()]
            .decode("utf-16-le")[-TRIGRAPH_LENGTH:]
        )
        if (symbol := with_symbols(typed)) != typed:
            self.setSelection(self.cursorPosition() - TRIGRAPH_LENGTH, TRIGRAPH_LENGTH)
            self.insert(symbol)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            if QKeySequence(QKeyCombination(modifiers, Qt.Key(event.key()))) in self.reserved_keys:
                event.ignore()
                return False
        return super().event(event)
