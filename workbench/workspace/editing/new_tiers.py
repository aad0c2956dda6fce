"""Tiers that a job makes for a recording."""

from collections.abc import Iterable

from workbench.core.annotation import Annotation
from workbench.core.changes import Edit, replacement
from workbench.core.errors import PhonotopeError
from workbench.workspace.documents.document import Document
from workbench.workspace.workspace import Workspace


class TierTarget:
    """The recording that is open now. It gets the tiers even if the user has moved on when they are ready."""

    def __init__(self, workspace: Workspace) -> None:
        if (document := workspace.editor.document) is None:
            raise PhonotopeError("No recording is open.")
        if (problem := document.on_disk.problem) and not document.is_unsaved:
            raise PhonotopeError(f"{problem}. It is left as it is, so no tiers can be added.")
        self.source = document.source
        self._workspace, self._document = workspace, document

    def document(self) -> Document:
        """The shelf may have let go of it, or read the file again."""
        shelf = self._workspace.shelf
        if (current := shelf.find(self.source.textgrid)) is None:
            shelf.add(current := self._document)
        return current

    def become(self, title: str, annotation: Annotation, names: Iterable[str]) -> None:
        """In one step that can be undone, after which the named tiers are on show."""
        document, editor = self.document(), self._workspace.editor
        document.edit(Edit(title, replacement(document.annotation, annotation)))
        editor.hidden.difference_update(names)
        editor.refresh()
