"""Browsing and restoring the earlier versions of a TextGrid."""

from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from workbench.core.annotation import Annotation
from workbench.core.errors import PhonotopeError
from workbench.gui.widgets.dialogs import FormDialog
from workbench.gui.widgets.text import named, plain_label
from workbench.store.versions import earlier_versions
from workbench.workspace.background import Latest
from workbench.workspace.documents import on_disk
from workbench.workspace.documents.differences import differences
from workbench.workspace.workspace import Workspace

_GUIDANCE = "Each save keeps the version that it replaces. Restoring one can be undone."


class VersionsDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        assert workspace.editor.document
        self._document = workspace.editor.document
        self._versions = earlier_versions(self._document.source.textgrid)
        self.chosen: Annotation | None = None
        self.list = named(QListWidget(), "Versions")
        self.preview = QPlainTextEdit(
            readOnly=True, tabChangesFocus=True, placeholderText="There is no earlier version yet."
        )
        title = f"Earlier versions of {self._document.source.textgrid.name}"
        super().__init__(
            parent, title, plain_label(_GUIDANCE, wrap=True, faint=True), self.list, self.preview
        )
        self._restore = self.buttons.buttons()[0]
        self._restore.setText("&Restore")
        self._restore.setEnabled(False)
        self._reader = Latest(workspace.post, lambda error: self.preview.setPlainText(str(error)))
        self.list.addItems(
            [f"Until {each.replaced_at.astimezone():%a %d %b %Y, %H:%M:%S}" for each in self._versions]
        )
        self.list.currentRowChanged.connect(self._read)
        self.list.setCurrentRow(0)
        self.finished.connect(self._reader.close)
        self.resize(620, 500)

    def _read(self, row: int) -> None:
        path, source, present = self._versions[row].path, self._document.source, self._document.annotation

        def read(_: object) -> tuple[Annotation, list[str]]:
            version = on_disk.load(source._replace(textgrid=path))
            if version.problem or version.content is None:
                raise PhonotopeError(version.problem or "This version is no longer kept.")
            return version.annotation, differences(present, version.annotation)

        def show(found: tuple[Annotation, list[str]]) -> None:
            self.chosen, lines = found
            self.preview.setPlainText(
                "\n".join(["Restoring it would:", *lines]) if lines else "It is the same as what you have."
            )
            self._restore.setEnabled(True)

        self._restore.setEnabled(False)
        self._reader.drop()
        self._reader.ask(read, show)

    def apply(self) -> None:
        if self.chosen:
            self._document.replace_with("restore version", self.chosen)
