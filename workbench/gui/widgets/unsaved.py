"""Asking about unsaved edits."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from workbench.core.errors import Cancelled
from workbench.core.wording import listed
from workbench.gui.widgets.dialogs import ask_choice
from workbench.workspace.documents.document import Document
from workbench.workspace.documents.shelf import Shelf


def names_of(documents: list[Document]) -> str:
    return listed([document.source.textgrid.name for document in documents])


def after_saving(parent: QWidget, shelf: Shelf, then: Callable[[], object]) -> bool:
    """Work on the corpus reads the files, so offer to save them first. False if the user cancels."""
    if not shelf.unsaved:
        then()
        return True
    question = f"You have unsaved edits in {names_of(shelf.unsaved)}. Only saved files are read."
    match ask_choice(parent, question, "Save and go on", "Go on without saving"):
        case "Save and go on":
            shelf.save_all(then)
        case "Go on without saving":
            then()
        case _:
            return False
    return True


def submit_after_saving(form: QWidget, shelf: Shelf, then: Callable[[], object]) -> None:
    """For a dialog or a wizard's page, which stays open on `Cancelled`."""
    will_ask, owner = bool(shelf.unsaved), form.window().parentWidget()
    if not after_saving(form, shelf, then):
        raise Cancelled
    if will_ask and owner:
        # The question hands the keyboard to the form just as that closes, and then nothing has it.
        QTimer.singleShot(0, owner, owner.activateWindow)
