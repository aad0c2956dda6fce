"""Asking about unsaved edits."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from workbench.core.wording import listed
from workbench.gui.widgets.dialogs import ask_choice
from workbench.workspace.documents.document import Document
from workbench.workspace.documents.shelf import Shelf


def names_of(documents: list[Document]) -> str:
    return listed([document.source.textgrid.name for document in documents])


def after_saving(parent: QWidget, shelf: Shelf, then: Callable[[], object]) -> None:
    """Work on the corpus reads the files, so offer to bring them up to date first."""
    if not shelf.unsaved:
        then()
        return
    question = f"You have unsaved edits in {names_of(shelf.unsaved)}. Only saved files are read."
    match ask_choice(parent, question, "Save and go on", "Go on without saving"):
        case "Save and go on":
            shelf.save_all(then)
        case "Go on without saving":
            then()
