"""The two moments at which unfinished work needs a decision: after a crash, and before quitting."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from workbench.core.errors import Problem
from workbench.core.wording import listed
from workbench.gui.widgets.dialogs import ask_choice
from workbench.gui.widgets.unsaved import names_of
from workbench.workspace.documents.document import Document
from workbench.workspace.documents.recovery import recover_documents
from workbench.workspace.jobs import Jobs
from workbench.workspace.workspace import Workspace


def offer_recovery(parent: QWidget, workspace: Workspace, otherwise: Callable[[], object]) -> None:
    """Offer back what a crash left. Unless that is taken up, go on with `otherwise`."""

    def offer(found: tuple[list[Document], list[Problem]]) -> None:
        documents, problems = found
        workspace.notices.report(problems)
        question = f"Phonotope was stopped while you had unsaved edits in {names_of(documents)}."
        answer = documents and ask_choice(
            parent, question, "Bring them back", "Discard them", "Ask me next time"
        )
        if answer == "Bring them back":
            workspace.take_back(documents)
            return
        for document in documents:
            (document.discard_journal if answer == "Discard them" else document.release_journal)()
        otherwise()

    workspace.disk.run(recover_documents, offer, workspace.notices.warn)


def may_stop_jobs(window: QWidget, jobs: Jobs) -> bool:
    """If so, they are cancelled. Work that nobody asked for needs no question."""
    if titles := [job.title for job in jobs.running if not job.give_way]:
        question = f"Still running: {listed(titles)}."
        if ask_choice(window, question, "Keep working", "Stop and quit") != "Stop and quit":
            return False
        for job in list(jobs.running):
            jobs.cancel(job)
    return True


def may_quit(window: QWidget, workspace: Workspace) -> bool:
    """If saving comes first, the answer is no, and the window is closed again once all is saved."""
    shelf = workspace.shelf
    if shelf.is_saving:
        shelf.after_saves(window.close)
        return False
    if shelf.unsaved:
        answer = ask_choice(window, f"Save your edits in {names_of(shelf.unsaved)}?", "Save", "Discard")
        if answer == "Save":
            shelf.save_all(window.close)
        if answer != "Discard":
            return False
        for document in shelf.unsaved:
            shelf.discard(document)
    return True
